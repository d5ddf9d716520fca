/* report.h: writes the JSON that docs/report.md describes. */
#ifndef PG2CLICK_REPORT_H
#define PG2CLICK_REPORT_H

#include "parse/placeholders.h"
#include "tree/tree.h"

/* What the result is like, as the query was written. */
typedef struct {
    NamedValues columns; /* name and type */
    bool ordered, order_is_complete;
    Positions order;
} ResultShape;

typedef struct SplitPlan SplitPlan;

typedef struct {
    Placeholders source;
    ResultShape shape;
    Pg2clickVerdict verdict;
    const char *sql;
    const SplitPlan *split;
} Translation;

ResultShape describe_result(Compiler *c, Query *query);
/* In the arena. The error, if there is one, is `c->error`. */
const char *write_report(Compiler *c, const Translation *translation);

#endif
