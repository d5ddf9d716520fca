/* entries.h: the statements of a workload, from a script or from pg_stat_statements as CSV. */
#ifndef PG2CLICK_WORKLOAD_ENTRIES_H
#define PG2CLICK_WORKLOAD_ENTRIES_H

#include "base/vector.h"

typedef struct {
    const char *text;
    const char *name; /* from `-- name:`, or the queryid; or NULL */
    uint32_t line;
    double calls, milliseconds; /* negative when unknown */
} Entry;

typedef struct {
    bool is_csv;
    VECTOR(Entry) entries;
} Workload;

Workload read_workload(Compiler *c, const char *text);

#endif
