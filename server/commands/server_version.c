/* pg2click server-version: prints ClickHouse's version, which also shows that a login works. */
#include "commands/clickhouse_client.h"
#include "commands/commands.h"

static bool print_version(const Options *options, ChClient *client, const ChRequest *request,
                          ChError *error) {
    (void)options;
    ChRows rows;
    bool ok = ch_fetch(client, request, &rows, error);
    const char *version = ch_rows_at(&rows, 0, 0);
    if (ok && version) {
        Text line = {0};
        text_add_printable(&line, version);
        text_add(&line, "\n");
        text_flush(&line, stdout);
    } else if (ok) {
        ok = ch_fail(error, CH_ERROR_DAMAGED, "ClickHouse sent no version");
    }
    ch_rows_free(&rows);
    return ok;
}

ExitCode command_server_version(const Options *options) {
    return with_clickhouse_sql(options, "SELECT version()", print_version);
}
