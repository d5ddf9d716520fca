/* clickhouse_client.h: the driver as the commands use it. */
#ifndef SERVER_COMMANDS_CLICKHOUSE_CLIENT_H
#define SERVER_COMMANDS_CLICKHOUSE_CLIENT_H

#include "cli/options.h"
#include "clickhouse/client.h"

/* For --clickhouse and its options. Release it with ch_client_free. */
ChClient *open_clickhouse(const Options *options, Failure *failure);

/* Gives the driver's error its exit code. Always false. */
bool fail_clickhouse(Failure *failure, const ChError *error);

/* Adds what a person at a terminal expects: Ctrl-C, --timeout and a line of progress. */
void watch_from_terminal(ChRequest *request, const Options *options);

/* Runs ClickHouse's own SQL through `use`, with the settings of --set, and prints any failure.
 * Without `sql`, it is the command's argument or standard input. */
ExitCode with_clickhouse_sql(const Options *options, const char *sql,
                             bool (*use)(const Options *, ChClient *, const ChRequest *,
                                         ChError *));

#endif
