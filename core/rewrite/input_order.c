/* array_agg(x) FROM (SELECT ... ORDER BY k)  =>  array_agg(x ORDER BY k)
 * Why:   PostgreSQL feeds an aggregate in the order of its subquery, or of an unnested array, and
 *        people rely on that. ClickHouse's threads do not. The same goes for a window with no
 *        order, and for a LIMIT with none.
 * Holds: when that is the only FROM item, so that no join reorders the rows. */
#include "rewrite/rules.h"

static bool wants_input_order(const Expr *expr) {
    if (!expr->call || expr->call->distinct || expr->call->order_by.count) return false;
    if (expr->kind == EXPR_AGGREGATE) return expr->function->flags & ORDER_MATTERS;
    const Window *window = &expr->call->window;
    return !window->order_by.count &&
           (window->unit == FRAME_ROWS ||
            is_one_of(expr->function->name, "row_number lag lead ntile"));
}

static bool collect_consumer(Walker *walker, Expr **slot) {
    if (wants_input_order(*slot)) PUSH(walker->c, *(Exprs *)walker->context, *slot);
    return true;
}

static Query *ordered_query(const Source *from) {
    Query *query = from->cte ? from->cte->query : from->query;
    return query && query->kind == QUERY_SELECT && query->order_by.count ? query : NULL;
}

static Column *sort_column(Compiler *c, Source *from, Query *query, Expr *key) {
    int position = find_output(query, key);
    if (position < 0) {
        position = query->outputs.count;
        add_output(c, query, "sort_key", copy_expr(c, key));
    }
    /* Another reader of a CTE may have added outputs too. */
    for (int i = from->columns.count; i <= position; i++)
        add_column(c, from, query->outputs.items[i].name, query->outputs.items[i].type)->collation =
            collation_of(query->outputs.items[i].expr);
    return from->columns.items[position];
}

static void add_input_order(Compiler *c, Source *from, SortKeys *keys) {
    if (from->kind == SOURCE_UNNEST) {
        if (!from->with_ordinality) add_column(c, from, "ordinality", type_of(TYPE_INT8));
        from->with_ordinality = true;
        PUSH(c, *keys, (SortKey){column_expr(c, LAST(from->columns), NO_SPAN)});
        return;
    }
    Query *query = ordered_query(from);
    EACH (key, query->order_by) {
        key.expr = column_expr(c, sort_column(c, from, query, key.expr), NO_SPAN);
        PUSH(c, *keys, key);
    }
}

void keep_input_order(Compiler *c, Query *block) {
    Source *from = block->from;
    if (!from || (from->kind != SOURCE_UNNEST && !ordered_query(from))) return;
    Exprs consumers = {0};
    walk_upper_clauses(&(Walker){c, collect_consumer, &consumers, .shallow = true}, block);
    EACH (call, consumers) {
        if (call->kind == EXPR_WINDOW && block->grouped) continue;
        add_input_order(c, from,
                        call->kind == EXPR_AGGREGATE ? &call->call->order_by
                                                     : &call->call->window.order_by);
        note_at(c, call->span, "input-order",
                "PostgreSQL keeps the order of the input here. ClickHouse must be told it.");
    }
    bool takes_first_rows =
        is_limited(block) && !block->order_by.count && !block->grouped && !block->distinct;
    if (takes_first_rows && !block->limit_by.count) add_input_order(c, from, &block->order_by);
}
