/* The steps into which the binder breaks JSON_VALUE, JSON_QUERY and json_to_record[set].
 * The outcome of a path is a jsonb text, or one of the words `empty` and `error`. */
#include "functions/rows.h"
#include "values/json/json.h"
#include "values/json/path.h"

#include <math.h>

static Sql *lower_outcome(Call *call) {
    Compiler *c = call->c;
    Path path = read_path(c, constant_argument(call, 1, "jsonpath"));
    Sql *items = evaluate_path(c, path, call->args[0], call->args[2]).items;
    const char *wrapper = call->args[3]->constant;
    if (same_text(wrapper, "scalar")) return sql(c, "pgPathScalar($1)", items);
    if (same_text(wrapper, "none")) return sql(c, "pgPathSingle($1)", items);
    return sql(c, "if(length($1) < $2 OR has($1, 'error'), pgPathSingle($1), pgJsonbArray($1))",
               items, sql_integer(c, same_text(wrapper, "conditional") ? 2 : 1));
}

static Sql *matches(Compiler *c, Sql *text, const char *pattern) {
    return sql(c, "match($1, $2)", text, sql_string(c, format(c, "(?i)^\\s*(%s)\\s*$", pattern)));
}

#define DIGITS "\\d+(_\\d+)*"
#define OTHER_BASES "0x(_?[\\da-f])+|0o(_?[0-7])+|0b(_?[01])+"

static Sql *may_be_integer(Compiler *c, Sql *text, TypeId type) {
    int64_t most = type == TYPE_INT2 ? INT16_MAX : type == TYPE_INT4 ? INT32_MAX : INT64_MAX;
    return sql(c, "$1 AND length($2) < 70 AND toInt256OrZero(trimBoth($2)) BETWEEN $3 AND $4",
               matches(c, text, "[+-]?(" DIGITS "|" OTHER_BASES ")"), text,
               sql_integer(c, -most - 1), sql_integer(c, most));
}

static Sql *may_be_number(Compiler *c, Sql *text, Type type) {
    Sql *test = matches(c, text,
                        type.id == TYPE_NUMERIC
                            ? "[+-]?((" DIGITS "\\.?|\\.\\d)[\\d_]*(e[+-]?\\d+)?|" OTHER_BASES
                              "|inf(inity)?)|nan"
                            : "[+-]?((\\d+\\.?|\\.\\d)\\d*(e[+-]?\\d+)?|inf(inity)?|nan)");
    if (!type.has_modifier) return test;
    double limit = pow(10, type.precision - type.scale) - (pow(10, -type.scale) / 2);
    return sql(c, "$1 AND NOT abs(toFloat64OrZero(trimBoth($2))) >= $3", test, text,
               sql_atom(c, format(c, "%.17g", limit)));
}

/* A text in the form of ISO 8601 must name a day, and any other must look like a date or be
 * one of PostgreSQL's words. */
static Sql *may_be_moment(Compiler *c, Sql *text) {
    Sql *day = sql(c, "extract($1, $2)", text, sql_string(c, "^\\d{4}(-\\d\\d-\\d\\d)"));
    Sql *other = matches(c, text,
                         ".*\\d\\D+\\d+\\D+\\d.*|"
                         ".*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*\\d.*|"
                         "(\\d{6}|\\d{8}|\\d{4}\\.\\d{3}|j\\d+)([ t].*)?|"
                         "[+-]?infinity|epoch|now|today|tomorrow|yesterday");
    /* The calendar repeats every 400 years. */
    Sql *iso =
        sql(c, "toString(1900 + (toUInt16OrZero(left($1, 4)) + 100) % 400) || $2", text, day);
    return sql(c, "if($1 = '', $2, toString(toDate32OrZero($3)) = $3)", day, other, iso);
}

/* False where the type's input function would reject the text. */
static Sql *may_be_input(Compiler *c, Sql *text, Type type) {
    if (is_integer(type)) return may_be_integer(c, text, type.id);
    if (is_number(type)) return may_be_number(c, text, type);
    if (is_moment(type)) return may_be_moment(c, text);
    if (is_string(type))
        return sql(c, "lengthUTF8(trimRight($1)) <= $2", text, sql_integer(c, type.precision));
    switch (type.id) {
    case TYPE_BOOL: return matches(c, text, "t(r(ue?)?)?|f(a(l(se?)?)?)?|y(es?)?|no?|on|off?|[01]");
    case TYPE_UUID:
        return matches(c, text,
                       "([\\da-f]{4}-?){7}[\\da-f]{4}|\\{([\\da-f]{4}-?){7}[\\da-f]{4}\\}");
    case TYPE_JSON:
    case TYPE_JSONB: return sql(c, "pgIsJson($1)", text);
    default:
        refuse(c, c->here, "JSON_VALUE is not translated with RETURNING %s", type_name(c, type));
    }
}

