/* load.h: copies tables from PostgreSQL to ClickHouse, all as of one moment.
 *
 * Each table is filled beside the one that it replaces, counted, and then swapped in, so a failure
 * leaves the old rows and a second run does not double them. Rows that an earlier load did not
 * write are replaced only when asked. */
#ifndef SERVER_LOAD_LOAD_H
#define SERVER_LOAD_LOAD_H

#include <libpq-fe.h>
#include <stdatomic.h>
#include <stdio.h>

#include "clickhouse/client.h"
#include "pg2click.h"
#include "support/failure.h"

typedef struct {
    const Pg2clickCatalog *catalog;
    PGconn *postgres; /* from postgres_connect, and in no transaction */
    ChClient *clickhouse;
    const char *const *tables; /* as SQL writes them; none means all */
    size_t table_count;
    bool replace, null_arrays_as_empty;
    FILE *report;                 /* a line for each table, and a progress bar; NULL for neither */
    const atomic_bool *cancelled; /* may be NULL */
} Load;

bool load_tables(const Load *load, Failure *failure);

/* As ChRequest's `cancelled`, for a Load. */
static inline bool load_is_cancelled(void *load) {
    const atomic_bool *cancelled = ((const Load *)load)->cancelled;
    return cancelled && *cancelled;
}

#endif
