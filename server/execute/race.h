/* race.h: runs the planner's choice and each allowed alternative of each join on ClickHouse, checks
 * that they give one answer, and times them. */
#ifndef SERVER_EXECUTE_RACE_H
#define SERVER_EXECUTE_RACE_H

#include "execute/job.h"

enum { DEFAULT_ROUNDS = 3 };

/* The race of docs/http-api.md. It fails only if the planner's own choice does. */
cJSON *race_translation(const Job *job, const Translation *translation, uint64_t rounds,
                        Failure *failure);

#endif
