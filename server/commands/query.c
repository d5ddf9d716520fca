/* pg2click query: runs ClickHouse's own SQL and prints its rows. */
#include "commands/clickhouse_client.h"
#include "commands/commands.h"
#include "output/writer.h"

static bool print_rows(const Options *options, ChClient *client, const ChRequest *request,
                       ChError *error) {
    Output output = {.file = stdout};
    return output_format_named(options->format, &output.format, error) &&
           output_query(&output, client, request, error);
}

ExitCode command_query(const Options *options) {
    return with_clickhouse_sql(options, NULL, print_rows);
}
