/* aggregate.h: builds ClickHouse aggregates for the `lower` of an aggregate's row. Each gets the
 * call's DISTINCT, FILTER and window, so one row serves GROUP BY and OVER alike. */
#ifndef PG2CLICK_AGGREGATE_H
#define PG2CLICK_AGGREGATE_H

#include "functions/function.h"

/* Like `sql`, where `@` marks each ClickHouse aggregate: "@sum($1) / @count($1)". These skip
 * NULLs, and over no rows give their type's default, or NULL when named `...OrNull`. */
Sql *aggregate(Call *call, const char *form, ...);

/* An array of `value` for each input row, NULLs kept, in the call's ORDER BY, and without the rows
 * whose arguments repeat under DISTINCT. [] over no rows. */
Sql *collect(Call *call, Sql *value);

#endif
