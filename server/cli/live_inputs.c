#include "cli/catalog_inputs.h"
#include "commands/clickhouse_client.h"
#include "live/live.h"
#include "postgres/connection.h"
#include "support/memory.h"

bool add_live_postgres(Inputs *inputs, const Options *options, Failure *failure) {
    if (!options->postgres) return true;
    PGconn *connection = postgres_connect(options->postgres, failure);
    Text snapshot = {0};
    bool ok = connection && live_read_postgres(connection, &snapshot, failure);
    PQfinish(connection);
    if (ok) add_input(inputs, PG2CLICK_SNAPSHOT, "PostgreSQL", snapshot);
    return ok;
}

/* The other inputs say which databases to read. Its tables go first, so that files override them.
 */
bool add_live_clickhouse(Inputs *inputs, const Options *options, Failure *failure) {
    if (!options->clickhouse) return true;
    ChClient *client = open_clickhouse(options, failure);
    if (!client) return false;
    Pg2clickCatalog *known = must(pg2click_catalog_new(inputs->items, inputs->count));
    Text snapshot = {0}, facts = {0};
    ChError error = {0};
    bool ok = live_read_clickhouse(client, known, &snapshot, &facts, &error);
    pg2click_catalog_free(known);
    ch_client_free(client);
    if (!ok) return fail_clickhouse(failure, &error);
    add_input(inputs, PG2CLICK_SNAPSHOT, "ClickHouse", snapshot);
    Pg2clickInput tables = inputs->items[inputs->count - 1];
    memmove(inputs->items + 1, inputs->items, (inputs->count - 1) * sizeof tables);
    inputs->items[0] = tables;
    add_input(inputs, PG2CLICK_SNAPSHOT, "ClickHouse", facts);
    return true;
}
