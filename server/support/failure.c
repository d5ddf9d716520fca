#include "support/failure.h"

#include <stdarg.h>
#include <stdio.h>

#include "support/text.h"

bool failed(Failure *failure, ExitCode code, const char *format, ...) {
    Failure fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *failure = fresh;
    return false;
}

bool because_of(Failure *failure, Cause cause) {
    failure->cause = cause;
    return false;
}

static void print_message(const char *label, const char *message) {
    Text text = {0};
    text_add(&text, label);
    text_add_printable(&text, message);
    if (text.data[text.length - 1] != '\n') text_add(&text, "\n");
    text_flush(&text, stderr);
}

ExitCode print_failure(const Failure *failure) {
    print_message("error: ", failure->message);
    return failure->code;
}

void print_warning(const char *message) { print_message("warning: ", message); }
