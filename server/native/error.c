#include "native/error.h"

#include <stdarg.h>
#include <stdio.h>

bool ch_fail(ChError *error, ChErrorKind kind, const char *format, ...) {
    ChError next = {.kind = kind, .code = kind == CH_ERROR_SERVER ? error->code : 0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    /* Messages quote values and servers, and end up on terminals and in logs. */
    for (char *c = next.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = ' ';
    *error = next;
    return false;
}

bool ch_fail_memory(ChError *error) { return ch_fail(error, CH_ERROR_SYSTEM, "out of memory"); }
