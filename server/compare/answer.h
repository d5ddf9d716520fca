/* answer.h: what one engine gave for a query: its rows as PostgreSQL's text, or a data error. */
#ifndef SERVER_COMPARE_ANSWER_H
#define SERVER_COMPARE_ANSWER_H

#include <cJSON.h>

#include "compare/spool.h"

typedef struct {
    cJSON *columns; /* [{ name, type }], in the engine's own type names */
    Spool rows;
    uint64_t row_count;
    uint64_t rows_moved; /* from ClickHouse to PostgreSQL, by a split plan */
    double seconds;
    char *error; /* a data error, such as a division by zero; then the rows mean nothing */
    Text row;    /* the row being added */
} Answer;

Answer answer_new(void);
void describe_column(cJSON *columns, const char *name, const char *type);
/* A cell with no data is NULL. */
void answer_add_cell(Answer *answer, Slice cell);
void answer_end_row(Answer *answer);
void answer_free(Answer *answer);

size_t answer_width(const Answer *answer);
/* Takes the first cell off a record of `rows`. Its text is followed by a NUL. */
Slice take_cell(Slice *row);
/* A record of `rows` as an array of strings and nulls. */
cJSON *row_to_json(Slice row);
cJSON *answer_first_rows(Answer *answer, size_t count);

#endif
