/* Functions that evaluate a jsonpath. */
#include "functions/rows.h"
#include "values/array.h"
#include "values/json/json.h"
#include "values/json/path.h"

typedef struct {
    Path path;
    PathItems found;
    Sql *raises; /* true where an error is not suppressed; NULL if it never is */
} Search;

static const char path_error[] = "the jsonpath does not fit the value";

/* With the `silent` argument, which the operators lack and always are. */
static Search search(Call *call) {
    Compiler *c = call->c;
    Search s = {read_path(c, constant_argument(call, 1, "jsonpath"))};
    Sql *variables = call->count > 2 ? call->args[2] : constant_value(c, "{}", type_of(TYPE_JSONB));
    s.found = evaluate_path(c, s.path, call->args[0], variables);
    if (call->count < 4 || same_text(call->args[3]->text, "true")) return s;
    Sql *is_null = null_test(c, call->args[0]);
    s.raises = is_null ? sql(c, "NOT $1", is_null) : sql_atom(c, "true");
    if (!same_text(call->args[3]->text, "false"))
        s.raises = sql_and(c, s.raises, sql(c, "NOT ifNull($1, true)", call->args[3]));
    return s;
}

static Sql *raise_unless_silent(Compiler *c, Search s, Sql *condition, const char *message,
                                Sql *value) {
    if (!s.raises) return value;
    if (!same_text(s.raises->text, "true")) condition = sql_and(c, s.raises, condition);
    return raise_if(c, condition, message, value);
}

/* A silent function keeps what it found before the first error. */
static Sql *items(Compiler *c, Search s) {
    Sql *found = s.found.items;
    if (s.found.may_err) found = sql(c, "pgPathBeforeError($1)", found);
    found = without_null_elements(c, json_list(c, found, TYPE_JSONB));
    if (!s.found.may_err) return found;
    return raise_unless_silent(c, s, sql(c, "has($1, 'error')", s.found.items), path_error, found);
}

static Sql *lower_query(Call *call) { return items(call->c, search(call)); }

static Sql *lower_query_array(Call *call) {
    return sql(call->c, "pgJsonbArray($1)", lower_query(call));
}

static Sql *lower_query_first(Call *call) {
    return maybe_null(call->c, sql(call->c, "nullIf($1[1], '')", lower_query(call)), TYPE_JSONB);
}

static Sql *lower_exists(Call *call) {
    Compiler *c = call->c;
    Search s = search(call);
    Sql *verdict = path_finds_item(c, s.path, s.found);
    if (!s.found.may_err) return verdict;
    return raise_unless_silent(c, s, null_test(c, verdict), path_error, verdict);
}

static Sql *lower_match(Call *call) {
    Compiler *c = call->c;
    Search s = search(call);
    Sql *only = sql(c, "arrayStringConcat($1, ' ')", items(c, s));
    Sql *verdict = maybe_null(
        c, sql(c, "[NULL, false, true][indexOf(['false', 'true'], $1) + 1]", only), TYPE_BOOL);
    if (is_path_predicate(s.path.root)) return verdict;
    return raise_unless_silent(c, s, sql(c, "$1 NOT IN ('true', 'false', 'null')", only),
                               "single boolean result is expected", verdict);
}

#define ARGUMENTS                                                                                  \
    { JSONB, JSONPATH, JSONB, BOOL }
#define NAMES "target path vars={} silent=false"
#define SEARCHES (GUARD_NULLS | MAY_FAIL)
#define OWN_LANGUAGE                                                                               \
    "ClickHouse's JSON paths have no filters, and do not unwrap arrays as lax mode does."
#define PATHS                                                                                      \
    ";;'$.a';'strict $.a';'$[*]';'$.*';'$[last]';'strict $[0 to 1]';'$.**';'$.size()';"            \
    "'$ ? (@.a > 0)';'$.a == 1'"
#define SAMPLES PATHS ";;'{}'"

/* The _tz variants differ only in methods for dates, which are refused. */
// clang-format off
#define PATH_ROWS(suffix) \
    {"jsonb_path_query" suffix, ARGUMENTS, ARRAY_OF(JSONB), "pgPathKey([$1], ...)", SEARCHES | RETURNS_SET, OWN_LANGUAGE, lower_query, NULL, NAMES, SAMPLES}, \
    {"jsonb_path_query_array" suffix, ARGUMENTS, JSONB, "pgJsonbArray(pgPathKey([$1], ...))", SEARCHES, OWN_LANGUAGE, lower_query_array, NULL, NAMES, SAMPLES}, \
    {"jsonb_path_query_first" suffix, ARGUMENTS, JSONB, "nullIf(pgPathKey([$1], ...)[1], '')", SEARCHES | MAY_BE_NULL, OWN_LANGUAGE, lower_query_first, NULL, NAMES, SAMPLES}, \
    {"jsonb_path_exists" suffix, ARGUMENTS, BOOL, "notEmpty(pgPathKey([$1], ...))", SEARCHES | MAY_BE_NULL, OWN_LANGUAGE, lower_exists, NULL, NAMES, SAMPLES}, \
    {"jsonb_path_match" suffix, ARGUMENTS, BOOL, "pgPathCompare(...)", SEARCHES | MAY_BE_NULL, OWN_LANGUAGE, lower_match, NULL, NAMES, SAMPLES}
// clang-format on

static const Function rows[] = {
    PATH_ROWS(""),
    PATH_ROWS("_tz"),
    {"@?",
     {JSONB, JSONPATH},
     BOOL,
     "notEmpty(pgPathKey([$1], ...))",
     GUARD_NULLS | MAY_BE_NULL,
     OWN_LANGUAGE,
     lower_exists,
     .samples = PATHS},
    {"@@",
     {JSONB, JSONPATH},
     BOOL,
     "pgPathCompare(...)",
     GUARD_NULLS | MAY_BE_NULL,
     OWN_LANGUAGE,
     lower_match,
     .samples = PATHS},
};

FUNCTION_TABLE(json_path_functions, "JSON Functions and Operators", rows);
