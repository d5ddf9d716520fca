#include "support/limits.h"

#include "support/clock.h"

bool timed_out(const Limits *limits, Failure *failure) {
    failed(failure, EXIT_SERVER_FAILED, "stopped at the time limit of %.3g s", limits->seconds);
    return because_of(failure, CAUSE_TIMEOUT);
}

bool within_limits(const Limits *limits, Failure *failure) {
    if (limits->cancelled && limits->cancelled(limits->context))
        return failed(failure, EXIT_INTERRUPTED, "cancelled");
    if (limits->seconds > 0 && monotonic_seconds() >= limits->started + limits->seconds)
        return timed_out(limits, failure);
    return true;
}

int64_t milliseconds_left(const Limits *limits) {
    if (limits->seconds <= 0) return 0;
    double left = 1000 * (limits->started + limits->seconds - monotonic_seconds()) + 1;
    return left < 1 ? 1 : left > INT32_MAX ? INT32_MAX : (int64_t)left; /* PostgreSQL's largest */
}
