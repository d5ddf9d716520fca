/* IN, ANY and ALL over a subquery, in three-valued logic.
 *
 * `test ANY (rows)` is true if the test is true for some row, else NULL if it is NULL for some
 * row, else false. ClickHouse's own forms lose the middle case. A filter needs only the first
 * question answered, and a negated filter only whether either holds. */
#include "rewrite/rules.h"

static Expr *exists_where(Compiler *c, Query *rows, Expr *condition, Span span) {
    rows->outputs.count = 0;
    if (condition) add_conjunct(c, &rows->where, condition);
    Expr *exists = subquery_expr(c, EXPR_EXISTS, type_of(TYPE_BOOL), rows, span);
    exists->from_any = true;
    return exists;
}

static Comparison negated(Comparison comparison) {
    static const Comparison opposites[] = {NOT_EQUAL, EQUAL,      GREATER_EQUAL,
                                           GREATER,   LESS_EQUAL, LESS};
    return opposites[comparison];
}

/* The test, as `outer comparison inner`, or NULL if it has another form. */
static Expr *plain_comparison(Compiler *c, Query *rows) {
    Expr **test = &rows->outputs.items[0].expr,
         *comparison = (*test)->kind == EXPR_NOT ? (*test)->args.items[0] : *test;
    if (comparison->kind != EXPR_COMPARE || comparison->comparison == NOT_DISTINCT) return NULL;
    if (what_it_reads(c, comparison->args.items[0], rows->from) & READS_INSIDE) return NULL;
    if (comparison != *test) comparison->comparison = negated(comparison->comparison);
    return *test = comparison;
}

/* x > ANY (SELECT y ...)  =>  x > (SELECT min(y) ...) */
static Expr *compare_with_extreme(Compiler *c, const Query *rows, const char *extreme, Span span) {
    Query *query = copy_query(c, rows);
    Expr *test = query->outputs.items[0].expr, *inner = test->args.items[1];
    query->grouped = true;
    query->outputs.count = 0;
    add_output(c, query, extreme,
               builtin_call(c, extreme, inner->type, one_expr(c, inner), NO_SPAN));
    test->args.items[1] = subquery_expr(c, EXPR_SCALAR_QUERY, inner->type, query, span);
    return test;
}

static Expr *true_for_some_row(Compiler *c, const Query *rows, const Expr *comparison, Span span) {
    bool has_extremes =
        comparison && comparison->comparison != EQUAL &&
        (is_number(comparison->args.items[1]->type) || is_moment(comparison->args.items[1]->type));
    if (!has_extremes) {
        Query *query = copy_query(c, rows);
        return exists_where(c, query, query->outputs.items[0].expr, span);
    }
    Comparison wanted = comparison->comparison;
    Expr *above = wanted == NOT_EQUAL || wanted >= GREATER
                      ? compare_with_extreme(c, rows, "min", span)
                      : NULL;
    Expr *below = wanted < GREATER ? compare_with_extreme(c, rows, "max", span) : NULL;
    return or_expr(c, above, below);
}

/* NULL when it never is. */
static Expr *null_for_some_row(Compiler *c, Query *block, Query *rows, Expr *comparison,
                               Span span) {
    if (!comparison) {
        if (!can_be_null(c, rows->outputs.items[0].expr, rows)) return NULL;
        Query *query = copy_query(c, rows);
        return exists_where(c, query, is_null_expr(c, query->outputs.items[0].expr), span);
    }
    Expr *unknown = NULL, *outer = comparison->args.items[0];
    if (can_be_null(c, comparison->args.items[1], rows)) {
        Query *query = copy_query(c, rows);
        unknown = exists_where(c, query,
                               is_null_expr(c, query->outputs.items[0].expr->args.items[1]), span);
    }
    if (can_be_null(c, outer, block))
        unknown = or_expr(c, unknown,
                          and_expr(c, is_null_expr(c, copy_expr(c, outer)),
                                   exists_where(c, copy_query(c, rows), NULL, span)));
    return unknown;
}

static bool is_worth_naming(Compiler *c, Query *rows) {
    if (rows->from->kind != SOURCE_TABLE && rows->from->kind != SOURCE_CTE) return true;
    EACH (conjunct, rows->where)
        if (contains_subquery(c, conjunct) || is_volatile(c, conjunct)) return true;
    return false;
}

/* Rows that are about to be read more than once are written once, as a CTE. */
static void name_rows(Compiler *c, Query *rows, Span span) {
    Query *input = new_select(c, span);
    input->from = rows->from;
    input->where = rows->where;
    if (!rows->from || !is_worth_naming(c, rows)) return;
    if (!free_columns_of_query(c, input).count) {
        if (rows->where.count || !rows->from->query) split_block(c, rows, NULL);
        move_to_cte(c, rows->from, "candidates");
    } else if (is_unrepeatable(c, input)) {
        refuse(c, span,
               "this subquery would be evaluated twice, and may give other rows each time");
    }
}

Expr *reduce_any_query(Compiler *c, Query *block, Expr *any, Want want) {
    Query *rows = any->query;
    Span span = any->span;
    Expr *comparison = plain_comparison(c, rows), *test = rows->outputs.items[0].expr;
    bool two_valued = comparison ? !can_be_null(c, test->args.items[0], block) &&
                                       !can_be_null(c, test->args.items[1], rows)
                                 : !can_be_null(c, test, rows);
    if (want != WANT_TRUE && !two_valued) name_rows(c, rows, span);
    Expr *found = true_for_some_row(c, rows, comparison, span);
    if (want == WANT_TRUE) {
        note_at(c, span, "in-as-filter",
                "A filter drops NULL and false alike, so this test needs no guard for NULLs.");
        return found;
    }
    found = found->kind == EXPR_EXISTS ? found : is_true_expr(c, found);
    if (two_valued) {
        note_at(
            c, span, "in-not-null",
            "Constraints or filters prove that neither side is NULL, so this test needs no guard.");
        return found;
    }
    note_at(
        c, span, "in-null-guard",
        "With a NULL on either side, a miss is NULL, not false: 2 NOT IN (1, NULL) keeps no row. ClickHouse would keep it.");
    Expr *unknown = null_for_some_row(c, block, rows, comparison, span);
    if (want == WANT_FALSE || !unknown) return or_expr(c, found, unknown);
    return or_expr(c, found, and_expr(c, unknown, constant_expr(c, found->type, NULL, NO_SPAN)));
}
