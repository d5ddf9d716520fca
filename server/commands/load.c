/* pg2click load: copies tables from PostgreSQL to ClickHouse. */
#include "load/load.h"

#include "cli/catalog_loader.h"
#include "cli/interrupt.h"
#include "commands/clickhouse_client.h"
#include "commands/commands.h"
#include "postgres/connection.h"

ExitCode command_load(const Options *options) {
    Failure failure;
    if (!options->postgres || !options->clickhouse) {
        failed(&failure, EXIT_USAGE, "load needs both --postgres CONNINFO and --clickhouse URL");
        return print_failure(&failure);
    }
    Pg2clickCatalog *catalog = load_catalog(options, &failure);
    ChClient *clickhouse = catalog ? open_clickhouse(options, &failure) : NULL;
    PGconn *postgres = clickhouse ? postgres_connect(options->postgres, &failure) : NULL;
    Load load = {.catalog = catalog,
                 .postgres = postgres,
                 .clickhouse = clickhouse,
                 .tables = options->arguments.items,
                 .table_count = options->arguments.count,
                 .replace = options->replace,
                 .null_arrays_as_empty = options->null_arrays_as_empty,
                 .report = stdout,
                 .cancelled = interrupt_flag()};
    bool ok = postgres && load_tables(&load, &failure);
    PQfinish(postgres);
    ch_client_free(clickhouse);
    if (catalog) pg2click_catalog_free(catalog);
    return ok ? EXIT_DONE : print_failure(&failure);
}
