/* Proves that a value is not NULL, from constraints, constants and the filters before it. */
#include "functions/function.h"
#include "tree/properties.h"
#include "tree/walk.h"

static bool is_strict_call(const Expr *expr) {
    return expr->kind == EXPR_CALL && !(expr->function->flags & (ACCEPTS_NULL | RETURNS_SET));
}

/* Whether the expression is NULL whenever the column is. */
static bool passes_null(const Expr *expr, const Column *column) {
    switch (expr->kind) {
    case EXPR_COLUMN: return expr->column == column;
    case EXPR_CAST:
    case EXPR_COLLATE:
    case EXPR_NOT:
    case EXPR_IN_LIST: return passes_null(expr->args.items[0], column);
    case EXPR_COMPARE:
        if (expr->comparison == NOT_DISTINCT) return false;
        break;
    default:
        if (!is_strict_call(expr)) return false;
    }
    EACH (arg, expr->args)
        if (passes_null(arg, column)) return true;
    return false;
}

static bool condition_rejects_null(const Expr *condition, const Column *column) {
    if (condition->kind == EXPR_AND || condition->kind == EXPR_IN_QUERY)
        return rejects_null(condition->args, column);
    if (condition->kind == EXPR_OR) {
        EACH (arg, condition->args)
            if (!condition_rejects_null(arg, column)) return false;
        return true;
    }
    const Expr *negated = condition->kind == EXPR_NOT ? condition->args.items[0] : NULL;
    if (negated && negated->kind == EXPR_IS_NULL)
        return passes_null(negated->args.items[0], column);
    return passes_null(condition, column);
}

bool rejects_null(Exprs conjuncts, const Column *column) {
    EACH (conjunct, conjuncts)
        if (condition_rejects_null(conjunct, column)) return true;
    return false;
}

static bool output_can_be_null(Compiler *c, Query *query, int position) {
    EACH (branch, query->branches)
        if (output_can_be_null(c, branch, position)) return true;
    EACH (row, query->rows)
        if (can_be_null(c, row.items[position], NULL)) return true;
    return query->kind == QUERY_SELECT &&
           can_be_null(c, query->outputs.items[position].expr, query);
}

bool holds_null(Compiler *c, Column *column) {
    Source *source = column->source;
    if (source->kind == SOURCE_TABLE)
        return !source->table->columns.items[column->position].not_null;
    if (source->kind == SOURCE_UNNEST || (source->cte && source->cte->recursive)) return true;
    if (column->nulls == NULLS_UNKNOWN) {
        Query *query = source->cte ? source->cte->query : source->query;
        column->nulls =
            output_can_be_null(c, query, column->position) ? NULLS_POSSIBLE : NULLS_NEVER;
    }
    return column->nulls == NULLS_POSSIBLE;
}

static bool any_can_be_null(Compiler *c, Exprs exprs, Query *block) {
    EACH (expr, exprs)
        if (can_be_null(c, expr, block)) return true;
    return false;
}

static bool kind_can_be_null(Compiler *c, Expr *expr, Query *block) {
    switch (expr->kind) {
    case EXPR_COLUMN:
        if (!expr->column->source) return true;
        if (block && rejects_null(block->where, expr->column)) return false;
        return expr->column->source->null_extended || holds_null(c, expr->column);
    case EXPR_CONSTANT: return !expr->text;
    case EXPR_IS_NULL:
    case EXPR_IS_TRUE:
    case EXPR_EXISTS:
    case EXPR_ARRAY_QUERY:
    case EXPR_ARRAY:
    case EXPR_ROW:
    case EXPR_GROUPING: return false;
    case EXPR_COMPARE:
        return expr->comparison != NOT_DISTINCT && any_can_be_null(c, expr->args, block);
    case EXPR_CAST:
        return is_type(expr->args.items[0]->type, TYPE_JSONB) ||
               any_can_be_null(c, expr->args, block);
    case EXPR_COLLATE:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_NOT:
    case EXPR_IN_LIST:
    case EXPR_CASE: return any_can_be_null(c, expr->args, block);
    case EXPR_COALESCE:
        EACH (arg, expr->args)
            if (!can_be_null(c, arg, block)) return false;
        return true;
    case EXPR_CALL:
        if (expr->function->flags & NEVER_NULL) return false;
        return expr->function->flags & (MAY_BE_NULL | ACCEPTS_NULL) ||
               any_can_be_null(c, expr->args, block);
    case EXPR_AGGREGATE:
    case EXPR_WINDOW: return !(expr->function->flags & (ZERO_IF_EMPTY | NEVER_NULL));
    default: return true;
    }
}

bool can_be_null(Compiler *c, Expr *expr, Query *block) {
    if (block && block->grouping_sets.count && find_expr(block->group_by, expr) >= 0) return true;
    descend(c, expr->span);
    bool nullable = kind_can_be_null(c, expr, block);
    ascend(c);
    return nullable;
}

static bool look_for_constant_null(Walker *walker, Expr **slot) {
    bool *found = walker->context;
    if (!(*slot)->column && (*slot)->kind != EXPR_IN_QUERY &&
        !free_columns_of_expr(walker->c, *slot).count)
        *found |= can_be_null(walker->c, *slot, NULL);
    return !*found;
}

bool may_fold_to_null(Compiler *c, Expr *condition) {
    bool found = false;
    walk_expr(&(Walker){c, look_for_constant_null, &found, .shallow = true}, &condition);
    return found;
}
