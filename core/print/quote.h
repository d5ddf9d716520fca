/* quote.h: names and strings as ClickHouse reads them. */
#ifndef PG2CLICK_QUOTE_H
#define PG2CLICK_QUOTE_H

#include "base/text.h"

/* Bare where ClickHouse reads it as a name in every position, otherwise in backquotes. */
void append_identifier(Compiler *c, Text *text, const char *name);
/* In single quotes, with control bytes and invalid UTF-8 escaped. */
void append_string_literal(Compiler *c, Text *text, const char *bytes, size_t length);

#endif
