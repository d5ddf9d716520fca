/* clock.h: time for deadlines and timings. */
#ifndef SERVER_SUPPORT_CLOCK_H
#define SERVER_SUPPORT_CLOCK_H

/* Seconds since some fixed moment; never goes back. */
double monotonic_seconds(void);
void sleep_milliseconds(int milliseconds);

#endif
