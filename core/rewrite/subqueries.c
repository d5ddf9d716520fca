/* Subqueries in expressions: the rewrites that need no join. */
#include "rewrite/rules.h"

/* ---- Arguments ---- */

static bool pass_variable_in(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    Column *variable = walker->context;
    Expr *subquery = *slot;
    if (!subquery->query) return true;
    Columns read = free_columns_of_query(c, subquery->query);
    EACH (column, read) {
        if (column != variable) continue;
        Column *inner = new_variable(c, variable->type, -++c->last_id);
        variable->replacement = column_expr(c, inner, NO_SPAN);
        Walker replace = replacing_walker(c);
        walk_query(&replace, subquery->query);
        variable->replacement = NULL;
        PUSH(c, subquery->variables, inner);
        PUSH(c, subquery->args, column_expr(c, variable, NO_SPAN));
    }
    return true;
}

/* A subquery may leave the expression for the FROM clause, where a variable means nothing. */
static bool inline_let(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    while ((*slot)->kind == EXPR_LET && contains_subquery(c, (*slot)->args.items[1])) {
        Expr *let = *slot;
        Column *variable = let->variables.items[0];
        *slot = let->args.items[1];
        walk_expr(&(Walker){c, pass_variable_in, variable, .shallow = true}, slot);
        variable->replacement = let->args.items[0];
        Walker replace = replacing_walker(c);
        walk_expr(&replace, slot);
        variable->replacement = NULL;
    }
    return true;
}

typedef struct {
    bool any, aggregate, window;
} ArgumentSurvey;

static bool survey_arguments(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    ArgumentSurvey *survey = walker->context;
    inline_let(walker, slot);
    Expr *expr = *slot;
    if (!is_subquery(expr) || !expr->variables.count) return true;
    survey->any = true;
    EACH (arg, expr->args) {
        survey->aggregate |=
            contains_kind(c, arg, EXPR_AGGREGATE) || contains_kind(c, arg, EXPR_GROUPING);
        survey->window |= contains_kind(c, arg, EXPR_WINDOW);
        if (is_volatile(c, arg) || contains_kind(c, arg, EXPR_UNNEST)) {
            hint(c, "Compute it in a subquery in FROM first.");
            refuse(
                c, arg->span,
                "a volatile or set-returning function is not translated as the operand of a subquery");
        }
    }
    return true;
}

static bool substitute_arguments(Walker *walker, Expr **slot) {
    Expr *subquery = *slot;
    if (!is_subquery(subquery) || !subquery->variables.count) return true;
    walk_exprs(walker, subquery->args);
    EACH (variable, subquery->variables)
        variable->replacement = subquery->args.items[variable_index];
    Walker replace = replacing_walker(walker->c);
    walk_query(&replace, subquery->query);
    clear_replacements(subquery->variables);
    subquery->variables.count = subquery->args.count = 0;
    return false;
}

void bind_subquery_arguments(Compiler *c, Query *block) {
    if (!may_have_subqueries(c)) return;
    ArgumentSurvey survey = {0};
    walk_query(&(Walker){c, survey_arguments, &survey, .shallow = true}, block);
    if (!survey.any) return;
    /* Inside the subquery, an aggregate or window call would be taken for its own. */
    if (survey.window)
        split_block(c, block, is_window_call);
    else if (survey.aggregate)
        split_aggregation(c, block);
    walk_query(&(Walker){c, substitute_arguments, .shallow = true}, block);
}

/* ---- Forms that need no join ---- */

void strip_for_exists(Compiler *c, Query *query) {
    if (query->kind != QUERY_SELECT || query->limit.offset ||
        block_contains_kind(c, query, EXPR_UNNEST))
        return;
    int64_t limit = 0;
    if (query->limit.count && (!is_integer_constant(query->limit.count, &limit) || limit < 1))
        return;
    query->limit = query->limit_each = (Limit){0};
    query->outputs.count = query->order_by.count = query->limit_by.count = 0;
    query->distinct = query->with_ties = false;
}

/* SELECT s.a, s.b FROM (...) AS s, when that has just those columns. */
static Query *without_wrapper(Query *query) {
    Source *from = query->from;
    if (!from->query || query->grouped || query->where.count ||
        from->columns.count != query->outputs.count)
        return query;
    EACH (output, query->outputs)
        if (output.expr->column != from->columns.items[output_index]) return query;
    return from->query;
}

/* EXISTS (SELECT FROM b WHERE b.k = a.k AND p(b))  =>  a.k IN (SELECT b.k FROM b WHERE p(b))
 * Why:   one set is built once, and no join is added to the user's FROM.
 * Holds: but for a NULL key, where IN is NULL and EXISTS is false. */
static Expr *exists_to_in(Compiler *c, Expr *exists) {
    Query *query = exists->query;
    if (!is_simple_select(c, query) || !query->from || free_columns_of_source(c, query->from).count)
        return NULL;
    Exprs kept = {0}, inner_keys = {0}, outer_keys = {0};
    EACH (conjunct, query->where) {
        Expr *inner = NULL, *outer = NULL;
        if (!(what_it_reads(c, conjunct, query->from) & READS_OUTSIDE)) {
            PUSH(c, kept, conjunct);
            continue;
        }
        if (conjunct->comparison != EQUAL ||
            !split_comparison(c, conjunct, query->from, &inner, &outer))
            return NULL;
        if (is_array(inner->type) || is_type(inner->type, TYPE_RECORD)) return NULL;
        PUSH(c, inner_keys, inner);
        PUSH(c, outer_keys, outer);
    }
    if (!inner_keys.count) return NULL;
    query->where = kept;
    query->outputs.count = query->order_by.count = 0;
    EACH (key, inner_keys) add_output(c, query, key->column ? key->column->name : "key", key);
    Expr *in = subquery_expr(c, EXPR_IN_QUERY, exists->type, without_wrapper(query), exists->span);
    in->args = outer_keys;
    in->number = exists->number;
    return in;
}

