/* type_names.c: what a type name in a parse tree stands for. */
#include "parse/parse.h"

#include "base/text.h"
#include "catalog/catalog.h"

enum { ALL_INTERVAL_FIELDS = 0x7FFF, MOST_FRACTION_DIGITS = 6, MOST_ARRAY_DIMENSIONS = 6 };

static const char other_builtin_types[] =
    "aclitem bit box char cid cidr circle datemultirange daterange inet int2vector int4multirange "
    "int4range int8multirange int8range line lseg macaddr macaddr8 money nummultirange numrange "
    "oid oidvector path pg_lsn pg_snapshot point polygon refcursor regclass regcollation regconfig "
    "regdictionary regnamespace regoper regoperator regproc regprocedure regrole regtype tid "
    "timetz tsmultirange tsquery tsrange tstzmultirange tstzrange tsvector txid_snapshot varbit "
    "xid xid8 xml";

Type opaque_type(Compiler *c, const char *name) {
    TypeDetail *detail = NEW(c, TypeDetail);
    detail->name = copy_string(c, name);
    return (Type){.id = TYPE_OPAQUE, .detail = detail};
}

static Type find_builtin(Compiler *c, const char *name) {
    TypeId id = builtin_type(name);
    if (id != TYPE_NONE) return type_of(id);
    if (is_one_of(name, other_builtin_types)) return opaque_type(c, name);
    if (name[0] == '_' && builtin_type(name + 1)) return array_of(type_of(builtin_type(name + 1)));
    return type_of(TYPE_NONE);
}

static int modifier_at(Compiler *c, const TypeName *name, int index, Span span) {
    const A_Const *value = list_nth(name->typmods, index);
    if (!IsA(value, A_Const) || value->isnull || !IsA(&value->val, Integer))
        fail(c, span, "42601", "type modifiers must be simple constants or identifiers");
    return intVal(&value->val);
}

static Type with_modifier(Compiler *c, Type type, const TypeName *name, Span span) {
    int count = list_length(name->typmods);
    if (!count || (type.id == TYPE_OPAQUE && !is_bit_string(type))) return type;
    int first = modifier_at(c, name, 0, span);
    int second = count > 1 ? modifier_at(c, name, 1, span) : 0;
    if (count > (type.id == TYPE_NUMERIC || type.id == TYPE_INTERVAL ? 2 : 1))
        fail(c, span, "22023", "invalid type modifier");
    type.has_modifier = true;
    type.precision = first;
    switch (type.id) {
    case TYPE_NUMERIC:
        if (first < 1 || first > 1000)
            fail(c, span, "22023", "NUMERIC precision %d must be between 1 and 1000", first);
        if (second < -1000 || second > 1000)
            fail(c, span, "22023", "NUMERIC scale %d must be between -1000 and 1000", second);
        type.scale = (int16_t)second;
        return type;
    case TYPE_OPAQUE: /* a bit string */
    case TYPE_VARCHAR:
    case TYPE_BPCHAR:
        if (first < 1 || first > 10485760)
            fail(c, span, "22023", "length for type %s must be between 1 and 10485760",
                 type_name(c, type));
        return type;
    case TYPE_INTERVAL:
        type.scale = (int16_t)(first & ALL_INTERVAL_FIELDS);
        type.precision = count > 1 ? second : MOST_FRACTION_DIGITS;
        break;
    case TYPE_TIMESTAMP:
    case TYPE_TIMESTAMPTZ:
    case TYPE_TIME: break;
    default:
        fail(c, span, "42601", "type modifier is not allowed for type \"%s\"", type_name(c, type));
    }
    if (type.precision < 0) fail(c, span, "22023", "precision must not be negative");
    if (type.precision > MOST_FRACTION_DIGITS) type.precision = MOST_FRACTION_DIGITS;
    return type;
}

static bool has_constraints(const UserType *domain) {
    for (; domain; domain = domain->base_domain)
        if (domain->not_null || domain->checks.count) return true;
    return false;
}

Type resolve_type_name(Compiler *c, const Catalog *catalog, const TypeName *name, Span span) {
    int parts = list_length(name->names);
    const char *last = strVal(llast(name->names));
    const char *schema = parts > 1 ? strVal(list_nth(name->names, parts - 2)) : NULL;
    bool in_query = c->catalog != NULL;

    Type type = type_of(TYPE_NONE);
    /* citext is an extension's, so it may be in any schema. */
    if (!schema || same_text(schema, "pg_catalog") || same_text(last, "citext"))
        type = find_builtin(c, last);
    if (in_query && strstr(last, "serial")) type = type_of(TYPE_NONE);
    if (type.id == TYPE_NONE) {
        const UserType *defined = find_user_type(catalog, schema, last);
        if (in_query && !defined && find_table(catalog, schema, last))
            refuse(c, span, "the row type of %s is not translated", last);
        if (in_query && !defined)
            fail(c, span, "42704", "type \"%s%s%s\" does not exist", schema ? schema : "",
                 schema ? "." : "", last);
        if (in_query && has_constraints(defined)) {
            hint(c, "Cast to %s instead.", declared_type_name(c, defined->type));
            refuse(c, span, "ClickHouse cannot check the constraints of the domain %s", last);
        }
        type = defined ? defined->type : opaque_type(c, last);
    }
    type = with_modifier(c, type, name, span);
    int dimensions = type.dimensions + list_length(name->arrayBounds);
    type.dimensions = (unsigned)Min(dimensions, MOST_ARRAY_DIMENSIONS);
    return type;
}
