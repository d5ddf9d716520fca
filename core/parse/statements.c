#include "parse/statements.h"

#include "parse/tokens.h"

#include <string.h>

static uint32_t line_end(const char *text, uint32_t at) {
    return at + (uint32_t)strcspn(text + at, "\r\n");
}

static uint32_t copy_rows_end(const char *text, uint32_t at) {
    const char *marker = strstr(text + at, "\n\\.");
    return marker ? (uint32_t)(marker - text) + 3 : at + (uint32_t)strlen(text + at);
}

static bool starts_statement(const char *text, Span first, Span previous, Span token) {
    if (token_is(text, token, "alter")) return token_is(text, token_from(text, token.end), "table");
    if (!token_is(text, token, "create") ||
        token_is_one_of(text, previous, "as . , grant revoke for"))
        return false;
    /* CREATE SCHEMA may hold other statements. */
    return !token_is(text, first, "create") ||
           !token_is(text, token_from(text, first.end), "schema");
}

/* Semicolons also stand inside a function's BEGIN ATOMIC ... END, and a rule's DO (...). */
static Span body_end(const char *text, Span previous, Span token) {
    if (text[token.start] == '(' && token_is_one_of(text, previous, "do also instead"))
        return find_token(text, token.end, ")");
    if (!token_is(text, token, "atomic") || !token_is(text, previous, "begin")) return token;
    for (int open = 1; open && text[token.end];) {
        Span next = token_from(text, token.end);
        if (!token_is_one_of(text, token, ". as"))
            open += token_is(text, next, "case") - token_is(text, next, "end");
        token = next;
    }
    return token;
}

Span next_statement(const char *text, uint32_t *at) {
    Span first = token_from(text, *at);
    while (text[first.start] == ';' || text[first.start] == '\\')
        first = token_from(text, text[first.start] == ';' ? first.end : line_end(text, first.end));

    Span last = first, token = token_from(text, first.end);
    for (;; token = token_from(text, last.end)) {
        char byte = text[token.start], letter = (char)(byte | 0x20);
        if (!byte || byte == ';' || byte == '\\') break;
        if ((letter == 'a' || letter == 'c') && starts_statement(text, first, last, token)) break;
        last = letter == 'a' || byte == '(' ? body_end(text, last, token) : token;
    }
    *at = token.start;
    if (token_is(text, first, "copy")) {
        Span source = token_from(text, find_token(text, first.end, "from").end);
        if (source.start < *at && token_is(text, source, "stdin")) *at = copy_rows_end(text, *at);
    }
    return (Span){first.start, last.end};
}

uint32_t line_at(LineCounter *counter, uint32_t offset) {
    if (offset < counter->offset) counter->offset = counter->breaks = 0;
    for (; counter->offset < offset; counter->offset++)
        counter->breaks += counter->text[counter->offset] == '\n';
    return counter->breaks + 1;
}
