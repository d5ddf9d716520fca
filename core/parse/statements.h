/* statements.h: splits a script as psql would, without parsing it. */
#ifndef PG2CLICK_STATEMENTS_H
#define PG2CLICK_STATEMENTS_H

#include "base/compiler.h"

/* The next statement from `*at` on, from its first token to its last; empty at the end. Moves
 * `*at` past it. Backslash commands and the rows of COPY are skipped, and a CREATE or ALTER TABLE
 * starts a statement even if the semicolon before it was forgotten. */
Span next_statement(const char *text, uint32_t *at);

/* Turns offsets into line numbers, from 1. Cheap when the offsets ascend. */
typedef struct {
    const char *text;
    uint32_t offset, breaks;
} LineCounter;
uint32_t line_at(LineCounter *counter, uint32_t offset);

#endif
