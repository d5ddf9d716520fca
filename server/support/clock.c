#include "support/clock.h"

#include <poll.h>
#include <stddef.h>
#include <time.h>

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_milliseconds(int milliseconds) { poll(NULL, 0, milliseconds); }
