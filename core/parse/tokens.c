#include "parse/tokens.h"

#include <string.h>
#include <strings.h>

static const char *line_end(const char *at) { return at + strcspn(at, "\r\n"); }

static const char *block_comment_end(const char *at) {
    for (int depth = 0; *at;) {
        bool opens = at[0] == '/' && at[1] == '*', closes = at[0] == '*' && at[1] == '/';
        at += opens || closes ? 2 : 1;
        depth += opens - closes;
        if (!depth) break;
    }
    return at;
}

uint32_t skip_blanks(const char *text, uint32_t at) {
    for (const char *next = text + at;;) {
        if (is_blank(*next))
            next++;
        else if (next[0] == '-' && next[1] == '-')
            next = line_end(next);
        else if (next[0] == '/' && next[1] == '*')
            next = block_comment_end(next);
        else
            return (uint32_t)(next - text);
    }
}

/* Two strings with a line break between them are one. Gives the second's quote, or NULL. */
static const char *continued_string(const char *at) {
    bool broken = false;
    while (is_blank(*at) || (at[0] == '-' && at[1] == '-')) {
        broken |= *at == '\n' || *at == '\r';
        at = *at == '-' ? line_end(at) : at + 1;
    }
    return broken && *at == '\'' ? at : NULL;
}

static const char *quoted_end(const char *at, bool has_escapes) {
    char quote = *at;
    for (at++; *at; at++) {
        if (has_escapes && *at == '\\' && at[1]) {
            at++;
        } else if (*at == quote) {
            const char *more = at[1] == quote  ? at + 1
                               : quote == '\'' ? continued_string(at + 1)
                                               : NULL;
            if (!more) return at + 1;
            at = more;
        }
    }
    return at;
}

static const char *digits_end(const char *at) {
    while (is_digit(*at) || (*at == '_' && is_digit(at[1]))) at++;
    return at;
}

static const char *word_end(const char *at) {
    while (starts_name(*at) || is_digit(*at)) at++;
    return at;
}

static const char *dollar_end(const char *start) {
    if (is_digit(start[1])) return digits_end(start + 1);
    const char *tag_end = word_end(start + 1);
    if (*tag_end != '$') return start + 1;
    size_t length = (size_t)(tag_end + 1 - start);
    for (const char *at = tag_end + 1; (at = strchr(at, '$')); at++)
        if (!strncmp(at, start, length)) return at + length;
    return start + strlen(start);
}

static const char *number_end(const char *at) {
    if (at[0] == '0' && at[1] && strchr("xXoObB", at[1])) return word_end(at);
    at = digits_end(at);
    if (at[0] == '.' && at[1] != '.') at = digits_end(at + 1);
    if (*at != 'e' && *at != 'E') return at;
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    return is_digit(*exponent) ? digits_end(exponent) : at;
}

static const char *name_end(const char *at) {
    char prefix = (char)(*at | 0x20);
    if (at[1] == '\'' && strchr("ebxn", prefix)) return quoted_end(at + 1, prefix == 'e');
    if (prefix == 'u' && at[1] == '&' && (at[2] == '\'' || at[2] == '"'))
        return quoted_end(at + 2, false);
    at = word_end(at);
    while (*at == '$') at = word_end(at + 1);
    return at;
}

/* An operator stops before a comment, and ends in a sign only if it has a non-SQL character. */
static const char *operator_end(const char *start) {
    const char *at = start;
    bool unusual = false;
    for (; *at && strchr("+-*/<>=~!@#%^&|`?", *at); at++) {
        if ((at[0] == '-' && at[1] == '-') || (at[0] == '/' && at[1] == '*')) break;
        unusual |= !strchr("+-*/<>=", *at);
    }
    while (!unusual && at > start + 1 && (at[-1] == '+' || at[-1] == '-')) at--;
    return at > start ? at : start + 1;
}

static const char *any_token_end(const char *at) {
    if (starts_name(*at)) return name_end(at);
    if (is_digit(*at)) return number_end(at);
    switch (*at) {
    case 0: return at;
    case '(':
    case ')':
    case ',':
    case ';': return at + 1;
    case '\'':
    case '"': return quoted_end(at, false);
    case '$': return dollar_end(at);
    case '.': return is_digit(at[1]) ? number_end(at) : at + 1 + (at[1] == '.');
    case ':': return at + 1 + (at[1] == ':' || at[1] == '=');
    default: return operator_end(at);
    }
}

uint32_t token_end(const char *text, uint32_t start) {
    return (uint32_t)(any_token_end(text + start) - text);
}

uint32_t next_bracket(const char *text, uint32_t from) {
    static const bool stops[256] = {
        [0] = true,   ['('] = true, [')'] = true, ['['] = true,  [']'] = true,
        ['"'] = true, ['$'] = true, ['-'] = true, ['\''] = true, ['/'] = true};
    for (uint32_t at = from;; from = at) {
        while (!stops[(uint8_t)text[at]]) at++;
        char stop = text[at];
        if (stop == '-' || stop == '/') {
            uint32_t after_comment = skip_blanks(text, at);
            at = after_comment > at ? after_comment : at + 1;
        } else if (stop == '\'' || stop == '"' || stop == '$') {
            /* The word before it may be part of its token, as in E'\'' and a$b. */
            uint32_t start = at;
            while (start > from && (starts_name(text[start - 1]) || is_digit(text[start - 1])))
                start--;
            while (start <= at) start = token_end(text, start);
            at = start;
        } else {
            return at;
        }
    }
}

bool token_is(const char *text, Span token, const char *word) {
    for (uint32_t at = token.start; at < token.end; at++, word++) {
        char byte = text[at];
        if ((byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte) != *word) return false;
    }
    return !*word;
}

bool token_is_one_of(const char *text, Span token, const char *words) {
    size_t length = token.end - token.start;
    for (const char *word = words; *word;) {
        size_t word_length = strcspn(word, " ");
        if (word_length == length && !strncasecmp(text + token.start, word, length)) return true;
        word += word_length + (word[word_length] == ' ');
    }
    return false;
}

Span find_token(const char *text, uint32_t at, const char *word) {
    int depth = 0;
    for (Span token = token_from(text, at);; token = token_from(text, token.end)) {
        if (!depth && token_is(text, token, word)) return token;
        char first = text[token.start];
        depth += (first == '(' || first == '[') - (first == ')' || first == ']');
        if (!first || depth < 0) return (Span){token.start, token.start};
    }
}
