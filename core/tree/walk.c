#include "tree/walk.h"

#include "tree/build.h"

static void walk_nested(Walker *walker, Query *query) {
    if (!query || walker->shallow) return;
    walker->nesting++;
    walk_query(walker, query);
    walker->nesting--;
}

static inline void walk_slot(Walker *walker, Expr **slot) {
    if (!*slot || (walker->visit && !walker->visit(walker, slot))) return;
    if ((*slot)->kind > EXPR_PARAMETER) walk_children(walker, *slot);
}

static inline void walk_list(Walker *walker, const Exprs *exprs) {
    Expr **slot = exprs->items;
    int count = exprs->count;
    spend(walker->c, count);
    for (; count; count--) walk_slot(walker, slot++);
}

static void walk_keys(Walker *walker, const SortKeys *keys) {
    SortKey *key = keys->items;
    spend(walker->c, keys->count);
    for (int count = keys->count; count; count--) walk_slot(walker, &key++->expr);
}

void walk_expr(Walker *walker, Expr **slot) { walk_slot(walker, slot); }
void walk_exprs(Walker *walker, Exprs exprs) { walk_list(walker, &exprs); }

static void walk_clauses(Walker *walker, CallClauses *call, bool has_window) {
    if (call->order_by.count) walk_keys(walker, &call->order_by);
    walk_slot(walker, &call->filter);
    if (!has_window) return;
    walk_exprs(walker, call->window.partition_by);
    walk_keys(walker, &call->window.order_by);
    walk_exprs(walker, call->window.numbers);
    walk_expr(walker, &call->window.start.offset);
    walk_expr(walker, &call->window.end.offset);
}

void walk_children(Walker *walker, Expr *expr) {
    descend(walker->c, expr->span);
    walk_list(walker, &expr->args);
    if (expr->call) walk_clauses(walker, expr->call, expr->kind == EXPR_WINDOW);
    if (expr->query) walk_nested(walker, expr->query);
    ascend(walker->c);
}

/* A walk that visits only queries and FROM items enters expressions for their subqueries. */
static bool needs_expressions(const Walker *walker) {
    return walker->visit || (!walker->shallow && may_have_subqueries(walker->c));
}

void walk_source(Walker *walker, Source *source) {
    if (!source) return;
    descend(walker->c, source->span);
    if (source->kind == SOURCE_JOIN) {
        walk_source(walker, source->left);
        walk_source(walker, source->right);
        if (needs_expressions(walker)) walk_list(walker, &source->on);
    } else {
        if (source->query) walk_nested(walker, source->query);
        if (source->arrays.count) walk_exprs(walker, source->arrays);
        if (walker->visit_source) walker->visit_source(walker, source);
    }
    ascend(walker->c);
}

void walk_upper_clauses(Walker *walker, Query *query) {
    spend(walker->c, query->outputs.count);
    if (query->having.count) walk_exprs(walker, query->having);
    for (int i = 0; i < query->outputs.count; i++) walk_slot(walker, &query->outputs.items[i].expr);
    if (query->order_by.count) walk_keys(walker, &query->order_by);
    if (query->limit_by.count) walk_exprs(walker, query->limit_by);
}

static void walk_limit(Walker *walker, Limit *limit) {
    if (limit->count) walk_expr(walker, &limit->count);
    if (limit->offset) walk_expr(walker, &limit->offset);
}

void walk_query(Walker *walker, Query *query) {
    descend(walker->c, query->span);
    if (walker->visit_query) walker->visit_query(walker, query);
    walk_source(walker, query->from);
    if (needs_expressions(walker)) {
        walk_list(walker, &query->where);
        walk_list(walker, &query->group_by);
        walk_upper_clauses(walker, query);
        walk_limit(walker, &query->limit_each);
        walk_limit(walker, &query->limit);
    }
    EACH (branch, query->branches) walk_nested(walker, branch);
    EACH (row, query->rows) walk_exprs(walker, row);
    ascend(walker->c);
}

static void add_leaves(Compiler *c, Source *source, Sources *leaves) {
    if (source->kind != SOURCE_JOIN) {
        PUSH(c, *leaves, source);
        return;
    }
    add_leaves(c, source->left, leaves);
    add_leaves(c, source->right, leaves);
}

Sources leaves_of(Compiler *c, Source *from) {
    Sources leaves = {0};
    if (from) add_leaves(c, from, &leaves);
    return leaves;
}

typedef struct {
    int stamp;
    Ctes found;
} CteSearch;

static void list_cte(Walker *walker, Source *source) {
    CteSearch *search = walker->context;
    Cte *cte = source->cte;
    if (!cte || cte->mark == search->stamp) return;
    cte->mark = search->stamp;
    walk_query(walker, cte->query);
    PUSH(walker->c, search->found, cte);
}

Ctes ctes_of(Compiler *c, Query *query) {
    if (!c->made_ctes) return (Ctes){0};
    CteSearch search = {++c->last_id};
    walk_query(&(Walker){c, .context = &search, .visit_source = list_cte}, query);
    return search.found;
}

static bool replace_column(Walker *walker, Expr **slot) {
    Expr *old = *slot;
    if (old->kind != EXPR_COLUMN || !old->column->replacement) return true;
    *slot = copy_expr(walker->c, old->column->replacement);
    if (old->span.end) (*slot)->span = old->span;
    (*slot)->written_qualified |= old->written_qualified;
    return false;
}

Walker replacing_walker(Compiler *c) { return (Walker){c, replace_column}; }

void clear_replacements(Columns columns) {
    EACH (column, columns) column->replacement = NULL;
}
