/* WITH RECURSIVE r AS (first UNION step), which ClickHouse has only with UNION ALL.
 *
 * Each step passes on every row found so far, and flags the new ones. The next step starts from
 * those, and the recursion ends when a step finds none:
 *
 *   steps AS (SELECT DISTINCT *, true AS is_new FROM first
 *             UNION ALL
 *             SELECT * FROM (SELECT columns, bool_and(is_new) AS is_new, bool_or(...) OVER () AS
 * grew FROM (steps, flagged old UNION ALL step(steps WHERE is_new)) GROUP BY columns) WHERE grew),
 *   r AS (SELECT columns FROM steps WHERE is_new) */
#include "rewrite/rules.h"

/* SELECT columns FROM steps WHERE is_new */
static Query *new_rows(Compiler *c, Cte *steps) {
    Query *query = select_all(c, cte_source(c, steps, steps->name, steps->span));
    PUSH(c, query->where, query->outputs.items[--query->outputs.count].expr);
    return query;
}

static Query *flagged(Compiler *c, Query *query, bool is_new) {
    nest_query(c, query, "found");
    add_output(c, query, "is_new", boolean_expr(c, is_new, NO_SPAN));
    return query;
}

static Query *union_all(Compiler *c, Query *first, Query *second) {
    Query *both = new_select(c, first->span);
    both->kind = QUERY_UNION;
    EACH (output, first->outputs) PUSH(c, both->outputs, (Output){output.name, output.type});
    PUSH(c, both->branches, first);
    PUSH(c, both->branches, second);
    return both;
}

typedef struct {
    Cte *cte, *steps;
} Recursion;

static void read_new_rows(Walker *walker, Source *source) {
    const Recursion *recursion = walker->context;
    if (source->cte != recursion->cte) return;
    source->kind = SOURCE_QUERY;
    source->cte = NULL;
    source->query = new_rows(walker->c, recursion->steps);
}

void rewrite_recursive_union(Compiler *c, Cte *cte) {
    Type boolean = type_of(TYPE_BOOL);
    Query *first = flagged(c, cte->query->branches.items[0], true),
          *step = cte->query->branches.items[1];
    first->distinct = true;
    Cte *steps = NEW(c, Cte);
    *steps = (Cte){format(c, "%s_steps", cte->name), first, cte->span, .recursive = true};
    walk_query(&(Walker){c, .context = &(Recursion){cte, steps}, .visit_source = read_new_rows},
               step);

    Query *old = select_all(c, cte_source(c, steps, steps->name, cte->span));
    LAST(old->outputs).expr = boolean_expr(c, false, NO_SPAN);
    Query *merged =
        select_all(c, query_source(c, union_all(c, old, flagged(c, step, true)), "seen"));
    merged->grouped = true;
    for (int i = 0; i < merged->outputs.count - 1; i++)
        PUSH(c, merged->group_by, copy_expr(c, merged->outputs.items[i].expr));
    Expr *is_new = LAST(merged->outputs).expr =
        builtin_call(c, "bool_and", boolean, one_expr(c, LAST(merged->outputs).expr), NO_SPAN);
    Expr *grew = builtin_call(c, "bool_or", boolean, one_expr(c, copy_expr(c, is_new)), NO_SPAN);
    set_kind(c, grew, EXPR_WINDOW);
    grew->call->window.end.kind = BOUND_CURRENT_ROW;
    Source *below = nest_query(c, merged, "merged");
    PUSH(c, merged->where, column_expr(c, expose(c, below, "grew", grew), NO_SPAN));

    steps->query = union_all(c, first, merged);
    cte->query = new_rows(c, steps);
    cte->recursive = false;
    note_at(
        c, cte->span, "recursive-union",
        "ClickHouse recurses only with UNION ALL. Each step carries the rows seen so far, and the recursion ends when it finds no new one.");
}

typedef struct {
    Cte *cte;
    Exprs keys;
} Restriction;

static void read_own_rows(Walker *walker, Source *source) {
    Compiler *c = walker->c;
    const Restriction *restriction = walker->context;
    if (source->cte != restriction->cte) return;
    Source *all = new_source(c, SOURCE_CTE, source->alias, source->span);
    all->cte = source->cte;
    EACH (column, source->columns) add_column(c, all, column->name, column->type);
    source->kind = SOURCE_QUERY;
    source->cte = NULL;
    source->query = select_all(c, all);
    EACH (key, restriction->keys) {
        Expr *carried = column_expr(c, add_column(c, all, "key", key->type), NO_SPAN);
        PUSH(c, source->query->where, compare_expr(c, NOT_DISTINCT, carried, copy_expr(c, key)));
    }
}

void restrict_recursion(Compiler *c, Query *query, Exprs keys) {
    Restriction restriction = {query->recursion, keys};
    walk_query(&(Walker){c, .context = &restriction, .visit_source = read_own_rows},
               LAST(query->branches));
}

void hoist_recursion(Compiler *c, Query *query) {
    Cte *cte = query->recursion;
    cte->query = NEW(c, Query);
    *cte->query = *query;
    cte->query->recursion = NULL;
    *query = *select_all(c, cte_source(c, cte, cte->name, cte->span));
}
