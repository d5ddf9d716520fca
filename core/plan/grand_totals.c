/* SELECT k, sum(x) / (SELECT sum(x) FROM t) FROM t GROUP BY k
 *   =>  SELECT k, sum(x) / sum(sum(x)) OVER () FROM t GROUP BY k
 * Why:   the rows are read once.
 * Holds: when the subquery has the block's own FROM and WHERE, and the window sees every group. */
#include "plan/planner.h"

static bool same_conditions(Compiler *c, Exprs own, Exprs other) {
    if (own.count != other.count) return false;
    EACH (condition, other) {
        Expr *twin = copy_expr(c, condition);
        Walker replace = replacing_walker(c);
        walk_expr(&replace, &twin);
        if (contains_subquery(c, twin) || !same_expr(twin, own.items[condition_index]))
            return false;
    }
    return true;
}

/* Leaves on each column of `other` its twin in `own`, as a replacement. */
static bool same_from(Compiler *c, const Source *own, const Source *other) {
    if (own->kind != other->kind) return false;
    if (own->kind == SOURCE_JOIN)
        return own->join == other->join && own->strictness == other->strictness &&
               same_from(c, own->left, other->left) && same_from(c, own->right, other->right) &&
               same_conditions(c, own->on, other->on);
    if (!own->table || own->table != other->table) return false;
    EACH (column, other->columns)
        column->replacement = column_expr(c, own->columns.items[column_index], NO_SPAN);
    return true;
}

static bool look_for_whole_aggregate(Walker *walker, Expr **slot) {
    const Expr *expr = *slot;
    if (expr->kind == EXPR_AGGREGATE &&
        (!comes_in_parts(expr) || same_text(expr->function->name, "avg")))
        *(bool *)walker->context = true;
    return true;
}

static bool total_to_window(Walker *walker, Expr **slot) {
    if ((*slot)->kind != EXPR_AGGREGATE) return true;
    Expr *total = *slot = combine_parts(walker->c, *slot, *slot);
    set_kind(walker->c, total, EXPR_WINDOW);
    total->call->window.end.kind = BOUND_CURRENT_ROW;
    return false;
}

typedef struct {
    Query *block;
    bool changed;
} Search;

static bool replace_total(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    Search *search = walker->context;
    Query *block = search->block, *total = (*slot)->query;
    if ((*slot)->kind == EXPR_AGGREGATE || find_expr(block->group_by, *slot) >= 0) return false;
    if ((*slot)->kind != EXPR_SCALAR_QUERY || !total->from || total->group_by.count ||
        !can_be_window(c, total) || may_fail(c, total->outputs.items[0].expr))
        return true;
    bool has_whole_aggregate = false;
    walk_upper_clauses(&(Walker){c, look_for_whole_aggregate, &has_whole_aggregate}, total);
    /* The block's own windows must see only the groups that pass HAVING. */
    if (has_whole_aggregate || (!search->changed && block_contains_kind(c, block, EXPR_WINDOW)))
        return true;
    if (same_from(c, block->from, total->from) && same_conditions(c, block->where, total->where)) {
        note_at(
            c, (*slot)->span, "one-scan",
            "The subquery totals the very rows that are grouped. A window adds up the groups instead.");
        *slot = total->outputs.items[0].expr;
        Walker replace = replacing_walker(c);
        walk_expr(&replace, slot);
        walk_expr(&(Walker){c, total_to_window}, slot);
        search->changed = true;
    }
    Sources leaves = leaves_of(c, total->from);
    EACH (leaf, leaves) clear_replacements(leaf->columns);
    return false;
}

void grand_totals_to_windows(Compiler *c, Query *query) {
    if (!query->group_by.count || query->grouping_sets.count) return;
    Search search = {query};
    walk_upper_clauses(&(Walker){c, replace_total, &search, .shallow = true}, query);
    if (!search.changed || !query->having.count) return;
    /* HAVING must come after the window, so it is kept out of the two blocks below. */
    split_aggregation(c, query);
    query->having = query->where;
    query->where = (Exprs){0};
    split_block(c, query, is_window_call);
    query->where = query->having;
    query->having = (Exprs){0};
}
