/* The order of a block's joins. ClickHouse streams the first table and holds the others in memory.
 * It reorders well with column statistics. Without them it has no estimate for a filtered table,
 * and may hold the largest, or pair two tables that share no unique key. */
#include "plan/planner.h"

#include <math.h>

static double kept_share(const Item *item) { return fmin(1, item->rows / fmax(1, item->all_rows)); }

static bool server_has_estimates(const Graph *graph) {
    EACH (item, graph->items)
        if (kept_share(&item) < 1 && !(item.leaf->table && item.leaf->table->stored.has_statistics))
            return false;
    return true;
}

static bool may_use_dictionary(const Graph *graph) {
    EACH (item, graph->items)
        if (item.leaf->table && item.leaf->table->stored.dictionaries.count)
            return graph->planner->c->options->max_staleness >= 0;
    return false;
}

/* The largest table streams, unless its filters leave it far smaller than another. */
static int find_stream(const Graph *graph) {
    enum { MARGIN = 5 };
    const Item *items = graph->items.items;
    int largest = first_of(graph->inner), fullest = largest;
    EACH (item, graph->items) {
        if (item.join) continue;
        if (item.all_rows > items[largest].all_rows) largest = item_index;
        if (item.rows > items[fullest].rows) fullest = item_index;
    }
    bool is_pair = is_single(graph->inner & ~only(largest));
    return is_pair && !may_use_dictionary(graph) &&
                   items[fullest].rows > MARGIN * items[largest].rows
               ? fullest
               : largest;
}

/* What an item keeps of the stream, with the smaller tables that hang from it. */
static double branch_share(const Graph *graph, int root, Items placed) {
    Items branch = only(root);
    double share = kept_share(&graph->items.items[root]);
    for (int i = 0; i < graph->items.count; i++) {
        if (!(graph->inner & ~placed & ~branch & only(i)) || has_key_to(graph, i, placed) ||
            !has_key_to(graph, i, branch))
            continue;
        branch |= only(i);
        share *= kept_share(&graph->items.items[i]);
        i = -1;
    }
    return share;
}

/* Probes that come in the order of the key find the same row again and again, which is cheap. */
static bool follows_sort_key(const Graph *graph, int item, int stream) {
    const Table *table = graph->items.items[stream].leaf->table;
    EACH (filter, graph->filters) {
        if (!table || !table->stored.sort_key.count || !filter.sides[0] ||
            filter.reads != (only(item) | only(stream)))
            continue;
        const Column *key = bare_column(filter.expr->args.items[filter.sides[0] == only(item)]);
        if (key && key->position == table->stored.sort_key.items[0]) return true;
    }
    return false;
}

/* Ranks the inner items: lookups first, and of those the one that drops most. Returns whether every
 * one is a lookup, so that no step has more rows than the stream. */
static bool rank_items(const Graph *graph, int stream, double *ranks) {
    bool only_lookups = true;
    Items placed = only(stream);
    for (int i = 0; i < graph->items.count; i++) ranks[i] = MAX_ITEMS + i;
    ranks[stream] = 0;
    for (int rank = 1; placed != graph->inner; rank++) {
        int best = -1;
        double least = INFINITY;
        EACH (item, graph->items) {
            if (!(graph->inner & ~placed & only(item_index))) continue;
            double cost = !has_key_to(graph, item_index, placed) ? 4
                          : is_lookup(graph, item_index, placed)
                              ? branch_share(graph, item_index, placed)
                              : 2 + kept_share(&item);
            if (cost < 1 && follows_sort_key(graph, item_index, stream)) cost /= 2;
            if (cost < least) least = cost, best = item_index;
        }
        only_lookups &= least <= 1;
        ranks[best] = rank;
        placed |= only(best);
    }
    return only_lookups;
}

/* A filter at the end of a branch reaches the table that it hangs from, before that is held. */
static void fold_filter_tables(Graph *graph) {
    for (int item = graph->items.count - 1; item >= 0; item--) {
        size_items(graph);
        int stream = find_stream(graph);
        if (!(graph->inner & ~only(stream) & ~graph->shown & only(item)) ||
            kept_share(&graph->items.items[item]) == 1)
            continue;
        Items partners = partners_of(graph, item);
        if (!is_single(partners) || partners == only(stream) || !is_lookup(graph, item, partners) ||
            !join_to_in(graph, item))
            continue;
        write_graph(graph);
        item = graph->items.count;
    }
    size_items(graph);
}

