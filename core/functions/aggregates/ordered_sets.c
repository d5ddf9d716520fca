/* Aggregates WITHIN GROUP. Each works on the sorted array of the group's values. */
#include "functions/rows.h"
#include "lower/aggregate.h"
#include "lower/lower.h"
#include "values/array.h"

#include <math.h>

static Sql *sorted_values(Call *call) {
    Compiler *c = call->c;
    Sql *value = call->args[call->count - 1];
    if (is_array(value->type))
        refuse(c, c->here, "%s of arrays is not translated", call->function->name);
    bool descending = call->expr->call->order_by.items[0].descending;
    bool plain = ordering_key(c, value) == value && !is_string(value->type) &&
                 (!descending || value->shape.kind != SHAPE_FLOAT);
    Sql *values = plain ? aggregate(call,
                                    descending ? "arrayReverseSort(@groupArray($1))"
                                               : "arraySort(@groupArray($1))",
                                    value)
                        : sql(c, "arrayFilter(_v -> _v IS NOT NULL, $1)", collect(call, value));
    values->nullable = values->wrapped = false;
    return values;
}

static Sql *checked_fraction(Compiler *c, Sql *fraction) {
    if (fraction->constant && fraction->shape.not_negative && fraction->shape.not_nan &&
        fraction->shape.magnitude <= 1)
        return fraction;
    return raise_if(c, sql(c, "NOT ($1 >= 0 AND $1 <= 1)", fraction),
                    "percentile value is not between 0 and 1", fraction);
}

static Sql *discrete_at(Compiler *c, Sql *values, Sql *fraction) {
    return sql(c, "arrayElementOrNull($1, toInt64(greatest(ceil($2 * length($1)), 1)))", values,
               fraction);
}

/* An operator whose result is an interval, by its own row. These read each operand many times, so
 * a lambda names them. */
static Sql *interval_operator(Call *call, const char *name, Sql *a, Sql *b) {
    Compiler *c = call->c;
    Functions rows = find_functions(c, name);
    const Function *found = rows.items[0];
    EACH (row, rows)
        if (row->parameters[0] == a->type.id && row->parameters[1] == b->type.id) found = row;
    Sql *names[] = {typed_like(c, sql_variable(c), a), typed_like(c, sql_variable(c), b)};
    Sql *body = found->lower(&(Call){c, call->expr, found, (Sql *[]){names[0], names[1]}, 2});
    Sql *result = sql(c, "arrayMap(($1, $2) -> $3, [$4], [$5])[1]", names[0], names[1], body,
                      assume_not_null(c, a), assume_not_null(c, b));
    return typed_like(c, result, body);
}

static Sql *continuous_at(Call *call, Sql *values, Sql *fraction) {
    Compiler *c = call->c;
    Sql *place = sql(c, "$2 * (length($1) - 1)", values, fraction);
    Sql *below = sql(c, "arrayElementOrNull($1, toInt64(floor($2)) + 1)", values, place);
    Sql *above = sql(c, "arrayElementOrNull($1, toInt64(ceil($2)) + 1)", values, place);
    Sql *model = call->args[1];
    if (model->type.id == TYPE_INTERVAL) {
        below = typed_like(c, with_nullable(c, below, true), model);
        above = typed_like(c, with_nullable(c, above, true), model);
        Sql *part =
            shaped(c, sql(c, "$1 - floor($1)", place), TYPE_FLOAT8, float_shape(64, 1, true));
        Sql *gap = interval_operator(call, "-", above, below);
        Sql *between = interval_operator(call, "+", interval_operator(call, "*", gap, part), below);
        return null_if(c, sql(c, "empty($1)", values), between);
    }
    return sql(c, "if($3 = floor($3), $1, $1 + ($3 - floor($3)) * ($2 - $1))", below, above, place);
}

static Sql *percentile(Call *call) {
    Compiler *c = call->c;
    bool continuous = same_text(call->function->name, "percentile_cont");
    Sql *fractions = call->args[0], *value = call->args[1];
    if (continuous && fractions->constant && !is_array(fractions->type) &&
        checked_fraction(c, fractions) == fractions && is_float(value->type) &&
        value->shape.not_nan && isfinite(value->shape.magnitude)) {
        bool descending = call->expr->call->order_by.items[0].descending;
        return typed_like(c,
                          aggregate(call, "@quantileExactInclusiveOrNull($1)($2)",
                                    descending ? sql(c, "1 - $1", fractions) : fractions, value),
                          value);
    }
    if (is_array(fractions->type)) call->args[1] = value = storable(c, value);
    Sql *values = sorted_values(call),
        *fraction = is_array(fractions->type) ? element_variable(c, fractions) : fractions;
    Sql *at = assume_not_null(c, checked_fraction(c, fraction));
    Sql *one = continuous ? continuous_at(call, values, at) : discrete_at(c, values, at);
    one = with_nullable(c, one, true);
    if (one->type.id != TYPE_INTERVAL) one = typed_like(c, one, value);
    one = null_if(c, null_test(c, fraction), one);
    if (!is_array(fractions->type)) return one;
    return null_if(c, sql(c, "empty($1)", values), map_elements(c, fractions, fraction, one));
}

