/* aggregation.h: the clauses of the aggregate or window call being lowered. */
#ifndef PG2CLICK_AGGREGATION_H
#define PG2CLICK_AGGREGATION_H

#include "functions/function.h"

/* A frame that ClickHouse lacks is computed from an array: of the rows of a wider frame, those for
 * which `is_member` holds. That reads each row's `marks` from the variable `row`, a tuple. */
typedef struct {
    Sql *row, *is_member;
    Sqls marks;
    const char *sort; /* a form that puts them in order, when the wider frame does not */
} Members;

typedef struct Aggregation {
    Sql *filter;
    Sql *over; /* NULL for a plain aggregate */
    Members members;
    bool never_empty;
} Aggregation;

void begin_aggregation(Call *call);
Sql *aggregate_from(Call *call, const char *form, Sql *const *args, int count);
/* Fills in `over` and `members`, and says whether the frame always has a row. */
void lower_window(Call *call);

#endif
