/* client.h: runs statements on one ClickHouse server, over HTTP, and streams their rows.
 *
 *     ChQuery *query = ch_query_start(client, &(ChRequest){.sql = "SELECT 1"}, &error);
 *     for (const ChBlock *block; (block = ch_query_next(query, &error));)
 *         ... ch_cell(&block->columns[c], row) ...
 *     ch_query_close(query);
 *     if (error.kind != CH_OK) ... the rows seen so far are not the answer ...
 *
 * Threads may share a client: each query takes its own connection from the client's pool. A query
 * belongs to one thread at a time. */
#ifndef PG2CLICK_CLICKHOUSE_CLIENT_H
#define PG2CLICK_CLICKHOUSE_CLIENT_H

#include "native/block.h"
#include "native/error.h"

typedef struct ChClient ChClient;
typedef struct ChQuery ChQuery;

/* Only `url` is required. Strings are copied, and choices are spelled as the user types them. */
typedef struct {
    const char *url;         /* [http[s]://][USER@]HOST[:PORT][/DATABASE] */
    const char *password;    /* used unless the URL holds one */
    const char *compression; /* "auto", "none", "lz4" or "zstd" */
    const char *tls;         /* "auto", "on" or "off" */
    const char *ca_file;     /* trusted instead of the machine's certificates */
    const char *tls_minimum; /* "1.2" or "1.3" */
    int64_t idle_timeout_ms; /* how long a silent server is trusted; 0 for the default */
} ChConfig;

/* Checks the configuration, but does not connect. NULL on failure. */
ChClient *ch_client_new(const ChConfig *config, ChError *error);
void ch_client_free(ChClient *client); /* after its queries are closed */
/* The database in the URL, or NULL. */
const char *ch_client_database(const ChClient *client);
/* "http://host:8123", with no credentials. */
const char *ch_client_address(const ChClient *client);

typedef struct {
    const char *name, *value;
} ChPair;

typedef struct {
    uint64_t read_rows, read_bytes, total_rows_to_read, written_rows;
    uint64_t elapsed_ns, memory_bytes; /* on the server; memory at its peak */
} ChStatistics;

/* Only `sql` is required. Whatever this points to must outlive the query. */
typedef struct {
    const char *sql;
    const ChPair *settings;
    size_t setting_count;
    /* For {name:Type}. Values go as they are, so they are in ClickHouse's escaped form (the
     * report's `value` is); ch_escape_parameter makes that of plain text. */
    const ChPair *parameters;
    size_t parameter_count;
    int64_t timeout_ms; /* for the whole query, reading included; 0 for none */
    /* The server holds the result back until the query ends, so the statistics are final. */
    bool final_statistics;
    /* An empty result may come with no block at all, which saves asking for its columns. */
    bool columns_optional;
    /* For a statement that may write: it is sent on a new connection, and so never twice. */
    bool writes;
    /* What follows the statement: the block of an INSERT ... FORMAT Native, in pieces. */
    const Slice *data;
    size_t data_count;
    /* Asked before each block and every 50 ms of waiting; true stops the query on the server. */
    bool (*cancelled)(void *context);
    /* Called about twice a second, if the user may read system.processes. */
    void (*progress)(void *context, const ChStatistics *so_far);
    void *context;
} ChRequest;

/* NULL on failure. The server's errors come from ch_query_next. */
ChQuery *ch_query_start(ChClient *client, const ChRequest *request, ChError *error);

/* The next block, valid until the next call. NULL at the end, with `error->kind` CH_OK only if the
 * whole result arrived. An empty result is one block of no rows; a statement with no result gives
 * no block. Given a NULL query, it returns NULL and leaves `error` as it is. */
const ChBlock *ch_query_next(ChQuery *query, ChError *error);

/* As of the first block, unless `final_statistics` was asked for. */
ChStatistics ch_query_statistics(const ChQuery *query);

/* Stops the query on the server if it has not ended. Takes NULL. */
void ch_query_close(ChQuery *query);

/* Runs a statement that may write to its end, and drops any rows. `statistics` may be NULL. */
bool ch_perform(ChClient *client, const ChRequest *request, ChStatistics *statistics,
                ChError *error);

/* A small result, whole, as text. Release it with ch_rows_free on either outcome. */
typedef struct {
    char **cells; /* row after row; NULL for SQL's NULL */
    size_t row_count, column_count;
} ChRows;

bool ch_fetch(ChClient *client, const ChRequest *request, ChRows *rows, ChError *error);
const char *ch_rows_at(const ChRows *rows, size_t row, size_t column);
void ch_rows_free(ChRows *rows);

/* These append text in the form that a parameter, a `name` and a 'literal' need. */
void ch_escape_parameter(const char *text, Bytes *out);
void ch_quote_name(const char *name, Bytes *out);
void ch_quote_literal(const char *text, Bytes *out);
/* `database`.`table`, or the table alone if the database is NULL. */
void ch_quote_table(const char *database, const char *table, Bytes *out);

#endif
