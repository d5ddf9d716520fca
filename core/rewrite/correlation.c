/* Moves a subquery's ties to the outer block into a join condition.
 *
 *   (SELECT f(b) FROM b WHERE b.k = a.k AND p(b))  =>  JOIN (SELECT f(b), b.k FROM b WHERE p(b)) ON
 * k = a.k
 *
 * Why:   it needs no second reading of the outer tables, and is what people write by hand.
 * Holds: for any condition when the subquery only joins and filters. When it groups, limits or
 *        has windows, only for equalities: each outer row then sees exactly one partition. */
#include "rewrite/rules.h"

bool split_comparison(Compiler *c, Expr *condition, const Source *from, Expr **inner,
                      Expr **outer) {
    if (condition->kind != EXPR_COMPARE) return false;
    Reads first = what_it_reads(c, condition->args.items[0], from),
          second = what_it_reads(c, condition->args.items[1], from);
    if ((first | second) != READS_BOTH || first == READS_BOTH || second == READS_BOTH) return false;
    *inner = condition->args.items[first != READS_INSIDE];
    *outer = condition->args.items[first == READS_INSIDE];
    return true;
}

static bool is_key_equality(Compiler *c, Expr *condition, const Source *from, Expr **inner,
                            Expr **outer) {
    return (condition->comparison == EQUAL || condition->comparison == NOT_DISTINCT) &&
           split_comparison(c, condition, from, inner, outer);
}

static bool reads_outside(Compiler *c, Expr *expr, const Source *from) {
    return expr && what_it_reads(c, expr, from) & READS_OUTSIDE;
}

typedef struct {
    const Source *from;
    bool found;
} OuterSearch;

static bool look_for_outer(Walker *walker, Expr **slot) {
    OuterSearch *search = walker->context;
    search->found = search->found || reads_outside(walker->c, *slot, search->from);
    return false;
}

static bool only_filters_are_correlated(Compiler *c, Query *query) {
    OuterSearch search = {query->from};
    Walker walker = {c, look_for_outer, &search};
    walk_upper_clauses(&walker, query);
    walk_exprs(&walker, query->group_by);
    walk_expr(&walker, &query->limit.count);
    walk_expr(&walker, &query->limit.offset);
    return !search.found;
}

bool can_hoist_correlation(Compiler *c, Query *query, bool only_equalities) {
    if (query->kind != QUERY_SELECT || !query->from || !only_filters_are_correlated(c, query))
        return false;
    EACH (set, query->grouping_sets)
        if (!set.count) return false;
    only_equalities |= !is_simple_select(c, query);
    EACH (conjunct, query->where) {
        Reads reads = what_it_reads(c, conjunct, query->from);
        if (!(reads & READS_OUTSIDE)) continue;
        Expr *inner = NULL, *outer = NULL;
        if (contains_subquery(c, conjunct) || is_volatile(c, conjunct)) return false;
        if (only_equalities && reads == READS_BOTH &&
            !is_key_equality(c, conjunct, query->from, &inner, &outer))
            return false;
    }
    if (!free_columns_of_source(c, query->from).count) return true;
    Query *nested = query->from->query;
    return nested && !is_ungrouped_aggregate(nested) &&
           can_hoist_correlation(c, nested, only_equalities);
}

static bool partition_window(Walker *walker, Expr **slot) {
    if ((*slot)->kind != EXPR_WINDOW) return true;
    Window *window = &(*slot)->call->window;
    EACH (key, *(Exprs *)walker->context)
        if (find_expr(window->partition_by, key) < 0)
            PUSH(walker->c, window->partition_by, copy_expr(walker->c, key));
    return true;
}

static void add_keys(Compiler *c, Query *query, Exprs keys) {
    EACH (key, keys) {
        if (query->grouped) add_group_key(c, query, copy_expr(c, key));
        if (query->limit_by.count) PUSH(c, query->limit_by, copy_expr(c, key));
        add_output(c, query, key->column ? key->column->name : "key", key);
    }
}

/* Leaves the block's ORDER BY and LIMIT to an outer one, and gives the keys as that reads them. */
static Exprs lift_limit(Compiler *c, Query *query, Exprs keys) {
    int shown = query->outputs.count;
    SortKeys order = {0};
    EACH (key, query->order_by) PUSH(c, order, key);
    Limit limit = query->limit;
    query->limit = (Limit){0};
    query->with_ties = false;
    add_keys(c, query, keys);
    Source *below = nest_query(c, query, "limited");
    query->outputs.count = shown;
    query->limit = limit;
    EACH (key, order) {
        key.expr =
            column_expr(c, expose(c, below, "sort_key", copy_expr(c, key.expr)), key.expr->span);
        PUSH(c, query->order_by, key);
    }
    Exprs lifted = {0};
    EACH (key, keys)
        PUSH(c, lifted, column_expr(c, below->columns.items[shown + key_index], key->span));
    return lifted;
}

static Expr *window_over(Compiler *c, const char *name, Query *query, Exprs keys) {
    Expr *call = builtin_call(c, name, type_of(TYPE_INT8), (Exprs){0}, query->span);
    EACH (key, keys) PUSH(c, call->call->window.partition_by, copy_expr(c, key));
    EACH (key, query->order_by)
        PUSH(c, call->call->window.order_by,
             (SortKey){copy_expr(c, key.expr), key.descending, key.nulls_first});
    return call;
}

