#include "load/copy_rows.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>

#include "clickhouse/insert.h"
#include "commands/clickhouse_client.h"
#include "output/status_line.h"
#include "postgres/connection.h"
#include "support/clock.h"
#include "support/json.h"
#include "support/memory.h"

enum { POLL_MILLISECONDS = 100 };
#define REDRAW_SECONDS 0.1

typedef struct {
    const Load *load;
    const SourceTable *table;
    ChInsert *insert;
    Slice *values;
    size_t column_count;
    uint64_t rows;
    double next_redraw;
    Failure *failure;
} Copy;

void add_postgres_name(Bytes *sql, const char *name) {
    size_t start = sql->length;
    text_add(sql, name);
    bytes_quote_from(sql, start, '"', QUOTE_BY_DOUBLING);
}

/* The cast to text takes the padding off a char(n). */
static const char *cast_for(const char *type) {
    Slice name = {type, strcspn(type, "([")};
    if (!slice_is(name, "character") && !slice_is(name, "bpchar")) return "";
    return strchr(type, '[') ? "::text[]" : "::text";
}

/* Returns how many columns both sides have. */
static size_t choose_columns(const SourceTable *table, ChInsertColumn *columns, Text *sql) {
    size_t count = 0;
    const cJSON *column = NULL;
    text_add(sql, "COPY (SELECT ");
    cJSON_ArrayForEach (column, json_member(table->description, "columns")) {
        const cJSON *stored = json_member(column, "clickhouse");
        if (!cJSON_IsObject(stored) || cJSON_IsTrue(json_member(column, "hidden"))) continue;
        if (count) text_add(sql, ", ");
        add_postgres_name(sql, json_string(column, "name"));
        text_add(sql, cast_for(json_string(column, "type")));
        columns[count++] =
            (ChInsertColumn){json_string(stored, "name"), json_string(column, "type")};
    }
    text_format(sql, " FROM %s) TO STDOUT", table->source);
    return count;
}

/* A field of COPY's text format, unescaped in place. */
static Slice read_field(char *start, const char *end) {
    static const char escaped[] = "bfnrtv", plain[] = "\b\f\n\r\t\v";
    char *out = memchr(start, '\\', (size_t)(end - start));
    if (!out) return (Slice){start, (size_t)(end - start)};
    if (end - start == 2 && start[0] == '\\' && start[1] == 'N') return (Slice){0};
    for (const char *in = out; in < end; in++) {
        const char *escape = *in == '\\' && ++in < end ? strchr(escaped, *in) : NULL;
        *out++ = *(escape ? plain + (escape - escaped) : in);
    }
    return (Slice){start, (size_t)(out - start)};
}

static bool add_line(Copy *copy, char *line, size_t length) {
    char *end = line + length - 1; /* the newline */
    for (size_t i = 0; i < copy->column_count; i++) {
        char *tab = memchr(line, '\t', (size_t)(end - line));
        copy->values[i] = read_field(line, tab ? tab : end);
        line = tab ? tab + 1 : end;
    }
    copy->rows++;
    ChError error;
    error.kind = CH_OK;
    if (ch_insert_row(copy->insert, copy->values, &error)) return true;
    if (error.kind == CH_ERROR_VALUE)
        ch_fail(&error, CH_ERROR_VALUE, "row %" PRIu64 ", %s", copy->rows, error.message);
    return fail_clickhouse(copy->failure, &error);
}

static bool wait_for_postgres(Copy *copy) {
    const Load *load = copy->load;
    if (load_is_cancelled((void *)load))
        return failed(copy->failure, EXIT_INTERRUPTED, "the load was cancelled");
    if (load->report && monotonic_seconds() > copy->next_redraw) {
        double estimate = json_number(copy->table->description, "rows", 0);
        status_line_show(copy->table->label, copy->rows, estimate > 0 ? (uint64_t)estimate : 0);
        copy->next_redraw = monotonic_seconds() + REDRAW_SECONDS;
    }
    poll(&(struct pollfd){.fd = PQsocket(load->postgres), .events = POLLIN}, 1, POLL_MILLISECONDS);
    return PQconsumeInput(load->postgres) || postgres_failed(load->postgres, NULL, copy->failure);
}

static bool expect_result(Copy *copy, ExecStatusType expected) {
    PGconn *postgres = copy->load->postgres;
    while (PQisBusy(postgres))
        if (!wait_for_postgres(copy)) return false;
    PGresult *result = PQgetResult(postgres);
    bool ok =
        PQresultStatus(result) == expected || postgres_failed(postgres, result, copy->failure);
    PQclear(result);
    return ok;
}

static bool stream(Copy *copy, const char *sql) {
    PGconn *postgres = copy->load->postgres;
    if (!PQsendQuery(postgres, sql)) return postgres_failed(postgres, NULL, copy->failure);
    if (!expect_result(copy, PGRES_COPY_OUT)) return false;
    for (;;) {
        char *line = NULL;
        int length = PQgetCopyData(postgres, &line, true);
        if (length < 0) return expect_result(copy, PGRES_COMMAND_OK);
        bool ok = length ? add_line(copy, line, (size_t)length) : wait_for_postgres(copy);
        PQfreemem(line);
        if (!ok) return false;
    }
}

/* Leaves the connection ready for its next statement. */
static void end_statement(PGconn *postgres, bool finished) {
    if (!finished && PQtransactionStatus(postgres) == PQTRANS_ACTIVE) {
        PGcancelConn *cancel = PQcancelCreate(postgres);
        PQcancelBlocking(cancel);
        PQcancelFinish(cancel);
    }
    for (PGresult *result; (result = PQgetResult(postgres)); PQclear(result)) {
        if (PQresultStatus(result) != PGRES_COPY_OUT) continue;
        for (char *line = NULL; PQgetCopyData(postgres, &line, false) > 0;) PQfreemem(line);
    }
}

bool copy_rows(const Load *load, const SourceTable *table, const char *database, const char *into,
               uint64_t *written, Failure *failure) {
    size_t most = (size_t)cJSON_GetArraySize(json_member(table->description, "columns")) + 1;
    ChInsertColumn *columns = allocate_zeroed(most, sizeof *columns);
    Text sql = {0};
    ChInsertTarget target = {.database = database,
                             .table = into,
                             .columns = columns,
                             .column_count = choose_columns(table, columns, &sql),
                             .null_arrays_as_empty = load->null_arrays_as_empty,
                             .cancelled = load_is_cancelled,
                             .context = (void *)load};
    ChError error = {0};
    Copy copy = {.load = load,
                 .table = table,
                 .insert = ch_insert_start(load->clickhouse, &target, &error),
                 .values = allocate_zeroed(most, sizeof(Slice)),
                 .column_count = target.column_count,
                 .failure = failure};
    bool ok = copy.insert ? stream(&copy, sql.data) : fail_clickhouse(failure, &error);
    end_statement(load->postgres, ok);
    ok = ok && (ch_insert_finish(copy.insert, &error) || fail_clickhouse(failure, &error));
    *written = copy.insert ? ch_insert_written(copy.insert) : 0;
    if (load->report) status_line_clear();
    ch_insert_close(copy.insert);
    free(copy.values);
    free(columns);
    text_free(&sql);
    return ok;
}
