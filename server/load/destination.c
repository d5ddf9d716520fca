#include "load/destination.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/clickhouse_client.h"
#include "support/json.h"
#include "support/memory.h"

#define MARK "pg2click load: "
#define UNFINISHED "unfinished"
enum { CLEAN_UP_MILLISECONDS = 10000 };

typedef struct {
    const Load *load;
    const SourceTable *table;
    const char *database, *name;
    Text quoted;
    ChRows facts; /* no row if the table does not exist */
    Failure *failure;
} Destination;

typedef enum { FACT_ENGINE, FACT_COMMENT, FACT_FEEDS_VIEWS, FACT_CAN_EXCHANGE } Fact;

static const char *fact(const Destination *d, Fact which) {
    const char *value = ch_rows_at(&d->facts, 0, which);
    return value ? value : "";
}

static ChRequest request_for(const Destination *d, const char *sql) {
    return (ChRequest){.sql = sql, .cancelled = load_is_cancelled, .context = (void *)d->load};
}

static bool fetch(const Destination *d, const ChRequest *request, ChRows *rows) {
    ChError error = {0};
    return ch_fetch(d->load->clickhouse, request, rows, &error) ||
           fail_clickhouse(d->failure, &error);
}

__attribute__((format(printf, 2, 3))) static bool perform(const Destination *d, const char *format,
                                                          ...) {
    char *sql = NULL;
    va_list arguments;
    va_start(arguments, format);
    sql = must(vasprintf(&sql, format, arguments) < 0 ? NULL : sql);
    va_end(arguments);
    ChRequest request = request_for(d, sql);
    ChError error = {0};
    bool ok = ch_perform(d->load->clickhouse, &request, NULL, &error);
    free(sql);
    return ok || fail_clickhouse(d->failure, &error);
}

/* For a table of this load's own. It runs after Ctrl-C too, and leaves the first failure alone. */
static void drop(const Destination *d, const char *quoted) {
    char *sql = format_string("DROP TABLE IF EXISTS %s", quoted);
    ChRequest request = {.sql = sql,
                         .settings = &(ChPair){"max_table_size_to_drop", "0"},
                         .setting_count = 1,
                         .timeout_ms = CLEAN_UP_MILLISECONDS};
    ChError error = {0};
    if (!ch_perform(d->load->clickhouse, &request, NULL, &error) && d->load->report)
        (void)fprintf(stderr, "warning: this is still to be done: %s\n", sql);
    free(sql);
}

static bool count_rows(const Destination *d, const char *quoted, uint64_t *count) {
    char *sql = format_string("SELECT count() FROM %s", quoted);
    ChRequest request = request_for(d, sql);
    ChRows rows;
    bool ok = fetch(d, &request, &rows);
    *count = ok && rows.row_count ? strtoull(ch_rows_at(&rows, 0, 0), NULL, 10) : 0;
    ch_rows_free(&rows);
    free(sql);
    return ok;
}

static bool read_facts(Destination *d) {
    Text sql = {0};
    text_add(&sql, "SELECT engine, comment, notEmpty(dependencies_table), database IN (SELECT name "
                   "FROM system.databases WHERE engine != 'Ordinary') "
                   "FROM system.tables WHERE database = ");
    if (d->database)
        ch_quote_literal(d->database, &sql);
    else
        text_add(&sql, "currentDatabase()");
    text_add(&sql, " AND name = ");
    ch_quote_literal(d->name, &sql);
    ChRequest request = request_for(d, sql.data);
    ch_rows_free(&d->facts);
    bool ok = fetch(d, &request, &d->facts);
    text_free(&sql);
    return ok;
}

static const cJSON *create_statements(const Destination *d) {
    return json_member(json_member(d->table->description, "clickhouse"), "ddl");
}

static bool may_replace(const Destination *d) {
    if (!d->facts.row_count)
        return cJSON_GetArraySize(create_statements(d)) ||
               failed(d->failure, EXIT_INVALID_INPUT,
                      "ClickHouse has no table %s: run the DDL given as --target first",
                      d->quoted.data);
    const char *engine = fact(d, FACT_ENGINE);
    if (!strstr(engine, "MergeTree") && !strstr(engine, "Log") && strcmp(engine, "Memory") != 0 &&
        strcmp(engine, "Join") != 0 && strcmp(engine, "Distributed") != 0)
        return failed(d->failure, EXIT_INVALID_INPUT, "cannot load into %s, whose engine is %s",
                      d->quoted.data, engine);
    uint64_t rows = 0;
    if (!count_rows(d, d->quoted.data, &rows)) return false;
    if (!rows) return true;
    if (!strcmp(engine, "Distributed"))
        return failed(d->failure, EXIT_INVALID_INPUT,
                      "%s is Distributed and holds rows: empty its shards first", d->quoted.data);
    if (d->load->replace) return true;
    if (*fact(d, FACT_FEEDS_VIEWS) == '1')
        return failed(d->failure, EXIT_INVALID_INPUT,
                      "%s feeds materialized views, which would get its rows twice: empty their "
                      "tables, and add --replace",
                      d->quoted.data);
    const char *mark = strstr(fact(d, FACT_COMMENT), MARK);
    if (mark) mark += strlen(MARK);
    return (mark && (!strcmp(mark, UNFINISHED) || rows <= strtoull(mark, NULL, 10))) ||
           failed(d->failure, EXIT_INVALID_INPUT,
                  "%s holds %" PRIu64 " rows, not all of them from `load`: --replace deletes them",
                  d->quoted.data, rows);
}

