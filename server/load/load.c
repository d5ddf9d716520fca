#include "load/load.h"

#include <inttypes.h>
#include <stdlib.h>

#include "load/destination.h"
#include "postgres/connection.h"
#include "support/json.h"
#include "support/memory.h"

/* With row security off, a policy raises an error instead of hiding rows. */
static const char begin_snapshot[] =
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL TimeZone = 'UTC';"
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;"
    "SET LOCAL row_security = off";

typedef struct {
    const Load *load;
    cJSON *catalog;
    SourceTable *tables;
    size_t count;
    Failure *failure;
} Plan;

static void report(const Load *load, const char *label, const char *outcome) {
    if (!load->report) return;
    Text line = {0};
    text_add_printable(&line, label);
    text_add(&line, ": ");
    text_add_printable(&line, outcome);
    text_add(&line, "\n");
    text_flush(&line, load->report);
    (void)fflush(load->report);
}

static SourceTable source_table(const cJSON *description) {
    const char *schema = json_string(description, "schema"),
               *name = json_string(description, "name");
    Text source = {0};
    add_postgres_name(&source, schema);
    text_add(&source, ".");
    add_postgres_name(&source, name);
    bytes_text(&source);
    return (SourceTable){description, source.data,
                         strcmp(schema, "public") != 0 ? format_string("%s.%s", schema, name)
                                                       : format_string("%s", name)};
}

static void source_table_free(SourceTable table) {
    free(table.source);
    free(table.label);
}

/* PostgreSQL resolves the name, with its own rules for case, quotes and the search path. The result
 * has the table's schema and name, or no row. */
static PGresult *resolve(const Plan *plan, const char *name) {
    PGconn *postgres = plan->load->postgres;
    PGresult *result = PQexecParams(
        postgres,
        "SELECT nspname, relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n "
        "ON n.oid = c.relnamespace WHERE c.oid = pg_catalog.to_regclass($1)",
        1, NULL, &name, NULL, NULL, 0);
    if (PQresultStatus(result) == PGRES_TUPLES_OK) return result;
    postgres_failed(postgres, result, plan->failure);
    PQclear(result);
    return NULL;
}

/* NULL if it can be. */
static const char *why_not_loadable(const cJSON *table) {
    if (json_is(table, "kind", "view")) return "It is a view, which is translated with each query.";
    if (json_is(table, "kind", "partition")) return "It is a partition, loaded with its parent.";
    if (json_is(table, "kind", "foreign")) return "It is a foreign table.";
    return cJSON_IsObject(json_member(table, "clickhouse")) ? NULL : json_string(table, "absence");
}

static bool share_a_destination(const cJSON *left, const cJSON *right) {
    left = json_member(left, "clickhouse");
    right = json_member(right, "clickhouse");
    return !strcmp(json_string(left, "name"), json_string(right, "name")) &&
           !strcmp(json_string(left, "database"), json_string(right, "database"));
}

static bool add_table(Plan *plan, const cJSON *description) {
    for (const SourceTable *other = plan->tables; other < plan->tables + plan->count; other++) {
        if (other->description == description) return true;
        if (share_a_destination(other->description, description))
            return failed(plan->failure, EXIT_INVALID_INPUT,
                          "%s and %s stand for the same ClickHouse table", other->label,
                          json_string(description, "name"));
    }
    plan->tables[plan->count++] = source_table(description);
    return true;
}

static bool add_named_table(Plan *plan, const char *name) {
    PGresult *found = resolve(plan, name);
    if (!found) return false;
    bool exists = PQntuples(found) > 0;
    const cJSON *table = NULL;
    cJSON_ArrayForEach (table, json_member(plan->catalog, "tables"))
        if (exists && json_is(table, "schema", PQgetvalue(found, 0, 0)) &&
            json_is(table, "name", PQgetvalue(found, 0, 1)))
            break;
    PQclear(found);
    if (!table)
        return failed(plan->failure, EXIT_INVALID_INPUT, "%s has no table %s",
                      exists ? "the catalog" : "PostgreSQL", name);
    const char *why_not = why_not_loadable(table);
    if (why_not)
        return failed(plan->failure, EXIT_INVALID_INPUT, "cannot load %s. %s", name, why_not);
    return add_table(plan, table);
}

/* The catalog also lists tables that only ClickHouse has. */
static bool add_if_loadable(Plan *plan, const cJSON *description) {
    if (json_is(description, "kind", "view") || json_is(description, "kind", "partition"))
        return true;
    SourceTable table = source_table(description);
    PGresult *found = resolve(plan, table.source);
    bool ok = found != NULL;
    const char *why_not =
        PQntuples(found) ? why_not_loadable(description) : "PostgreSQL has no such table.";
    if (ok && why_not) {
        char *outcome = format_string("skipped. %s", why_not);
        report(plan->load, table.label, outcome);
        free(outcome);
    } else if (ok) {
        ok = add_table(plan, description);
    }
    PQclear(found);
    source_table_free(table);
    return ok;
}

static bool choose_tables(Plan *plan) {
    const Load *load = plan->load;
    for (size_t i = 0; i < load->table_count; i++)
        if (!add_named_table(plan, load->tables[i])) return false;
    if (load->table_count) return true;
    const cJSON *table = NULL;
    cJSON_ArrayForEach (table, json_member(plan->catalog, "tables"))
        if (!add_if_loadable(plan, table)) return false;
    return true;
}

static bool failed_on(const SourceTable *table, Failure *failure) {
    return failed(failure, failure->code, "%s: %s", table->label, failure->message);
}

static bool carry_out(const Plan *plan) {
    const SourceTable *end = plan->tables + plan->count;
    for (const SourceTable *table = plan->tables; table < end; table++)
        if (!check_destination(plan->load, table, plan->failure))
            return failed_on(table, plan->failure);
    for (const SourceTable *table = plan->tables; table < end; table++) {
        uint64_t rows = 0;
        if (!fill_destination(plan->load, table, &rows, plan->failure))
            return failed_on(table, plan->failure);
        char outcome[32];
        (void)snprintf(outcome, sizeof outcome, "%" PRIu64 " row%s", rows, rows == 1 ? "" : "s");
        report(plan->load, table->label, outcome);
    }
    if (!plan->count) report(plan->load, "load", "there are no tables to copy");
    return true;
}

bool load_tables(const Load *load, Failure *failure) {
    Plan plan = {.load = load,
                 .catalog = json_from_core(pg2click_catalog_describe(load->catalog)),
                 .failure = failure};
    size_t most = (size_t)cJSON_GetArraySize(json_member(plan.catalog, "tables"));
    plan.tables = allocate_zeroed(most + 1, sizeof *plan.tables);
    bool ok = postgres_execute(load->postgres, begin_snapshot, failure) && choose_tables(&plan) &&
              carry_out(&plan);
    PQclear(PQexec(load->postgres, "ROLLBACK"));
    for (size_t i = 0; i < plan.count; i++) source_table_free(plan.tables[i]);
    free(plan.tables);
    cJSON_Delete(plan.catalog);
    return ok;
}
