/* positions.h: arithmetic on positions and lengths in strings and arrays, folded for constants.
 * The operands are 32-bit values in PostgreSQL, so ClickHouse's wider results never wrap. */
#ifndef PG2CLICK_POSITIONS_H
#define PG2CLICK_POSITIONS_H

#include "functions/function.h"

Sql *plus(Compiler *c, Sql *a, Sql *b);
Sql *minus(Compiler *c, Sql *a, Sql *b);
/* The larger of the two, or NULL when `value` is. */
Sql *at_least(Compiler *c, Sql *value, int64_t floor);
/* `result`, which raises `message` where `value` is below `floor` and no argument is NULL. */
Sql *raise_below(Call *call, Sql *value, int64_t floor, const char *message, Sql *result);

/* An `integer` that ClickHouse computes as a UInt64 count. */
Sql *as_count(Compiler *c, Sql *value);
/* A `lower` for a row whose form gives such a count. */
Sql *lower_count(Call *call);

#endif
