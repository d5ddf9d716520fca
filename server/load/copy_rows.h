/* copy_rows.h: streams one PostgreSQL table's rows into a ClickHouse table. */
#ifndef SERVER_LOAD_COPY_ROWS_H
#define SERVER_LOAD_COPY_ROWS_H

#include <cJSON.h>

#include "load/load.h"

typedef struct {
    const cJSON *description; /* one of the tables of pg2click_catalog_describe */
    char *source;             /* its name in PostgreSQL, quoted */
    char *label;              /* its name for people */
} SourceTable;

/* `written` counts the rows that ClickHouse confirmed, after a failure too. */
bool copy_rows(const Load *load, const SourceTable *table, const char *database, const char *into,
               uint64_t *written, Failure *failure);

/* Appends a name as PostgreSQL quotes it. */
void add_postgres_name(Bytes *sql, const char *name);

#endif
