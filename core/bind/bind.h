/* bind.h: gives a parsed statement its meaning, by PostgreSQL's rules.
 * Takes    SQL text with `$n` parameters.
 * Leaves   the typed tree: names resolved to columns, overloads chosen, every cast explicit, views
 *          and SQL functions inlined. Nothing later sees a raw node.
 * Fails    with PostgreSQL's SQLSTATE where PostgreSQL would reject the statement. */
#ifndef PG2CLICK_BIND_H
#define PG2CLICK_BIND_H

#include "tree/tree.h"

Query *bind_statement(Compiler *c, const char *text);

#endif
