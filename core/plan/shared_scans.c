/* A subquery that aggregates rows which the block around it also reads, or mostly does not need. */
#include "plan/planner.h"

/* `derived.key = outer`, where the derived table has one group or first row for each key. */
typedef struct {
    Query *groups;
    Expr *key; /* as `groups` computes it */
    Column *outer;
} Tie;

static bool find_tie(const Graph *graph, int item, Expr *condition, Tie *tie) {
    Source *derived = graph->items.items[item].leaf;
    Expr *inner = NULL, *outer = NULL;
    if (condition->comparison != EQUAL ||
        !split_comparison(graph->planner->c, condition, derived, &inner, &outer) ||
        !inner->column || !outer->column || !is_plain_type(inner->type))
        return false;
    Query *groups = derived->query;
    *tie = (Tie){groups, groups->outputs.items[inner->column->position].expr, outer->column};
    return tie->key->column &&
           find_expr(groups->grouped ? groups->group_by : groups->limit_by, tie->key) >= 0 &&
           (!groups->limit_by.count || find_expr(groups->limit_by, tie->key) >= 0);
}

static bool reads_same_rows(const Source *a, const Source *b) {
    return a->kind == b->kind && (a->table ? a->table == b->table : a->cte && a->cte == b->cte);
}

static bool is_costly_cte(const Source *source) {
    return source->cte && !source->cte->recursive && source->cte->query->grouped;
}

static bool look_for_unfit_aggregate(Walker *walker, Expr **slot) {
    const Expr *expr = *slot;
    bool fits = expr->kind == EXPR_AGGREGATE && !expr->call->distinct &&
                !expr->call->order_by.count && is_plain_type(expr->type) &&
                is_one_of(expr->function->name, "sum count avg min max");
    if ((expr->call && !fits) || expr->kind == EXPR_GROUPING || is_subquery(expr))
        *(bool *)walker->context = true;
    return true;
}

bool can_be_window(Compiler *c, Query *query) {
    bool unfit = !query->grouped || query->grouping_sets.count || query->having.count ||
                 is_limited(query) || has_volatile_call(c, query);
    walk_upper_clauses(&(Walker){c, look_for_unfit_aggregate, &unfit, .shallow = true}, query);
    return !unfit;
}

static bool aggregate_to_window(Walker *walker, Expr **slot) {
    Expr *call = *slot;
    if (call->kind != EXPR_AGGREGATE) return true;
    set_kind(walker->c, call, EXPR_WINDOW);
    call->call->window.end.kind = BOUND_CURRENT_ROW; /* with no order, the whole partition */
    EACH (key, *(Exprs *)walker->context)
        PUSH(walker->c, call->call->window.partition_by, copy_expr(walker->c, key));
    return false;
}

/* Makes a derived table of `source`, with the same columns, that reads it as `query` does. */
static Source *share_scan(Compiler *c, Source *source, Query *query) {
    Source *shared = wrap_source(c, source);
    shared->plan = source->plan;
    source->plan = NULL;
    EACH (column, query->from->columns)
        column->replacement = shared->query->outputs.items[column_index].expr;
    Walker replace = replacing_walker(c);
    walk_query(&replace, query);
    clear_replacements(query->from->columns);
    shared->query->where = query->where;
    return shared;
}

static bool are_equal(const Graph *graph, const Column *a, const Column *b) {
    EACH (filter, graph->filters) {
        if (!filter.sides[0] || filter.expr->comparison != EQUAL) continue;
        const Column *x = filter.expr->args.items[0]->column,
                     *y = filter.expr->args.items[1]->column;
        if ((x == a && y == b) || (x == b && y == a)) return true;
    }
    return a == b;
}

/* The inner item that has the rows which the subquery groups, and is tied to it by the same key. */
static int find_twin(const Graph *graph, Tie tie) {
    Compiler *c = graph->planner->c;
    Source *grouped = tie.groups->from;
    EACH (item, graph->items) {
        if (item.join || !reads_same_rows(item.leaf, grouped) ||
            item.leaf->columns.count != grouped->columns.count ||
            !are_equal(graph, item.leaf->columns.items[tie.key->column->position], tie.outer))
            continue;
        Exprs own = conditions_on(graph, item_index, 0);
        EACH (column, grouped->columns)
            column->replacement = column_expr(c, item.leaf->columns.items[column_index], NO_SPAN);
        bool implied = true;
        EACH (conjunct, tie.groups->where) {
            Expr *twin = copy_expr(c, conjunct);
            Walker replace = replacing_walker(c);
            walk_expr(&replace, &twin);
            implied &= find_expr(own, twin) >= 0;
        }
        clear_replacements(grouped->columns);
        if (implied) return item_index;
    }
    return -1;
}

/* t LEFT JOIN (SELECT k, avg(x) FROM t GROUP BY k) g ON g.k = t.k
 *   =>  (SELECT *, avg(x) OVER (PARTITION BY k) FROM t)
 * Holds: when each row that the block keeps is in the subquery too. A NULL key has no group. */
