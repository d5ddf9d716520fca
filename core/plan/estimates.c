/* Row counts, from table sizes and fixed guesses at what each kind of filter keeps. They choose
 * between forms that all give the same answer, and prove nothing. */
#include "plan/planner.h"

#include <math.h>
#include <stdlib.h>

/* Without sizes: the rows of a table that nothing looks up, and how many share one of its parent.
 */
#define GUESSED_ROWS 1e7
#define GUESSED_FAN_IN 20

double table_rows(const Compiler *c, const Table *table) {
    size_t schema = strlen(table->schema);
    EACH (size, c->options->sizes) {
        bool qualified = !strncmp(size.name, table->schema, schema) && size.name[schema] == '.';
        if (size.value && (same_text(size.name, table->name) ||
                           (qualified && same_text(size.name + schema + 1, table->name))))
            return strtod(size.value, NULL);
    }
    return table->rows;
}

static double share_passing(Compiler *c, Expr *condition, const Source *source) {
    if (condition->kind == EXPR_AND) return selectivity(c, condition->args, source);
    if (condition->kind == EXPR_OR) {
        double share = 0;
        EACH (branch, condition->args) share += share_passing(c, branch, source);
        return fmin(share, 1);
    }
    if (what_it_reads(c, condition, source) != READS_INSIDE) return 1;
    switch (condition->kind) {
    case EXPR_NOT: return fmax(0.1, 1 - share_passing(c, condition->args.items[0], source));
    case EXPR_COMPARE:
        if (condition->comparison == NOT_EQUAL) return 0.9;
        return condition->comparison == EQUAL || condition->comparison == NOT_DISTINCT ? 0.1 : 0.33;
    case EXPR_IN_LIST: return fmin(0.5, 0.05 * condition->args.count);
    case EXPR_IN_QUERY: return 0.1;
    case EXPR_CALL:
        if (is_one_of(condition->function->name, "~~ ~~* ~ ~*")) return 0.1;
        return *condition->function->name == '!' ? 0.9 : 0.5;
    default: return 0.5;
    }
}

double selectivity(Compiler *c, Exprs conditions, const Source *source) {
    double share = 1;
    EACH (condition, conditions) share *= share_passing(c, condition, source);
    return share;
}

static double select_rows(Compiler *c, Query *query) {
    if (!query->from || is_ungrouped_aggregate(query)) return 1;
    double rows = source_rows(c, query->from, query->where);
    Exprs keys = query->grouped ? query->group_by : query->limit_by;
    if (rows < 0 || (!keys.count && !query->distinct)) return rows;
    /* A foreign key has no more values than its parent has rows. */
    const Column *key = keys.count == 1 ? table_column_of(bare_column(keys.items[0])) : NULL;
    for (int i = 0; key && i < key->source->table->foreign_keys.count; i++) {
        ForeignKey foreign = key->source->table->foreign_keys.items[i];
        double parents = table_rows(c, foreign.parent);
        if (has_position(foreign.columns, key->position) && parents >= 0)
            return fmin(rows, parents);
    }
    return ceil(rows / 10);
}

static double query_rows(Compiler *c, Query *query) {
    if (query->is_estimated) return query->estimated_rows;
    query->is_estimated = true;
    query->estimated_rows = -1; /* what a recursive CTE finds for itself */
    descend(c, query->span);
    double rows = query->kind == QUERY_SELECT ? select_rows(c, query) : query->rows.count;
    EACH (branch, query->branches) {
        double more = branch_index && query->kind != QUERY_UNION ? 0 : query_rows(c, branch);
        rows = rows < 0 || more < 0 ? -1 : rows + more;
    }
    ascend(c);
    int64_t limit = 0;
    if (is_integer_constant(query->limit.count, &limit) && (rows < 0 || (double)limit < rows))
        rows = (double)limit;
    return query->estimated_rows = rows;
}

static double leaf_rows(Compiler *c, Source *leaf) {
    if (leaf->table) return table_rows(c, leaf->table);
    if (leaf->kind == SOURCE_UNNEST) return 5;
    return query_rows(c, leaf->cte ? leaf->cte->query : leaf->query);
}

static double matching_rows(Compiler *c, Source *join, double left, double right) {
    bool keyed = false;
    EACH (conjunct, join->on) keyed |= is_join_key(c, join, conjunct);
    if (!keyed) return left * right * (join->on.count ? 0.33 : 1);
    double all_right = fmax(1, leaf_rows(c, join->right));
    if (matches_at_most_one_row(c, join->right, join->on)) return left * right / all_right;
    Source *first = join->left;
    while (first->kind == SOURCE_JOIN) first = first->left;
    double all_left = fmax(fmax(1, left), leaf_rows(c, first));
    if (matches_at_most_one_row(c, join->left, join->on)) return right * left / all_left;
    return left * right / fmax(1, fmin(all_left, all_right) / 10);
}

