/* Window functions. Past the edge of a partition or frame ClickHouse gives a type's default, so
 * values go in as Nullable. */
#include "clickhouse/versions.h"
#include "functions/rows.h"
#include "lower/aggregate.h"
#include "lower/window.h"

static Sql *position(Call *call) {
    Sql *result = over(call, sql(call->c, call->function->form));
    if (call->expr->type.id == TYPE_FLOAT8)
        return shaped(call->c, result, TYPE_FLOAT8, float_shape(64, 1, true));
    Shape shape = integer_shape(SHAPE_UNSIGNED, 64, 1e12);
    shape.not_zero = true;
    return shaped(call->c, result, TYPE_INT8, shape);
}

/* The first `rows % buckets` buckets have one row more than the rest. */
static Sql *ntile(Call *call) {
    Compiler *c = call->c;
    Sql *buckets = call->args[0];
    if (buckets->constant && buckets->shape.not_negative && buckets->shape.not_zero &&
        call->expr->call->window.order_by.count)
        return over_whole_partition(call, sql(c, "ntile($1)", buckets));
    if (buckets->is_null) return constant_value(c, NULL, type_of(TYPE_INT4));
    if (!buckets->constant)
        buckets = over_whole_partition(call, sql(c, "first_value($1) RESPECT NULLS", buckets));
    Sql *rows = sql(c, "toInt64($1)", over_whole_partition(call, sql(c, "count()"))),
        *before = sql(c, "$1 - 1", over(call, sql(c, "row_number()")));
    Sql *size = sql(c, "intDiv($1, $2)", rows, buckets),
        *extra = sql(c, "$1 % toInt64($2)", rows, buckets);
    Sql *bucket =
        sql(c, "1 + if($1 < $3 * ($2 + 1), intDiv($1, $2 + 1), intDiv($1 - $3, greatest($2, 1)))",
            before, size, extra);
    return raise_if(c, sql(c, "$1 <= 0", buckets), "argument of ntile must be greater than zero",
                    typed(c, bucket, type_of(TYPE_INT4)));
}

static Sql *nullable(Compiler *c, Sql *value) {
    return is_array(value->type) ? value : with_nullable(c, sql(c, "toNullable($1)", value), true);
}

/* An array's NULL test travels beside it, through the same function. */
static Sql *carried(Call *call, Sql *(*read)(Call *, Sql *value, Sql *fallback), Sql *value,
                    Sql *fallback) {
    Compiler *c = call->c;
    Sql *result = typed_like(c, read(call, nullable(c, value), fallback), value);
    if (!is_array(value->type)) return with_nullable(c, result, true);
    Sql *no = sql_atom(c, "false"), *test = nullable(c, value->null_test ? value->null_test : no);
    result->nullable = result->wrapped = false;
    result->null_test = with_nullable(c,
                                      sql(c, "ifNull($1, true)",
                                          read(call, test,
                                               !fallback             ? NULL
                                               : fallback->null_test ? fallback->null_test
                                                                     : no)),
                                      false);
    return result;
}

static Sql *shifted(Call *call, bool backwards, Sql *value, Sql *distance, Sql *fallback) {
    Sqls args = {0};
    PUSH(call->c, args, value);
    if (distance) PUSH(call->c, args, distance);
    if (fallback) PUSH(call->c, args, fallback);
    if (clickhouse_has(call->c, "lag"))
        return over(call, sql_call(call->c, backwards ? "lag" : "lead", args));
    return over_whole_partition(call,
                                sql_call(call->c, backwards ? "lagInFrame" : "leadInFrame", args));
}

static Sql *read_neighbour(Call *call, Sql *value, Sql *fallback) {
    Compiler *c = call->c;
    bool backwards = same_text(call->function->name, "lag");
    Sql *distance = call->count > 1 ? call->args[1] : NULL;
    int64_t rows = 0;
    if (!distance) return shifted(call, backwards, value, NULL, NULL);
    if (constant_integer(distance, &rows))
        return shifted(call, backwards == (rows >= 0), value,
                       sql_integer(c, rows < 0 ? -rows : rows), fallback);
    Sql *size = sql(c, "toInt64(abs(ifNull($1, 0)))", distance);
    return sql(c, "if($1 < 0, $2, $3)", distance, shifted(call, !backwards, value, size, fallback),
               shifted(call, backwards, value, size, fallback));
}

