/* failure.h: how the program says that something went wrong. A function that can fail returns
 * false or NULL and fills a Failure; only main and the HTTP layer show one to the user. */
#ifndef SERVER_SUPPORT_FAILURE_H
#define SERVER_SUPPORT_FAILURE_H

#include <stdbool.h>

typedef enum {
    EXIT_DONE = 0,
    EXIT_INVALID_INPUT = 1,
    EXIT_USAGE = 2,
    EXIT_NOT_TRANSLATED = 3,
    EXIT_SERVER_FAILED = 4,
    EXIT_ANSWERS_DIFFER = 5,
    EXIT_INTERRUPTED = 130,
} ExitCode;

/* Tells apart failures that share EXIT_SERVER_FAILED but not an HTTP status. */
typedef enum { CAUSE_OTHER, CAUSE_QUERY_FAILED, CAUSE_TIMEOUT, CAUSE_TOO_MANY_ROWS } Cause;

typedef struct {
    ExitCode code;
    Cause cause;
    char message[2048];
} Failure;

/* Always false, so that a caller can write `return failed(...)`. The arguments may include the
 * failure's own message, to add context to it. */
bool failed(Failure *failure, ExitCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Gives a filled failure its cause. Always false. */
bool because_of(Failure *failure, Cause cause);

/* Prints the failure on standard error and returns its code. */
ExitCode print_failure(const Failure *failure);
void print_warning(const char *message);

#endif
