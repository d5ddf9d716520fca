/* count.h: whole numbers of months, days or microseconds, as ClickHouse expressions.
 * Constants are folded, so one piece of logic serves a literal and a column alike. A step that
 * could pass 64 bits raises, as PostgreSQL's intervals do. */
#ifndef PG2CLICK_COUNT_H
#define PG2CLICK_COUNT_H

#include "values/number.h"

bool is_zero(const Sql *count);

/* A count that ClickHouse holds in an Int64, or in some integer type that may be narrower. */
Sql *wide_count(Compiler *c, Sql *value, double magnitude);
Sql *narrow_count(Compiler *c, Sql *value, double magnitude);
/* The count in an Int64; a literal stays as it is. */
Sql *widened(Compiler *c, Sql *count);
/* A whole Float64 as a count. Raises `message` unless it is below `limit` either side of zero. */
Sql *count_from_float(Compiler *c, Sql *value, double magnitude, double limit, const char *message);

Sql *count_add(Compiler *c, Sql *a, Sql *b);
Sql *count_subtract(Compiler *c, Sql *a, Sql *b);
Sql *count_negate(Compiler *c, Sql *count);
/* A product with the constant 0 is 0, even for NULL. */
Sql *count_multiply(Compiler *c, Sql *a, Sql *b);
Sql *count_plus(Compiler *c, Sql *count, int64_t addend);
Sql *count_times(Compiler *c, Sql *count, int64_t factor);
/* C's / and %, and a remainder that is never negative. The divisor is positive. */
Sql *count_quotient(Compiler *c, Sql *count, int64_t divisor);
Sql *count_remainder(Compiler *c, Sql *count, int64_t divisor);
Sql *count_modulo(Compiler *c, Sql *count, int64_t divisor);
/* Microseconds rounded, half away from zero, to `digits` of a second. */
Sql *round_micros(Compiler *c, Sql *micros, int digits);
/* Seconds in a Float64, rounded to microseconds. */
Sql *micros_from_seconds(Compiler *c, Sql *seconds, const char *message);

/* `HH:MM:SS.ffffff` for microseconds, after a minus sign if `is_signed` and they are negative. */
Sql *padded_clock_text(Compiler *c, Sql *micros, bool is_signed);
/* The text with every match of a regular expression replaced. */
Sql *rewritten_text(Compiler *c, Sql *text, const char *pattern, const char *replacement);
/* The text without the zeros that end its fraction. */
Sql *without_trailing_zeros(Compiler *c, Sql *text);

#endif
