#include "values/array.h"

#include "clickhouse/type_name.h"

/* The `parts` of an array that has no NULL element. */
static const char no_null_elements;

Sql *without_null_elements(Compiler *c, Sql *array) {
    array = copy_sql(c, array);
    array->parts = &no_null_elements;
    return array;
}

bool may_hold_nulls(const Sql *array) { return array->parts != &no_null_elements; }

static Sql *as_array(Compiler *c, Sql *value, Type type, Shape shape, bool holds_nulls) {
    Sql *array = copy_sql(c, value);
    array->type = type;
    array->shape = shape;
    array->nullable = array->wrapped = false;
    array->null_test = NULL;
    array->constant = NULL;
    array->parts = holds_nulls ? NULL : &no_null_elements;
    return array;
}

static Sql *null_with(Sql *array, const Sql *model) {
    array->null_test = model->null_test;
    return array;
}

Sql *new_array(Compiler *c, Sql *value, Type type, Sql *null_test) {
    Sql *array = as_array(c, value, type, default_shape(type), true);
    array->null_test = null_test;
    return array;
}

/* A number may stay in any type that is known, so that [1, 2] needs no casts. */
static Shape element_shape(Compiler *c, Type type, Shape shape) {
    type = element_of(type);
    return is_number(type) && shape.kind != SHAPE_INTEGER ? shape
                                                          : common_shape(c, type, shape, shape);
}

Sql *fit_for_array(Compiler *c, Sql *value) {
    return reshape(c, value, element_shape(c, value->type, value->shape));
}

Sql *array_like(Compiler *c, Sql *value, const Sql *model) {
    return as_array(c, value, model->type, model->shape, may_hold_nulls(model));
}

Sql *checked_rows(Compiler *c, Sql *array, Sqls rows) {
    Sql *first = rows.items[0], *uneven = NULL;
    int length = written_elements(first).count;
    EACH (row, rows) {
        Sql *a = first, *b = row;
        if (!row_index || (length && written_elements(row).count == length)) continue;
        for (unsigned level = 0; level < row->type.dimensions; level++) {
            uneven = sql_or(c, uneven, sql(c, "length($1) != length($2)", a, b));
            a = sql(c, "$1[1]", a), b = sql(c, "$1[1]", b);
        }
    }
    if (!length) array = array_like(c, sql(c, "if(empty($1), [], $2)", first, array), array);
    return raise_if(c, uneven,
                    "multidimensional arrays must have array expressions with matching dimensions",
                    array);
}

Sql *array_value(Compiler *c, Sqls values, Type type) {
    Shape shape = values.count ? unify(c, values.items, values.count) : (Shape){0};
    if (!values.count) shape = constant_value(c, NULL, type)->shape;
    if (values.count == 1 && !values.items[0]->is_null)
        values.items[0] = fit_for_array(c, values.items[0]);
    if (values.count < 2) shape = element_shape(c, type, shape);
    bool holds_nulls = false, has_type = false;
    Sqls items = {0};
    EACH (value, values) {
        holds_nulls |= is_array(value->type) ? may_hold_nulls(value) : value->nullable;
        has_type |= !value->is_null;
        PUSH(c, items, value);
    }
    Sql *array = sql(c, "[$1]", sql_list(c, items));
    if (!has_type)
        array = sql(c, "CAST($1, $2)", array, sql_string(c, clickhouse_type(c, type, shape)));
    return as_array(c, array, type, shape, holds_nulls);
}

Sqls written_elements(const Sql *array) {
    if (array->type.dimensions != 1 || !same_text(array->text, "[$1]")) return (Sqls){0};
    Sql **inside = array->args.items;
    return inside[0]->kind == SQL_LIST ? inside[0]->args : (Sqls){inside, 1};
}

Sql *as_element(Compiler *c, Sql *value, const Sql *array) {
    Sql *element = typed(c, value, element_of(array->type));
    element->shape = array->shape;
    return element;
}

