/* pg2click perform: runs a statement of ClickHouse's own SQL for its effect. */
#include "commands/clickhouse_client.h"
#include "commands/commands.h"

static bool perform(const Options *options, ChClient *client, const ChRequest *request,
                    ChError *error) {
    (void)options;
    return ch_perform(client, request, NULL, error);
}

ExitCode command_perform(const Options *options) {
    return with_clickhouse_sql(options, NULL, perform);
}
