/* boolean: ClickHouse's Bool, or the UInt8 that its comparisons give. */
#include "values/number.h"

static bool is_prefix_of(const char *text, const char *word, size_t shortest) {
    return strlen(text) >= shortest && starts_with(word, text);
}

static Sql *boolean_constant(Compiler *c, const char *text, Type type) {
    (void)type;
    const char *word = lower_case(c, trimmed(c, text));
    bool yes =
        is_prefix_of(word, "true", 1) || is_prefix_of(word, "yes", 1) || is_one_of(word, "on 1");
    bool no = is_prefix_of(word, "false", 1) || is_prefix_of(word, "no", 1) ||
              is_one_of(word, "of off 0");
    if (!yes && !no)
        fail(c, c->here, "22P02", "invalid input syntax for type boolean: \"%s\"", text);
    Sql *value = sql_atom(c, yes ? "true" : "false");
    value->constant = value->text;
    return value;
}

static Sql *boolean_from_text(Compiler *c, Sql *text, Type type) {
    (void)type;
    Sql *yes = sql(c, "match($1, '(?i)^\\\\s*(t|tr|tru|true|y|ye|yes|on|1)\\\\s*$')", text);
    Sql *invalid =
        sql(c, "NOT $1 AND NOT match($2, '(?i)^\\\\s*(f|fa|fal|fals|false|n|no|of|off|0)\\\\s*$')",
            yes, text);
    return raise_if(c, invalid, "invalid input syntax for type boolean", yes);
}

static Sql *boolean_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    if (stored->kind == CHT_BOOL || (stored->kind == CHT_UINT && stored->size == 1)) return column;
    if (stored->kind == CHT_STRING) return boolean_from_text(c, column, type);
    return stored->kind == CHT_INT || stored->kind == CHT_UINT ? sql(c, "$1 != 0", column) : NULL;
}

static const char *boolean_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "Bool";
}

static Sql *boolean_to_text(Compiler *c, Sql *value) {
    return sql(c, "substring('ft', $1 + 1, 1)", value);
}

static Sql *convert_boolean(Compiler *c, Sql *value, Type to) {
    if (!is_integer(to)) return NULL;
    Shape shape = integer_shape(SHAPE_SIGNED, 32, 1);
    shape.not_negative = true;
    return shaped(c, sql(c, "toInt32($1)", value), to.id, shape);
}

const Family boolean_family = {
    .constant = boolean_constant,
    .from_stored = boolean_from_stored,
    .clickhouse_type = boolean_type,
    .from_text = boolean_from_text,
    .to_text = boolean_to_text,
    .convert = convert_boolean,
};