/* ARRAY(SELECT x ... ORDER BY k)  =>  (SELECT coalesce(array_agg(x ORDER BY k), '{}') FROM (...))
 */
static void aggregate_to_array(Compiler *c, Expr *subquery) {
    Query *query = subquery->query;
    if (query->kind != QUERY_SELECT || !is_simple_select(c, query))
        nest_query(c, query, "elements");
    Expr *all = builtin_call(c, "array_agg", subquery->type,
                             one_expr(c, query->outputs.items[0].expr), subquery->span);
    all->call->order_by = query->order_by;
    query->order_by = (SortKeys){0};
    query->grouped = true;
    query->outputs.count = 0;
    add_output(c, query, "elements",
               coalesce_expr(c, all, constant_expr(c, subquery->type, "{}", NO_SPAN)));
}

/* ClickHouse raises for a second row even where no row needs the value, and a join would repeat
 * the outer row. So the rows are counted, and the check stands where the value is read. */
static void count_rows(Compiler *c, Expr *subquery) {
    Query *query = subquery->query;
    if (!is_simple_select(c, query)) nest_query(c, query, "single");
    Exprs args = one_expr(c, builtin_call(c, "any_value", subquery->type,
                                          one_expr(c, query->outputs.items[0].expr), NO_SPAN));
    PUSH(c, args, builtin_call(c, "count", type_of(TYPE_INT8), (Exprs){0}, NO_SPAN));
    query->order_by.count = query->outputs.count = 0;
    query->grouped = true;
    add_output(c, query, "value",
               builtin_call(c, "only_row", subquery->type, args, subquery->span));
    subquery->checks_rows = true;
}

bool needs_join(Compiler *c, Expr *subquery) {
    if (!is_subquery(subquery) || subquery->kind == EXPR_IN_QUERY) return false;
    /* A scalar subquery cannot be a NULL array in ClickHouse, nor an empty result of one. */
    if (subquery->kind == EXPR_SCALAR_QUERY && (subquery->checks_rows || is_array(subquery->type)))
        return true;
    return free_columns_of_query(c, subquery->query).count;
}

static void simplify_subquery(Compiler *c, Query *block, Expr **slot, Want want, bool certain) {
    Expr *subquery = *slot;
    switch (subquery->kind) {
    case EXPR_ANY_QUERY:
        *slot = reduce_any_query(c, block, subquery, want);
        (*slot)->span = subquery->span;
        simplify_subqueries(c, block, slot, want, certain);
        break;
    case EXPR_EXISTS: {
        strip_for_exists(c, subquery->query);
        Expr *in = exists_to_in(c, subquery);
        if (!in) break;
        if (!subquery->from_any)
            note_at(c, subquery->span, "exists-to-in",
                    "The subquery only matches keys, so it runs once, as a set.");
        EACH (key, in->args)
            simplify_subqueries(c, block, &in->args.items[key_index], WANT_VALUE, false);
        *slot = want == WANT_TRUE ? in : is_true_expr(c, in);
        break;
    }
    case EXPR_ARRAY_QUERY: aggregate_to_array(c, subquery); break;
    default:
        if ((!certain || needs_join(c, subquery)) && !has_at_most_one_row(c, subquery->query))
            count_rows(c, subquery);
    }
    subquery->simplified = true;
}

typedef struct {
    Query *block;
    bool certain;
} Place;

static bool simplify_operand(Walker *walker, Expr **slot) {
    const Place *place = walker->context;
    simplify_subqueries(walker->c, place->block, slot, WANT_VALUE, place->certain);
    return false;
}

void simplify_subqueries(Compiler *c, Query *block, Expr **slot, Want want, bool certain) {
    Expr *expr = *slot;
    if (!expr || expr->kind <= EXPR_PARAMETER || expr->kind == EXPR_IN_QUERY || expr->simplified)
        return;
    descend(c, expr->span);
    if (is_subquery(expr)) {
        simplify_subquery(c, block, slot, want, certain);
    } else if (expr->kind == EXPR_NOT) {
        simplify_subqueries(c, block, expr->args.items,
                            want == WANT_TRUE    ? WANT_FALSE
                            : want == WANT_FALSE ? WANT_TRUE
                                                 : want,
                            certain);
    } else if (expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_IS_TRUE) {
        for (int i = 0; i < expr->args.count; i++)
            simplify_subqueries(c, block, &expr->args.items[i],
                                expr->kind == EXPR_IS_TRUE ? WANT_TRUE : want, certain && !i);
    } else if (expr->kind == EXPR_CASE) {
        for (int i = 0; i < expr->args.count; i++)
            simplify_subqueries(c, block, &expr->args.items[i],
                                i % 2 || i == expr->args.count - 1 ? want : WANT_TRUE, false);
    } else {
        walk_children(
            &(Walker){c, simplify_operand, &(Place){block, certain && expr->kind != EXPR_COALESCE}},
            expr);
    }
    ascend(c);
}
