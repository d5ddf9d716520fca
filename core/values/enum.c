/* Enums: the label, in a String or in a ClickHouse Enum that numbers the labels from 1 in their
 * declared order. Only that Enum sorts by itself as PostgreSQL does. */
#include "values/family.h"

enum { SHAPE_ENUM = SHAPE_OWN };

static int label_position(Type type, const char *label) {
    EACH (candidate, type.detail->labels)
        if (same_text(candidate, label)) return candidate_index + 1;
    return 0;
}

static Sql *labels_of(Compiler *c, Type type) {
    Sqls labels = {0};
    EACH (label, type.detail->labels) PUSH(c, labels, sql_string(c, label));
    return sql_list(c, labels);
}

static Sql *enum_constant(Compiler *c, const char *text, Type type) {
    if (!label_position(type, text)) {
        Suggestion suggestion = {text};
        EACH (label, type.detail->labels) consider(&suggestion, label);
        if (suggestion.nearest) hint(c, "Perhaps you meant '%s'.", suggestion.nearest);
        fail(c, c->here, "22P02", "invalid input value for enum %s: \"%s\"", type.detail->name,
             text);
    }
    return sql_string(c, text);
}

static Sql *enum_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    if (stored->kind == CHT_STRING) return column;
    if (stored->kind != CHT_ENUM) return NULL;
    bool in_order = (int)stored->label_count == type.detail->labels.count;
    EACH (label, type.detail->labels)
        in_order = in_order && stored->labels[label_index].value == label_index + 1 &&
                   same_text(stored->labels[label_index].text, label);
    if (!in_order) return sql(c, "toString($1)", column);
    Sql *value = copy_sql(c, column);
    value->shape.kind = SHAPE_ENUM;
    return value;
}

static const char *enum_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *enum_label(Compiler *c, Sql *value) {
    return value->shape.kind == SHAPE_ENUM ? sql(c, "toString($1)", value) : value;
}

static Sql *enum_from_text(Compiler *c, Sql *text, Type type) {
    if (text->nullable) require_setting(c, "transform_null_in", "0");
    return raise_if(c, sql(c, "$1 NOT IN ($2)", text, labels_of(c, type)),
                    "invalid input value for enum", text);
}

static Sql *enum_ordering_key(Compiler *c, Sql *value) {
    if (value->shape.kind == SHAPE_ENUM) return value;
    if (value->constant) return sql_integer(c, label_position(value->type, value->constant));
    note(c, "enum-order",
         "An enum sorts in its declared order. ClickHouse would sort these labels alphabetically.");
    return sql(c, value->nullable ? "nullIf(indexOf([$1], $2), 0)" : "indexOf([$1], $2)",
               labels_of(c, value->type), value);
}

static Sql *compare_enums(Compiler *c, Comparison comparison, Sql *a, Sql *b) {
    bool a_native = a->shape.kind == SHAPE_ENUM, b_native = b->shape.kind == SHAPE_ENUM;
    if ((a_native && (b_native || b->constant)) || (b_native && a->constant))
        return sql(c, comparison_form(comparison), a, b);
    if (a_native) a = typed(c, enum_label(c, a), a->type);
    if (b_native) b = typed(c, enum_label(c, b), b->type);
    if (comparison <= NOT_EQUAL) return sql(c, comparison_form(comparison), a, b);
    return sql(c, comparison_form(comparison), enum_ordering_key(c, a), enum_ordering_key(c, b));
}

static Shape common_enum_shape(Compiler *c, Type type, Shape a, Shape b) {
    (void)c, (void)type, (void)a, (void)b;
    return (Shape){SHAPE_PLAIN};
}

static bool enums_agree(Sql *const *values, int count, Shape *shape) {
    for (int i = 0; i < count; i++)
        if (values[i]->shape.kind != SHAPE_ENUM) return false;
    *shape = values[0]->shape;
    return true;
}

static Sql *reshape_enum(Compiler *c, Sql *value, Shape shape) {
    return shape.kind == SHAPE_ENUM ? value : enum_label(c, value);
}

const Family enum_family = {
    .constant = enum_constant,
    .from_stored = enum_from_stored,
    .clickhouse_type = enum_type,
    .from_text = enum_from_text,
    .to_text = enum_label,
    .ordering_key = enum_ordering_key,
    .compare = compare_enums,
    .common_shape = common_enum_shape,
    .agree = enums_agree,
    .reshape = reshape_enum,
};
