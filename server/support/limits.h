/* limits.h: when a piece of work has to stop. Zeroed, there is no limit. */
#ifndef SERVER_SUPPORT_LIMITS_H
#define SERVER_SUPPORT_LIMITS_H

#include <stdint.h>

#include "support/failure.h"

typedef struct {
    double started, seconds; /* the time limit, counted from monotonic_seconds() */
    bool (*cancelled)(void *context);
    void *context;
} Limits;

/* False, with the reason, once the work is cancelled or out of time. */
bool within_limits(const Limits *limits, Failure *failure);
/* At least 1; or 0 when there is no time limit. */
int64_t milliseconds_left(const Limits *limits);
/* Always false. */
bool timed_out(const Limits *limits, Failure *failure);

#endif
