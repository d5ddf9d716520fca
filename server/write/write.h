/* write.h: runs the statements of a translated write on ClickHouse. */
#ifndef SERVER_WRITE_WRITE_H
#define SERVER_WRITE_WRITE_H

#include "execute/job.h"

/* The report's `write`, or NULL for a query. */
const cJSON *write_of(const Translation *translation);

/* A COPY takes the rows that follow it in the job's text, or else those of `input`, which may be
 * NULL. On success, `tag` has the command's name, and for a COPY the number of its rows. */
bool run_write(const Job *job, const Translation *translation, FILE *input, Text *tag,
               Failure *failure);

#endif
