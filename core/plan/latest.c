/* The first row of each key, as DISTINCT ON, row_number() or a LATERAL with LIMIT 1 asks for it.
 * All become LIMIT 1 BY, and that becomes an ASOF join or argMax where it can. */
#include "plan/planner.h"

static bool keeps_only_first(const Expr *test, Column **number) {
    int64_t bound = 0;
    if (test->kind != EXPR_COMPARE || !is_integer_constant(test->args.items[1], &bound))
        return false;
    *number = test->args.items[0]->column;
    return *number && (test->comparison == LESS ? bound == 2
                                                : bound == 1 && (test->comparison == EQUAL ||
                                                                 test->comparison == LESS_EQUAL));
}

/* (SELECT row_number() OVER (PARTITION BY k ORDER BY t) AS n ...) WHERE n = 1
 *   =>  (SELECT 1 AS n ... ORDER BY t LIMIT 1 BY k)
 * Holds: when nothing else reads the subquery, and it takes no later step of its own. */
static bool limit_numbered_rows(Compiler *c, const Column *number) {
    const Source *source = number->source;
    const Cte *cte = source->cte;
    Query *query = cte ? cte->query : source->query;
    if (!query || query->kind != QUERY_SELECT || (cte && (cte->readers != 1 || cte->recursive)))
        return false;
    Output *output = &query->outputs.items[number->position];
    Expr *call = output->expr;
    if (call->kind != EXPR_WINDOW || !same_text(call->function->name, "row_number") ||
        query->distinct || is_limited(query) || query->order_by.count)
        return false;
    const Window *window = &call->call->window;
    if (!window->partition_by.count || is_volatile(c, call)) return false;
    EACH (key, window->partition_by)
        if (!is_plain_type(key->type)) return false;
    /* A second numbering might break ties another way. */
    output->expr = constant_expr(c, call->type, "1", call->span);
    if (block_contains_kind(c, query, EXPR_WINDOW)) {
        output->expr = call;
        return false;
    }
    query->order_by = window->order_by;
    query->limit_by = window->partition_by;
    query->limit_each.count = integer_expr(c, 1, NO_SPAN);
    note_at(c, call->span, "first-row-by",
            "Only the first row of each partition is kept, so the others need no numbers.");
    return true;
}

/* `optional` is the item that these conditions filter before an outer join, or NULL. */
static void take_first_row_tests(Compiler *c, Exprs *conjuncts, const Source *optional) {
    for (int i = conjuncts->count - 1; i >= 0; i--) {
        Column *number = NULL;
        if (keeps_only_first(conjuncts->items[i], &number) && number->source &&
            (optional ? number->source == optional : !number->source->null_extended) &&
            limit_numbered_rows(c, number))
            REMOVE_AT(*conjuncts, i);
    }
}

void row_number_to_limit_by(Compiler *c, Query *query) {
    take_first_row_tests(c, &query->where, NULL);
    for (Source *join = query->from; join->kind == SOURCE_JOIN; join = join->left)
        if (join->join <= JOIN_KIND_LEFT && join->strictness == MATCH_ALL)
            take_first_row_tests(c, &join->on, join->join == JOIN_KIND_LEFT ? join->right : NULL);
}

/* The sort keys that choose among the rows of one key, when just the first is kept. */
static SortKeys ranking_of(Compiler *c, Query *query) {
    SortKeys ranking = {0};
    int64_t count = 0;
    if (!is_integer_constant(query->limit_each.count, &count) || count != 1 ||
        query->limit_each.offset || query->grouped || query->distinct ||
        block_contains_kind(c, query, EXPR_WINDOW) || has_volatile_call(c, query))
        return ranking;
    EACH (key, query->order_by)
        if (find_expr(query->limit_by, key.expr) < 0) PUSH(c, ranking, key);
    return ranking;
}

/* With one row for each key, only the keys that lead ORDER BY still order anything. */
static void drop_limit_by(Query *query) {
    int leading = 0;
    while (leading < query->order_by.count &&
           find_expr(query->limit_by, query->order_by.items[leading].expr) >= 0)
        leading++;
    query->order_by.count = leading;
    query->limit_by = (Exprs){0};
    query->limit_each = (Limit){0};
}

/* SELECT DISTINCT ON (e.id) ... FROM e JOIN p ON p.k = e.k AND p.t <= e.t ORDER BY e.id, p.t DESC
 *   =>  e ASOF JOIN p
 * Holds: when the keys tell the rows of the other items apart, and only the join tests p. */
