/* A chain of INNER and LEFT joins is a product of its inner items, filtered, with each other item
 * attached anywhere after the ones that it reads. So ON and WHERE conditions of inner joins are one
 * pool, and the items may come in any such order. A RIGHT or FULL join ends that freedom. */
#include "plan/planner.h"

int item_of(const Graph *graph, const Column *column) {
    for (int i = 0; i < graph->items.count; i++)
        if (graph->items.items[i].leaf == column->source) return i;
    return -1;
}

typedef struct {
    const Graph *graph;
    Items items;
    bool is_volatile;
} Survey;

static bool survey_expr(Walker *walker, Expr **slot) {
    Survey *survey = walker->context;
    const Expr *expr = *slot;
    int item = expr->column ? item_of(survey->graph, expr->column) : -1;
    if (item >= 0) survey->items |= only(item);
    survey->is_volatile |= expr->function && expr->function->flags & VOLATILE;
    return true;
}

static Items survey_items(Survey *survey, Exprs exprs) {
    survey->items = 0;
    walk_exprs(&(Walker){survey->graph->planner->c, survey_expr, survey, .shallow = true}, exprs);
    return survey->items;
}

Items items_read(const Graph *graph, Expr *expr) {
    return survey_items(&(Survey){graph}, (Exprs){&expr, 1});
}

static Filter survey_filter(Survey *survey, Expr *condition, int home) {
    Filter filter = {condition, .home = home};
    if (condition->kind != EXPR_COMPARE ||
        (condition->comparison != EQUAL && condition->comparison != NOT_DISTINCT)) {
        filter.reads = survey_items(survey, (Exprs){&condition, 1});
        return filter;
    }
    Items a = survey_items(survey, (Exprs){condition->args.items, 1}),
          b = survey_items(survey, (Exprs){condition->args.items + 1, 1});
    filter.reads = a | b;
    if (a && b && !(a & b)) filter.sides[0] = a, filter.sides[1] = b;
    return filter;
}

void add_filter(Graph *graph, Expr *condition) {
    PUSH(graph->planner->c, graph->filters, survey_filter(&(Survey){graph}, condition, -1));
}

bool read_graph(Planner *planner, Query *query, Graph *graph) {
    Compiler *c = planner->c;
    *graph = (Graph){planner, query};
    Source *chain[MAX_ITEMS];
    int count = 0;
    for (Source *from = query->from; from; from = from->left) {
        if (count == MAX_ITEMS || from->join > JOIN_KIND_LEFT) return false;
        chain[count++] = from;
    }
    if (!count || chain[count - 1]->kind == SOURCE_UNNEST) return false;
    Survey survey = {graph};
    for (int i = 0; i < count; i++) {
        Source *step = chain[count - 1 - i];
        Item item = {i ? step->right : step, .span = step->span, .rank = i};
        if (i && !is_plain_inner(step)) item.join = step;
        PUSH(c, graph->items, item);
        graph->all |= only(i);
        if (item.join) {
            LAST(graph->items).needs =
                (survey_items(&survey, step->on) | survey_items(&survey, item.leaf->arrays)) &
                ~only(i);
            continue;
        }
        graph->inner |= only(i);
        EACH (conjunct, step->on) PUSH(c, graph->filters, survey_filter(&survey, conjunct, i));
    }
    EACH (conjunct, query->where) PUSH(c, graph->filters, survey_filter(&survey, conjunct, -1));
    bool filters_at_random = survey.is_volatile;
    survey_items(&survey, query->group_by);
    walk_upper_clauses(&(Walker){c, survey_expr, &survey, .shallow = true}, query);
    graph->shown = survey.items;
    return !filters_at_random;
}

static bool is_key_between(Filter filter, int item, Items others) {
    for (int side = 0; side < 2; side++)
        if (filter.sides[side] == only(item) && is_within(filter.sides[!side], others)) return true;
    return false;
}

bool has_key_to(const Graph *graph, int item, Items others) {
    EACH (filter, graph->filters)
        if (is_key_between(filter, item, others)) return true;
    return false;
}

Items needed_by(const Graph *graph, Items readers) {
    Items needs = 0;
    EACH (item, graph->items)
        if (readers & only(item_index)) needs |= item.needs;
    return needs;
}

Items partners_of(const Graph *graph, int item) {
    Items partners = graph->items.items[item].needs;
    EACH (filter, graph->filters)
        if (filter.reads & only(item)) partners |= filter.reads & ~only(item);
    return partners;
}

