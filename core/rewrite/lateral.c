/* LATERAL, to which every correlated subquery is reduced. The readable forms are tried first, and
 * domain.c takes what is left. */
#include "rewrite/rules.h"

bool is_ungrouped_aggregate(const Query *query) {
    return query->grouped && !query->group_by.count && !query->grouping_sets.count;
}

/* Whether every left row is joined to every row of the subquery. */
static bool is_unconditional(const Source *join) {
    return !join->on.count && join->strictness == MATCH_ALL;
}

static bool gives_its_one_row(Compiler *c, Query *query) {
    int64_t limit = 1;
    if (query->limit.count && (!is_integer_constant(query->limit.count, &limit) || limit < 1))
        return false;
    return query->kind == QUERY_SELECT && !query->limit.offset && !query->having.count &&
           !block_contains_kind(c, query, EXPR_WINDOW) &&
           !block_contains_kind(c, query, EXPR_UNNEST);
}

static void replace_by_outputs(Source *derived, const Query *query) {
    EACH (column, derived->columns) column->replacement = query->outputs.items[column_index].expr;
}

/* LATERAL (SELECT a.x + 1 AS y) only names an expression. */
static bool inline_expressions(Compiler *c, Source **slot) {
    Source *join = *slot;
    Query *query = join->right->query;
    if (!is_unconditional(join) || query->from || query->grouped || query->where.count ||
        !gives_its_one_row(c, query))
        return false;
    replace_by_outputs(join->right, query);
    *slot = join->left;
    return true;
}

/* LATERAL (VALUES (a.x), (a.y))  =>  ARRAY JOIN [a.x, a.y] */
static bool values_to_unnest(Compiler *c, Source *join) {
    Source *derived = join->right;
    Query *query = derived->query;
    if (query->kind != QUERY_VALUES || !is_unconditional(join)) return false;
    EACH (row, query->rows)
        EACH (value, row)
            if (is_array(value->type) || contains_subquery(c, value)) return false;
    EACH (output, query->outputs) {
        Expr *array = new_expr(c, EXPR_ARRAY, array_of(output.type), NO_SPAN);
        EACH (row, query->rows) PUSH(c, array->args, row.items[output_index]);
        PUSH(c, derived->arrays, array);
    }
    derived->kind = SOURCE_UNNEST;
    derived->query = NULL;
    return true;
}

/* An aggregate with no GROUP BY has a row even for no input, but once it is grouped by the outer
 * values it has none. So it is LEFT JOINed, and its outputs are computed after the join, where a
 * count of nothing can be made 0. */
static void lift_aggregate_outputs(Compiler *c, Source *join) {
    Source *derived = join->right;
    Query *query = derived->query;
    query->order_by.count = query->limit_by.count = 0;
    Source *grouped = split_aggregation(c, query);
    grouped->alias = derived->alias;
    grouped->null_extended = true;
    EACH (column, grouped->columns) {
        const Expr *aggregate = grouped->query->outputs.items[column_index].expr;
        if (!(aggregate->function->flags & ZERO_IF_EMPTY)) continue;
        column->replacement = coalesce_expr(c, column_expr(c, column, NO_SPAN),
                                            constant_expr(c, column->type, "0", NO_SPAN));
        note_at(c, aggregate->span, "count-of-nothing",
                "A count over no matching rows is 0. The join would give NULL.");
    }
    Walker replace = replacing_walker(c);
    walk_upper_clauses(&replace, query);
    clear_replacements(grouped->columns);
    replace_by_outputs(derived, query);
    join->right = grouped;
    join->join = JOIN_KIND_LEFT;
}

static bool look_for_checked_input(Walker *walker, Expr **slot) {
    const Expr *expr = *slot;
    const Expr *last = expr->args.count ? LAST(expr->args) : NULL;
    if (!last || last->kind == EXPR_CONSTANT) return true;
    bool parses = expr->kind == EXPR_CAST && !is_string(expr->type) &&
                  (is_string(last->type) || is_type(last->type, TYPE_JSONB));
    bool guarded = last->kind == EXPR_CASE; /* as NULLIF is bound */
    bool has_domain = expr->kind == EXPR_CALL && !guarded &&
                      is_one_of(expr->function->name, "/ % mod div sqrt ln log log10 asin acos");
    *(bool *)walker->context |= parses || has_domain;
    return true;
}

/* Hoisting computes the outputs for every key, also those that no outer row has. That is kept from
 * the operations that everyday data makes raise: the domain is joined before they run. */
static bool outputs_check_their_input(Compiler *c, Query *query) {
    bool found = false;
    walk_upper_clauses(&(Walker){c, look_for_checked_input, &found, .shallow = true}, query);
    return found;
}

void remove_lateral(Compiler *c, Query *block, Source **slot) {
    Source *join = *slot;
    if (inline_expressions(c, slot) || values_to_unnest(c, join)) return;
    Query *query = join->right->query;
    if (query->kind == QUERY_SELECT) keep_input_order(c, query);
    if (is_ungrouped_aggregate(query)) {
        if (is_unconditional(join) && gives_its_one_row(c, query))
            lift_aggregate_outputs(c, join);
        else
            split_aggregation(c, query);
    }
    query = join->right->query;
    if (!free_columns_of_query(c, query).count) return;
    /* `ORDER BY random() LIMIT 1` must pick anew for each outer row, and a join picks once for each
     * key. */
    if (has_volatile_call(c, query))
        refuse(
            c, join->span,
            "a volatile function in this subquery would run once for equal outer rows, not once for each");
    if (lateral_to_asof(c, join)) return;
    if (can_hoist_correlation(c, query, false) && !outputs_check_their_input(c, query))
        hoist_correlation(c, join->right, &join->on);
    else
        join_through_domain(c, block, join);
}