static void join_to_window(Graph *graph, int item, int twin, Tie tie) {
    Compiler *c = graph->planner->c;
    Source *derived = graph->items.items[item].leaf;
    Query *groups = tie.groups;
    Source *shared = graph->items.items[twin].leaf =
        share_scan(c, graph->items.items[twin].leaf, groups);
    Expr *key = groups->group_by.items[0];
    walk_upper_clauses(&(Walker){c, aggregate_to_window, &groups->group_by, .shallow = true},
                       groups);
    EACH (column, derived->columns) {
        Expr *value = groups->outputs.items[column_index].expr;
        if (can_be_null(c, key, NULL))
            value = case_expr(c, is_null_expr(c, copy_expr(c, key)),
                              constant_expr(c, value->type, NULL, NO_SPAN), value);
        column->replacement = column_expr(c, expose(c, shared, column->name, value), NO_SPAN);
    }
    drop_item(graph, item);
    Exprs readers = take_filters(graph, item);
    Walker replace = replacing_walker(c);
    walk_graph(&replace, graph);
    walk_exprs(&replace, readers);
    clear_replacements(derived->columns);
    EACH (reader, readers) add_filter(graph, reader);
    write_graph(graph);
}

/* Whether the join with the item is gone. */
static bool narrow_aggregate(Graph *graph, int item) {
    static const Rewrite carry = {
        "carry-filter", "Filter the subquery by the keys that are needed",
        "The filter on the other table is carried across the key, so that the subquery works only "
        "on the keys that can match.",
        "The other table's filter is expected to keep too many of the keys."};
    Compiler *c = graph->planner->c;
    const Source *join = graph->items.items[item].join;
    Query *groups = graph->items.items[item].leaf->query;
    if (!groups || groups->kind != QUERY_SELECT || !(groups->grouped || groups->limit_by.count) ||
        groups->grouping_sets.count || groups->limit.count || groups->limit.offset ||
        block_contains_kind(c, groups, EXPR_WINDOW))
        return false;
    Exprs conditions = conditions_on(graph, item, graph->all);
    EACH (condition, conditions) {
        Tie tie;
        if (!find_tie(graph, item, condition, &tie)) continue;
        bool is_plain_join = join && join->join == JOIN_KIND_LEFT &&
                             join->strictness == MATCH_ALL && conditions.count == 1 &&
                             !(needed_by(graph, graph->all) & only(item));
        int twin = is_plain_join && groups->group_by.count == 1 && can_be_window(c, groups)
                       ? find_twin(graph, tie)
                       : -1;
        double share = 1;
        Expr *needed = carried_filter(graph, tie.outer, tie.key, &share);
        bool narrowed = needed && choose_rewrite(graph, only(item), &carry, share <= SELECTIVE);
        if (narrowed) PUSH(c, groups->where, needed);
        /* A window sorts its rows, which pays only once they are few. */
        if (twin >= 0 && (narrowed || is_costly_cte(groups->from)) &&
            choose_removal(graph, item, "join-to-window",
                           "The subquery aggregates rows that the query reads anyway. A window "
                           "computes it in the same scan.")) {
            join_to_window(graph, item, twin, tie);
            return true;
        }
        if (narrowed) break;
    }
    return false;
}

void narrow_joined_aggregates(Graph *graph) {
    for (int item = graph->items.count - 1; item >= 0; item--)
        if (narrow_aggregate(graph, item)) return;
}

/* FROM cte WHERE x = (SELECT max(x) FROM cte)  =>  FROM (SELECT *, max(x) OVER () FROM cte)
 * Why:   ClickHouse computes a CTE again at each use.
 * Holds: when no outer join makes up rows that the CTE does not have. */
static bool scalar_to_window(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    Query *block = walker->context, *total = (*slot)->query;
    if ((*slot)->kind != EXPR_SCALAR_QUERY || !total->from || !is_costly_cte(total->from) ||
        total->where.count || total->group_by.count || !can_be_window(c, total) ||
        may_fail(c, total->outputs.items[0].expr))
        return true;
    for (Source **step = &block->from; *step; step = &(*step)->left) {
        Source **leaf = (*step)->kind == SOURCE_JOIN ? &(*step)->right : step;
        if (!reads_same_rows(*leaf, total->from) || (*leaf)->null_extended ||
            (*leaf)->columns.count != total->from->columns.count)
            continue;
        Source *shared = *leaf = share_scan(c, *leaf, total);
        walk_upper_clauses(&(Walker){c, aggregate_to_window, &(Exprs){0}, .shallow = true}, total);
        Output output = total->outputs.items[0];
        note_at(
            c, (*slot)->span, "one-scan",
            "ClickHouse would compute the CTE again for this subquery. A window reads it once.");
        *slot = column_expr(c, expose(c, shared, output.name, output.expr), (*slot)->span);
        return false;
    }
    return true;
}

void scalar_aggregates_to_windows(Compiler *c, Query *query) {
    Walker walker = {c, scalar_to_window, query, .shallow = true};
    walk_exprs(&walker, query->where);
    if (!query->grouped) walk_upper_clauses(&walker, query);
}