static bool order_inner_items(Graph *graph) {
    static const Rewrite reorder = {
        "join-order", "Stream the largest table",
        "The largest table goes first, to be streamed; the ones that drop most rows follow it.",
        "ClickHouse is expected to find as good an order."};
    double ranks[MAX_ITEMS];
    int stream = find_stream(graph);
    bool only_lookups = rank_items(graph, stream, ranks), moves = false;
    double previous = -1;
    EACH (item, graph->items) {
        if (item.join) continue;
        moves |= ranks[item_index] < previous;
        previous = ranks[item_index];
    }
    bool is_pair = is_single(graph->inner & ~only(stream));
    bool is_sure = only_lookups || graph->sized || is_pair;
    if (!moves) return is_sure;
    if (!choose_rewrite(graph, graph->inner & ~only(stream), &reorder, is_sure)) return false;
    EACH (item, graph->items) graph->items.items[item_index].rank = ranks[item_index];
    for (int i = 0; i < graph->filters.count; i++) graph->filters.items[i].home = -1;
    write_graph(graph);
    size_items(graph);
    return is_sure;
}

/* few LEFT SEMI JOIN many  =>  many RIGHT SEMI JOIN few, which holds the few. ANTI likewise. */
static void hold_left_side(Compiler *c, Query *query, Source *join) {
    Source *few = join->left;
    if (few->kind == SOURCE_JOIN) {
        Exprs own = {0}, others = {0};
        EACH (conjunct, query->where) {
            if (what_it_reads(c, conjunct, few) == READS_INSIDE && !may_fail(c, conjunct))
                PUSH(c, own, conjunct);
            else
                PUSH(c, others, conjunct);
        }
        query->where = others;
        few = wrap_source(c, few);
        few->query->where = own;
        EACH (column, few->columns)
            column->replacement = few->query->outputs.items[column_index].expr;
        Walker replace = replacing_walker(c);
        walk_exprs(&replace, own);
        clear_replacements(few->columns);
    }
    /* The join keeps its name. */
    JoinPlan *plan = few->plan;
    few->plan = join->right->plan;
    join->right->plan = plan;
    join->left = join->right;
    join->right = few;
    join->join = JOIN_KIND_RIGHT;
    mark_outer_sides(query->from);
}

/* Returns whether each join that is not an inner one holds a side that is fit to be held. */
static bool choose_held_sides(Graph *graph, bool may_turn) {
    static const Rewrite turn = {
        "hold-left", "Hold the filtered side",
        "The filtered rows are the fewer, so they are held and the tested table is streamed.",
        "The tested table is not expected to be much the larger."};
    double rows = graph->items.items[0].rows;
    bool fit = true;
    Sources turned = {0};
    EACH (item, graph->items) {
        if (!item.join && item_index) rows *= kept_share(&item);
        if (!item.join) continue;
        bool is_larger = item.rows > 4 * rows;
        bool tests = item.join->strictness == MATCH_SEMI || item.join->strictness == MATCH_ANTI;
        if (may_turn && tests && choose_rewrite(graph, only(item_index), &turn, is_larger))
            PUSH(graph->planner->c, turned, item.join);
        else
            fit &= !is_larger || item_index == 1;
    }
    EACH (join, turned) hold_left_side(graph->planner->c, graph->query, join);
    return fit;
}

/* Whether a key ties two items of which neither looks the other up. */
static bool has_multiplying_pair(const Graph *graph) {
    EACH (filter, graph->filters) {
        if (!is_single(filter.sides[0]) || !is_single(filter.sides[1])) continue;
        if (!is_lookup(graph, first_of(filter.sides[0]), filter.sides[1]) &&
            !is_lookup(graph, first_of(filter.sides[1]), filter.sides[0]))
            return true;
    }
    return false;
}

void order_joins(Graph *graph) {
    Planner *planner = graph->planner;
    if (graph->items.count < 2) return;
    carry_seeks(graph);
    size_items(graph);
    bool is_free = seeks_by_key(graph) || server_has_estimates(graph);
    bool is_sharded = false;
    EACH (item, graph->items) is_sharded |= item.leaf->table && item.leaf->table->stored.cluster;
    if (is_free && !may_use_dictionary(graph)) {
        planner->needs_free_order |= graph->items.count > 2 && seeks_by_key(graph);
        return;
    }
    if (graph->items.count > 2) fold_filter_tables(graph);
    bool is_sure = order_inner_items(graph);
    /* With sizes unknown the server may well have statistics, and then its order is the better. */
    bool fixes = is_sure && !is_free && __builtin_popcountll(graph->inner) > 2 &&
                 (graph->sized || has_multiplying_pair(graph));
    if (fixes) carry_filters_inward(graph);
    size_items(graph);
    int count = graph->items.count;
    is_sure &= choose_held_sides(graph, !is_free && !is_sharded);
    planner->wants_fixed_order |= is_sure && fixes;
    planner->needs_free_order |= !is_sure && count > 2;
}
