/* error.h: how every part of the driver says what went wrong. */
#ifndef PG2CLICK_NATIVE_ERROR_H
#define PG2CLICK_NATIVE_ERROR_H

#include <stdbool.h>

typedef enum {
    CH_OK,
    CH_ERROR_USAGE,       /* a bad URL, option or request */
    CH_ERROR_VALUE,       /* a value does not fit its column */
    CH_ERROR_UNSUPPORTED, /* a type that the driver cannot read or write */
    CH_ERROR_CONNECTION,  /* the server cannot be reached, or the connection broke */
    CH_ERROR_SERVER,      /* ClickHouse raised an exception: see `code` */
    CH_ERROR_DAMAGED,     /* the reply is cut short, corrupt, or not ClickHouse's */
    CH_ERROR_TIMEOUT,
    CH_ERROR_CANCELLED,
    CH_ERROR_SYSTEM, /* memory, or a file on this machine */
} ChErrorKind;

typedef struct {
    ChErrorKind kind;
    int code;           /* ClickHouse's error code, or 0 */
    char message[2048]; /* one sentence for the user; never holds a password */
} ChError;

/* Fills in `error` and returns false. The arguments may point into `error` itself. */
__attribute__((format(printf, 3, 4))) bool ch_fail(ChError *error, ChErrorKind kind,
                                                   const char *format, ...);
bool ch_fail_memory(ChError *error);

#endif
