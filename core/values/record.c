#include "values/record.h"

static const Sqls *kept(Compiler *c, Sqls fields) {
    Sqls *copy = NEW(c, Sqls);
    *copy = fields;
    return copy;
}

static Sqls field_models(Compiler *c, Shape shape) {
    if (!shape.fields) refuse(c, c->here, "the fields of this row value are not known here");
    return *shape.fields;
}

/* An array that can be NULL takes two places in the Tuple: itself, then its test. */
Sql *record_value(Compiler *c, Sqls fields, Type type) {
    Sqls held = {0};
    EACH (field, fields) {
        PUSH(c, held, field);
        if (field->null_test) PUSH(c, held, field->null_test);
    }
    Sql *record = typed(c, sql_call(c, "tuple", held), type);
    record->nullable = record->wrapped = false;
    record->parts = record->shape.fields = kept(c, fields);
    return record;
}

Sqls record_fields(Compiler *c, const Sql *record) {
    if (record->parts) return *(const Sqls *)record->parts;
    Sqls fields = {0}, originals = field_models(c, record->shape);
    Sql *tuple = copy_sql(c, record);
    if (tuple->wrapped || tuple->nullable) tuple = sql(c, "assumeNotNull($1)", tuple);
    int place = 0;
    EACH (original, originals) {
        Sql *field =
            typed_like(c, sql(c, "tupleElement($1, $2)", tuple, sql_integer(c, ++place)), original);
        field->nullable = original->nullable;
        field->wrapped = original->wrapped || original->nullable;
        if (original->null_test)
            field->null_test = with_nullable(
                c, sql(c, "tupleElement($1, $2)", tuple, sql_integer(c, ++place)), false);
        PUSH(c, fields, field);
    }
    return fields;
}

Sql *map_fields(Compiler *c, Sql *record, Sql *(*change)(Compiler *, Sql *, const void *),
                const void *context) {
    Sqls fields = {0};
    EACH (field, record_fields(c, record)) PUSH(c, fields, change(c, field, context));
    return null_if(c, null_test(c, record), record_value(c, fields, record->type));
}

static Sql *record_constant(Compiler *c, const char *text, Type type) {
    (void)text, (void)type;
    refuse(c, c->here, "a row written as text is not translated");
}

static Sql *record_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    (void)c, (void)column, (void)type, (void)stored;
    return NULL;
}

static const char *record_type(Compiler *c, Type type, Shape shape) {
    (void)type;
    Text name = {0};
    append(c, &name, "Tuple(");
    EACH (field, field_models(c, shape)) {
        if (field_index) append(c, &name, ", ");
        append_format(c, &name, field->nullable ? "Nullable(%s)" : "%s",
                      clickhouse_type(c, field->type, field->shape));
        if (field->null_test) append(c, &name, ", UInt8");
    }
    append_char(c, &name, ')');
    return text_string(&name);
}

static Sql *unless_null(Compiler *c, Sql *record, Sql *value) {
    return null_if(c, null_test(c, record), with_nullable(c, value, false));
}

static Sql *record_to_text(Compiler *c, Sql *record) {
    Sqls fields = record_fields(c, record), printed = {0};
    EACH (field, fields)
        PUSH(
            c, printed,
            sql(c,
                "ifNull(if(match($1, '^$|[\"\\\\\\\\(),\\\\s]'), concat('\"', replaceRegexpAll($1, '[\"\\\\\\\\]', '\\\\0\\\\0'), '\"'), $1), '')",
                value_text(c, field)));
    return unless_null(
        c, record, sql(c, "concat('(', arrayStringConcat([$1], ','), ')')", sql_list(c, printed)));
}

/* Inside a record NULL equals NULL and sorts last, so each field is its NULL flag and its key. */
static Sql *record_key(Compiler *c, Sql *record, Sql *(*key)(Compiler *, Sql *)) {
    Sqls fields = record_fields(c, record), keys = {0};
    EACH (field, fields) {
        Sql *missing = null_test(c, field), *value = key(c, field);
        if (missing)
            PUSH(c, keys, missing);
        else
            PUSH(c, keys, sql_atom(c, "0"));
        PUSH(c, keys,
             value->nullable
                 ? sql(c, "ifNull($1, defaultValueOfArgumentType(assumeNotNull($1)))", value)
                 : value);
    }
    return unless_null(c, record, sql_call(c, "tuple", keys));
}

static Sql *record_equality_key(Compiler *c, Sql *record) {
    return record_key(c, record, equality_key);
}
static Sql *record_ordering_key(Compiler *c, Sql *record) {
    return record_key(c, record, ordering_key);
}

static Sql *common_field(Compiler *c, const Sql *a, const Sql *b) {
    if (a->is_null) return b->is_null ? copy_sql(c, a) : common_field(c, b, a);
    if (!b->is_null && !same_type(a->type, b->type))
        refuse(c, c->here, "row values with fields of differing types are not translated together");
    Sql *model = copy_sql(c, a);
    model->shape = common_shape(c, a->type, a->shape, b->is_null ? a->shape : b->shape);
    if (!b->is_null && !same_modifier(a->type, b->type)) model->type = without_modifier(a->type);
    if (is_array(a->type) && !a->null_test) model->null_test = b->null_test;
    if (!is_array(a->type)) model->nullable |= b->nullable || b->is_null;
    model->wrapped |= b->wrapped;
    return model;
}

static Shape record_common_shape(Compiler *c, Type type, Shape a, Shape b) {
    (void)type;
    if (!a.fields || !b.fields) return a.fields ? a : b;
    if (a.fields->count != b.fields->count)
        refuse(c, c->here, "row values of differing lengths are not translated together");
    Sqls fields = {0};
    EACH (field, *a.fields) PUSH(c, fields, common_field(c, field, b.fields->items[field_index]));
    return (Shape){.fields = kept(c, fields)};
}

static Sql *record_reshape(Compiler *c, Sql *record, Shape shape) {
    Sqls fields = {0}, models = field_models(c, shape);
    bool changed = false;
    EACH (field, record_fields(c, record)) {
        const Sql *model = models.items[field_index];
        Sql *fitted =
            reshape(c, field->is_null ? constant_value(c, NULL, model->type) : field, model->shape);
        if (model->null_test && !fitted->null_test)
            fitted = copy_sql(c, fitted), fitted->null_test = sql_atom(c, "false");
        changed |= fitted != field;
        PUSH(c, fields, fitted);
    }
    return changed ? null_if(c, null_test(c, record), record_value(c, fields, record->type))
                   : record;
}

const Family record_family = {
    .constant = record_constant,
    .from_stored = record_from_stored,
    .clickhouse_type = record_type,
    .to_text = record_to_text,
    .to_result = record_to_text,
    .equality_key = record_equality_key,
    .ordering_key = record_ordering_key,
    .common_shape = record_common_shape,
    .reshape = record_reshape,
};
