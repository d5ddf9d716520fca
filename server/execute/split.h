/* split.h: runs a split plan: each fragment on ClickHouse, then the finishing query on PostgreSQL,
 * read-only, with the fragments' rows as its parameters. */
#ifndef SERVER_EXECUTE_SPLIT_H
#define SERVER_EXECUTE_SPLIT_H

#include "execute/job.h"

/* Whether the translation is exact, or has a split plan and the session a PostgreSQL for it. */
bool can_execute(const Job *job, const Translation *translation);

/* `plan` is the report's `split`. A data error on either engine is an answer; any other error is a
 * failure. */
bool split_answer(const Job *job, const cJSON *plan, Answer *answer, Failure *failure);
/* The same, for a caller that wants rows: a data error is a failure too. */
bool split_rows(const Job *job, const cJSON *plan, Answer *answer, Failure *failure);

#endif
