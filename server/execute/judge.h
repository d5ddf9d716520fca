/* judge.h: what verify and race share in deciding whether two answers to a query agree. */
#ifndef SERVER_EXECUTE_JUDGE_H
#define SERVER_EXECUTE_JUDGE_H

#include "compare/compare.h"
#include "execute/job.h"

#define OUTCOME_SAME "same"
#define OUTCOME_DIFFERENT "different"
#define OUTCOME_UNDETERMINED "undetermined"

/* `types` are PostgreSQL's columns, and `actual` is ClickHouse's answer, which has at least as
 * many. The sort keys come from the report. */
CompareRequest compare_request_new(const Job *job, const cJSON *report, const cJSON *types,
                                   const Answer *actual);
void compare_request_free(CompareRequest *request);

bool is_ordered(const cJSON *report);
bool is_deterministic(const cJSON *report);

#endif
