/* passes.h: the steps of a request that the split planner repeats for each piece of a query. */
#ifndef PG2CLICK_PASSES_H
#define PG2CLICK_PASSES_H

#include "parse/placeholders.h"
#include "print/select.h"
#include "tree/tree.h"

/* Gives the parameters in `c->findings` their names, and their values from the options. */
void name_parameters(Compiler *c, const Placeholders *source);
/* Every pass between binding and printing. */
Statement compile_query(Compiler *c, Query *query);

#endif
