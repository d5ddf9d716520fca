/* tokens.h: steps over PostgreSQL's tokens without reading their values.
 * Text ends with a NUL. An unclosed quote or comment runs to the end of it. */
#ifndef PG2CLICK_TOKENS_H
#define PG2CLICK_TOKENS_H

#include "base/compiler.h"

/* The end of the token that begins at `start`; `start` itself at the end of the text. */
uint32_t token_end(const char *text, uint32_t start);
/* The first position from `at` on that is neither white space nor in a comment. */
uint32_t skip_blanks(const char *text, uint32_t at);

/* The first token from `at` on; empty at the end of the text. */
static inline Span token_from(const char *text, uint32_t at) {
    at = skip_blanks(text, at);
    return (Span){at, token_end(text, at)};
}
/* The first round or square bracket from `from` on, outside quotes and comments; else the end. */
uint32_t next_bracket(const char *text, uint32_t from);
/* Whether the token is `word`, which is given in lower case. */
bool token_is(const char *text, Span token, const char *word);
/* Whether it is one of the space-separated lower-case `words`. */
bool token_is_one_of(const char *text, Span token, const char *words);

/* The first token from `at` on, outside any brackets opened since, that is `word`. The search ends
 * at an unmatched closing bracket or the end of the text, with an empty span there. */
Span find_token(const char *text, uint32_t at, const char *word);

static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool is_blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
static inline bool starts_name(char byte) {
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || byte & 0x80;
}

#endif
