/* caret.h: an error shown where it stands in the query. */
#ifndef SERVER_REPORT_CARET_H
#define SERVER_REPORT_CARET_H

#include "pg2click.h"
#include "support/failure.h"
#include "support/text.h"

/* The message, the line with carets under the span, and the hint. */
void add_caret_error(Text *out, const char *file_name, const Text *query,
                     const Pg2clickResult *result);

/* The line, from 1, that holds the byte at `offset`. */
size_t line_number_at(const Text *source, size_t offset);

ExitCode verdict_exit_code(Pg2clickVerdict verdict);

#endif
