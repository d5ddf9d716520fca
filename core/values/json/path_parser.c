/* Reads jsonpath by recursive descent. Predicates and values share one grammar, and each operator
 * checks which of them it was given. */
#include "values/json/document.h"
#include "values/json/path.h"

#include <ctype.h>
#include <stdlib.h>

#define BLANKS " \t\n\r\f"
#define DIGITS "0123456789"
#define NOT_IN_WORDS "?%$.[]{}()|&!=<>@#,*:-+/\\\"" BLANKS
#define PLAIN_METHODS                                                                              \
    "type size abs floor ceiling double keyvalue bigint boolean date integer number string"
#define METHODS_WITH_ARGUMENTS "datetime decimal time time_tz timestamp timestamp_tz"

typedef struct {
    Compiler *c;
    const char *at;
    int filters, subscripts; /* that are open */
} Parser;

static _Noreturn void syntax_error(const Parser *p) {
    Compiler *c = p->c;
    if (!*p->at) fail(c, c->here, "42601", "syntax error at end of jsonpath input");
    fail(c, c->here, "42601", "syntax error at or near \"%s\" of jsonpath input", p->at);
}

static char peek(Parser *p) {
    for (;;) {
        p->at += strspn(p->at, BLANKS);
        if (!starts_with(p->at, "/*")) return *p->at;
        const char *end = strstr(p->at + 2, "*/");
        if (!end) syntax_error(p);
        p->at = end + 2;
    }
}

static bool take(Parser *p, const char *token) {
    peek(p);
    if (!starts_with(p->at, token)) return false;
    p->at += strlen(token);
    return true;
}

static void expect(Parser *p, const char *token) {
    if (!take(p, token)) syntax_error(p);
}

static const char *next_word(Parser *p) {
    peek(p);
    size_t length = strcspn(p->at, NOT_IN_WORDS);
    if (p->at[length] == '\\')
        refuse(p->c, p->c->here, "a jsonpath key with an escape is translated only in quotes");
    return copy_bytes(p->c, p->at, length);
}

static bool take_keyword(Parser *p, const char *keyword) {
    if (!same_text(lower_case(p->c, next_word(p)), keyword)) return false;
    p->at += strlen(keyword);
    return true;
}

static void expect_keyword(Parser *p, const char *keyword) {
    if (!take_keyword(p, keyword)) syntax_error(p);
}

static const char *read_string(Parser *p) {
    static const char letters[] = "bfnrtv", characters[] = "\b\f\n\r\t\v";
    Compiler *c = p->c;
    Text string = {0};
    expect(p, "\"");
    while (*p->at != '"') {
        if (starts_with(p->at, "\\x") || starts_with(p->at, "\\u{"))
            refuse(c, c->here, "of jsonpath's numeric escapes, only \\uXXXX is translated");
        if (starts_with(p->at, "\\u")) {
            if (!read_unicode_escape(c, &p->at, &string)) syntax_error(p);
            continue;
        }
        bool escaped = *p->at == '\\';
        p->at += escaped;
        if (!*p->at) syntax_error(p);
        const char *letter = escaped ? strchr(letters, *p->at) : NULL;
        append_bytes(c, &string, letter ? &characters[letter - letters] : p->at, 1);
        p->at++;
    }
    p->at++;
    return text_string(&string);
}

static const char *read_number(Parser *p) {
    const char *start = p->at;
    p->at += *p->at == '0' ? 1 : strspn(p->at, DIGITS);
    if (*p->at == '.') p->at += 1 + strspn(p->at + 1, DIGITS);
    if (*p->at == 'e' || *p->at == 'E') {
        p->at += 1 + (p->at[1] == '+' || p->at[1] == '-');
        if (!isdigit((unsigned char)*p->at)) syntax_error(p);
        p->at += strspn(p->at, DIGITS);
    }
    if (*p->at && strchr("_xXoObB", *p->at))
        refuse(p->c, p->c->here, "only plain decimal numbers are translated in a jsonpath");
    if (strcspn(p->at, NOT_IN_WORDS)) syntax_error(p);
    return plain_decimal(p->c, copy_bytes(p->c, start, (size_t)(p->at - start)));
}

static PathNode *new_node(Parser *p, PathNode node) {
    PathNode *copy = NEW(p->c, PathNode);
    *copy = node;
    return copy;
}

static const PathNode *as_value(Parser *p, const PathNode *node) {
    if (is_path_predicate(node)) syntax_error(p);
    return node;
}