static Sql *neighbour(Call *call) {
    Compiler *c = call->c;
    Sql *value = call->args[0],
        *fallback = call->count == 3 && !call->args[2]->is_null ? call->args[2] : NULL;
    if (call->count > 1 && call->args[1]->is_null) return constant_value(c, NULL, call->expr->type);
    if (fallback) { /* the default must have the very type of the value */
        Shape shape = common_shape(c, value->type, value->shape, fallback->shape);
        value = copy_sql(c, reshape(c, value, shape));
        value->shape = shape;
        fallback = reshape(c, fallback, shape);
        if (is_array(value->type)) {
            Sql *type = sql_string(c, clickhouse_type(c, value->type, shape));
            value = copy_sql(c, value), fallback = copy_sql(c, fallback);
            Sql *sides[] = {value, fallback};
            for (int i = 0; i < 2; i++) {
                Sql *cast =
                    typed_like(c, sql(c, "CAST($1, $2)", copy_sql(c, sides[i]), type), sides[i]);
                cast->null_test = sides[i]->null_test;
                *sides[i] = *cast;
            }
        }
    }
    Sql *result = carried(call, read_neighbour, value, fallback);
    return call->count > 1 ? null_if(c, null_test(c, call->args[1]), result) : result;
}

static Sql *read_from_frame(Call *call, Sql *value, Sql *fallback) {
    (void)fallback;
    Compiler *c = call->c;
    bool first = *call->function->name == 'f';
    Sql *place = call->count == 2 ? sql(c, "greatest(ifNull($1, 1), 1)", call->args[1])
                                  : sql_integer(c, first ? 1 : -1);
    if (call->count == 2 && call->args[1]->constant && call->args[1]->shape.not_negative &&
        call->args[1]->shape.not_zero)
        place = call->args[1];
    if (!has_native_frame(call)) return sql(c, "$1[$2]", collect(call, value), place);
    if (call->count == 2) return over(call, sql(c, "nth_value($1, $2)", value, place));
    return over(
        call,
        sql(c, first ? "first_value($1) RESPECT NULLS" : "last_value($1) RESPECT NULLS", value));
}

static Sql *frame_value(Call *call) {
    Compiler *c = call->c;
    Sql *result = carried(call, read_from_frame, call->args[0], NULL),
        *place = call->count == 2 ? call->args[1] : NULL;
    if (!place || (place->shape.not_negative && place->shape.not_zero && !place->nullable))
        return result;
    return raise_if(c, sql(c, "$1 <= 0", place), "argument of nth_value must be greater than zero",
                    null_if(c, null_test(c, place), result));
}

#define POSITION(name, result)                                                                     \
    { name, {0}, result, name "()", WINDOW_ONLY | NEVER_NULL, .lower = position }
#define NEIGHBOUR(name, ...)                                                                       \
    {                                                                                              \
        name, {__VA_ARGS__}, SAME, name "(toNullable($1))", WINDOW_ONLY, past_edge, neighbour,     \
            .samples = ";;0;1;-1;2;;"                                                              \
    }

static const char past_edge[] =
    "Past the edge it is NULL. ClickHouse would give the type's default, such as 0.";
static const char keeps_null[] =
    "A NULL in that row is the answer. ClickHouse would skip to the next value.";

static const Function rows[] = {
    POSITION("row_number", INT8),
    POSITION("rank", INT8),
    POSITION("dense_rank", INT8),
    POSITION("percent_rank", FLOAT8),
    POSITION("cume_dist", FLOAT8),
    {"ntile", {INT4}, INT4, "ntile($1)", WINDOW_ONLY, .lower = ntile, .samples = "1;2;3;100"},
    NEIGHBOUR("lag", SAME),
    NEIGHBOUR("lag", SAME, INT4),
    NEIGHBOUR("lag", SAME, INT4, SAME),
    NEIGHBOUR("lead", SAME),
    NEIGHBOUR("lead", SAME, INT4),
    NEIGHBOUR("lead", SAME, INT4, SAME),
    {"first_value",
     {SAME},
     SAME,
     "first_value($1) RESPECT NULLS",
     WINDOW_ONLY,
     keeps_null,
     frame_value},
    {"last_value",
     {SAME},
     SAME,
     "last_value($1) RESPECT NULLS",
     WINDOW_ONLY,
     keeps_null,
     frame_value},
    {"nth_value",
     {SAME, INT4},
     SAME,
     "nth_value(toNullable($1), $2)",
     WINDOW_ONLY,
     past_edge,
     frame_value,
     .samples = ";;1;2;50"},
};
FUNCTION_TABLE(window_functions, "Window Functions", rows);
