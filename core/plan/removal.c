/* Joins that the answer does not need, or needs only as a test. */
#include "plan/planner.h"

/* Whether only its own join conditions read an item. */
static bool is_unread(const Graph *graph, int item) {
    if ((graph->shown | needed_by(graph, graph->all)) & only(item)) return false;
    EACH (filter, graph->filters)
        if (graph->items.items[item].join && filter.reads & only(item)) return false;
    return true;
}

/* a LEFT JOIN b ON b.key = a.x, where nothing reads b  =>  a
 * Holds: when a row of a meets at most one row of b. */
static bool remove_unread(Graph *graph, int item) {
    if (!graph->items.items[item].join || !is_unread(graph, item) ||
        !keeps_each_row(graph, item, graph->all) ||
        !choose_removal(graph, item, "unused-join",
                        "Nothing reads this table, and its key proves that the join cannot repeat "
                        "a row. The join is left out."))
        return false;
    drop_item(graph, item);
    return true;
}

typedef struct {
    const Source *parent;
    Column **children;
    bool reads_more;
} KeyReads;

static bool look_beyond_key(Walker *walker, Expr **slot) {
    KeyReads *reads = walker->context;
    const Column *column = (*slot)->column;
    if (!column || column->source != reads->parent) return true;
    const Column *child = reads->children[column->position];
    reads->reads_more |= !child || !same_type(child->type, column->type) ||
                         !same_modifier(child->type, column->type) ||
                         !same_text(child->collation, column->collation);
    return true;
}

static bool is_among(Exprs exprs, const Expr *wanted) {
    EACH (expr, exprs)
        if (expr == wanted) return true;
    return false;
}

/* a JOIN b ON b.key = a.fk, where only b.key is read  =>  a WHERE a.fk IS NOT NULL, reading a.fk
 * Holds: by the foreign key. After a LEFT JOIN, b.key is NULL exactly where a.fk is, unless the
 *        key has several columns. */
static bool remove_by_foreign_key(Graph *graph, int item, Exprs keys) {
    Compiler *c = graph->planner->c;
    Source *parent = graph->items.items[item].leaf, *join = graph->items.items[item].join;
    KeyReads reads = {parent};
    if (!is_foreign_key(c, keys, parent, &reads.children) || (join && keys.count > 1)) return false;
    Walker look = {c, look_beyond_key, &reads, .shallow = true};
    EACH (filter, graph->filters)
        if (filter.reads & only(item) && !is_among(keys, filter.expr))
            walk_expr(&look, &filter.expr);
    EACH (other, graph->items) {
        if (!(other.needs & only(item))) continue;
        walk_exprs(&look, other.join->on);
        walk_exprs(&look, other.leaf->arrays);
    }
    if (!reads.reads_more && graph->shown & only(item)) {
        walk_exprs(&look, graph->query->group_by);
        walk_upper_clauses(&look, graph->query);
    }
    /* Two grouping columns must not become one. */
    if (reads.reads_more || (graph->query->grouping_sets.count && graph->shown & only(item)) ||
        !matches_at_most_one_row(c, parent, keys) ||
        !choose_removal(graph, item, "foreign-key-join",
                        "A foreign key proves that each row has exactly one match, and nothing but "
                        "the key is read from it. The join is left out."))
        return false;

    EACH (key, parent->columns) {
        Column *child = reads.children[key_index];
        if (child) key->replacement = column_expr(c, child, NO_SPAN);
    }
    drop_item(graph, item);
    Exprs others = take_filters(graph, item);
    Walker replace = replacing_walker(c);
    walk_graph(&replace, graph);
    EACH (key, parent->columns)
        if (!join && key->replacement && can_be_null(c, key->replacement, NULL))
            add_filter(graph, not_expr(c, is_null_expr(c, copy_expr(c, key->replacement))));
    EACH (other, others) {
        if (is_among(keys, other)) continue;
        walk_expr(&replace, &other);
        add_filter(graph, other);
    }
    clear_replacements(parent->columns);
    Items pair = items_read(graph, keys.items[0]);
    EACH (other, graph->items)
        if (other.needs & only(item))
            graph->items.items[other_index].needs = (other.needs | pair) & ~only(item);
    return true;
}

static bool remove_parent(Graph *graph, int item) {
    const Item *parent = &graph->items.items[item];
    if (!parent->leaf->table || !parent->leaf->table->unique_keys.count) return false;
    if (parent->join)
        return parent->join->strictness == MATCH_ALL &&
               remove_by_foreign_key(graph, item, parent->join->on);
    EACH (child, graph->items) {
        /* The block must keep an inner item to start from. */
        if (graph->inner == only(item) || !has_key_to(graph, item, only(child_index)) ||
            (child.join && needed_by(graph, graph->all) & only(item)))
            continue;
        Exprs keys = {0};
        EACH (filter, graph->filters)
            if (filter.sides[0] && filter.reads == (only(item) | only(child_index)))
                PUSH(graph->planner->c, keys, filter.expr);
        if (remove_by_foreign_key(graph, item, keys)) return true;
    }
    return false;
}

/* a LEFT JOIN b ON p WHERE b.x IS NULL  =>  a LEFT ANTI JOIN b ON p
 * Holds: when b.x is not NULL in any row that matches. */
