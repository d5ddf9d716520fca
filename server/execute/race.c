#include "execute/race.h"

#include <math.h>
#include <stdlib.h>

#include "execute/judge.h"
#include "execute/rows.h"
#include "support/clock.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/sql_text.h"

/* An alternative that takes this many times as long as the planner's choice has lost. */
enum { HOPELESS_FACTOR = 20, LEAST_PATIENCE_SECONDS = 5 };

typedef struct {
    const char *join, *alternative, *label;
    Translation translation;
    const char *outcome;
    char *error; /* once it has failed, it runs no more */
    cJSON *algorithms;
    double seconds, memory;
} Entry;

typedef struct {
    const Job *job;
    Entry *entries; /* the first is the planner's choice, and borrows its translation */
    size_t count;
    Answer expected;
} Race;

static bool runs_same_sql(const Race *race, const char *sql) {
    for (size_t i = 0; i < race->count; i++) {
        const char *other = race->entries[i].translation.result.sql;
        if (other && !strcmp(other, sql)) return true;
    }
    return false;
}

static void add_entry(Race *race, Entry entry) {
    const Pg2clickResult *result = &entry.translation.result;
    entry.seconds = INFINITY;
    entry.algorithms = must(cJSON_CreateArray());
    entry.outcome = OUTCOME_SAME;
    if (result->verdict != PG2CLICK_EXACT) entry.error = must(strdup(result->error.message));
    race->entries = must(realloc(race->entries, (race->count + 1) * sizeof *race->entries));
    race->entries[race->count++] = entry;
}

static void add_alternative(Race *race, const cJSON *join, const cJSON *alternative) {
    Entry entry = {json_string(join, "id"), json_string(alternative, "id"),
                   json_string(alternative, "label")};
    cJSON *options = must(cJSON_Duplicate(race->job->options, true));
    json_set(json_object_member(options, "force"), entry.join,
             cJSON_CreateString(entry.alternative));
    Job forced = *race->job;
    forced.options = options;
    entry.translation = job_translate(&forced);
    cJSON_Delete(options);
    if (entry.translation.result.sql && runs_same_sql(race, entry.translation.result.sql))
        translation_free(&entry.translation);
    else
        add_entry(race, entry);
}

static bool add_alternatives(Race *race, const cJSON *report, Failure *failure) {
    const cJSON *join = NULL, *alternative = NULL;
    cJSON_ArrayForEach (join, json_member(report, "joins")) {
        cJSON_ArrayForEach (alternative, json_member(join, "alternatives")) {
            if (!within_limits(&race->job->limits, failure)) return false;
            if (cJSON_IsTrue(json_member(alternative, "allowed")))
                add_alternative(race, join, alternative);
        }
    }
    return true;
}

static const char *algorithm_name(const char *in_plan) {
    /* A plan may wrap the name: SpillingHashJoin(ConcurrentHashJoin). */
    static const ChPair names[] = {{"GraceHashJoin", "grace_hash"},
                                   {"ConcurrentHashJoin", "parallel_hash"},
                                   {"FullSortingMergeJoin", "full_sorting_merge"},
                                   {"PartialMergeJoin", "partial_merge"},
                                   {"DirectKeyValueJoin", "direct"},
                                   {"HashJoin", "hash"}};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (strstr(in_plan, names[i].name)) return names[i].value;
    return in_plan;
}

/* Inputs come before the join that reads them, as in the report. */
static void collect_algorithms(const cJSON *node, cJSON *algorithms) {
    for (const cJSON *child = node->child; child; child = child->next)
        collect_algorithms(child, algorithms);
    const char *algorithm = json_string(node, "Algorithm");
    if (*algorithm) cJSON_AddItemToArray(algorithms, json_from_string(algorithm_name(algorithm)));
}

static bool read_algorithms(const Job *job, Entry *entry, Failure *failure) {
    char *sql = format_string("EXPLAIN json = 1, actions = 1\n%s", entry->translation.result.sql);
    Rows *rows = rows_open(job, sql, entry->translation.report, NULL, failure);
    while (rows && rows_next(rows)) {
        Slice text = rows_cell(rows, 0);
        cJSON *plan = json_parse(text.data, text.length);
        if (plan) collect_algorithms(plan, entry->algorithms);
        cJSON_Delete(plan);
    }
    bool ok = rows && rows_ended_well(rows, failure);
    rows_close(rows);
    free(sql);
    return ok;
}

static const char *judge(const Entry *entry, const Comparison *comparison) {
    const cJSON *report = entry->translation.report;
    if (comparison->same_rows && comparison->same_keys) return OUTCOME_SAME;
    bool may_cut_ties = is_ordered(report) && comparison->same_keys &&
                        (sql_has_word(entry->translation.result.sql, "limit") ||
                         sql_has_word(entry->translation.result.sql, "offset")) &&
                        comparison->unmatched[EXPECTED].only_at_edges &&
                        comparison->unmatched[ACTUAL].only_at_edges;
    return may_cut_ties || !is_deterministic(report) ? OUTCOME_UNDETERMINED : OUTCOME_DIFFERENT;
}

static bool fetch_answer(const Job *job, const Entry *entry, Answer *answer, Failure *failure) {
    const cJSON *types = json_member(entry->translation.report, "columns");
    if (!clickhouse_answer(job, &entry->translation, types, answer, failure)) return false;
    if (!answer->error) return true;
    failed(failure, EXIT_SERVER_FAILED, "%s", answer->error);
    return because_of(failure, CAUSE_QUERY_FAILED);
}