Sql *element_variable(Compiler *c, const Sql *array) {
    Sql *variable = as_element(c, sql_variable(c), array);
    variable->nullable = may_hold_nulls(array);
    variable->wrapped = true;
    return variable;
}

static Sql *map_levels(Compiler *c, Sql *array, unsigned levels, Sql *variable, Sql *body) {
    if (levels == 1) return sql(c, "arrayMap($1 -> $2, $3)", variable, body, array);
    Sql *row = sql_variable(c);
    return map_levels(c, array, 1, row, map_levels(c, row, levels - 1, variable, body));
}

static bool is_unchanged(const Sql *body, const Sql *variable) {
    return body->kind == SQL_ATOM && body->text == variable->text;
}

Sql *map_elements(Compiler *c, Sql *array, Sql *variable, Sql *body) {
    Type type = body->type;
    type.dimensions = array->type.dimensions;
    Sql *mapped = is_unchanged(body, variable)
                      ? array
                      : map_levels(c, array, type.dimensions, variable, body);
    return null_with(as_array(c, mapped, type, body->shape, body->nullable), array);
}

Shape unify_with_elements(Compiler *c, Sql **values, int count) {
    Sql *array = values[0], *variable = values[0] = element_variable(c, array);
    Shape shape = unify(c, values, count);
    values[0] = map_elements(c, array, variable, values[0]);
    return shape;
}

Sql *flat_elements(Compiler *c, Sql *array) {
    if (array->type.dimensions == 1) return array;
    return null_with(as_array(c, sql(c, "arrayFlatten($1)", array),
                              array_of(element_of(array->type)), array->shape,
                              may_hold_nulls(array)),
                     array);
}

static Sql *map_with(Compiler *c, Sql *array, Sql *(*change)(Compiler *, Sql *)) {
    Sql *variable = element_variable(c, array);
    return map_elements(c, array, variable, change(c, variable));
}

static bool may_be_nan(const Sql *value) {
    return value->shape.kind == SHAPE_FLOAT && !value->shape.not_nan;
}

Sql *search_key(Compiler *c, Sql *value) {
    /* has and indexOf never find a NaN. Adding zero turns -0 into 0. */
    if (value->shape.kind != SHAPE_FLOAT || value->is_null) return equality_key(c, value);
    return sql(c, "reinterpretAsUInt64(if(isNaN($1), nan, $1 + 0.))", value);
}

Sql *search_keys(Compiler *c, Sql *array) { return map_with(c, array, search_key); }

Sql *total_order_key(Compiler *c, Sql *value) {
    Sqls keys = {0};
    if (null_test(c, value)) PUSH(c, keys, null_test(c, value));
    if (may_be_nan(value) && !is_array(value->type)) PUSH(c, keys, sql(c, "isNaN($1)", value));
    PUSH(c, keys, ordering_key(c, value));
    if (keys.count == 1) return keys.items[0];
    return with_nullable(c, sql(c, "($1)", sql_list(c, keys)), false);
}

/* ---- The family ---- */

static Sql *array_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    if (stored->kind == CHT_STRING) return array_from_text(c, column, type);
    const ChTypeName *element = stored;
    unsigned levels = 0;
    for (; element->kind == CHT_ARRAY; element = element->children) levels++;
    if (levels != type.dimensions)
        refuse(c, c->here, "a %s column of %u dimensions cannot be read from ClickHouse's %s",
               type_name(c, type), (unsigned)type.dimensions, stored->text);
    Sql *variable = sql_variable(c);
    variable->nullable = variable->wrapped = element->nullable;
    Sql *array = copy_sql(c, column);
    array->type = type;
    return map_elements(c, array, variable,
                        fit_for_array(c, stored_value(c, variable, element_of(type), element)));
}

/* An empty or NULL array of rows, which has never had a row to show what its fields are. */
static bool holds_no_rows(Type type, Shape shape) {
    return type.id == TYPE_RECORD && !shape.fields;
}

