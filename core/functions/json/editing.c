/* Functions that give a changed copy of a JSON value. */
#include "functions/rows.h"
#include "values/array.h"
#include "values/json/json.h"

static Sql *in_container(Call *call, const char *message, Sql *result) {
    return require_json_kind(call->c, call->args[0], "[{", message, result);
}

static Sql *lower_without(Call *call) {
    Compiler *c = call->c;
    Sql *keys = call->args[1];
    keys = is_array(keys->type) ? flat_elements(c, keys) : sql(c, "[$1]", keys);
    return in_container(call, "cannot delete from scalar",
                        sql(c, "pgJsonbWithout($1, $2)", call->args[0], keys));
}

static Sql *lower_without_element(Call *call) {
    return require_json_kind(call->c, call->args[0], "[",
                             "cannot delete from a non-array using integer index",
                             apply_form(call));
}

/* The constant `yes` or `no`, by the boolean `flag`. */
static Sql *either(Compiler *c, Sql *flag, const char *yes, const char *no) {
    if (same_text(flag->text, "true")) return sql_string(c, yes);
    if (same_text(flag->text, "false")) return sql_string(c, no);
    return sql(c, "if(ifNull($1, false), $2, $3)", flag, sql_string(c, yes), sql_string(c, no));
}

static Sql *edit(Call *call, Sql *value, Sql *action) {
    Compiler *c = call->c;
    if (call->args[1]->type.dimensions > 1)
        fail(c, c->here, "2202E", "wrong number of array subscripts");
    Sql *edited =
        sql(c, "pgJsonbEdit($1, $2, $3, $4)", call->args[0], call->args[1], value, action);
    return in_container(call, "cannot change a path in scalar", edited);
}

static Sql *lower_delete_path(Call *call) {
    return edit(call, sql_string(call->c, ""), sql_string(call->c, "delete"));
}

static Sql *lower_set(Call *call) {
    return edit(call, call->args[2], either(call->c, call->args[3], "set", "replace"));
}

static Sql *lower_insert(Call *call) {
    return edit(call, call->args[2], either(call->c, call->args[3], "after", "before"));
}

static Sql *lower_set_lax(Call *call) {
    Compiler *c = call->c;
    Sql **args = call->args, *missing = null_test(c, args[2]);
    const char *treatment = constant_argument(call, 4, "null_value_treatment");
    if (!treatment ||
        !is_one_of(treatment, "use_json_null delete_key return_target raise_exception"))
        fail(
            c, c->here, "22023",
            "null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\", or "
            "\"raise_exception\"");
    Sql *action = either(c, args[3], "set", "replace");
    if (missing && same_text(treatment, "delete_key"))
        action = sql(c, "if($1, 'delete', $2)", missing, action);
    Sql *result = edit(call, missing ? sql(c, "ifNull($1, 'null')", args[2]) : args[2], action);
    result = typed(c, result, type_of(TYPE_JSONB));
    if (missing && same_text(treatment, "return_target"))
        result = choose(c, missing, args[0], result);
    if (same_text(treatment, "raise_exception"))
        result = raise_if(c, missing, "JSON value must not be null", result);
    Sql *is_null = sql_or(c, null_test(c, args[0]), null_test(c, args[1]));
    return null_if(c, sql_or(c, is_null, null_test(c, args[3])), result);
}

static Sql *lower_strip_nulls(Call *call) {
    Compiler *c = call->c;
    Sql *json = call->args[0], *in_arrays = call->args[1];
    if (json->type.id == TYPE_JSON) json = sql(c, "pgJsonCompact($1)", json);
    json = sql(c, "pgJsonStripNulls($1)", json);
    if (same_text(in_arrays->text, "false")) return json;
    Sql *stripped = sql(c, "pgJsonStripNullElements($1)", json);
    return same_text(in_arrays->text, "true") ? stripped
                                              : sql(c, "if($1, $2, $3)", in_arrays, stripped, json);
}

#define EDITS (GUARD_NULLS | MAY_FAIL)
#define PATHS ";;'{a}';'{a,b}';'{0}';'{a,-1}';'{9}';'{}'"
#define POPULATES "It needs a composite type, which ClickHouse's tables do not declare."

// clang-format off
static const Function rows[] = {
    {"||", {JSONB, JSONB}, JSONB, "pgJsonbConcat($1, $2)", GUARD_NULLS,
     "|| merges only the top level; ClickHouse's JSONMergePatch merges every level."},
    {"jsonb_concat", {JSONB, JSONB}, JSONB, "pgJsonbConcat($1, $2)", GUARD_NULLS},
    {"-", {JSONB, TEXT}, JSONB, "pgJsonbWithout($1, [$2])", EDITS, .lower = lower_without},
    {"-", {JSONB, ARRAY_OF(TEXT)}, JSONB, "pgJsonbWithout($1, $2)", EDITS, .lower = lower_without},
    {"-", {JSONB, INT4}, JSONB, "pgJsonbEdit($1, [toString($2)], '', 'delete')", EDITS,
     .lower = lower_without_element},
    {"#-", {JSONB, ARRAY_OF(TEXT)}, JSONB, "pgJsonbEdit($1, $2, '', 'delete')", EDITS,
     .lower = lower_delete_path, .samples = PATHS},
    {"jsonb_set", {JSONB, ARRAY_OF(TEXT), JSONB, BOOL}, JSONB, "pgJsonbEdit($1, $2, $3, 'set')",
     EDITS, .lower = lower_set,
     .parameter_names = "jsonb_in path replacement create_if_missing=true", .samples = PATHS},
    {"jsonb_set_lax", {JSONB, ARRAY_OF(TEXT), JSONB, BOOL, TEXT}, JSONB,
     "pgJsonbEdit($1, $2, ifNull($3, 'null'), 'set')", ACCEPTS_NULL | MAY_FAIL,
     .lower = lower_set_lax,
     .parameter_names = "jsonb_in path replacement create_if_missing=true null_value_treatment=use_json_null",
     .samples = PATHS ";;;;;;'use_json_null';'delete_key';'return_target';'raise_exception'"},
    {"jsonb_insert", {JSONB, ARRAY_OF(TEXT), JSONB, BOOL}, JSONB,
     "pgJsonbEdit($1, $2, $3, 'before')", EDITS, .lower = lower_insert,
     .parameter_names = "jsonb_in path replacement insert_after=false", .samples = PATHS},
    {"jsonb_strip_nulls", {JSONB, BOOL}, JSONB, "pgJsonStripNulls($1)", GUARD_NULLS,
     .lower = lower_strip_nulls, .parameter_names = "target strip_in_arrays=false"},
    {"json_strip_nulls", {JSON, BOOL}, JSON, "pgJsonStripNulls(pgJsonCompact($1))", GUARD_NULLS,
     .lower = lower_strip_nulls, .parameter_names = "target strip_in_arrays=false"},
    {"jsonb_pretty", {JSONB}, TEXT, "pgJsonbPretty($1)", GUARD_NULLS},
    {"json_populate_record", {ANY, JSON}, RECORD, .refusal = POPULATES},
    {"jsonb_populate_record", {ANY, JSONB}, RECORD, .refusal = POPULATES},
    {"json_populate_recordset", {ANY, JSON}, RECORD, .refusal = POPULATES},
    {"jsonb_populate_recordset", {ANY, JSONB}, RECORD, .refusal = POPULATES},
    {"jsonb_populate_record_valid", {ANY, JSONB}, BOOL, .refusal = POPULATES},
};
// clang-format on

FUNCTION_TABLE(json_editing_functions, "JSON Functions and Operators", rows);
