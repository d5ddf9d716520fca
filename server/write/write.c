#include "write/write.h"

#include <inttypes.h>
#include <stdlib.h>

#include "clickhouse/insert.h"
#include "execute/rows.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/sql_text.h"
#include "write/copy_reader.h"

enum { TIMEOUT_EXCEEDED = 159, UNFINISHED = 341, CLEAN_UP_MILLISECONDS = 10000 };

typedef struct {
    const Job *job;
    const Translation *translation;
    const cJSON *write;
    ChError error;
    Failure *failure;
} Writing;

const cJSON *write_of(const Translation *translation) {
    const cJSON *write = json_member(translation->report, "write");
    return cJSON_IsObject(write) ? write : NULL;
}

static bool perform(Writing *w, const char *sql) {
    Statement statement;
    bool ok = statement_prepare(&statement, w->job, sql, w->translation->report, w->failure);
    /* In place of `readonly`, room for a long VALUES list. */
    ChPair settings[] = {{"max_query_size", "33554432"},
                         {"max_ast_elements", "10000000"},
                         {"max_expanded_ast_elements", "10000000"},
                         {"max_execution_time", statement.seconds}};
    statement.request.settings = settings;
    statement.request.setting_count = LENGTH_OF(settings) - !statement.request.timeout_ms;
    ok = ok && (ch_perform(w->job->session->clickhouse, &statement.request, NULL, &w->error) ||
                statement_failed(w->job, &w->error, w->failure));
    statement_free(&statement);
    return ok;
}

static bool send_rows(Writing *w, CopyReader *reader, ChInsert *insert, uint64_t *count) {
    for (const Slice *fields = NULL;; ++*count) {
        if (!copy_reader_next(reader, &fields, w->failure)) return false;
        if (!(fields ? ch_insert_row(insert, fields, &w->error)
                     : ch_insert_finish(insert, &w->error)))
            return statement_failed(w->job, &w->error, w->failure);
        if (!fields) return true;
    }
}

static bool load_fields(Writing *w, const cJSON *copy, FILE *input, uint64_t *count) {
    Slice query = w->job->query;
    size_t start = sql_before_copy_rows(query.data, query.length);
    bool follow = query.data[start + strspn(query.data + start, " \t\r\n")];
    FILE *file =
        follow ? must(fmemopen((void *)(query.data + start), query.length - start, "r")) : input;
    if (!file) return true;
    const cJSON *names = json_member(copy, "columns"), *name = NULL;
    ChInsertColumn *columns = allocate_zeroed((size_t)cJSON_GetArraySize(names), sizeof *columns);
    ChInsertTarget target = {.database = cJSON_GetStringValue(json_member(copy, "database")),
                             .table = json_string(copy, "table"),
                             .columns = columns,
                             .cancelled = w->job->limits.cancelled,
                             .context = w->job->limits.context};
    cJSON_ArrayForEach (name, names) columns[target.column_count++].name = name->valuestring;
    CopyReader *reader = copy_reader_new(file, copy);
    ChInsert *insert = ch_insert_start(w->job->session->clickhouse, &target, &w->error);
    bool ok = insert ? send_rows(w, reader, insert, count)
                     : statement_failed(w->job, &w->error, w->failure);
    ch_insert_close(insert);
    copy_reader_free(reader);
    free(columns);
    if (follow) (void)fclose(file);
    return ok;
}

/* A mutation outlives its statement, unless ClickHouse turned the statement down. */
static bool may_still_run(const Writing *w) {
    bool mutates =
        json_is(w->write, "command", "DELETE") || json_is(w->write, "method", "mutation");
    if (!mutates || w->error.kind == CH_OK) return false;
    return w->error.kind != CH_ERROR_SERVER || w->error.code == UNFINISHED ||
           w->error.code == TIMEOUT_EXCEEDED;
}

/* It runs after Ctrl-C too, and its own failure does not undo the write. */
static void drop_scratch_table(const Writing *w, const char *sql) {
    ChRequest request = {.sql = sql, .timeout_ms = CLEAN_UP_MILLISECONDS};
    ChError error = {0};
    if (ch_perform(w->job->session->clickhouse, &request, NULL, &error) ||
        w->error.kind == CH_ERROR_CONNECTION)
        return;
    char *warning = format_string("this is still to be done: %s", sql);
    print_warning(warning);
    free(warning);
}

bool run_write(const Job *job, const Translation *translation, FILE *input, Text *tag,
               Failure *failure) {
    Writing w = {job, translation, write_of(translation), .failure = failure};
    const cJSON *copy = json_member(w.write, "copy");
    const cJSON *step = json_member(w.write, "statements")->child;
    bool uses_scratch = cJSON_IsTrue(json_member(w.write, "usesScratchTable")), ok = true;
    const char *drop = uses_scratch ? step->next->next->valuestring : NULL;
    uint64_t copied = 0;
    if (uses_scratch) {
        ok = perform(&w, step->valuestring) &&
             (!cJSON_IsObject(copy) || load_fields(&w, copy, input, &copied));
        step = step->next;
    }
    bool began = ok;
    for (; ok && step && step->valuestring != drop; step = step->next)
        ok = perform(&w, step->valuestring);
    if (!ok && began && may_still_run(&w))
        return failed(failure, failure->code,
                      "%.1500s\nhint: the change may still be going on; see system.mutations%s%s",
                      failure->message, drop ? ", and once it has ended, run " : "",
                      drop ? drop : "");
    if (drop) drop_scratch_table(&w, drop);
    if (ok) text_add(tag, json_string(w.write, "command"));
    if (ok && cJSON_IsObject(copy)) text_format(tag, " %" PRIu64, copied);
    return ok;
}
