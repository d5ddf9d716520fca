/* json, jsonb and jsonpath as values: constants, casts and comparisons. */
#include "values/json/document.h"
#include "values/json/json.h"
#include "values/json/path.h"
#include "values/letter_case.h"

static Sql *json_constant(Compiler *c, const char *text, Type type) {
    if (type.id == TYPE_JSONB) text = jsonb_text(c, read_jsonb(c, text));
    if (type.id == TYPE_JSON) check_json(c, text);
    if (type.id == TYPE_JSONPATH) read_path(c, text);
    Sql *constant = sql_string(c, text);
    constant->constant = text;
    return constant;
}

static Sql *json_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    if (stored->kind == CHT_STRING) return column;
    require_setting(c, "output_format_json_quote_64bit_integers", "0");
    require_setting(c, "output_format_json_quote_64bit_floats", "0");
    require_setting(c, "output_format_json_quote_decimals", "0");
    require_setting(c, "output_format_json_escape_forward_slashes", "0");
    Sql *json = null_if(c, null_test(c, column), sql(c, "toJSONString($1)", column));
    if (type.id != TYPE_JSONB) return json;
    /* A declared type inside, such as Map or Tuple, has subcolumns that are not keys. */
    bool has_paths = stored->kind == CHT_JSON && column->kind == SQL_ATOM && !column->nullable &&
                     strchr(stored->text, '(') == strrchr(stored->text, '(');
    return jsonb_from_json(c, json, has_paths ? column->text : NULL);
}

static const char *json_clickhouse_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *checked_jsonb(Compiler *c, Sql *json) {
    Sql *has_nul = sql(c, "match($1, $2)", json, sql_string(c, "[^\\\\](\\\\\\\\)*\\\\u0000"));
    return jsonb_from_json(c, raise_if(c, has_nul, "\\u0000 cannot be converted to text", json),
                           NULL);
}

static Sql *json_from_text(Compiler *c, Sql *text, Type type) {
    if (type.id == TYPE_JSONPATH) refuse(c, c->here, "a jsonpath must be a constant");
    Sql *json =
        raise_if(c, sql(c, "NOT pgIsJson($1)", text), "invalid input syntax for type json", text);
    return type.id == TYPE_JSON ? json : checked_jsonb(c, json);
}

static Sql *json_to_text(Compiler *c, Sql *json) {
    if (json->type.id == TYPE_JSONPATH)
        refuse(c, c->here, "a jsonpath is translated only as the argument of a function");
    Sql *text = typed(c, json, type_of(TYPE_TEXT));
    text->parts = NULL;
    return text;
}

/* JSON's null becomes NULL, and a scalar of another kind raises. */
static Sql *cast_scalar(Compiler *c, Sql *jsonb, Type to) {
    bool is_boolean = to.id == TYPE_BOOL;
    const char *message = format(c, "cannot cast jsonb other than a %s to type %s",
                                 is_boolean ? "boolean" : "number", type_name(c, to));
    Sql *scalar = maybe_null(c, sql(c, "nullIf($1, 'null')", jsonb), TYPE_TEXT);
    scalar = require_json_kind(c, jsonb, is_boolean ? "ntf" : "n0123456789-", message, scalar);
    if (is_boolean) return sql(c, "$1 = 'true'", scalar);
    return cast_value(c, is_integer(to) ? cast_value(c, scalar, type_of(TYPE_NUMERIC)) : scalar,
                      to);
}

static Sql *json_convert(Compiler *c, Sql *json, Type to) {
    if (to.id == TYPE_JSON) return json_to_text(c, json);
    if (to.id == TYPE_JSONB)
        return json->constant ? constant_value(c, json->constant, to) : checked_jsonb(c, json);
    return to.id == TYPE_BOOL || is_number(to) ? cast_scalar(c, json, to) : NULL;
}

static Sql *json_equality_key(Compiler *c, Sql *json) {
    if (json->type.id != TYPE_JSONB) return json;
    if (json->constant && !strchr(json->constant, '.')) return json;
    note(c, "jsonb-equality", "jsonb compares numbers by value: 19.90 equals 19.9.");
    return sql(c, "pgJsonbEqualityKey($1)", json);
}

static Sql *json_ordering_key(Compiler *c, Sql *json) {
    const char *collation = database_collation(c);
    if (!is_bytewise(collation))
        refuse(c, c->here, "jsonb orders its strings by the collation %s, which ClickHouse cannot",
               collation);
    note(c, "jsonb-order", "jsonb sorts by kind, size and value, not by its text: 9 is before 10.");
    return null_if(c, null_test(c, json), sql(c, "pgJsonbSortKey($1)", json));
}

/* A value without numbers has only one text. */
static bool has_one_spelling(const Sql *json) {
    return json->constant && !strpbrk(json->constant, "0123456789");
}

static Sql *json_compare(Compiler *c, Comparison comparison, Sql *a, Sql *b) {
    if (comparison > NOT_EQUAL || !(has_one_spelling(a) || has_one_spelling(b))) return NULL;
    return sql(c, comparison_form(comparison), a, b);
}

const Family json_family = {
    .constant = json_constant,
    .from_stored = json_from_stored,
    .clickhouse_type = json_clickhouse_type,
    .from_text = json_from_text,
    .to_text = json_to_text,
    .convert = json_convert,
    .to_result = json_to_text,
    .equality_key = json_equality_key,
    .ordering_key = json_ordering_key,
    .compare = json_compare,
};