/* After whatever the table's owner wrote in the comment. */
static bool set_mark(const Destination *d, const char *quoted, const char *state) {
    const char *comment = fact(d, FACT_COMMENT), *old = strstr(comment, MARK);
    char *marked =
        format_string("%.*s%s" MARK "%s", (int)(old ? old - comment : (long)strlen(comment)),
                      comment, old || !*comment ? "" : " ", state);
    Text literal = {0};
    ch_quote_literal(marked, &literal);
    bool ok = perform(d, "ALTER TABLE %s MODIFY COMMENT %s", quoted, literal.data);
    text_free(&literal);
    free(marked);
    return ok;
}

static bool fill(const Destination *d, const char *name, const char *quoted, uint64_t *rows) {
    uint64_t counted = 0;
    if (!copy_rows(d->load, d->table, d->database, name, rows, d->failure) ||
        !count_rows(d, quoted, &counted))
        return false;
    if (counted != *rows)
        return failed(d->failure, EXIT_ANSWERS_DIFFER,
                      "PostgreSQL has %" PRIu64 " rows, but ClickHouse kept %" PRIu64
                      ". Does the table's engine merge rows, or a TTL delete them?",
                      *rows, counted);
    char state[32];
    (void)snprintf(state, sizeof state, "%" PRIu64 " rows", *rows);
    return set_mark(d, quoted, state);
}

static bool fill_and_swap(const Destination *d, uint64_t *rows) {
    uint64_t random = 0;
    if (getentropy(&random, sizeof random) != 0)
        return failed(d->failure, EXIT_INVALID_INPUT, "cannot get random bytes");
    char *name = format_string("pg2click_loading_%016" PRIx64, random);
    Text spare = {0};
    ch_quote_table(d->database, name, &spare);
    bool filled = perform(d, "CREATE TABLE %s AS %s", spare.data, d->quoted.data) &&
                  fill(d, name, spare.data, rows);
    if (!filled)
        failed(d->failure, d->failure->code, "%s. The ClickHouse table is as it was",
               d->failure->message);
    bool ok = filled && perform(d, "EXCHANGE TABLES %s AND %s", spare.data, d->quoted.data);
    drop(d, spare.data);
    text_free(&spare);
    free(name);
    return ok;
}

static bool fill_in_place(const Destination *d, uint64_t *rows) {
    const char *quoted = d->quoted.data;
    if (!set_mark(d, quoted, UNFINISHED) || !perform(d, "TRUNCATE TABLE %s SYNC", quoted))
        return false;
    return fill(d, d->name, quoted, rows) ||
           failed(d->failure, d->failure->code,
                  "%s. %" PRIu64 " rows are known to be written; the table is not whole",
                  d->failure->message, *rows);
}

/* A copy of a replicated or Distributed table would share its rows, and would feed no views. */
static bool can_swap(const Destination *d) {
    const char *engine = fact(d, FACT_ENGINE);
    return !strstr(engine, "Replicated") && strcmp(engine, "Distributed") != 0 &&
           *fact(d, FACT_FEEDS_VIEWS) != '1' && *fact(d, FACT_CAN_EXCHANGE) == '1';
}

static bool create_and_fill(Destination *d, uint64_t *rows) {
    const cJSON *statement = NULL;
    cJSON_ArrayForEach (statement, create_statements(d))
        if (!perform(d, "%s", cJSON_GetStringValue(statement))) return false;
    if (!read_facts(d) || !may_replace(d)) return false;
    if (can_swap(d) ? fill_and_swap(d, rows) : fill_in_place(d, rows)) return true;
    /* An empty table would give wrong answers, where a missing one gives an error. */
    uint64_t left = 0;
    Failure ignored;
    Load uncancelled = *d->load;
    uncancelled.cancelled = NULL;
    Destination tidy = {.load = &uncancelled, .failure = &ignored};
    if (count_rows(&tidy, d->quoted.data, &left) && !left) drop(d, d->quoted.data);
    return false;
}

/* Only checks if `rows` is NULL. */
static bool visit(const Load *load, const SourceTable *table, uint64_t *rows, Failure *failure) {
    const cJSON *stored = json_member(table->description, "clickhouse");
    Destination d = {.load = load,
                     .table = table,
                     .database = cJSON_GetStringValue(json_member(stored, "database")),
                     .name = json_string(stored, "name"),
                     .failure = failure};
    ch_quote_table(d.database, d.name, &d.quoted);
    bool ok = read_facts(&d) && may_replace(&d);
    if (ok && rows)
        ok = !d.facts.row_count ? create_and_fill(&d, rows)
             : can_swap(&d)     ? fill_and_swap(&d, rows)
                                : fill_in_place(&d, rows);
    ch_rows_free(&d.facts);
    text_free(&d.quoted);
    return ok;
}

bool check_destination(const Load *load, const SourceTable *table, Failure *failure) {
    return visit(load, table, NULL, failure);
}

bool fill_destination(const Load *load, const SourceTable *table, uint64_t *rows,
                      Failure *failure) {
    return visit(load, table, rows, failure);
}
