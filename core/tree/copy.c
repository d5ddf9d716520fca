/* Deep copies. A column that the copy defines is marked with the copy's stamp, and points at its
 * twin. Definitions are met before their uses: FROM goes first, and from left to right. */
#include "tree/build.h"

typedef struct {
    Compiler *c;
    int stamp;
} Copier;

#define DUPLICATE(c, node) memcpy(allocate(c, sizeof *(node)), node, sizeof *(node))
/* Gives a vector items of its own. */
#define DETACH(c, vector)                                                                          \
    ((vector).capacity = (vector).count,                                                           \
     (vector).items = (vector).count                                                               \
                          ? vector_grow(c, (vector).items, (vector).count, &(vector).capacity,     \
                                        sizeof(__typeof__(*(vector).items)))                       \
                          : NULL)

static Expr *expr_twin(Copier *copier, const Expr *expr);
static Query *query_twin(Copier *copier, const Query *query);

static void copy_exprs(Copier *copier, Exprs *exprs) {
    DETACH(copier->c, *exprs);
    EACH (expr, *exprs) exprs->items[expr_index] = expr_twin(copier, expr);
}

static void copy_keys(Copier *copier, SortKeys *keys) {
    DETACH(copier->c, *keys);
    EACH (key, *keys) keys->items[key_index].expr = expr_twin(copier, key.expr);
}

static void copy_columns(Copier *copier, Columns *columns, Source *owner) {
    DETACH(copier->c, *columns);
    EACH (column, *columns) {
        Column *twin = DUPLICATE(copier->c, column);
        twin->source = owner;
        columns->items[column_index] = column->copy = twin;
        column->mark = copier->stamp;
    }
}

static Expr *expr_twin(Copier *copier, const Expr *expr) {
    if (!expr) return NULL;
    Compiler *c = copier->c;
    descend(c, expr->span);
    Expr *twin = DUPLICATE(c, expr);
    if (expr->column && expr->column->mark == copier->stamp) twin->column = expr->column->copy;
    copy_columns(copier, &twin->variables, NULL);
    copy_exprs(copier, &twin->args);
    if (expr->call) {
        CallClauses *call = twin->call = DUPLICATE(c, expr->call);
        copy_keys(copier, &call->order_by);
        call->filter = expr_twin(copier, call->filter);
        copy_exprs(copier, &call->window.partition_by);
        copy_keys(copier, &call->window.order_by);
        copy_exprs(copier, &call->window.numbers);
        call->window.start.offset = expr_twin(copier, call->window.start.offset);
        call->window.end.offset = expr_twin(copier, call->window.end.offset);
    }
    twin->query = query_twin(copier, expr->query);
    ascend(c);
    return twin;
}

static Source *source_twin(Copier *copier, const Source *source) {
    if (!source) return NULL;
    descend(copier->c, source->span);
    Source *twin = DUPLICATE(copier->c, source);
    if (source->cte && source->cte->mark == copier->stamp) twin->cte = source->cte->copy;
    twin->left = source_twin(copier, source->left);
    twin->right = source_twin(copier, source->right);
    twin->query = query_twin(copier, source->query);
    copy_exprs(copier, &twin->arrays);
    copy_exprs(copier, &twin->on);
    copy_columns(copier, &twin->columns, twin);
    ascend(copier->c);
    return twin;
}

static Limit limit_twin(Copier *copier, Limit limit) {
    return (Limit){expr_twin(copier, limit.count), expr_twin(copier, limit.offset)};
}

static Query *query_twin(Copier *copier, const Query *query) {
    if (!query) return NULL;
    Compiler *c = copier->c;
    descend(c, query->span);
    Query *twin = DUPLICATE(c, query);
    if (query->recursion) {
        twin->recursion = query->recursion->copy = DUPLICATE(c, query->recursion);
        twin->recursion->query = twin;
        query->recursion->mark = copier->stamp;
    }
    twin->from = source_twin(copier, query->from);
    DETACH(c, twin->outputs);
    EACH (output, twin->outputs)
        twin->outputs.items[output_index].expr = expr_twin(copier, output.expr);
    copy_exprs(copier, &twin->where);
    copy_exprs(copier, &twin->group_by);
    DETACH(c, twin->grouping_sets);
    for (int i = 0; i < twin->grouping_sets.count; i++) DETACH(c, twin->grouping_sets.items[i]);
    copy_exprs(copier, &twin->having);
    copy_keys(copier, &twin->order_by);
    copy_exprs(copier, &twin->limit_by);
    twin->limit_each = limit_twin(copier, query->limit_each);
    twin->limit = limit_twin(copier, query->limit);
    DETACH(c, twin->branches);
    EACH (branch, twin->branches) twin->branches.items[branch_index] = query_twin(copier, branch);
    DETACH(c, twin->rows);
    for (int i = 0; i < twin->rows.count; i++) copy_exprs(copier, &twin->rows.items[i]);
    ascend(c);
    return twin;
}

Expr *copy_expr(Compiler *c, const Expr *expr) {
    return expr_twin(&(Copier){c, ++c->last_id}, expr);
}

Query *copy_query(Compiler *c, const Query *query) {
    return query_twin(&(Copier){c, ++c->last_id}, query);
}
