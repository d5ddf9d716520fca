/* LATERAL (SELECT FROM p WHERE p.k = e.k AND p.t <= e.t ORDER BY p.t DESC LIMIT 1)
 *   =>  ASOF JOIN p ON p.k = e.k AND p.t <= e.t
 * Why:   it finds the row by a search, where the general method pairs each e with every earlier p.
 * Holds: with an equality, and one inequality whose nearest row the ORDER BY puts first. */
#include "report/findings.h"
#include "rewrite/rules.h"

static bool is_ordered_by_value(const Expr *moment) {
    return moment->column && (is_integer(moment->type) || is_moment(moment->type) ||
                              (is_type(moment->type, TYPE_NUMERIC) && moment->type.has_modifier));
}

bool is_as_of(Compiler *c, Exprs conditions, const Source *from, SortKey order) {
    int equalities = 0, inequalities = 0;
    EACH (condition, conditions) {
        if (!(what_it_reads(c, condition, from) & READS_OUTSIDE)) continue;
        Expr *inner = NULL, *outer = NULL;
        if (!split_comparison(c, condition, from, &inner, &outer) ||
            contains_subquery(c, condition))
            return false;
        Comparison comparison = condition->comparison;
        if (comparison == EQUAL && !is_array(inner->type)) {
            equalities++;
            continue;
        }
        bool is_earlier = (comparison <= LESS_EQUAL) == (inner == condition->args.items[0]);
        if (comparison < LESS || comparison > GREATER_EQUAL || is_earlier != order.descending ||
            !same_expr(inner, order.expr) || !is_ordered_by_value(inner))
            return false;
        /* The search needs one type for both sides, and a computed numeric may be a float. */
        if (is_type(outer->type, TYPE_NUMERIC) && !is_ordered_by_value(outer)) return false;
        inequalities++;
    }
    return equalities && inequalities == 1;
}

void make_asof_join(Compiler *c, Source *join) {
    Query *query = join->right->query;
    SortKeys order = query->order_by;
    Exprs keys = {0}, fixed = {0};
    EACH (condition, query->where) {
        Expr *inner = NULL, *outer = NULL;
        if (!split_comparison(c, condition, query->from, &inner, &outer)) continue;
        PUSH(c, keys, copy_expr(c, inner));
        PUSH(c, fixed, compare_expr(c, EQUAL, inner, outer));
    }
    bool breaks_ties = order.count > 1 && !matches_at_most_one_row(c, query->from, fixed);
    query->order_by = (SortKeys){0};
    query->limit = (Limit){0};
    hoist_correlation(c, join->right, &join->on);
    /* ASOF takes any of the rows that tie, so only the one that the order wants is left. */
    if (breaks_ties) {
        query->order_by = order;
        query->limit_by = keys;
        query->limit_each.count = integer_expr(c, 1, NO_SPAN);
    }
    join->strictness = MATCH_ASOF;
    note_at(
        c, join->span, "asof-join",
        "An ASOF join searches for the nearest row, and never pairs a row with all the others.");
}

bool lateral_to_asof(Compiler *c, Source *join) {
    Query *query = join->right->query;
    int64_t count = 0;
    if (join->on.count || join->strictness != MATCH_ALL || !query->order_by.count || !query->from ||
        !is_integer_constant(query->limit.count, &count) || count != 1 || query->with_ties)
        return false;
    Query unlimited = *query;
    unlimited.limit.count = NULL;
    if (!is_simple_select(c, &unlimited) || free_columns_of_source(c, query->from).count ||
        !can_hoist_correlation(c, &unlimited, false) ||
        !is_as_of(c, query->where, query->from, query->order_by.items[0]))
        return false;
    make_asof_join(c, join);
    return true;
}
