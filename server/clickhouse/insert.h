/* insert.h: writes rows, given as PostgreSQL's text, to a ClickHouse table.
 *
 * Rows are sent in batches, each its own INSERT, so a failure leaves the earlier batches written.
 * A value that its column cannot hold exactly is refused, since the server would wrap or round it
 * silently. After any failure, only ch_insert_written and ch_insert_close may be called. */
#ifndef PG2CLICK_CLICKHOUSE_INSERT_H
#define PG2CLICK_CLICKHOUSE_INSERT_H

#include "clickhouse/client.h"

typedef struct ChInsert ChInsert;

enum { CH_INSERT_BATCH_BYTES = 64 << 20 };

typedef struct {
    const char *name;
    const char *postgres_type; /* "bytea" is read as \x00ff; may be NULL */
} ChInsertColumn;

typedef struct {
    const char *database; /* NULL for the client's */
    const char *table;
    const ChInsertColumn *columns;
    size_t column_count;
    bool null_arrays_as_empty; /* ClickHouse has no NULL array; without this, one is refused */
    size_t batch_bytes;        /* 0 for CH_INSERT_BATCH_BYTES */
    bool (*cancelled)(void *context);
    void *context;
} ChInsertTarget;

/* Reads the columns' types from the server. `target` must outlive the insert. NULL on failure. */
ChInsert *ch_insert_start(ChClient *client, const ChInsertTarget *target, ChError *error);
/* One value per column; `data` is NULL for SQL's NULL. */
bool ch_insert_row(ChInsert *insert, const Slice *values, ChError *error);
/* Sends the rows that are still held. */
bool ch_insert_finish(ChInsert *insert, ChError *error);
/* The rows that the server has confirmed. A failed batch may have been written in part, too. */
uint64_t ch_insert_written(const ChInsert *insert);
void ch_insert_close(ChInsert *insert);

#endif
