#include "values/time/count.h"

#include "values/time/calendar.h"

#include <math.h>
#include <stdlib.h>

bool is_zero(const Sql *count) {
    int64_t value;
    return constant_integer(count, &value) && value == 0;
}

static bool is_wide(const Sql *count) {
    return count->shape.kind == SHAPE_SIGNED && count->shape.bits == 64;
}

static Sql *as_count(Compiler *c, Sql *value, bool wide, double magnitude) {
    Shape shape = integer_shape(wide ? SHAPE_SIGNED : SHAPE_INTEGER, 64, magnitude);
    Sql *count = shaped(c, value, TYPE_INT8, shape);
    count->constant = NULL;
    count->parts = NULL;
    return count;
}

Sql *wide_count(Compiler *c, Sql *value, double magnitude) {
    return as_count(c, value, true, magnitude);
}

Sql *narrow_count(Compiler *c, Sql *value, double magnitude) {
    return as_count(c, value, false, magnitude);
}

Sql *widened(Compiler *c, Sql *count) {
    if (count->constant || is_wide(count)) return count;
    return wide_count(c, sql(c, "toInt64($1)", count), count->shape.magnitude);
}

Sql *count_from_float(Compiler *c, Sql *value, double magnitude, double limit,
                      const char *message) {
    Sql *count = wide_count(c, sql(c, "toInt64($1)", value), fmin(magnitude, limit));
    if (magnitude < limit) return count;
    Sql *too_large =
        sql(c, "NOT ($1 >= -$2 AND $1 < $2)", value, sql_atom(c, format(c, "%.0f.", limit)));
    /* toInt64 has an error of its own for NaN, which hides under a NULL too. */
    count = null_if(c, null_test(c, value), sql(c, "toInt64(ifNotFinite($1, 0))", value));
    return wide_count(c, raise_if(c, too_large, message, count), limit);
}

static _Noreturn void out_of_range(Compiler *c) {
    fail(c, c->here, "22008", "interval out of range");
}

static Sql *combine(Compiler *c, const char *form, Sql *a, Sql *b, double magnitude) {
    Sql *result = sql(c, form, a, b);
    bool wide = (is_wide(a) && !a->constant) || (is_wide(b) && !b->constant);
    if (magnitude < INT64_LIMIT) return as_count(c, result, wide, magnitude);
    Sql *exact = sql(c, form, sql(c, "toInt128($1)", a), b);
    result = raise_if(c, sql(c, "$1 != toInt64($1)", exact), "interval out of range",
                      sql(c, "toInt64($1)", exact));
    return wide_count(c, result, INT64_LIMIT);
}

Sql *count_add(Compiler *c, Sql *a, Sql *b) {
    int64_t x, y;
    if (is_zero(a)) return b;
    if (is_zero(b)) return a;
    double magnitude = a->shape.magnitude + b->shape.magnitude;
    if (constant_integer(b, &y)) {
        if (constant_integer(a, &x)) {
            if (__builtin_add_overflow(x, y, &x)) out_of_range(c);
            return integer_value(c, x);
        }
        if (y < 0 && y != INT64_MIN)
            return combine(c, "$1 - $2", a, integer_value(c, -y), magnitude);
    }
    return combine(c, "$1 + $2", a, b, magnitude);
}

Sql *count_subtract(Compiler *c, Sql *a, Sql *b) {
    if (b->constant || is_zero(a)) return count_add(c, a, count_negate(c, b));
    return combine(c, "$1 - $2", a, b, a->shape.magnitude + b->shape.magnitude);
}

Sql *count_negate(Compiler *c, Sql *count) {
    if (count->constant) return count_times(c, count, -1);
    return wide_count(c, sql(c, "-$1", widened(c, count)), count->shape.magnitude);
}

Sql *count_multiply(Compiler *c, Sql *a, Sql *b) {
    int64_t x, y;
    if (constant_integer(a, &x)) {
        if (!constant_integer(b, &y)) return count_multiply(c, b, a);
        if (__builtin_mul_overflow(x, y, &x)) out_of_range(c);
        return integer_value(c, x);
    }
    if (constant_integer(b, &y)) {
        if (y == 0) return b;
        if (y == 1) return a;
        if (y == -1) return count_negate(c, a);
    }
    return combine(c, "$1 * $2", a, b, a->shape.magnitude * b->shape.magnitude);
}