static const char *array_clickhouse_type(Compiler *c, Type type, Shape shape) {
    const char *name =
        holds_no_rows(type, shape) ? "Nothing" : clickhouse_type(c, element_of(type), shape);
    if (!starts_with(name, "Tuple")) name = format(c, "Nullable(%s)", name);
    for (unsigned level = 0; level < type.dimensions; level++) name = format(c, "Array(%s)", name);
    return name;
}

static Shape array_default_shape(Type type) { return default_shape(element_of(type)); }

static Sql *array_convert(Compiler *c, Sql *array, Type to) {
    if (!is_array(to)) return NULL;
    Sql *variable = element_variable(c, array);
    return map_elements(c, array, variable,
                        fit_for_array(c, cast_value(c, variable, element_of(to))));
}

static Sql *array_to_result(Compiler *c, Sql *array) { return map_with(c, array, result_value); }

static Sql *array_equality_key(Compiler *c, Sql *array) { return map_with(c, array, equality_key); }

/* PostgreSQL orders by the elements as they are stored, and only then by the dimensions. */
static Sql *order_by_elements(Compiler *c, Sql *array, Sql *(*key)(Compiler *, Sql *)) {
    Sql *keys = map_with(c, flat_elements(c, array), key);
    if (array->type.dimensions == 1) return keys;
    Sqls fields = {0};
    PUSH(c, fields, keys);
    Sql *level = array;
    for (unsigned i = 1; i < array->type.dimensions; i++, level = sql(c, "$1[1]", level))
        PUSH(c, fields, sql(c, "length($1)", level));
    return null_with(sql(c, "($1)", sql_list(c, fields)), array);
}

/* ClickHouse's ORDER BY, min and max place a NULL element as they would a NULL value. */
static Sql *array_ordering_key(Compiler *c, Sql *array) {
    return order_by_elements(c, array, total_order_key);
}

/* ClickHouse's comparisons agree with PostgreSQL's on NULL and NaN elements. */
static Sql *array_compare(Compiler *c, Comparison comparison, Sql *a, Sql *b) {
    bool is_equality = comparison == EQUAL || comparison == NOT_EQUAL;
    Sql *sides[] = {a, b}, *result = NULL;
    unify(c, sides, 2);
    if (a->type.dimensions == b->type.dimensions) {
        for (int i = 0; i < 2; i++)
            sides[i] = is_equality ? array_equality_key(c, sides[i])
                                   : order_by_elements(c, sides[i], ordering_key);
        result = sql_from(c, comparison_form(comparison), sides, 2);
    } else if (is_equality) {
        result =
            sql(c, comparison == EQUAL ? "empty($1) AND empty($2)" : "notEmpty($1) OR notEmpty($2)",
                a, b);
    } else {
        refuse(c, c->here, "ClickHouse cannot order arrays that differ in their dimensions");
    }
    result = with_nullable(c, typed(c, result, type_of(TYPE_BOOL)), false);
    return null_if(c, sql_or(c, null_test(c, a), null_test(c, b)), result);
}

static Shape array_common_shape(Compiler *c, Type type, Shape a, Shape b) {
    return common_shape(c, element_of(type), a, b);
}

static bool arrays_agree(Sql *const *arrays, int count, Shape *shape) {
    return is_number(element_of(arrays[0]->type)) && number_family.agree(arrays, count, shape);
}

static Sql *array_reshape(Compiler *c, Sql *array, Shape shape) {
    if (holds_no_rows(array->type, array->shape)) return array;
    Sql *variable = element_variable(c, array);
    Sql *element = reshape(c, variable, shape);
    return element == variable ? array : map_elements(c, array, variable, element);
}

const Family array_family = {
    .constant = array_constant,
    .from_stored = array_from_stored,
    .clickhouse_type = array_clickhouse_type,
    .default_shape = array_default_shape,
    .from_text = array_from_text,
    .to_text = array_to_text,
    .convert = array_convert,
    .to_result = array_to_result,
    .equality_key = array_equality_key,
    .ordering_key = array_ordering_key,
    .compare = array_compare,
    .common_shape = array_common_shape,
    .agree = arrays_agree,
    .reshape = array_reshape,
};