/* The second argument only carries the type that the item is to be read as. */
static Sql *lower_fitting(Call *call) {
    Compiler *c = call->c;
    Type type = call->expr->args.items[1]->type;
    Sql *outcome = sql_variable(c);
    Sql *text =
        sql(c, is_string(type) ? "pgPathValueText($1)" : "ifNull(pgJsonText($1), 'null')", outcome);
    return maybe_null(
        c,
        sql(c, "arrayMap($1 -> if($1 IS NULL OR $1 = 'empty' OR $2, $1, 'error'), [$3])[1]",
            outcome, may_be_input(c, text, type), call->args[0]),
        TYPE_TEXT);
}

/* Raises on one of the words, or gives NULL for it. */
static Sql *lower_on_outcome(Call *call) {
    Compiler *c = call->c;
    Sql *outcome = call->args[0], *word = call->args[1];
    if (same_text(call->args[2]->text, "false")) return sql(c, "nullIf($1, $2)", outcome, word);
    return raise_if(c, sql(c, "ifNull($1, '') = $2", outcome, word),
                    same_text(word->constant, "empty")
                        ? "no SQL/JSON item found for specified path"
                        : "the jsonpath does not give one item that fits",
                    outcome);
}

/* The field of each object, as its text or as JSON. JSON's null is NULL in both. */
static Sql *field_of_objects(Call *call, Sql *objects) {
    Compiler *c = call->c;
    Sql *object = typed(c, sql_variable(c), call->args[0]->type);
    object->nullable = call->args[0]->nullable;
    Sql *field = json_field(c, object, call->args[1]);
    TypeId type = call->expr->type.id;
    field = type == TYPE_TEXT ? json_as_text(c, field) : sql(c, "nullIf($1, 'null')", field);
    field = require_json_kind(c, object, "{", "a record must be a JSON object", field);
    return json_list(c, sql(c, "arrayMap($1 -> $2, $3)", object, field, objects), type);
}

static Sql *lower_row_field(Call *call) {
    return field_of_objects(call, sql(call->c, "[$1]", call->args[0]));
}

static Sql *lower_rows_field(Call *call) {
    Sql *fields = field_of_objects(call, sql(call->c, "pgJsonElements($1)", call->args[0]));
    return require_json_kind(call->c, call->args[0], "[", "a set of records must be a JSON array",
                             fields);
}

#define STEP (INTERNAL | MAY_BE_NULL)
#define FIELDS (INTERNAL | ACCEPTS_NULL | NEVER_NULL | MAY_FAIL)

// clang-format off
static const Function rows[] = {
    {"json_outcome", {JSONB, JSONPATH, JSONB, TEXT}, TEXT, .flags = STEP | GUARD_NULLS,
     .lower = lower_outcome},
    {"json_outcome_fitting", {TEXT, ANY}, TEXT, .flags = STEP | ACCEPTS_NULL,
     .lower = lower_fitting},
    {"json_on_outcome", {TEXT, TEXT, BOOL}, TEXT, .flags = STEP | MAY_FAIL,
     .lower = lower_on_outcome},
    {"json_outcome_item", {TEXT}, JSONB, "$1", STEP},
    {"json_value_text", {TEXT}, TEXT, "pgPathValueText($1)", STEP},
    {"json_query_text", {TEXT}, TEXT, "if($1 = 'null', $1, pgJsonText($1))", STEP},
    {"json_row_field", {ANY, TEXT}, ARRAY_OF(TEXT), .flags = FIELDS, .lower = lower_row_field},
    {"json_rows_field", {ANY, TEXT}, ARRAY_OF(TEXT), .flags = FIELDS, .lower = lower_rows_field},
};
// clang-format on

FUNCTION_TABLE(sql_json_functions, "JSON Functions and Operators", rows);