static const PathNode *as_predicate(Parser *p, const PathNode *node) {
    if (!is_path_predicate(node)) syntax_error(p);
    return node;
}

static const PathNode *read_or(Parser *p);

static const PathNode *read_bracketed(Parser *p) {
    expect(p, "(");
    const PathNode *inner = read_or(p);
    expect(p, ")");
    return inner;
}

static const PathNode *read_dollar(Parser *p) {
    expect(p, "$");
    if (*p->at == '"') return new_node(p, (PathNode){PATH_VARIABLE, .text = read_string(p)});
    if (!strcspn(p->at, NOT_IN_WORDS)) return new_node(p, (PathNode){PATH_ROOT});
    const char *name = next_word(p);
    p->at += strlen(name);
    return new_node(p, (PathNode){PATH_VARIABLE, .text = name});
}

static const PathNode *read_primary(Parser *p) {
    Compiler *c = p->c;
    char next = peek(p);
    if (next == '(') return read_bracketed(p);
    if (next == '$') return read_dollar(p);
    if (take(p, "@")) {
        if (!p->filters) fail(c, c->here, "42601", "@ is not allowed in root expressions");
        return new_node(p, (PathNode){PATH_CURRENT});
    }
    if (next == '"')
        return new_node(p, (PathNode){PATH_LITERAL, .text = quoted_json(c, read_string(p))});
    if (isdigit((unsigned char)p->at[next == '.']))
        return new_node(p, (PathNode){PATH_LITERAL, .text = read_number(p)});
    if (take_keyword(p, "last")) {
        if (!p->subscripts) fail(c, c->here, "42601", "LAST is allowed only in array subscripts");
        return new_node(p, (PathNode){PATH_LAST});
    }
    if (take_keyword(p, "exists"))
        return new_node(p, (PathNode){PATH_EXISTS, as_value(p, read_bracketed(p))});
    const char *word = next_word(p);
    if (!*word || !is_one_of(word, "true false null")) syntax_error(p);
    p->at += strlen(word);
    return new_node(p, (PathNode){PATH_LITERAL, .text = word});
}

static int read_level(Parser *p) {
    if (take_keyword(p, "last")) return PATH_DEEPEST;
    if (!isdigit((unsigned char)peek(p))) syntax_error(p);
    long level = strtol(p->at, NULL, 10);
    p->at += strspn(p->at, DIGITS);
    if (level >= PATH_DEEPEST) syntax_error(p);
    return (int)level;
}

static const PathNode *read_descendants(Parser *p, const PathNode *from) {
    PathNode *node = new_node(p, (PathNode){PATH_DESCENDANTS, from, .last_level = PATH_DEEPEST});
    if (!take(p, "{")) return node;
    node->first_level = read_level(p);
    node->last_level = take_keyword(p, "to") ? read_level(p) : node->first_level;
    expect(p, "}");
    return node;
}

static const PathNode *read_after_dot(Parser *p, const PathNode *from) {
    if (take(p, "**")) return read_descendants(p, from);
    if (take(p, "*")) return new_node(p, (PathNode){PATH_ANY_KEY, from});
    if (peek(p) == '"') return new_node(p, (PathNode){PATH_KEY, from, .text = read_string(p)});
    const char *word = next_word(p);
    if (!*word || isdigit((unsigned char)*word)) syntax_error(p);
    p->at += strlen(word);
    if (!take(p, "(")) return new_node(p, (PathNode){PATH_KEY, from, .text = word});
    word = lower_case(p->c, word);
    if (is_one_of(word, METHODS_WITH_ARGUMENTS))
        refuse(p->c, p->c->here, "the jsonpath method .%s() is not translated", word);
    if (!is_one_of(word, PLAIN_METHODS)) syntax_error(p);
    expect(p, ")");
    return new_node(p, (PathNode){PATH_METHOD, from, .text = word});
}

static const PathNode *read_subscripts(Parser *p, const PathNode *from) {
    PathNode *node =
        new_node(p, (PathNode){take(p, "*") ? PATH_ANY_ELEMENT : PATH_SUBSCRIPTS, from});
    p->subscripts++;
    while (node->kind == PATH_SUBSCRIPTS && (!node->bounds.count || take(p, ","))) {
        const PathNode *first = as_value(p, read_or(p));
        PUSH(p->c, node->bounds, first);
        PUSH(p->c, node->bounds, take_keyword(p, "to") ? as_value(p, read_or(p)) : first);
    }
    p->subscripts--;
    expect(p, "]");
    return node;
}

