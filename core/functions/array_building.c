/* Functions that make an array from others, from values or from rows, or make text of one. */
#include "functions/positions.h"
#include "functions/rows.h"
#include "lower/aggregate.h"
#include "values/array.h"
#include "values/strings.h"

/* `array` holds the elements of `a` and `b`, which `shape` fits. */
static Sql *mixed_array(Compiler *c, Sql *array, const Sql *a, const Sql *b, Shape shape) {
    array = new_array(c, array, a->type, NULL);
    array->shape = shape;
    bool holds_nulls = may_hold_nulls(a) || (is_array(b->type) ? may_hold_nulls(b) : b->nullable);
    return holds_nulls ? array : without_null_elements(c, array);
}

/* True unless the rows of `array` are all of one shape. */
static Sql *is_ragged(Compiler *c, Sql *array, unsigned dimensions) {
    Sql *ragged = NULL, *row = sql_atom(c, "_r");
    for (unsigned level = 1; level < dimensions; level++, row = sql(c, "$1[1]", row))
        ragged =
            sql_or(c, ragged, sql(c, "arrayUniq(arrayMap(_r -> length($1), $2)) > 1", row, array));
    return ragged;
}

static Sql *lower_array_cat(Call *call) {
    Compiler *c = call->c;
    Sql **sides = call->args, *invalid = NULL;
    Sql *both_null = sides[0]->null_test && sides[1]->null_test
                         ? sql_and(c, sides[0]->null_test, sides[1]->null_test)
                         : NULL;
    Shape shape = unify(c, sides, 2);
    int deeper = sides[1]->type.dimensions > sides[0]->type.dimensions;
    Sql *model = sides[deeper], *other = sides[!deeper];
    if (model->type.dimensions > other->type.dimensions + 1)
        refuse(c, c->here, "arrays that differ by more than one dimension cannot be concatenated");
    if (model->type.dimensions > other->type.dimensions) {
        /* With the deeper one empty, PostgreSQL's result has a dimension less than ClickHouse's
         * can. */
        invalid = sql(c, "empty($1) AND notEmpty($2)", model, other);
        sides[!deeper] = sql(c, "arrayFilter(_r -> notEmpty(_r), [$1])", other);
    }
    Sql *array = mixed_array(c, apply_form(call), model, other, shape);
    array->null_test = both_null;
    return raise_if(c, sql_or(c, invalid, is_ragged(c, array, model->type.dimensions)),
                    "cannot concatenate incompatible arrays", array);
}

static Sql *lower_array_push(Call *call) {
    Compiler *c = call->c;
    bool front = !is_array(call->args[0]->type);
    Sql *pair[] = {call->args[front], call->args[!front]};
    if (pair[0]->type.dimensions > 1)
        fail(c, c->here, "22000", "argument must be empty or one-dimensional array");
    Shape shape = unify_with_elements(c, pair, 2);
    Sql *array = sql_from(c, front ? "arrayPushFront($1, $2)" : "arrayPushBack($1, $2)", pair, 2);
    return mixed_array(c, array, pair[0], pair[1], shape);
}

static Sql *lower_array_remove(Call *call) {
    Compiler *c = call->c;
    Sql *array = call->args[0], *element = element_variable(c, array);
    if (array->type.dimensions > 1)
        fail(c, c->here, "0A000",
             "removing elements from multidimensional arrays is not supported");
    Sql *kept = call->args[1]->is_null
                    ? sql(c, "$1 IS NOT NULL", element)
                    : sql(c, "NOT $1", compare_values(c, NOT_DISTINCT, element, call->args[1]));
    Sql *rest = array_like(c, sql(c, "arrayFilter($1 -> $2, $3)", element, kept, array), array);
    rest->null_test = array->null_test;
    return call->args[1]->is_null ? without_null_elements(c, rest) : rest;
}

static Sql *lower_array_replace(Call *call) {
    Compiler *c = call->c;
    Sql *element = element_variable(c, call->args[0]);
    Sql *found = compare_values(c, NOT_DISTINCT, element, call->args[1]);
    return map_elements(c, call->args[0], element,
                        fit_for_array(c, choose(c, found, call->args[2], element)));
}

static Sql *lower_same_elements(Call *call) {
    return array_like(call->c, apply_form(call), call->args[0]);
}

/* For trim_array and array_sample, whose forms take a count of at most the array's length. */
static Sql *lower_with_count(Call *call) {
    Compiler *c = call->c;
    Sql *outside = sql(c, "$2 < 0 OR $2 > length($1)", call->args[0], call->args[1]);
    call->args[1] = at_least(c, call->args[1], 0);
    return raise_if(c, outside, "the number of elements must be between 0 and the array's length",
                    lower_same_elements(call));
}

