/* a.k = b.k AND p(b)  =>  also a.k IN (SELECT k FROM b WHERE p(b))
 * Why:   it reaches the scan of a, under a GROUP BY or before a is held in memory.
 * Holds: for a p that can be evaluated twice. */
#include "plan/planner.h"

static Expr *with_column(Compiler *c, const Expr *expr, Column *old, Expr *replacement) {
    Expr *copy = copy_expr(c, expr);
    old->replacement = replacement;
    Walker replace = replacing_walker(c);
    walk_expr(&replace, &copy);
    old->replacement = NULL;
    return copy;
}

static void count_cte_readers(Walker *walker, Source *source) {
    if (source->cte) ++*(int *)walker->context;
}

static bool can_run_twice(Compiler *c, Expr *condition) {
    if (may_fail(c, condition)) return false;
    if (!contains_subquery(c, condition)) return true;
    /* Only a set of one table's rows is cheap enough. */
    Query *set = condition->kind == EXPR_IN_QUERY ? condition->query : NULL;
    int ctes = 0;
    if (set) walk_query(&(Walker){c, .context = &ctes, .visit_source = count_cte_readers}, set);
    return set && !ctes && is_simple_select(c, set) && set->from && set->from->table &&
           !is_unrepeatable(c, set);
}

Expr *carried_filter(const Graph *graph, Column *column, Expr *key, double *share) {
    Compiler *c = graph->planner->c;
    int item = item_of(graph, column);
    Source *table = column->source;
    if (!table->table || !(graph->inner & only(item))) return NULL;
    Query *set = new_select(c, NO_SPAN);
    set->from = table;
    EACH (filter, graph->filters) {
        if (filter.reads != only(item) || !can_run_twice(c, filter.expr)) continue;
        Columns columns = free_columns_of_expr(c, filter.expr);
        bool tests_key = columns.count == 1 && columns.items[0] == column;
        if (tests_key && filter.expr->kind == EXPR_IN_QUERY) {
            *share = selectivity(c, (Exprs){&filter.expr, 1}, table);
            return with_column(c, filter.expr, column, key);
        }
        /* ClickHouse itself carries a comparison of the key with a constant. */
        if (!tests_key) PUSH(c, set->where, filter.expr);
    }
    if (!set->where.count) return NULL;
    *share = selectivity(c, set->where, table);
    add_output(c, set, column->name, column_expr(c, column, NO_SPAN));
    Expr *in = subquery_expr(c, EXPR_IN_QUERY, type_of(TYPE_BOOL), copy_query(c, set), NO_SPAN);
    in->query->from->plan = NULL;
    PUSH(c, in->args, copy_expr(c, key));
    return in;
}

/* Carries each filter across the keys that `wants` picks, from the table of `column`. */
static void carry_across_keys(Graph *graph,
                              bool (*wants)(const Graph *, const Column *column, const Column *key),
                              const char *why) {
    Compiler *c = graph->planner->c;
    Exprs tests = {0};
    EACH (filter, graph->filters) {
        if (!filter.sides[0] || filter.expr->comparison != EQUAL) continue;
        for (int side = 0; side < 2; side++) {
            Column *column = filter.expr->args.items[side]->column;
            Expr *key = filter.expr->args.items[!side];
            if (!column || !key->column || !is_plain_type(key->type) ||
                !wants(graph, column, key->column))
                continue;
            double share = 1;
            Expr *test = carried_filter(graph, column, key, &share);
            if (!test || share > SELECTIVE) continue;
            PUSH(c, tests, test);
            note_at(c, filter.expr->span, "carry-filter", why);
        }
    }
    EACH (test, tests) add_filter(graph, test);
    if (tests.count) write_graph(graph);
}

/* In a fixed order, a table is held before the one that hangs from it has filtered it. */
static bool is_held_earlier(const Graph *graph, const Column *column, const Column *key) {
    return item_of(graph, key) > 0 && item_of(graph, key) < item_of(graph, column);
}

void carry_filters_inward(Graph *graph) {
    carry_across_keys(
        graph, is_held_earlier,
        "The filter of one table is carried across this key, so that less of the other is held.");
}

/* Whether a value of the column picks out one thing: a row, or the rows of one parent. */
static bool is_identifier(const Column *column) {
    const Table *table = column->source->table;
    EACH (key, table->unique_keys)
        if (key.count == 1 && key.items[0] == column->position) return true;
    EACH (foreign, table->foreign_keys)
        if (has_position(foreign.columns, column->position)) return true;
    return false;
}

static bool leads_to_index(const Graph *graph, const Column *column, const Column *key) {
    const Table *table = key->source->table;
    if (!table || !column->source->table || !table->stored.sort_key.count ||
        table->stored.sort_key.items[0] != key->position)
        return false;
    EACH (filter, graph->filters) {
        if (filter.expr->kind != EXPR_COMPARE || filter.expr->comparison != EQUAL ||
            !is_single(filter.reads))
            continue;
        const Column *tested = bare_column(filter.expr->args.items[0]);
        if (tested && tested->source == column->source && tested != column &&
            is_identifier(tested) && !items_read(graph, filter.expr->args.items[1]))
            return true;
    }
    return false;
}

void carry_seeks(Graph *graph) {
    carry_across_keys(
        graph, leads_to_index,
        "Few rows of one table are wanted. As a set, their keys let ClickHouse read the other by its index.");
}
