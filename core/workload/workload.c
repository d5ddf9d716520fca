/* workload.c: translates each query of a workload, and ranks what blocks the rest.
 * docs/schemas.md lists the report's fields. */
#include "base/json_result.h"
#include "base/name_map.h"
#include "base/text.h"
#include "base/utf8.h"
#include "parse/credentials.h"
#include "parse/placeholders.h"
#include "parse/tokens.h"
#include "workload/entries.h"

#include <stdlib.h>

enum { LARGEST_WORKLOAD_MB = 64 };

typedef struct {
    const Pg2clickCatalog *catalog;
    const char *text;
    size_t length;
    const char *options;
    Workload workload;
} Request;

typedef enum { BY_TIME, BY_CALLS, BY_COUNT } Weighting;

typedef struct {
    const char *message, *hint;
    double share;
    Positions queries;
} Blocker;

typedef struct {
    NameMap by_message;
    VECTOR(Blocker *) ranked;
} Blockers;

/* Only queries would move to ClickHouse; everything else stays in PostgreSQL, and blocks nothing.
 */
static bool is_other_command(const char *text) {
    return starts_with(text, "<insufficient privilege>") ||
           token_is_one_of(
               text, token_from(text, 0),
               "abort alter analyze begin call checkpoint close cluster comment commit "
               "copy create deallocate declare delete discard do drop end execute "
               "explain fetch grant import insert listen load lock merge move notify "
               "prepare reassign refresh reindex release reset revoke rollback savepoint "
               "security set show start truncate unlisten update vacuum");
}

static double weight_of(const Entry *entry, Weighting weighting) {
    return weighting == BY_TIME ? entry->milliseconds : weighting == BY_CALLS ? entry->calls : 1;
}

/* Negative if a query lacks the figure. */
static double total_weight(const Workload *workload, Weighting weighting) {
    double total = 0;
    EACH (entry, workload->entries) {
        if (is_other_command(entry.text)) continue;
        if (weight_of(&entry, weighting) < 0) return -1;
        total += weight_of(&entry, weighting);
    }
    return total;
}

static void add_error(cJSON *parent, const Pg2clickError *error) {
    cJSON *json = cJSON_AddObjectToObject(parent, "error");
    add_json_text(json, "message", error->message);
    add_json_text(json, "hint", *error->hint ? error->hint : NULL);
    add_json_text(json, "sqlstate", error->sqlstate);
}

static void count_blocker(Compiler *c, Blockers *blockers, const Pg2clickError *error, int query,
                          double share) {
    Blocker *blocker = map_get(&blockers->by_message, error->message);
    if (!blocker) {
        blocker = NEW(c, Blocker);
        blocker->message = copy_string(c, error->message);
        blocker->hint = *error->hint ? copy_string(c, error->hint) : NULL;
        *map_slot(c, &blockers->by_message, blocker->message) = blocker;
        PUSH(c, blockers->ranked, blocker);
    }
    blocker->share += share;
    PUSH(c, blocker->queries, query);
}

static int compare_blockers(const void *left, const void *right) {
    const Blocker *a = *(const Blocker *const *)left, *b = *(const Blocker *const *)right;
    if (a->share != b->share) return a->share < b->share ? 1 : -1;
    return a->queries.items[0] - b->queries.items[0];
}

static void add_blockers(cJSON *root, Blockers *blockers) {
    cJSON *array = cJSON_AddArrayToObject(root, "blockers");
    if (blockers->ranked.count)
        qsort((void *)blockers->ranked.items, (size_t)blockers->ranked.count, sizeof(Blocker *),
              compare_blockers);
    EACH (blocker, blockers->ranked) {
        cJSON *json = append_json_object(array);
        add_json_text(json, "message", blocker->message);
        add_json_text(json, "hint", blocker->hint);
        add_json_count(json, "share", blocker->share);
        cJSON *queries = cJSON_AddArrayToObject(json, "queries");
        EACH (query, blocker->queries) add_json_count(queries, NULL, query);
    }
}