void limit_by_to_asof(Graph *graph) {
    Compiler *c = graph->planner->c;
    Query *query = graph->query;
    SortKeys ranking = ranking_of(c, query);
    Items ranked = 0;
    EACH (key, ranking) ranked |= items_read(graph, key.expr);
    if (!is_single(ranked) || !(graph->inner & ~ranked) || needed_by(graph, graph->all) & ranked)
        return;
    int position = first_of(ranked);
    Item *item = &graph->items.items[position];
    if (item->leaf->kind == SOURCE_UNNEST || (item->join && item->join->strictness != MATCH_ALL))
        return;
    EACH (filter, graph->filters)
        if (item->join && filter.reads & ranked) return;
    Exprs conditions = conditions_on(graph, position, graph->all);
    if (!is_as_of(c, conditions, item->leaf, ranking.items[0])) return;

    Query others = {0};
    Exprs fixed = {0};
    EACH (key, query->limit_by) {
        if (items_read(graph, key) & ranked) return;
        if (!can_be_null(c, key, NULL))
            PUSH(c, fixed, compare_expr(c, EQUAL, key, constant_expr(c, key->type, "", NO_SPAN)));
    }
    write_items(graph, graph->all & ~ranked, &others);
    EACH (conjunct, others.where) PUSH(c, fixed, conjunct);
    if (!matches_at_most_one_row(c, others.from, fixed)) {
        write_graph(graph);
        return;
    }

    /* It is spelled as the LATERAL that means the same. */
    Source *join = item->join ? item->join : new_source(c, SOURCE_JOIN, NULL, item->span);
    Source *table = item->leaf;
    take_filters(graph, position);
    drop_limit_by(query);
    join->on = (Exprs){0};
    item->leaf = join->right = wrap_source(c, table);
    item->leaf->plan = table->plan;
    table->plan = NULL;
    Query *latest = join->right->query;
    latest->where = conditions;
    latest->order_by = ranking;
    EACH (column, item->leaf->columns)
        column->replacement = latest->outputs.items[column_index].expr;
    Walker replace = replacing_walker(c);
    walk_query(&replace, latest);
    clear_replacements(item->leaf->columns);
    make_asof_join(c, join);
    item->join = join;
    item->needs = graph->all & ~ranked;
    graph->inner &= ~ranked;
    write_graph(graph);
}

typedef struct {
    Query *query;
    SortKeys ranking;
    int picked;
    bool can_pick;
} Picker;

static Expr *rank_of(Compiler *c, SortKeys ranking) {
    Expr *first = copy_expr(c, ranking.items[0].expr);
    if (ranking.count == 1) return first;
    Exprs pair = one_expr(c, first);
    PUSH(c, pair, copy_expr(c, ranking.items[1].expr));
    PUSH(c, pair,
         boolean_expr(c, ranking.items[0].descending == ranking.items[1].descending, NO_SPAN));
    return builtin_call(c, "rank_of_pair", type_of(TYPE_NUMERIC), pair, NO_SPAN);
}

static bool survey_picks(Walker *walker, Expr **slot) {
    Picker *picker = walker->context;
    const Expr *expr = *slot;
    if (find_expr(picker->query->limit_by, expr) >= 0) return false;
    if (!expr->column || !expr->column->source) return true;
    picker->picked++;
    picker->can_pick &= is_plain_type(expr->type) || is_float(expr->type);
    return false;
}

static bool pick_column(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    const Picker *picker = walker->context;
    Expr *expr = *slot;
    if (find_expr(picker->query->group_by, expr) >= 0) return false;
    if (!expr->column || !expr->column->source) return true;
    SortKey first = picker->ranking.items[0];
    Exprs args = one_expr(c, expr);
    if (same_expr(expr, first.expr)) {
        *slot = builtin_call(c, first.descending ? "max" : "min", expr->type, args, expr->span);
        return false;
    }
    PUSH(c, args, rank_of(c, picker->ranking));
    *slot = builtin_call(c, first.descending ? "value_at_max" : "value_at_min", expr->type, args,
                         expr->span);
    return false;
}

/* ORDER BY t DESC LIMIT 1 BY k  =>  argMax(x, t) GROUP BY k
 * Why:   it holds one row for each key, and sorts nothing.
 * Holds: for a t that is never NULL. Each argMax of a group sees the rows in one order, so ties
 *        fall on the same row for all of them. */
void limit_by_to_arg_max(Compiler *c, Query *query) {
    enum { MOST_COLUMNS = 12 };
    if (query->limit.count || query->limit.offset) return; /* a sort may then stop early */
    Picker picker = {query, ranking_of(c, query), .can_pick = true};
    if (!picker.ranking.count || picker.ranking.count > 2) return;
    EACH (key, picker.ranking) {
        Type type = key.expr->type;
        bool is_decimal = is_type(type, TYPE_NUMERIC) && picker.ranking.count == 1;
        if (!table_column_of(bare_column(key.expr)) || can_be_null(c, key.expr, query) ||
            !(is_integer(type) || is_moment(type) || is_decimal))
            return;
    }
    EACH (key, query->limit_by)
        if (!is_plain_type(key->type) || !key->column) return;
    Walker walker = {c, survey_picks, &picker, .shallow = true};
    EACH (output, query->outputs) walk_expr(&walker, &output.expr);
    if (!picker.can_pick || picker.picked > MOST_COLUMNS) return;

    query->grouped = true;
    query->group_by = query->limit_by;
    drop_limit_by(query);
    walker.visit = pick_column;
    walk_upper_clauses(&walker, query);
    note_at(c, picker.ranking.items[0].expr->span, "arg-max",
            "argMax and argMin keep the first row of each key as they read, with no sort.");
}
