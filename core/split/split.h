/* split.h: divides a query that has no faithful form between the two engines.
 * Takes    the text of a refused query, with `$n` parameters.
 * Leaves   fragments, each an exact ClickHouse statement, and the PostgreSQL query that computes
 *          the answer from their rows. Whatever cannot be moved stays in that query as the user
 *          wrote it, so a plan always exists, if only one with no fragments.
 * docs/split-plans.md describes the method. */
#ifndef PG2CLICK_SPLIT_H
#define PG2CLICK_SPLIT_H

#include "report/findings.h"
#include "report/report.h"

typedef struct {
    const char *name;
    const char *sql;
    Span span;
    NamedValues columns; /* name and PostgreSQL type */
    QueryParameters parameters;
} Fragment;

struct SplitPlan {
    VECTOR(Fragment) fragments;
    /* Its parameters are `parameters`, then a text[] for each column of each fragment. */
    const char *postgres;
    Positions parameters; /* into Findings.parameters */
};

/* Whether PostgreSQL may be given the query: one SELECT that writes and locks nothing, and names
 * only the schema's tables and functions that are known to read nothing else. Plans nothing. */
bool can_split(Compiler *c, const char *text);
/* For a query that can be split. Sets the translation's `split`, and its `shape` as far as the
 * text tells if the binder did not get that far. */
void plan_split(Compiler *c, Translation *translation);

#endif