/* Gives the result without its SQL. */
static Pg2clickResult add_query(Compiler *c, cJSON *json, const Request *request,
                                const Entry *entry) {
    static const char *const verdicts[] = {[PG2CLICK_EXACT] = "exact",
                                           [PG2CLICK_SPLIT] = "split",
                                           [PG2CLICK_REFUSED] = "refused",
                                           [PG2CLICK_INVALID] = "invalid"};
    bool hid_string = false;
    const char *query = without_credentials(c, entry->text, &hid_string);
    Pg2clickResult result =
        pg2click_translate(request->catalog, query, strlen(query), request->options);
    Pg2clickResult outcome = {.verdict = result.verdict, .error = result.error};
    pg2click_result_free(&result);
    add_json_text(json, "query", query);
    add_json_text(json, "verdict", verdicts[outcome.verdict]);
    if (outcome.verdict == PG2CLICK_EXACT)
        cJSON_AddNullToObject(json, "error");
    else
        add_error(json, &outcome.error);
    return outcome;
}

/* Its first word is enough, and the rest may be data or a password. */
static void add_other_command(Compiler *c, cJSON *json, const Entry *entry) {
    Span first = token_from(entry->text, 0);
    add_json_text(json, "query", copy_bytes(c, entry->text + first.start, first.end - first.start));
    add_json_text(json, "verdict", "skipped");
    cJSON_AddNullToObject(json, "error");
}

static void read_request(Compiler *c, void *context) {
    Request *request = context;
    if (request->length > (size_t)LARGEST_WORKLOAD_MB << 20)
        refuse(c, NO_SPAN, "the workload is larger than %d MB", LARGEST_WORKLOAD_MB);
    const char *text = checked_text(c, "the workload", request->text, request->length);
    Workload workload = read_workload(c, text);
    bool looks_like_sql = is_other_command(text) ||
                          token_is_one_of(text, token_from(text, 0), "select with values table (");
    if (!workload.is_csv && !looks_like_sql && workload.entries.count)
        explain_unparsable(c, workload.entries.items[0].text);
    request->workload = workload;
}

static void write_report(Compiler *c, cJSON *root, const void *subject) {
    static const char *const weightings[] = {"time", "calls", "count"};
    Request request = *(const Request *)subject;
    if (attempt(c, read_request, &request))
        cJSON_AddNullToObject(root, "error");
    else
        add_error(root, &c->error);
    Weighting weighting = BY_TIME;
    while (weighting < BY_COUNT && total_weight(&request.workload, weighting) <= 0) weighting++;
    double total = total_weight(&request.workload, weighting);
    add_json_text(root, "format", request.workload.is_csv ? "csv" : "sql");
    add_json_text(root, "weight", weightings[weighting]);

    cJSON *queries = cJSON_AddArrayToObject(root, "queries");
    Blockers blockers = {0};
    EACH (entry, request.workload.entries) {
        bool skipped = is_other_command(entry.text);
        double share = skipped ? 0 : weight_of(&entry, weighting) / total;
        cJSON *json = append_json_object(queries);
        add_json_text(json, "name", entry.name);
        add_json_count(json, "line", entry.line);
        add_json_count(json, "calls", entry.calls);
        add_json_count(json, "milliseconds", entry.milliseconds);
        add_json_count(json, "share", share);
        if (skipped) {
            add_other_command(c, json, &entry);
            continue;
        }
        Pg2clickResult outcome = add_query(c, json, &request, &entry);
        if (outcome.verdict != PG2CLICK_EXACT)
            count_blocker(c, &blockers, &outcome.error, entry_index, share);
    }
    add_blockers(root, &blockers);
}

char *pg2click_workload(const Pg2clickCatalog *catalog, const char *text, size_t length,
                        const char *options) {
    return json_result(cJSON_CreateObject(), write_report,
                       &(Request){catalog, text, length, .options = options});
}