static Sql *lower_array_fill(Call *call) {
    Compiler *c = call->c;
    Sql *value = fit_for_array(c, call->args[0]), *array = value, *sizes = call->args[1];
    Type type = call->expr->type;
    Sql *invalid = sql(c, "length($1) != $2 OR arrayExists(_n -> ifNull(_n < 0, true), $1)", sizes,
                       sql_integer(c, type.dimensions));
    for (unsigned level = type.dimensions; level; level--)
        array = sql(c, "arrayWithConstant(greatest($1[$2], 0), $3)", sizes, sql_integer(c, level),
                    array);
    if (type.dimensions > 1)
        array = sql(c, "arrayFilter(_r -> notEmpty(arrayFlatten(_r)), $1)", array);
    array = new_array(c, array, type, NULL);
    array->shape = value->shape;
    return raise_if(c, invalid, "array_fill needs one size, of 0 or more, for each dimension",
                    array);
}

static Sql *sorted(Compiler *c, Sql *array, bool descending, bool nulls_first) {
    Sql *item = element_variable(c, array);
    if (array->type.dimensions > 1) {
        item = array_like(c, item, array);
        item->type.dimensions--;
    }
    Sql *key = ordering_key(c, item);
    /* arraySort and arrayReverseSort both put NaN and then NULL last. */
    bool is_plain = !is_array(item->type) && !(item->nullable && nulls_first) &&
                    !(descending && item->shape.kind == SHAPE_FLOAT);
    const char *name = descending ? "arrayReverseSort" : "arraySort";
    if (is_plain && key == item)
        return array_like(c, sql(c, format(c, "%s($1)", name), array), array);
    if (!is_plain) key = total_order_key(c, item);
    if (!is_plain && item->nullable && descending != nulls_first)
        key = sql(c, "($1 IS NOT NULL, $2)", item, key);
    return array_like(c, sql(c, format(c, "%s($1 -> $2, $3)", name), item, key, array), array);
}

static Sql *lower_array_sort(Call *call) {
    Compiler *c = call->c;
    Sql *array = call->args[0];
    if (call->count == 1) return sorted(c, array, false, false);
    Sql *descending = call->args[1], *nulls_first = call->args[call->count - 1], *results[2];
    for (int down = 0; down < 2; down++) {
        if (call->count == 2)
            results[down] = sorted(c, array, down, down);
        else if (nulls_first->constant)
            results[down] = sorted(c, array, down, *nulls_first->constant == 't');
        else
            results[down] =
                choose(c, nulls_first, sorted(c, array, down, true), sorted(c, array, down, false));
    }
    return descending->constant ? results[*descending->constant == 't']
                                : choose(c, descending, results[1], results[0]);
}

static Sql *lower_array_to_string(Call *call) {
    Compiler *c = call->c;
    Sql *array = flat_elements(c, call->args[0]), *element = element_variable(c, array);
    Sql *text = is_integer(element->type) && call->count == 2 ? element : value_text(c, element);
    if (call->count == 3) text = typed_like(c, sql(c, "ifNull($1, $2)", text, call->args[2]), text);
    return null_if(c, array->null_test,
                   join_texts(c, map_elements(c, array, element, text), call->args[1]));
}

static Sql *lower_array_agg(Call *call) {
    Compiler *c = call->c;
    Sql *value = fit_for_array(c, call->args[0]), *rows = collect(call, value);
    Sql *array = new_array(c, rows, array_of(value->type),
                           with_nullable(c, sql(c, "empty($1)", rows), false));
    array->shape = value->shape;
    if (!is_array(value->type)) return value->nullable ? array : without_null_elements(c, array);
    return raise_if(c,
                    sql_or(c, sql(c, "arrayExists(_r -> empty(_r), $1)", rows),
                           is_ragged(c, rows, array->type.dimensions)),
                    "cannot accumulate arrays that are null, empty or of different dimensionality",
                    array);
}

// clang-format off
#define CAT(name)                                                                                  \
    {name, {SAME_ARRAY, SAME_ARRAY}, SAME_ARRAY, "arrayConcat($1, $2)", ACCEPTS_NULL | OWN_SHAPES, \
     .lower = lower_array_cat}
#define APPEND(name)                                                                               \
    {name, {SAME_ARRAY, SAME}, SAME_ARRAY, "arrayPushBack($1, $2)",                                \
     ACCEPTS_NULL | OWN_SHAPES | NEVER_NULL, .lower = lower_array_push}
#define PREPEND(name)                                                                              \
    {name, {SAME, SAME_ARRAY}, SAME_ARRAY, "arrayPushFront($2, $1)",                               \
     ACCEPTS_NULL | OWN_SHAPES | NEVER_NULL, .lower = lower_array_push}

