/* What the npm package calls besides the functions of pg2click.h: forms of those that return a
 * struct, which return text instead. A WebAssembly instance has one thread. */
#include <cJSON.h>
#include <pg2click.h>

_Static_assert(sizeof(Pg2clickInput) == 4 * sizeof(void *), "catalog.ts writes four words");

static Pg2clickResult last;

/* The SQL, or NULL; then wasm_failure says why. */
char *wasm_translate(const Pg2clickCatalog *catalog, const char *query, size_t length,
                     const char *options) {
    last = pg2click_translate(catalog, query, length, options);
    char *sql = last.sql;
    last.sql = NULL;
    if (sql) pg2click_result_free(&last);
    return sql;
}

/* JSON: { verdict, error }, as in the report. */
char *wasm_failure(void) {
    static const char *const verdicts[] = {[PG2CLICK_EXACT] = "exact",
                                           [PG2CLICK_SPLIT] = "split",
                                           [PG2CLICK_REFUSED] = "refused",
                                           [PG2CLICK_INVALID] = "invalid"};
    cJSON *failure = cJSON_CreateObject();
    cJSON_AddStringToObject(failure, "verdict", verdicts[last.verdict]);
    cJSON *error = cJSON_AddObjectToObject(failure, "error");
    cJSON_AddStringToObject(error, "message", last.error.message);
    if (last.error.hint[0]) cJSON_AddStringToObject(error, "hint", last.error.hint);
    cJSON_AddStringToObject(error, "sqlstate", last.error.sqlstate);
    cJSON *span = cJSON_AddObjectToObject(error, "span");
    cJSON_AddNumberToObject(span, "start", last.error.start);
    cJSON_AddNumberToObject(span, "end", last.error.end);
    char *json = cJSON_PrintUnformatted(failure);
    cJSON_Delete(failure);
    pg2click_result_free(&last);
    return json;
}

char *wasm_explain(const Pg2clickCatalog *catalog, const char *query, size_t length,
                   const char *options) {
    Pg2clickResult result = pg2click_explain(catalog, query, length, options);
    char *report = result.report;
    result.report = NULL;
    pg2click_result_free(&result);
    return report;
}
