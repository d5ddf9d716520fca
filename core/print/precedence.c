#include "print/precedence.h"

const char *skip_quoted(const char *at) {
    for (at++; *at && *at != '\''; at++) at += *at == '\\' && at[1];
    return *at ? at : at - 1;
}

int count_holes(const char *form) {
    int count = 0;
    for (const char *at = form; *at; at++)
        if (hole_at(at) >= count && hole_at(at) < MAX_HOLES) count = hole_at(at) + 1;
    return count;
}

static bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

static Precedence word_precedence(const char *word) {
    static const struct {
        const char *word;
        Precedence precedence;
    } words[] = {
        {"AND ", PRECEDENCE_AND},           {"OR ", PRECEDENCE_OR},
        {"NOT ", PRECEDENCE_COMPARISON},    {"IN ", PRECEDENCE_COMPARISON},
        {"IS ", PRECEDENCE_COMPARISON},     {"LIKE ", PRECEDENCE_COMPARISON},
        {"ILIKE ", PRECEDENCE_COMPARISON},  {"BETWEEN ", PRECEDENCE_COMPARISON},
        {"GLOBAL ", PRECEDENCE_COMPARISON}, {"REGEXP ", PRECEDENCE_COMPARISON},
        {"DIV ", PRECEDENCE_PRODUCT},       {"MOD ", PRECEDENCE_PRODUCT},
    };
    for (int i = 0; i < COUNT_OF(words); i++)
        if (*word == *words[i].word && starts_with(word, words[i].word)) return words[i].precedence;
    return PRECEDENCE_ATOM;
}

/* Of the binary operator that starts at `at`; PRECEDENCE_ATOM if none does. */
static Precedence infix_precedence(const char *at) {
    switch (*at) {
    case '*':
    case '/':
    case '%': return PRECEDENCE_PRODUCT;
    case '-': return at[1] == '>' ? PRECEDENCE_FRAGMENT : PRECEDENCE_SUM;
    case '+': return PRECEDENCE_SUM;
    case '|': return PRECEDENCE_CONCAT;
    case '<':
    case '>':
    case '=':
    case '!': return PRECEDENCE_COMPARISON;
    case ',': return PRECEDENCE_FRAGMENT;
    case '?': return PRECEDENCE_OR;
    default: return is_capital(*at) && at[-1] == ' ' ? word_precedence(at) : PRECEDENCE_ATOM;
    }
}

Precedence form_precedence(const char *form) {
    Precedence loosest = *form == '-'                ? PRECEDENCE_SIGN
                         : starts_with(form, "NOT ") ? PRECEDENCE_NOT
                                                     : PRECEDENCE_ATOM;
    int depth = 0;
    for (const char *at = form; *at; at++) {
        if ((*at >= 'a' && *at <= 'z') || *at == ' ' || (*at >= '0' && *at <= '9') || *at == '$')
            continue;
        if (*at == '\'')
            at = skip_quoted(at);
        else if (*at == '(' || *at == '[' || *at == '{')
            depth++;
        else if (*at == ')' || *at == ']' || *at == '}')
            depth--;
        else if (!depth && at > form) {
            Precedence precedence = infix_precedence(at);
            if (precedence < loosest) loosest = precedence;
        }
    }
    return loosest;
}

static Precedence needed_on_left(const char *form, const char *hole) {
    const char *end = hole;
    while (end > form && end[-1] == ' ') end--;
    if (end == form || strchr("([,", end[-1])) return PRECEDENCE_OR;
    if (end[-1] == '-' && end == hole)
        return PRECEDENCE_ATOM; /* a sign: `--` would start a comment */
    if (end[-1] == '>' && end - form > 1 && end[-2] == '-') return PRECEDENCE_OR;
    const char *start = end - 1;
    while (is_capital(*start) && start > form && is_capital(start[-1])) start--;
    if (starts_with(start, "NOT "))
        return PRECEDENCE_ATOM; /* ClickHouse reads `NOT (a) + b` as a call */
    if (starts_with(start, "FROM ")) return PRECEDENCE_CONCAT;
    Precedence left = is_capital(*start) ? word_precedence(start) : infix_precedence(start);
    if (left == PRECEDENCE_ATOM) return PRECEDENCE_OR;
    return left <= PRECEDENCE_AND || left == PRECEDENCE_CONCAT ? left : left + 1;
}

Precedence hole_precedence(const char *form, const char *hole) {
    const char *next = hole + 2;
    if (*next == '[' || *next == '.' || *next == ':') return PRECEDENCE_ATOM;
    while (*next == ' ') next++;
    Precedence left = needed_on_left(form, hole),
               right = *next ? infix_precedence(next) : PRECEDENCE_ATOM;
    if (right == PRECEDENCE_ATOM) return left;
    if (right == PRECEDENCE_COMPARISON) right++;
    return left > right ? left : right;
}
