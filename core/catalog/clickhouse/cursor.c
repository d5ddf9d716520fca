#include "catalog/clickhouse/cursor.h"

#include "base/text.h"
#include "parse/tokens.h"

#include <stdlib.h>
#include <strings.h>

/* Web pages indent with it, and ClickHouse takes it for a space. */
static const char no_break_space[] = "\u00A0";

static uint32_t skip_comments(const char *text, uint32_t at) {
    for (;;) {
        at = skip_blanks(text, at);
        if (starts_with(text + at, no_break_space))
            at += sizeof no_break_space - 1;
        else if (text[at] == '#' || starts_with(text + at, "//"))
            at += (uint32_t)strcspn(text + at, "\n");
        else
            return at;
    }
}

static Token quoted_token(Compiler *c, const char *text, uint32_t start) {
    static const char letters[] = "ntrbfav0", bytes[] = "\n\t\r\b\f\a\v";
    char quote = text[start];
    Text value = {0};
    uint32_t at = start + 1;
    for (; text[at] && (text[at] != quote || text[at + 1] == quote); at++) {
        char byte = text[at];
        if (byte == quote) {
            at++;
        } else if (byte == '\\' && text[at + 1] == 'x' && text[at + 2] && text[at + 3]) {
            byte = (char)strtol((char[]){text[at + 2], text[at + 3], 0}, NULL, 16);
            at += 3;
        } else if (byte == '\\' && text[at + 1]) {
            const char *letter = strchr(letters, byte = text[++at]);
            if (letter) byte = bytes[letter - letters];
        }
        append_char(c, &value, byte);
    }
    return (Token){quote == '\'' ? TOKEN_STRING : TOKEN_NAME,
                   {start, at + (text[at] != 0)},
                   .value = text_string(&value)};
}

static Token token_at(Compiler *c, const char *text, uint32_t start) {
    if (strchr("'\"`", text[start])) return quoted_token(c, text, start);
    Token token = {TOKEN_WORD, .span = {start, start}};
    while ((starts_name(text[token.span.end]) || is_digit(text[token.span.end])) &&
           !starts_with(text + token.span.end, no_break_space))
        token.span.end++;
    if (token.span.end == start) {
        token.span.end = text[start] == '$' ? token_end(text, start) : start + 1;
        token.kind = token.span.end > start + 1 ? TOKEN_STRING : TOKEN_SYMBOL; /* a heredoc */
    }
    token.value = copy_bytes(c, text + start, token.span.end - start);
    return token;
}

Cursor tokenize(Compiler *c, const char *text) {
    VECTOR(Token) tokens = {0};
    uint32_t at = skip_comments(text, 0);
    for (; text[at]; at = skip_comments(text, LAST(tokens).span.end))
        PUSH(c, tokens, token_at(c, text, at));
    PUSH(c, tokens, (Token){TOKEN_END, {at, at}, .value = ""});
    return (Cursor){c, text, tokens.items, &LAST(tokens)};
}

bool sees(const Cursor *cursor, const char *words) {
    return !at_end(cursor) && token_is_one_of(cursor->text, cursor->at->span, words);
}

bool takes(Cursor *cursor, const char *sequence) {
    Token *token = cursor->at;
    for (; *sequence; token++) {
        size_t length = strcspn(sequence, " ");
        if (token >= cursor->end || token->span.end - token->span.start != length ||
            strncasecmp(cursor->text + token->span.start, sequence, length))
            return false;
        sequence += length + (sequence[length] == ' ');
    }
    cursor->at = token;
    return true;
}

const char *take_name(Cursor *cursor) {
    if (at_end(cursor) || (cursor->at->kind != TOKEN_WORD && cursor->at->kind != TOKEN_NAME))
        return NULL;
    return (cursor->at++)->value;
}

const char *take_qualified_name(Cursor *cursor, const char **database) {
    const char *name = take_name(cursor);
    if (!name || !takes(cursor, ".")) return name;
    *database = name;
    return take_name(cursor);
}

const char *take_value(Cursor *cursor) {
    if (at_end(cursor) || cursor->at->kind != TOKEN_STRING) return take_name(cursor);
    cursor->at->understood = true;
    return (cursor->at++)->value;
}

Cursor take_until(Cursor *cursor, const char *words) {
    Cursor taken = *cursor;
    for (int depth = 0; !at_end(cursor) && (depth > 0 || !sees(cursor, words)); cursor->at++) {
        char symbol = cursor->at->kind == TOKEN_SYMBOL ? *cursor->at->value : 0;
        depth += (symbol == '(' || symbol == '[') - (symbol == ')' || symbol == ']');
    }
    taken.end = cursor->at;
    return taken;
}

Cursor take_item(Cursor *cursor) {
    Cursor item = take_until(cursor, ",");
    takes(cursor, ",");
    return item;
}

Cursor take_brackets(Cursor *cursor) {
    Span open = cursor->at->span;
    if (!takes(cursor, "(")) return (Cursor){cursor->c, cursor->text, cursor->at, cursor->at};
    Cursor inside = take_until(cursor, ")");
    if (!takes(cursor, ")")) fail(cursor->c, open, "42601", "a bracket is not closed");
    return inside;
}

const char *cursor_text(const Cursor *cursor) {
    if (at_end(cursor)) return "";
    uint32_t start = cursor->at->span.start;
    char *text = copy_bytes(cursor->c, cursor->text + start, cursor->end[-1].span.end - start);
    for (const Token *token = cursor->at; token + 1 < cursor->end; token++)
        for (uint32_t at = token->span.end; at < token[1].span.start; at++)
            if (starts_with(text + at - start, no_break_space))
                memset(text + at - start, ' ', sizeof no_break_space - 1);
    return text;
}