static bool left_join_to_anti(Graph *graph, int item) {
    static const Rewrite anti = {
        "anti-join", "ANTI join",
        "Only the rows with no match are kept, so an anti join never builds the matches."};
    Compiler *c = graph->planner->c;
    Source *join = graph->items.items[item].join, *leaf = graph->items.items[item].leaf;
    if (!join || join->join != JOIN_KIND_LEFT || join->strictness != MATCH_ALL ||
        leaf->kind == SOURCE_UNNEST || needed_by(graph, graph->all) & only(item))
        return false;
    int tests = 0;
    EACH (filter, graph->filters) {
        if (!(filter.reads & only(item))) continue;
        Column *column =
            filter.expr->kind == EXPR_IS_NULL ? filter.expr->args.items[0]->column : NULL;
        if (!column || !is_plain_type(column->type)) return false;
        tests += !holds_null(c, column) || rejects_null(join->on, column);
    }
    bool compares_shown =
        graph->query->grouped || block_contains_kind(c, graph->query, EXPR_WINDOW);
    if (!tests || (compares_shown && graph->shown & only(item)) ||
        !choose_rewrite(graph, only(item), &anti, true))
        return false;
    join->strictness = MATCH_ANTI;
    take_filters(graph, item);
    EACH (column, leaf->columns)
        column->replacement = constant_expr(c, column->type, NULL, NO_SPAN);
    Walker replace = replacing_walker(c);
    walk_upper_clauses(&replace, graph->query);
    clear_replacements(leaf->columns);
    return true;
}

/* a JOIN b ON b.k = a.k WHERE p(b)  =>  a WHERE a.k IN (SELECT k FROM b WHERE p(b)) */
bool join_to_in(Graph *graph, int item) {
    Compiler *c = graph->planner->c;
    if (!is_unread(graph, item) || graph->inner == only(item) ||
        !has_key_to(graph, item, graph->all))
        return false;
    EACH (filter, graph->filters) {
        if (!(filter.reads & only(item)) || filter.reads == only(item)) continue;
        if ((filter.sides[0] != only(item) && filter.sides[1] != only(item)) ||
            filter.expr->comparison != EQUAL || !is_plain_type(filter.expr->args.items[0]->type))
            return false;
    }
    /* A set is built once, and the step of a recursion has other rows each time. */
    if (reads_recursion(c, graph->items.items[item].leaf) ||
        !choose_removal(graph, item, "join-to-in",
                        "This table only decides which rows stay. As a set, it filters them while "
                        "they are read."))
        return false;
    Query *set = new_select(c, NO_SPAN);
    set->from = graph->items.items[item].leaf;
    Expr *in = subquery_expr(c, EXPR_IN_QUERY, type_of(TYPE_BOOL), set, NO_SPAN);
    Exprs conditions = take_filters(graph, item);
    EACH (condition, conditions) {
        Expr *inner = NULL, *outer = NULL;
        if (split_comparison(c, condition, set->from, &inner, &outer)) {
            add_output(c, set, inner->column ? inner->column->name : "key", inner);
            PUSH(c, in->args, outer);
        } else {
            PUSH(c, set->where, condition);
        }
    }
    drop_item(graph, item);
    add_filter(graph, in);
    return true;
}

static bool look_for_counting(Walker *walker, Expr **slot) {
    const Expr *expr = *slot;
    if (expr->kind == EXPR_AGGREGATE && !expr->call->distinct &&
        !is_one_of(expr->function->name, "min max bool_and bool_or every"))
        *(bool *)walker->context = true;
    if (expr->function && expr->function->flags & VOLATILE) *(bool *)walker->context = true;
    return true;
}

static bool ignores_repeats(Compiler *c, Query *query) {
    if (!query->grouped && (!query->distinct || block_contains_kind(c, query, EXPR_WINDOW)))
        return false;
    bool counts = false;
    walk_upper_clauses(&(Walker){c, look_for_counting, &counts, .shallow = true}, query);
    return !counts;
}

void remove_needless_joins(Graph *graph) {
    Compiler *c = graph->planner->c;
    bool tests_suffice = ignores_repeats(c, graph->query) && !seeks_by_key(graph);
    for (int item = graph->items.count - 1; item >= 0 && graph->items.count > 1; item--) {
        if (remove_unread(graph, item) || remove_parent(graph, item) ||
            left_join_to_anti(graph, item) ||
            (tests_suffice && graph->inner & only(item) && !is_lookup(graph, item, graph->all) &&
             join_to_in(graph, item))) {
            write_graph(graph);
            item = graph->items.count;
        }
    }
}

static bool drops_unmatched_rows(const Graph *graph, int item) {
    EACH (filter, graph->filters)
        if (filter.reads & only(item) &&
            rejects_missing((Exprs){&filter.expr, 1}, graph->items.items[item].leaf))
            return true;
    return false;
}

/* a LEFT JOIN b WHERE p(b)  =>  a JOIN b WHERE p(b)
 * Holds: when p cannot be true of a row of NULLs. */
bool outer_joins_to_inner(Graph *graph) {
    Items before = graph->inner;
    for (int item = graph->items.count - 1; item > 0; item--) {
        Source *join = graph->items.items[item].join;
        if (!join || join->strictness != MATCH_ALL || join->right->kind == SOURCE_UNNEST ||
            !drops_unmatched_rows(graph, item))
            continue;
        note_at(graph->planner->c, join->span, "outer-to-inner",
                "A later condition drops the rows that have no match, so this is an inner join.");
        EACH (conjunct, join->on) {
            add_filter(graph, conjunct);
            LAST(graph->filters).home = item;
        }
        graph->items.items[item].join = NULL;
        graph->items.items[item].needs = 0;
        graph->inner |= only(item);
    }
    if (graph->inner == before) return false;
    write_graph(graph);
    return true;
}
