/* range.h: the built-in range types, held as PostgreSQL's text. A range that the query makes keeps
 * its bounds beside it, so a test of it compares those and never builds the text. */
#ifndef PG2CLICK_RANGE_H
#define PG2CLICK_RANGE_H

#include "values/family.h"

extern const Family range_family;

typedef struct {
    Sql *value;     /* NULL, as SQL has it, where the range has no such end */
    Sql *inclusive; /* never NULL */
} RangeBound;

/* The bounds mean nothing where the range is empty or NULL. */
typedef struct {
    RangeBound lower, upper;
    Sql *empty; /* never NULL */
} RangeParts;

/* The type of a range's bounds; TYPE_NONE for any other type. */
TypeId range_element(Type type);

RangeParts range_parts(Compiler *c, Sql *range);
Sql *range_value(Compiler *c, RangeParts parts, Type type);
/* As PostgreSQL's constructor: checks the bounds, and brings a discrete range to the form [). */
Sql *make_range(Compiler *c, Sql *lower, Sql *upper, const char *brackets, Type type);

/* Logic on values that are never NULL, which folds the constants true and false. */
Sql *flag_value(Compiler *c, bool value);
Sql *flag_not(Compiler *c, Sql *flag);
Sql *flag_and(Compiler *c, Sql *a, Sql *b);
Sql *flag_or(Compiler *c, Sql *a, Sql *b);
/* a < b, or a <= b where `or_equal` holds. It is `if_null` where either is NULL. */
Sql *bound_precedes(Compiler *c, Sql *a, Sql *b, Sql *or_equal, bool if_null);

#endif
