/* writer.h: prints a result, block by block, in memory that does not grow with it. */
#ifndef PG2CLICK_OUTPUT_WRITER_H
#define PG2CLICK_OUTPUT_WRITER_H

#include "clickhouse/client.h"
#include "compare/answer.h"

#include <stdio.h>

typedef enum { OUTPUT_TABLE, OUTPUT_CSV, OUTPUT_SPREADSHEET, OUTPUT_JSONL } OutputFormat;

/* By the name that --format takes; NULL means a table. */
bool output_format_named(const char *name, OutputFormat *format, ChError *error);

typedef struct {
    const char *name;          /* NULL keeps ClickHouse's */
    const char *postgres_type; /* as the report names it; NULL prints ClickHouse's view */
} OutputColumn;

typedef struct {
    OutputFormat format;
    FILE *file;
    const OutputColumn *columns; /* optional: one for each column of the result */
    size_t column_count;
    const char *time_zone; /* PostgreSQL's, for timestamptz columns; NULL for UTC */
} Output;

/* Runs the query and prints its rows. After a failure, what was printed is not the whole result. */
bool output_query(const Output *output, ChClient *client, const ChRequest *request, ChError *error);
/* Prints rows that PostgreSQL gave. They name their own columns. */
bool output_answer(const Output *output, Answer *answer, ChError *error);

#endif