double source_rows(Compiler *c, Source *source, Exprs where) {
    if (source->kind != SOURCE_JOIN) {
        double rows = leaf_rows(c, source);
        if (rows <= 1) return rows;
        Exprs own = {0};
        EACH (conjunct, where)
            if (what_it_reads(c, conjunct, source) == READS_INSIDE) PUSH(c, own, conjunct);
        if (own.count && matches_at_most_one_row(c, source, own)) return 1;
        return ceil(rows * selectivity(c, where, source));
    }
    double left = source_rows(c, source->left, where);
    double right = left < 0 ? -1 : source_rows(c, source->right, where);
    if (right < 0) return -1;
    double kept = source->join == JOIN_KIND_RIGHT ? right : left;
    if (source->strictness == MATCH_SEMI || source->strictness == MATCH_ANTI) return ceil(kept / 2);
    if (source->strictness != MATCH_ALL) return kept;
    double rows = matching_rows(c, source, left, right * selectivity(c, source->on, source->right));
    if (source->join == JOIN_KIND_FULL) kept = fmax(left, right);
    return fmin(1e18, ceil(source->join == JOIN_KIND_INNER ? rows : fmax(rows, kept)));
}

double hash_table_bytes(Columns columns, double rows) {
    double width = 56; /* a cell of a half-empty table, and the row's reference */
    EACH (column, columns) {
        Type type = column->type;
        width += is_between(type, TYPE_BOOL, TYPE_INT4) || is_type(type, TYPE_DATE) ? 4
                 : is_number(type) || is_moment(type)                               ? 8
                 : is_type(type, TYPE_UUID)                                         ? 16
                                                                                    : 40;
    }
    return rows < 0 ? -1 : rows * width;
}

/* The items that look this one up, and that it does not look up in turn. */
static Items children_of(const Graph *graph, int parent) {
    Compiler *c = graph->planner->c;
    const Item *item = &graph->items.items[parent];
    Items children = 0, tied = item->needs;
    EACH (filter, graph->filters)
        for (int side = 0; side < 2; side++)
            if (filter.sides[side] == only(parent)) tied |= filter.sides[!side];
    EACH (other, graph->items) {
        if (!(tied & only(other_index)) && other.needs != only(parent)) continue;
        Exprs keys = {0};
        EACH (filter, graph->filters)
            if (filter.sides[0] && filter.reads == (only(parent) | only(other_index)))
                PUSH(c, keys, filter.expr);
        if (item->needs & only(other_index)) keys = item->join->on;
        if (other.needs & only(parent)) keys = other.join->on;
        if (matches_at_most_one_row(c, item->leaf, keys) &&
            !matches_at_most_one_row(c, other.leaf, keys))
            children |= only(other_index);
    }
    return children;
}

static void guess_sizes(Graph *graph) {
    Item *items = graph->items.items;
    int count = graph->items.count;
    Items children[MAX_ITEMS];
    for (int i = 0; i < count; i++) {
        children[i] = children_of(graph, i);
        bool is_small = !items[i].leaf->table && items[i].all_rows >= 0;
        items[i].all_rows = is_small ? fmin(items[i].all_rows, GUESSED_ROWS) : GUESSED_ROWS;
    }
    enum { DEEPEST_CHAIN = 4 };
    for (int round = 0; round < DEEPEST_CHAIN; round++)
        for (int i = 0; i < count; i++)
            for (Items rest = children[i]; rest; rest &= rest - 1) {
                const Item *child = &items[first_of(rest)];
                if (child->leaf->table || child->all_rows > 1e4)
                    items[i].all_rows =
                        fmin(items[i].all_rows, fmax(100, child->all_rows / GUESSED_FAN_IN));
            }
}

void size_items(Graph *graph) {
    Compiler *c = graph->planner->c;
    if (graph->items.items[0].rows > 0) return;
    graph->sized = true;
    EACH (item, graph->items)
        graph->sized &= (graph->items.items[item_index].all_rows = leaf_rows(c, item.leaf)) >= 0;
    if (!graph->sized) guess_sizes(graph);
    EACH (item, graph->items) {
        double share = item.join ? selectivity(c, item.join->on, item.leaf) : 1;
        EACH (filter, graph->filters)
            if (filter.reads & only(item_index) && !filter.sides[0])
                share *= share_passing(c, filter.expr, item.leaf);
        const Query *query = item.leaf->query;
        if (!graph->sized && query && query->from && !query->grouped)
            share *= selectivity(c, query->where, query->from);
        graph->items.items[item_index].rows = fmax(1, item.all_rows * share);
    }
}

bool seeks_by_key(const Graph *graph) {
    EACH (filter, graph->filters) {
        const Expr *test = filter.expr;
        bool compares = test->kind == EXPR_COMPARE && test->comparison != NOT_EQUAL;
        if (!is_single(filter.reads) || (!compares && test->kind != EXPR_IN_LIST)) continue;
        const Column *a = bare_column(test->args.items[0]),
                     *b = compares ? bare_column(test->args.items[1]) : NULL;
        const Column *column = a && b ? NULL : a ? a : b;
        const Table *table = column ? column->source->table : NULL;
        if (table && table->stored.sort_key.count &&
            table->stored.sort_key.items[0] == column->position)
            return true;
    }
    return false;
}
