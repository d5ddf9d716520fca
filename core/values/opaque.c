/* Types that have no mapping. A column of one is stored as its text, and can be passed along. */
#include "values/family.h"

static _Noreturn void refuse_use(Compiler *c, Type type, const char *use) {
    refuse(c, c->here, "%s of type %s is not translated", use, type_name(c, type));
}

static Sql *opaque_constant(Compiler *c, const char *text, Type type) {
    (void)text;
    refuse_use(c, type, "a constant");
}

static Sql *opaque_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    (void)type;
    return stored->kind == CHT_STRING ? column : sql(c, "toString($1)", column);
}

static const char *opaque_type_name(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *opaque_to_text(Compiler *c, Sql *value) {
    (void)c;
    return value;
}

/* These have one text for each value. */
static Sql *opaque_equality_key(Compiler *c, Sql *value) {
    if (!is_opaque(value->type, "macaddr macaddr8 oid money ltree"))
        refuse_use(c, value->type, "a comparison");
    return value;
}

static Sql *opaque_ordering_key(Compiler *c, Sql *value) {
    refuse_use(c, value->type, "the order of values");
}

const Family opaque_family = {
    .constant = opaque_constant,
    .from_stored = opaque_from_stored,
    .clickhouse_type = opaque_type_name,
    .to_text = opaque_to_text,
    .equality_key = opaque_equality_key,
    .ordering_key = opaque_ordering_key,
};
