/* text.h: strings in the arena. */
#ifndef PG2CLICK_TEXT_H
#define PG2CLICK_TEXT_H

#include "base/compiler.h"

#include <stdarg.h>
#include <string.h>

/* A growing string. A zeroed one is empty. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void text_reserve(Compiler *c, Text *text, size_t extra);
static inline void append_bytes(Compiler *c, Text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->capacity) text_reserve(c, text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}
static inline void append(Compiler *c, Text *text, const char *string) {
    append_bytes(c, text, string, strlen(string));
}
static inline void append_char(Compiler *c, Text *text, char byte) {
    append_bytes(c, text, &byte, 1);
}
void append_format(Compiler *c, Text *text, const char *format, ...) PRINTF_LIKE(3);
/* The string so far, valid until the next append. */
const char *text_string(Text *text);

char *copy_bytes(Compiler *c, const char *bytes, size_t length);
char *copy_string(Compiler *c, const char *string);
char *format(Compiler *c, const char *format, ...) PRINTF_LIKE(2);
char *format_list(Compiler *c, const char *format, va_list arguments);
char *integer_text(Compiler *c, int64_t value);
char *lower_case(Compiler *c, const char *string); /* ASCII letters only */
char *trimmed(Compiler *c, const char *string);    /* without white space at either end */

bool same_rest(const char *a, const char *b); /* for same_text */
static inline bool same_text(const char *a, const char *b) {
    return a == b || (a && b && *a == *b && same_rest(a, b));
}
static inline bool starts_with(const char *string, const char *prefix) {
    return !*prefix || (*string == *prefix && !strncmp(string, prefix, strlen(prefix)));
}
/* Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);

size_t character_count(const char *string);
/* Removes the incomplete UTF-8 sequence that a truncated string may end with. */
void drop_cut_character(char *string);

/* Finds the candidate most like a misspelt name. `nearest` stays NULL when none is close. */
typedef struct {
    const char *wanted, *nearest;
    size_t distance;
} Suggestion;
void consider(Suggestion *suggestion, const char *candidate);

#endif
