/* verify.h: runs a query on both engines and judges whether the answers keep the promise. */
#ifndef SERVER_EXECUTE_VERIFY_H
#define SERVER_EXECUTE_VERIFY_H

#include "execute/job.h"

/* The verification of docs/http-api.md, showing up to `rows_to_show` rows of each side. */
cJSON *verify_translation(const Job *job, const Translation *translation, size_t rows_to_show,
                          Failure *failure);

#endif