static bool check_answer(Race *race, const Job *job, Entry *entry, Failure *failure) {
    if (entry == race->entries) return fetch_answer(job, entry, &race->expected, failure);
    const cJSON *report = entry->translation.report, *types = json_member(report, "columns");
    Answer actual = answer_new();
    bool ok = fetch_answer(job, entry, &actual, failure);
    if (ok) entry->outcome = OUTCOME_DIFFERENT;
    if (ok && answer_width(&actual) == answer_width(&race->expected) &&
        answer_width(&actual) >= (size_t)cJSON_GetArraySize(types)) {
        CompareRequest request = compare_request_new(race->job, report, types, &actual);
        Comparison comparison;
        ok = compare_answers(&race->expected, &actual, &request, &comparison, failure);
        entry->outcome = ok ? judge(entry, &comparison) : OUTCOME_UNDETERMINED;
        comparison_free(&comparison);
        compare_request_free(&request);
    }
    answer_free(&actual);
    return ok;
}

static bool time_once(const Job *job, Entry *entry, Failure *failure) {
    Statement statement;
    ChStatistics statistics = {0};
    ChError error = {0};
    bool ok = statement_prepare(&statement, job, entry->translation.result.sql,
                                entry->translation.report, failure);
    statement.request.final_statistics = statement.request.columns_optional = true;
    ok = ok && (ch_perform(job->session->clickhouse, &statement.request, &statistics, &error) ||
                statement_failed(job, &error, failure));
    statement_free(&statement);
    if (!ok) return false;
    entry->seconds = fmin(entry->seconds, (double)statistics.elapsed_ns / 1e9);
    entry->memory = fmax(entry->memory, (double)statistics.memory_bytes);
    return true;
}

/* Round 0 checks the answer and warms the caches; the others are timed. */
static bool run_entry(Race *race, Entry *entry, uint64_t round, Failure *failure) {
    Job job = *race->job;
    double patience = fmax(LEAST_PATIENCE_SECONDS, HOPELESS_FACTOR * race->expected.seconds);
    if (entry != race->entries &&
        (!job.limits.seconds || 1000 * patience < (double)milliseconds_left(&job.limits))) {
        job.limits.started = monotonic_seconds();
        job.limits.seconds = patience;
    }
    if (round) return time_once(&job, entry, failure);
    return check_answer(race, &job, entry, failure) && read_algorithms(&job, entry, failure);
}

/* Rounds are interleaved, so that a busy moment on the server does not fall on one entry. */
static bool run_rounds(Race *race, uint64_t rounds, Failure *failure) {
    for (uint64_t round = 0; round <= rounds; round++)
        for (Entry *entry = race->entries; entry < race->entries + race->count; entry++) {
            if (entry->error || run_entry(race, entry, round, failure)) continue;
            bool out_of_time = !within_limits(&race->job->limits, &(Failure){0});
            if (out_of_time && round > 1 && failure->cause == CAUSE_TIMEOUT) return true;
            if (entry == race->entries || out_of_time || failure->cause == CAUSE_OTHER)
                return false;
            entry->error = must(strdup(failure->message));
            entry->seconds = INFINITY;
        }
    return true;
}

static bool is_wrong(const Entry *entry) { return !strcmp(entry->outcome, OUTCOME_DIFFERENT); }

static cJSON *describe_entry(const Entry *entry) {
    cJSON *item = must(cJSON_CreateObject());
    bool timed = isfinite(entry->seconds);
    json_set(item, "join", json_from_string(entry->join));
    json_set(item, "alternative", json_from_string(entry->alternative));
    json_set(item, "label", json_from_string(entry->label));
    json_set(item, "sql", json_from_string(entry->translation.result.sql));
    json_set(item, "seconds", timed ? json_from_seconds(entry->seconds) : cJSON_CreateNull());
    json_set(item, "memory", timed ? cJSON_CreateNumber(entry->memory) : cJSON_CreateNull());
    json_set(item, "algorithms", cJSON_Duplicate(entry->algorithms, true));
    json_set(item, "outcome",
             json_from_string(entry->error && !is_wrong(entry) ? "failed" : entry->outcome));
    json_set(item, "error", json_from_string(entry->error));
    return item;
}

static cJSON *describe(const Race *race) {
    cJSON *result = must(cJSON_CreateObject()), *entries = must(cJSON_CreateArray());
    size_t winner = 0;
    bool same = true;
    for (size_t i = 0; i < race->count; i++) {
        const Entry *entry = &race->entries[i];
        cJSON_AddItemToArray(entries, describe_entry(entry));
        if (is_wrong(entry))
            same = false;
        else if (entry->seconds < race->entries[winner].seconds)
            winner = i;
    }
    json_set(result, "entries", entries);
    json_set(result, "winner", cJSON_CreateNumber((double)winner));
    json_set(result, "same", cJSON_CreateBool(same));
    return result;
}

cJSON *race_translation(const Job *job, const Translation *translation, uint64_t rounds,
                        Failure *failure) {
    Race race = {.job = job, .expected = answer_new()};
    add_entry(&race, (Entry){.label = "the planner's choice", .translation = *translation});
    bool ok =
        add_alternatives(&race, translation->report, failure) && run_rounds(&race, rounds, failure);
    cJSON *result = ok ? describe(&race) : NULL;
    for (size_t i = 0; i < race.count; i++) {
        if (i) translation_free(&race.entries[i].translation);
        cJSON_Delete(race.entries[i].algorithms);
        free(race.entries[i].error);
    }
    free(race.entries);
    answer_free(&race.expected);
    return result;
}