/* LIMIT BY takes only constants, and no ties. */
static void limit_by_numbering(Compiler *c, Query *query, Exprs keys, bool with_ties) {
    Limit limit = query->limit;
    Type bigint = type_of(TYPE_INT8);
    query->limit = (Limit){0};
    Expr *number = window_over(c, "row_number", query, keys),
         *rank = with_ties ? window_over(c, "rank", query, keys) : copy_expr(c, number);
    add_keys(c, query, keys);
    Source *below = nest_query(c, query, "numbered");
    Expr *zero = constant_expr(c, bigint, "0", NO_SPAN),
         *skipped = limit.offset ? coalesce_expr(c, limit.offset, zero) : zero;
    Expr *skip = column_expr(c, expose(c, below, "skipped", skipped), NO_SPAN);
    PUSH(c, query->where,
         compare_expr(c, GREATER, column_expr(c, expose(c, below, "row_number", number), NO_SPAN),
                      skip));
    if (!limit.count) return;
    Exprs operands = one_expr(c, column_expr(c, expose(c, below, "rank", rank), NO_SPAN));
    PUSH(c, operands, copy_expr(c, skip));
    Expr *past = compare_expr(c, GREATER, builtin_call(c, "-", bigint, operands, NO_SPAN),
                              column_expr(c, expose(c, below, "kept", limit.count), NO_SPAN));
    PUSH(c, query->where, not_expr(c, is_true_expr(c, past)));
}

static bool is_plain_count(const Expr *expr) {
    int64_t value = 0;
    return !expr || expr->kind == EXPR_PARAMETER ||
           (is_integer_constant(expr, &value) && value >= 0);
}

/* A key goes into every grouping set, so it must not be taken for one that some set leaves out. */
static Exprs apart_from_rolled_up(Compiler *c, const Query *query, Exprs keys) {
    Exprs apart = {0};
    EACH (key, keys) {
        int position = find_expr(query->group_by, key);
        bool rolls_up = position >= 0 && !is_in_every_set(query, position);
        PUSH(c, apart,
             rolls_up ? builtin_call(c, "identity", key->type, one_expr(c, key), NO_SPAN) : key);
    }
    return apart;
}

void partition_by_keys(Compiler *c, Query *query, Exprs keys) {
    keys = apart_from_rolled_up(c, query, keys);
    walk_upper_clauses(&(Walker){c, partition_window, &keys, .shallow = true}, query);
    if (!keys.count || (!query->limit.count && !query->limit.offset)) {
        add_keys(c, query, keys);
        return;
    }
    bool with_ties = query->with_ties;
    bool by_numbering = with_ties || !query->limit.count || !is_plain_count(query->limit.count) ||
                        !is_plain_count(query->limit.offset);
    if (by_numbering || query->limit_by.count || query->distinct) {
        /* Outer columns in the limit stay in the inner block, which can read them. */
        Limit limit = query->limit;
        keys = lift_limit(c, query, keys);
        if (by_numbering) {
            Source *below = query->from;
            if (limit.count)
                query->limit.count = column_expr(c, expose(c, below, "kept", limit.count), NO_SPAN);
            if (limit.offset)
                query->limit.offset =
                    column_expr(c, expose(c, below, "skipped", limit.offset), NO_SPAN);
            limit_by_numbering(c, query, keys, with_ties);
            return;
        }
    }
    add_keys(c, query, keys);
    EACH (key, keys) PUSH(c, query->limit_by, copy_expr(c, key));
    query->limit_each = query->limit;
    query->limit = (Limit){0};
}

static bool read_through_derived(Walker *walker, Expr **slot) {
    Source *derived = walker->context;
    Expr *expr = *slot;
    if (!expr->column || !source_defines(derived->query->from, expr->column)) return true;
    int position = find_output(derived->query, expr);
    Column *column = position < 0 ? expose(walker->c, derived, expr->column->name, expr)
                                  : derived->columns.items[position];
    *slot = column_expr(walker->c, column, expr->span);
    return false;
}

void hoist_correlation(Compiler *c, Source *derived, Exprs *conditions) {
    Query *query = derived->query;
    if (free_columns_of_source(c, query->from).count)
        hoist_correlation(c, query->from, &query->where);
    bool simple = is_simple_select(c, query);
    Exprs kept = {0}, keys = {0}, equalities = {0};
    EACH (conjunct, query->where) {
        Reads reads = what_it_reads(c, conjunct, query->from);
        Expr *inner = NULL, *outer = NULL;
        if (!(reads & READS_OUTSIDE)) {
            PUSH(c, kept, conjunct);
        } else if (simple || reads == READS_OUTSIDE) {
            walk_expr(&(Walker){c, read_through_derived, derived}, &conjunct);
            PUSH(c, *conditions, conjunct);
        } else if (is_key_equality(c, conjunct, query->from, &inner, &outer)) {
            PUSH(c, keys, inner);
            PUSH(c, equalities, conjunct);
        }
    }
    query->where = kept;
    int first_key = query->outputs.count;
    partition_by_keys(c, query, keys);
    EACH (equality, equalities) {
        Expr **side = &equality->args.items[equality->args.items[1] == keys.items[equality_index]];
        Output key = query->outputs.items[first_key + equality_index];
        *side = column_expr(c, add_column(c, derived, key.name, key.type), (*side)->span);
        PUSH(c, *conditions, equality);
    }
}
