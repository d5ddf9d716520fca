/* rows.h: runs a job's SQL on ClickHouse, read-only and within the job's limits, and gives its rows
 * one at a time as PostgreSQL's text. */
#ifndef SERVER_EXECUTE_ROWS_H
#define SERVER_EXECUTE_ROWS_H

#include "execute/job.h"

/* A request for the driver, and the lists that it points into. */
typedef struct {
    ChRequest request;
    ChPair *parameters;
    char seconds[32];
    ChPair settings[2];
} Statement;

/* `report` gives the parameters, and may be NULL. Free the statement on either outcome. */
bool statement_prepare(Statement *statement, const Job *job, const char *sql, const cJSON *report,
                       Failure *failure);
void statement_free(Statement *statement);
/* Fills the failure from the driver's error. Always false. */
bool statement_failed(const Job *job, const ChError *error, Failure *failure);

typedef struct Rows Rows;

/* Waits for the first rows. `columns`, which may be NULL, are PostgreSQL's [{ name, type }]; they
 * decide each value's text. The job and the other arguments must outlive the rows. */
Rows *rows_open(const Job *job, const char *sql, const cJSON *report, const cJSON *columns,
                Failure *failure);
/* The same for a split plan, whose rows all come at once. */
Rows *rows_open_split(const Job *job, const cJSON *plan, Failure *failure);
/* [{ name, type }] as ClickHouse sent them; empty if the query failed before its first rows. */
const cJSON *rows_columns(const Rows *rows);
bool rows_next(Rows *rows);
/* Valid until the next call. A cell with no data is NULL. */
Slice rows_cell(Rows *rows, size_t column);
/* Once rows_next has said false: whether that was the result's end, and not an error. */
bool rows_ended_well(const Rows *rows, Failure *failure);
/* The same, but a data error goes in the answer and is no failure. */
bool rows_finish_answer(const Rows *rows, Answer *answer, Failure *failure);
/* Stops the query if it has not ended. Takes NULL. */
void rows_close(Rows *rows);

/* The whole result. A data error is an answer; any other error is a failure. */
bool clickhouse_answer(const Job *job, const Translation *translation, const cJSON *columns,
                       Answer *answer, Failure *failure);

#endif