static const PathNode *read_filter(Parser *p, const PathNode *from) {
    p->filters++;
    const PathNode *predicate = as_predicate(p, read_bracketed(p));
    p->filters--;
    return new_node(p, (PathNode){PATH_FILTER, from, predicate});
}

static const PathNode *read_steps(Parser *p) {
    const PathNode *node = read_primary(p);
    for (;;) {
        if (take(p, "."))
            node = read_after_dot(p, node);
        else if (take(p, "["))
            node = read_subscripts(p, node);
        else if (take(p, "?"))
            node = read_filter(p, node);
        else
            break;
    }
    if (!is_path_predicate(node) || !take_keyword(p, "is")) return node;
    expect_keyword(p, "unknown");
    return new_node(p, (PathNode){PATH_IS_UNKNOWN, node});
}

/* The next character if it is one of `operators`, which is taken; otherwise NULL. */
static const char *take_operator(Parser *p, const char *operators) {
    if (!peek(p) || !strchr(operators, *p->at)) return NULL;
    return copy_bytes(p->c, p->at++, 1);
}

static const PathNode *read_unary(Parser *p) {
    Compiler *c = p->c;
    descend(c, c->here);
    const char *sign = take_operator(p, "+-!");
    const PathNode *node = sign ? read_unary(p) : read_steps(p);
    ascend(c);
    if (!sign) return node;
    if (*sign == '!') return new_node(p, (PathNode){PATH_NOT, as_predicate(p, node)});
    if (node->kind != PATH_LITERAL || !isdigit((unsigned char)*node->text))
        return new_node(p, (PathNode){PATH_ARITHMETIC, NULL, as_value(p, node), sign});
    if (*sign == '+') return node;
    return new_node(
        p, (PathNode){PATH_LITERAL, .text = plain_decimal(c, format(c, "-%s", node->text))});
}

static const PathNode *read_arithmetic(Parser *p, bool is_sum) {
    const PathNode *node = is_sum ? read_arithmetic(p, false) : read_unary(p);
    for (const char *name; (name = take_operator(p, is_sum ? "+-" : "*/%"));) {
        const PathNode *right = is_sum ? read_arithmetic(p, false) : read_unary(p);
        node =
            new_node(p, (PathNode){PATH_ARITHMETIC, as_value(p, node), as_value(p, right), name});
    }
    return node;
}

static const PathNode *read_comparison(Parser *p) {
    static const struct {
        const char *token;
        Comparison comparison;
    } operators[] = {{"==", EQUAL},      {"!=", NOT_EQUAL},     {"<>", NOT_EQUAL},
                     {"<=", LESS_EQUAL}, {">=", GREATER_EQUAL}, {"<", LESS},
                     {">", GREATER}};
    const PathNode *left = read_arithmetic(p, true);
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (take(p, operators[i].token))
            return new_node(p, (PathNode){PATH_COMPARE, as_value(p, left),
                                          as_value(p, read_arithmetic(p, true)),
                                          .comparison = operators[i].comparison});
    if (take_keyword(p, "starts")) {
        expect_keyword(p, "with");
        if (peek(p) != '"' && peek(p) != '$') syntax_error(p);
        const PathNode *prefix = read_primary(p);
        if (prefix->kind == PATH_ROOT) syntax_error(p);
        return new_node(p, (PathNode){PATH_STARTS_WITH, as_value(p, left), prefix});
    }
    if (!take_keyword(p, "like_regex")) return left;
    PathNode *like =
        new_node(p, (PathNode){PATH_LIKE_REGEX, as_value(p, left), .text = read_string(p)});
    like->flags = take_keyword(p, "flag") ? read_string(p) : "";
    if (like->flags[strspn(like->flags, "ismxq")]) syntax_error(p);
    return like;
}

static const PathNode *read_and(Parser *p) {
    const PathNode *node = read_comparison(p);
    while (take(p, "&&"))
        node = new_node(
            p, (PathNode){PATH_AND, as_predicate(p, node), as_predicate(p, read_comparison(p))});
    return node;
}

static const PathNode *read_or(Parser *p) {
    const PathNode *node = read_and(p);
    while (take(p, "||"))
        node =
            new_node(p, (PathNode){PATH_OR, as_predicate(p, node), as_predicate(p, read_and(p))});
    return node;
}

Path read_path(Compiler *c, const char *text) {
    Parser p = {c, text};
    Path path = {.strict = take_keyword(&p, "strict")};
    if (!path.strict) take_keyword(&p, "lax");
    path.root = read_or(&p);
    if (peek(&p)) syntax_error(&p);
    return path;
}
