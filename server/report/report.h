/* report.h: the JSON reports of docs/report.md, drawn for people. */
#ifndef SERVER_REPORT_REPORT_H
#define SERVER_REPORT_REPORT_H

#include <cJSON.h>
#include <stdbool.h>

#include "support/text.h"

/* Both sides, the rewrites and the join plan, for a terminal. The error is left to the caller. */
void add_report_text(Text *out, const Text *query, const cJSON *report);
/* The same as one <figure> that needs no script and no other file. */
void add_report_html(Text *out, const Text *query, const cJSON *report);
/* The readiness report of a workload, for a terminal. */
void add_workload_text(Text *out, const cJSON *workload);
/* The results of verify and race, as docs/http-api.md gives them, for a terminal. */
void add_verification_text(Text *out, const cJSON *verification);
void add_race_text(Text *out, const cJSON *race);

/* Prints the value on standard output: as JSON, or as `draw` shows it. */
void print_json_or(void (*draw)(Text *, const cJSON *), bool as_json, const cJSON *value);

/* "orders LEFT ALL JOIN customers: hash". Not yet escaped for any medium. */
void add_join_title(Text *out, const cJSON *join);

typedef struct {
    size_t start, end;
} ByteRange;

/* A span of the report, kept within the `length` of the text that it points into. */
ByteRange span_within(const cJSON *span, size_t length);

#endif
