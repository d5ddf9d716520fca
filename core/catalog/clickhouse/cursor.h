/* cursor.h: ClickHouse's tokens, and a cursor over a run of them. */
#ifndef PG2CLICK_CATALOG_CLICKHOUSE_CURSOR_H
#define PG2CLICK_CATALOG_CLICKHOUSE_CURSOR_H

#include "base/vector.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NAME, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind; /* a number is a word; a name is quoted */
    Span span;
    const char *value; /* without quotes or escapes */
    bool understood;   /* a string that was read for its meaning, and so is no secret */
} Token;

typedef struct {
    Compiler *c;
    const char *text;
    Token *at, *end;
} Cursor;

Cursor tokenize(Compiler *c, const char *text);

static inline bool at_end(const Cursor *cursor) { return cursor->at >= cursor->end; }
/* Whether the next token is one of these space-separated keywords or symbols, in any case. */
bool sees(const Cursor *cursor, const char *words);
/* Consumes the space-separated sequence if all of it comes next. */
bool takes(Cursor *cursor, const char *sequence);
/* A word or a quoted name; otherwise NULL. */
const char *take_name(Cursor *cursor);
/* `[database.]name`; NULL if there is none. */
const char *take_qualified_name(Cursor *cursor, const char **database);
/* A name or a string, which is then known to be no secret; otherwise NULL. */
const char *take_value(Cursor *cursor);

/* Consumes the tokens before the first of `words` outside brackets, and gives them. */
Cursor take_until(Cursor *cursor, const char *words);
/* The next item of a list; its comma is consumed too. */
Cursor take_item(Cursor *cursor);
/* What the brackets at the cursor hold; empty if there are none. Fails if they do not close. */
Cursor take_brackets(Cursor *cursor);
const char *cursor_text(const Cursor *cursor);

#endif
