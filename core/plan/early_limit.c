/* a JOIN b ORDER BY a.x LIMIT n  =>  (a ORDER BY a.x LIMIT n) JOIN b ORDER BY a.x
 * Why:   only n rows are joined.
 * Holds: when the join keeps each row exactly once, and no filter or sort key reads b. */
#include "plan/planner.h"

enum { LARGEST_LIMIT = 100000 };

/* An inner join by a foreign key drops just the rows in which that is NULL. Adds the tests that do
 * the same to `tests`. */
static bool drops_only_nulls(const Graph *graph, int item, Items others, Exprs *tests) {
    Compiler *c = graph->planner->c;
    const Source *parent = graph->items.items[item].leaf;
    Column **children = NULL;
    if (graph->items.items[item].join ||
        !is_foreign_key(c, conditions_on(graph, item, others), parent, &children) ||
        !is_lookup(graph, item, others))
        return false;
    EACH (key, parent->columns)
        if (children[key_index])
            PUSH(c, *tests,
                 not_expr(c, is_null_expr(c, column_expr(c, children[key_index], NO_SPAN))));
    return true;
}

/* The items that only add columns to each row of the rest, once those have passed `tests`. The
 * `sorted` ones must stay among the rest. */
static Items find_enrichments(const Graph *graph, Items sorted, Exprs *tests) {
    Items rest = graph->all;
    for (int item = graph->items.count - 1; item >= 0; item--) {
        Items others = rest & ~only(item);
        if (!(rest & ~sorted & ~needed_by(graph, others) & only(item)) || !(others & graph->inner))
            continue;
        /* The filters on an inner item are judged as its join's conditions. */
        bool filtered = false;
        EACH (filter, graph->filters)
            filtered |= graph->items.items[item].join && filter.reads & only(item) &&
                        is_within(filter.reads, rest);
        if (filtered ||
            (!keeps_each_row(graph, item, others) && !drops_only_nulls(graph, item, others, tests)))
            continue;
        EACH (test, *tests) sorted |= items_read(graph, test);
        rest = others;
        item = graph->items.count;
    }
    return graph->all & ~rest;
}

static bool read_from_limited(Walker *walker, Expr **slot) {
    Source *below = walker->context;
    Expr *expr = *slot;
    if (!expr->column || !source_defines(below->query->from, expr->column)) return true;
    *slot = read_through(walker->c, below, expr);
    return false;
}

void limit_before_joins(Graph *graph) {
    static const Rewrite limit_first = {
        "limit-first", "LIMIT before the join",
        "The join keeps each row exactly once, so the first rows are picked before it, and only "
        "they are joined.",
        "The limit keeps too many rows to save work."};
    Compiler *c = graph->planner->c;
    Query *query = graph->query;
    if (graph->items.count < 2 || !query->limit.count || query->grouped || query->distinct ||
        query->limit_by.count || block_contains_kind(c, query, EXPR_WINDOW))
        return;
    Items sorted = 0;
    EACH (key, query->order_by) {
        if (is_volatile(c, key.expr) || contains_subquery(c, key.expr)) return;
        sorted |= items_read(graph, key.expr);
    }
    Exprs tests = {0};
    Items enrichments = find_enrichments(graph, sorted, &tests);
    int64_t limit = 0;
    is_integer_constant(query->limit.count, &limit);
    if (!enrichments || !choose_rewrite(graph, enrichments, &limit_first, limit <= LARGEST_LIMIT))
        return;

    EACH (test, tests) add_filter(graph, test);
    Source *below = move_below(graph, graph->all & ~enrichments);
    Query *inner = below->query;
    EACH (key, query->order_by)
        PUSH(c, inner->order_by,
             (SortKey){copy_expr(c, key.expr), key.descending, key.nulls_first});
    inner->limit = query->limit;
    inner->with_ties = query->with_ties;
    query->limit = (Limit){0};
    query->with_ties = false;
    walk_graph(&(Walker){c, read_from_limited, below, .shallow = true}, graph);
    write_graph(graph);
}
