#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/failure.h"

void *must(void *memory) {
    if (memory) return memory;
    fputs("error: out of memory\n", stderr);
    _exit(EXIT_SERVER_FAILED);
}

void *allocate_zeroed(size_t count, size_t size) { return must(calloc(count ? count : 1, size)); }

char *format_string(const char *format, ...) {
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return must(length < 0 ? NULL : string);
}