/* The first of the longest runs of equal values. */
static Sql *mode(Call *call) {
    Compiler *c = call->c;
    Sql *values = sorted_values(call), *element = typed_like(c, sql_variable(c), call->args[0]),
        *key = equality_key(c, element);
    Sql *counts = key == element
                      ? sql(c, "arrayEnumerateUniq($1)", values)
                      : sql(c, "arrayEnumerateUniq(arrayMap($2 -> $3, $1))", values, element, key);
    return typed_like(
        c,
        with_nullable(
            c, sql(c, "arrayElementOrNull($1, indexOf($2, arrayMax($2)))", values, counts), true),
        call->args[0]);
}

/* Whether the keys `a` come before the keys `b`. */
static Sql *row_sorts_before(Compiler *c, SortKeys keys, Sql **a, Sql **b) {
    Sql *before = NULL;
    for (int i = keys.count - 1; i >= 0; i--) {
        Sql *on_a_tie =
            before ? sql_and(c, compare_values(c, NOT_DISTINCT, a[i], b[i]), before) : NULL;
        before = sql_or(c, sorts_before(c, keys.items[i], a[i], b[i]), on_a_tie);
    }
    return before;
}

/* The rank that a row with the given values would have. */
static Sql *hypothetical(Call *call) {
    Compiler *c = call->c;
    SortKeys keys = call->expr->call->order_by;
    const char *name = call->function->name;
    Sql **given = call->args, **values = call->args + keys.count;
    if (same_text(name, "cume_dist"))
        return aggregate(call, "(@count() - @count(nullIf($1, false)) + 1) / (@count() + 1)",
                         row_sorts_before(c, keys, given, values));
    Sql *before = row_sorts_before(c, keys, values, given);
    if (same_text(name, "dense_rank")) {
        Sqls distinct = {0};
        for (int i = 0; i < keys.count; i++) PUSH(c, distinct, equality_key(c, values[i]));
        return aggregate(call, "@uniqExactIf(tuple($2), $1) + 1", before, sql_list(c, distinct));
    }
    return aggregate(call,
                     same_text(name, "rank") ? "@count(nullIf($1, false)) + 1"
                                             : "@count(nullIf($1, false)) / greatest(@count(), 1)",
                     before);
}

#define SET_FLAGS (AGGREGATE | ORDERED_SET)
#define FRACTIONS .samples = "0;0.25;0.5;0.9;1;;"
#define FRACTION_ARRAYS .samples = "ARRAY[0.25, 0.5, 1];ARRAY[0.1, NULL];;"
// clang-format off
#define HYPOTHETICAL(name, result, form)                                                           \
    {name, {ANY, ANY}, result, form, SET_FLAGS | VARIADIC | NEVER_NULL | COMPARES_TEXT,            \
     .lower = hypothetical}
// clang-format on

static const char next_value[] =
    "ClickHouse's quantileExact and quantileExactLow can pick the next value.";

// clang-format off
static const Function rows[] = {
    {"percentile_cont", {FLOAT8, FLOAT8}, FLOAT8, "@quantileExactInclusiveOrNull($1)($2)",
     SET_FLAGS, "ClickHouse's quantile is an estimate.", percentile, FRACTIONS},
    {"percentile_cont", {ARRAY_OF(FLOAT8), FLOAT8}, ARRAY_OF(FLOAT8),
     "between two of arraySort(@groupArray($2))", SET_FLAGS, .lower = percentile, FRACTION_ARRAYS},
    {"percentile_cont", {FLOAT8, INTERVAL}, INTERVAL, "between two of arraySort(@groupArray($2))",
     SET_FLAGS, .lower = percentile, FRACTIONS},
    {"percentile_cont", {ARRAY_OF(FLOAT8), INTERVAL}, ARRAY_OF(INTERVAL),
     "between two of arraySort(@groupArray($2))", SET_FLAGS, .lower = percentile, FRACTION_ARRAYS},
    {"percentile_disc", {FLOAT8, SAME}, SAME, "arraySort(@groupArray($2))[ceil($1 * @count($2))]",
     SET_FLAGS, next_value, percentile, FRACTIONS},
    {"percentile_disc", {ARRAY_OF(FLOAT8), SAME}, SAME_ARRAY,
     "elements of arraySort(@groupArray($2))", SET_FLAGS, next_value, percentile, FRACTION_ARRAYS},
    {"mode", {SAME}, SAME, "the commonest of arraySort(@groupArray($1))", SET_FLAGS, .lower = mode},
    HYPOTHETICAL("rank", INT8, "@countIf($2 < $1) + 1"),
    HYPOTHETICAL("dense_rank", INT8, "@uniqExactIf($2, $2 < $1) + 1"),
    HYPOTHETICAL("percent_rank", FLOAT8, "@countIf($2 < $1) / @count()"),
    HYPOTHETICAL("cume_dist", FLOAT8, "(@countIf($2 <= $1) + 1) / (@count() + 1)"),
};
// clang-format on
FUNCTION_TABLE(ordered_set_aggregates, "Aggregate Functions", rows);
