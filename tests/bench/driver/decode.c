/* bench_decode URL COMPRESSION SQL: decodes a result, and prints how many rows it had. */
#include "clickhouse/client.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    ChError error = {0};
    ChClient *client = ch_client_new(&(ChConfig){.url = argv[1], .compression = argv[2]}, &error);
    ChQuery *query = client ? ch_query_start(client, &(ChRequest){.sql = argv[3]}, &error) : NULL;
    size_t rows = 0;
    for (const ChBlock *block; (block = ch_query_next(query, &error));) rows += block->row_count;
    ch_query_close(query);
    ch_client_free(client);
    if (error.kind != CH_OK) (void)fprintf(stderr, "%s\n", error.message);
    printf("%zu\n", rows);
    return error.kind != CH_OK;
}
