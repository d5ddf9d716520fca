/* Splits one block in two, where a step must come between two of its own. */
#include "rewrite/rules.h"

typedef struct {
    Source *below;
    bool (*goes_below)(const Expr *);
} Split;

static const char *name_for(const Expr *expr) {
    if (expr->column) return expr->column->name;
    return expr->function && expr->call ? expr->function->name : "value";
}

Expr *read_through(Compiler *c, Source *below, Expr *expr) {
    spend(c, below->query->outputs.count);
    int position = find_output(below->query, expr);
    Column *column =
        position < 0 ? expose(c, below, name_for(expr), expr) : below->columns.items[position];
    return column_expr(c, column, expr->span);
}

static bool read_from_below(Compiler *c, Source *below, Expr **slot) {
    *slot = read_through(c, below, *slot);
    return false;
}

static Source *move_from_and_where(Compiler *c, Query *query, const char *alias) {
    Query *inner = new_select(c, query->span);
    inner->from = query->from;
    inner->where = query->where;
    query->where = (Exprs){0};
    return query->from = query_source(c, inner, alias);
}

/* The outputs go first, so that the derived table's columns take their names. */
static void walk_with_names(Walker *walker, Query *query, Source *below) {
    for (int i = 0; i < query->outputs.count; i++) {
        Output *output = &query->outputs.items[i];
        int known = below->columns.count;
        walk_expr(walker, &output->expr);
        if (below->columns.count > known && output->expr->column == LAST(below->columns) &&
            *output->name != '?')
            LAST(below->columns)->name = LAST(below->query->outputs).name = output->name;
    }
    walk_upper_clauses(walker, query);
}

static bool take_grouped(Walker *walker, Expr **slot) {
    Source *below = walker->context;
    const Expr *expr = *slot;
    bool own_aggregate =
        !walker->nesting && (expr->kind == EXPR_AGGREGATE || expr->kind == EXPR_GROUPING);
    bool key = (!walker->nesting || expr->kind != EXPR_CONSTANT) &&
               find_expr(below->query->group_by, expr) >= 0;
    return !(own_aggregate || key) || read_from_below(walker->c, below, slot);
}

Source *split_aggregation(Compiler *c, Query *query) {
    Source *below = move_from_and_where(c, query, "grouped");
    Query *inner = below->query;
    inner->grouped = true;
    inner->group_by = query->group_by;
    inner->grouping_sets = query->grouping_sets;
    query->grouped = false;
    query->group_by = (Exprs){0};
    memset(&query->grouping_sets, 0, sizeof query->grouping_sets);
    walk_with_names(&(Walker){c, take_grouped, below}, query, below);
    query->where = query->having;
    query->having = (Exprs){0};
    return below;
}

static bool take_picked(Walker *walker, Expr **slot) {
    const Split *split = walker->context;
    const Expr *expr = *slot;
    bool local = expr->column && source_defines(split->below->query->from, expr->column);
    return !(local || (!walker->nesting && split->goes_below && split->goes_below(expr))) ||
           read_from_below(walker->c, split->below, slot);
}

Source *split_block(Compiler *c, Query *query, bool (*goes_below)(const Expr *)) {
    if (query->grouped) split_aggregation(c, query);
    Split split = {move_from_and_where(c, query, "numbered"), goes_below};
    walk_with_names(&(Walker){c, take_picked, &split}, query, split.below);
    return split.below;
}

static bool take_key_or_column(Walker *walker, Expr **slot) {
    Source *below = walker->context;
    const Expr *expr = *slot;
    bool local = expr->column && source_defines(below->query->from, expr->column);
    bool key = expr->kind != EXPR_CONSTANT && find_output(below->query, expr) >= 0;
    return !(local || key) || read_from_below(walker->c, below, slot);
}

void compute_keys_below(Compiler *c, Query *query) {
    Source *below = move_from_and_where(c, query, "keyed");
    EACH (key, query->group_by)
        if (key->kind != EXPR_CONSTANT)
            read_from_below(c, below, &query->group_by.items[key_index]);
    walk_with_names(&(Walker){c, take_key_or_column, below}, query, below);
}