Sql *count_plus(Compiler *c, Sql *count, int64_t addend) {
    return count_add(c, count, integer_value(c, addend));
}

Sql *count_times(Compiler *c, Sql *count, int64_t factor) {
    return count_multiply(c, count, integer_value(c, factor));
}

Sql *count_quotient(Compiler *c, Sql *count, int64_t divisor) {
    int64_t value;
    if (constant_integer(count, &value)) return integer_value(c, value / divisor);
    if (divisor == 1) return count;
    Sql *quotient = sql(c, "intDiv($1, $2)", widened(c, count), sql_integer(c, divisor));
    quotient->may_fail = count->may_fail;
    return wide_count(c, quotient, count->shape.magnitude / (double)divisor);
}

/* ClickHouse takes a remainder unsigned when the divisor is unsigned and as wide as the dividend.
 */
static Sql *remainder_by(Compiler *c, const char *form, Sql *count, int64_t divisor) {
    Sql *literal = sql_integer(c, divisor);
    if (divisor > UINT32_MAX) literal = sql(c, "toInt64($1)", literal);
    return narrow_count(c, sql(c, form, widened(c, count), literal), (double)(divisor - 1));
}

Sql *count_remainder(Compiler *c, Sql *count, int64_t divisor) {
    int64_t value;
    if (constant_integer(count, &value)) return integer_value(c, value % divisor);
    if (count->shape.magnitude < (double)divisor) return count;
    return remainder_by(c, "$1 % $2", count, divisor);
}

Sql *count_modulo(Compiler *c, Sql *count, int64_t divisor) {
    int64_t value;
    if (constant_integer(count, &value)) return integer_value(c, floor_modulo(value, divisor));
    return remainder_by(c, "positiveModulo($1, $2)", count, divisor);
}

Sql *round_micros(Compiler *c, Sql *micros, int digits) {
    if (digits >= 6) return micros;
    int64_t value, step = (int64_t)llround(pow(10, 6 - digits));
    if (constant_integer(micros, &value))
        return count_times(c, integer_value(c, value / step + value % step * 2 / step), step);
    return wide_count(c, sql(c, "round($1, $2)", widened(c, micros), sql_integer(c, digits - 6)),
                      micros->shape.magnitude + (double)step);
}

Sql *micros_from_seconds(Compiler *c, Sql *seconds, const char *message) {
    if (is_integer(seconds->type)) return count_times(c, seconds, MICROS_PER_SECOND);
    double known = seconds->constant ? rint(strtod(seconds->constant, NULL) * 1e6) : NAN;
    if (fabs(known) < INT64_LIMIT) return integer_value(c, (int64_t)known);
    return count_from_float(c, sql(c, "round($1 * 1000000)", seconds), INFINITY, INT64_LIMIT,
                            message);
}

Sql *padded_clock_text(Compiler *c, Sql *micros, bool is_signed) {
    Sql *fields = sql_fragment(c,
                               "intDiv($1, 3600000000), intDiv($1, 60000000) % 60, "
                               "intDiv($1, 1000000) % 60, $1 % 1000000",
                               is_signed ? sql(c, "abs($1)", micros) : micros);
    Sql *text = is_signed ? sql(c, "printf('%s%02d:%02d:%02d.%06d', if($1 < 0, '-', ''), $2)",
                                micros, fields)
                          : sql(c, "printf('%02d:%02d:%02d.%06d', $1)", fields);
    text->may_fail = micros->may_fail;
    return text;
}

Sql *without_trailing_zeros(Compiler *c, Sql *text) {
    return sql(c, "replaceRegexpOne($1, $2, '')", text, sql_string(c, "[.]?0*$"));
}

Sql *rewritten_text(Compiler *c, Sql *text, const char *pattern, const char *replacement) {
    return sql(c, "replaceRegexpAll($1, $2, $3)", text, sql_string(c, pattern),
               sql_string(c, replacement));
}
