/* rewrite.h: removes what ClickHouse lacks or gets wrong in the structure of a query.
 * Takes    a bound query.
 * Leaves   the same rows, and no block reading an outer column. Joins are left-deep, and the only
 *          lateral item is an unnest with no condition. The subqueries that remain are scalar,
 *          EXISTS, ARRAY or IN. Untouched blocks keep their shape and aliases.
 * Refuses  what would have to be computed twice and may differ each time. */
#ifndef PG2CLICK_REWRITE_H
#define PG2CLICK_REWRITE_H

#include "tree/tree.h"

void rewrite_statement(Compiler *c, Query *query);

/* Marks the columns that are read and the outputs that are not, counts the readers of each CTE,
 * and decides which CTEs must be evaluated once. */
void prune_columns(Compiler *c, Query *query);

#endif