Exprs conditions_on(const Graph *graph, int item, Items others) {
    const Source *join = graph->items.items[item].join;
    if (join) return join->on;
    Exprs conditions = {0};
    EACH (filter, graph->filters)
        if (filter.reads & only(item) && is_within(filter.reads, others | only(item)))
            PUSH(graph->planner->c, conditions, filter.expr);
    return conditions;
}

bool is_lookup(const Graph *graph, int item, Items others) {
    const Item *joined = &graph->items.items[item];
    if (!is_within(joined->needs, others)) return false;
    if (joined->join && joined->join->strictness != MATCH_ALL) return true;
    return matches_at_most_one_row(graph->planner->c, joined->leaf,
                                   conditions_on(graph, item, others));
}

/* By rank, but an inner item that no key ties to `placed` waits for as long as it can. */
static int next_item(const Graph *graph, Items waiting, Items placed) {
    int best = -1;
    bool best_is_tied = false;
    EACH (item, graph->items) {
        if (!(waiting & only(item_index))) continue;
        if (item.join && (!placed || !is_within(item.needs, placed))) continue;
        bool tied = item.join || has_key_to(graph, item_index, placed);
        if (best < 0 || tied > best_is_tied ||
            (tied == best_is_tied && item.rank < graph->items.items[best].rank))
            best = item_index, best_is_tied = tied;
    }
    return best;
}

void write_items(const Graph *graph, Items items, Query *query) {
    Compiler *c = graph->planner->c;
    bool *in_on = NEW_ARRAY(c, bool, graph->filters.count + 1);
    query->from = NULL;
    for (Items placed = 0; placed != items;) {
        int next = next_item(graph, items & ~placed, placed);
        const Item *item = &graph->items.items[next];
        Source *join = item->join;
        if (join) {
            join->left = query->from;
            join->right = item->leaf;
        } else if (placed) {
            join = join_sources(c, JOIN_KIND_INNER, query->from, item->leaf);
            join->span = item->span;
            EACH (filter, graph->filters) {
                bool at_home = filter.home == next && is_within(filter.reads, placed | only(next));
                if (in_on[filter_index] || !(at_home || is_key_between(filter, next, placed)))
                    continue;
                in_on[filter_index] = true;
                PUSH(c, join->on, filter.expr);
            }
        }
        query->from = join ? join : item->leaf;
        placed |= only(next);
    }
    query->where = (Exprs){0};
    EACH (filter, graph->filters)
        if (!in_on[filter_index] && is_within(filter.reads, items))
            PUSH(c, query->where, filter.expr);
    mark_outer_sides(query->from);
}

void write_graph(Graph *graph) {
    write_items(graph, graph->all, graph->query);
    read_graph(graph->planner, graph->query, graph);
}

Exprs take_filters(Graph *graph, int item) {
    Exprs taken = {0};
    int kept = 0;
    EACH (filter, graph->filters) {
        if (filter.reads & only(item))
            PUSH(graph->planner->c, taken, filter.expr);
        else
            graph->filters.items[kept++] = filter;
    }
    graph->filters.count = kept;
    return taken;
}

void drop_item(Graph *graph, int item) {
    graph->all &= ~only(item);
    graph->inner &= ~only(item);
}

static Items merged(Items reads, Items items, int into) {
    return reads & items ? (reads & ~items) | only(into) : reads;
}

Source *move_below(Graph *graph, Items items) {
    Compiler *c = graph->planner->c;
    Query *inner = new_select(c, NO_SPAN);
    write_items(graph, items, inner);
    int place = first_of(items & graph->inner), kept = 0;
    Source *below = query_source(c, inner, graph->items.items[place].leaf->alias);
    EACH (filter, graph->filters) {
        if (is_within(filter.reads, items)) continue;
        filter.reads = merged(filter.reads, items, place);
        for (int side = 0; side < 2; side++)
            filter.sides[side] = merged(filter.sides[side], items, place);
        graph->filters.items[kept++] = filter;
    }
    graph->filters.count = kept;
    EACH (item, graph->items)
        graph->items.items[item_index].needs = merged(item.needs, items, place);
    graph->items.items[place] = (Item){below, .span = graph->items.items[place].span, .rank = -1};
    graph->all = merged(graph->all, items, place);
    graph->inner = merged(graph->inner, items, place);
    return below;
}

void walk_graph(Walker *walker, Graph *graph) {
    EACH (item, graph->items) {
        if (!item.join || !(graph->all & only(item_index))) continue;
        walk_exprs(walker, item.join->on);
        walk_exprs(walker, item.leaf->arrays);
    }
    for (int i = 0; i < graph->filters.count; i++) walk_expr(walker, &graph->filters.items[i].expr);
    walk_exprs(walker, graph->query->group_by);
    walk_upper_clauses(walker, graph->query);
}