static const Function rows[] = {
    CAT("||"),
    APPEND("||"),
    PREPEND("||"),
    CAT("array_cat"),
    APPEND("array_append"),
    PREPEND("array_prepend"),
    {"array_remove", {SAME_ARRAY, SAME}, SAME_ARRAY, "arrayFilter(_e -> _e != $2, $1)",
     ACCEPTS_NULL | OWN_SHAPES, .lower = lower_array_remove},
    {"array_replace", {SAME_ARRAY, SAME, SAME}, SAME_ARRAY,
     "arrayMap(_e -> if(_e = $2, $3, _e), $1)", ACCEPTS_NULL | OWN_SHAPES,
     .lower = lower_array_replace},
    {"array_reverse", {SAME_ARRAY}, SAME_ARRAY, "arrayReverse($1)", .lower = lower_same_elements},
    {"array_shuffle", {SAME_ARRAY}, SAME_ARRAY, "arrayShuffle(materialize($1))", VOLATILE,
     .lower = lower_same_elements},
    {"array_sample", {SAME_ARRAY, INT4}, SAME_ARRAY,
     "arraySlice(arrayShuffle(materialize($1)), 1, $2)", VOLATILE | MAY_FAIL,
     .lower = lower_with_count, .samples = ";;0"},
    {"trim_array", {SAME_ARRAY, INT4}, SAME_ARRAY, "arraySlice($1, 1, length($1) - $2)", MAY_FAIL,
     .lower = lower_with_count},
    {"array_fill", {SAME, ARRAY_OF(INT4)}, SAME_ARRAY, "arrayWithConstant($2[1], $1)",
     ACCEPTS_NULL | OWN_SHAPES | NEVER_NULL | MAY_FAIL, .lower = lower_array_fill,
     .samples = ";;'{0}';'{3}';'{2,3}';'{2,0}';'{-1}'"},
    {"array_fill", {SAME, ARRAY_OF(INT4), ARRAY_OF(INT4)}, SAME_ARRAY,
     .refusal = "ClickHouse's arrays always start at 1"},
    {"array_sort", {SAME_ARRAY}, SAME_ARRAY, "arraySort($1)", COMPARES_TEXT,
     .lower = lower_array_sort},
    {"array_sort", {SAME_ARRAY, BOOL}, SAME_ARRAY, "arrayReverseSort($1)", COMPARES_TEXT,
     "In descending order PostgreSQL puts NULL first, and ClickHouse last.", lower_array_sort},
    {"array_sort", {SAME_ARRAY, BOOL, BOOL}, SAME_ARRAY, "arraySort(_e -> (_e IS NULL, _e), $1)",
     COMPARES_TEXT, .lower = lower_array_sort},
    {"array_to_string", {SAME_ARRAY, TEXT}, TEXT, "arrayStringConcat($1, $2)",
     .lower = lower_array_to_string},
    {"array_to_string", {SAME_ARRAY, TEXT, TEXT}, TEXT,
     "arrayStringConcat(arrayMap(_e -> ifNull(_e, $3), $1), $2)", ACCEPTS_NULL,
     .lower = lower_array_to_string},
};
// clang-format on

FUNCTION_TABLE(array_building_functions, "Array Functions and Operators", rows);

#define ARRAY_AGG_NOTE "ClickHouse's groupArray drops NULLs, and is [] over no rows, not NULL."

// clang-format off
static const Function aggregates[] = {
    {"array_agg", {SAME}, SAME_ARRAY, "@groupArray($1)",
     AGGREGATE | ORDER_MATTERS | ACCEPTS_NULL | OWN_SHAPES, ARRAY_AGG_NOTE, lower_array_agg},
};
// clang-format on

FUNCTION_TABLE(array_aggregates, "Aggregate Functions", aggregates);

/* ---- The intarray extension, whose functions reject NULL elements ---- */

static Sql *lower_intarray(Call *call) {
    Compiler *c = call->c;
    Sql *array = call->args[0];
    if (array->type.dimensions > 1)
        refuse(c, c->here, "intarray's functions are translated for one dimension only");
    Sql *result = call->function->result == INT4 ? lower_count(call) : lower_same_elements(call);
    return raise_if(c, may_hold_nulls(array) ? sql(c, "has($1, NULL)", array) : NULL,
                    "array must not contain nulls", result);
}

#define INTEGERS ARRAY_OF(INT4)

static const Function intarray[] = {
    {"idx", {INTEGERS, INT4}, INT4, "indexOf($1, $2)", MAY_FAIL, .lower = lower_intarray},
    {"icount", {INTEGERS}, INT4, "length(arrayFlatten($1))", .lower = lower_count},
    {"sort", {INTEGERS}, INTEGERS, "arraySort($1)", MAY_FAIL, .lower = lower_intarray},
    {"sort_asc", {INTEGERS}, INTEGERS, "arraySort($1)", MAY_FAIL, .lower = lower_intarray},
    {"sort_desc", {INTEGERS}, INTEGERS, "arrayReverseSort($1)", MAY_FAIL, .lower = lower_intarray},
};

FUNCTION_TABLE(intarray_functions, "intarray", intarray);
