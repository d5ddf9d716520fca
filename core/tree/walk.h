/* walk.h: visits the expressions of a tree, FROM first and from left to right, so that a column
 * is defined before it is read. A walk does not enter CTEs. */
#ifndef PG2CLICK_WALK_H
#define PG2CLICK_WALK_H

#include "tree/tree.h"

typedef struct Walker Walker;
struct Walker {
    Compiler *c;
    /* May replace `*slot`. Returns whether to go on to its children. Optional. */
    bool (*visit)(Walker *walker, Expr **slot);
    void *context;
    bool shallow; /* stay out of subqueries and derived tables */
    /* Called for each FROM item that is not a join, after its contents. Optional. */
    void (*visit_source)(Walker *walker, Source *source);
    /* Called for each query, before its contents. Optional. */
    void (*visit_query)(Walker *walker, Query *query);
    int nesting; /* the subqueries that the walk is inside */
};

void walk_expr(Walker *walker, Expr **slot);
void walk_exprs(Walker *walker, Exprs exprs);
void walk_children(Walker *walker, Expr *expr);
void walk_source(Walker *walker, Source *source);
/* The clauses that are computed after grouping: HAVING, the outputs, ORDER BY and LIMIT BY. */
void walk_upper_clauses(Walker *walker, Query *query);
void walk_query(Walker *walker, Query *query);

/* The FROM items that are not joins, from left to right. */
Sources leaves_of(Compiler *c, Source *from);

/* The CTEs that a statement reads, each after the ones that it reads itself. */
typedef VECTOR(Cte *) Ctes;
Ctes ctes_of(Compiler *c, Query *query);

/* While a column has a `replacement`, these put a copy of that wherever it is read. */
Walker replacing_walker(Compiler *c);
void clear_replacements(Columns columns);

#endif
