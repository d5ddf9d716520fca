/* Gives each join its keys: those of a comma join stand in WHERE, at times inside an OR. */
#include "plan/planner.h"

static bool reads_only(Compiler *c, Expr *expr, const Source *side) {
    return what_it_reads(c, expr, side) == READS_INSIDE;
}

bool is_join_key(Compiler *c, const Source *join, Expr *conjunct) {
    if (conjunct->kind != EXPR_COMPARE ||
        (conjunct->comparison != EQUAL && conjunct->comparison != NOT_DISTINCT))
        return false;
    Expr *a = conjunct->args.items[0], *b = conjunct->args.items[1];
    return (reads_only(c, b, join->right) && reads_only(c, a, join->left)) ||
           (reads_only(c, a, join->right) && reads_only(c, b, join->left));
}

static bool take_keys(Compiler *c, Source *join, Exprs *filters) {
    int before = join->on.count;
    for (int i = 0; i < filters->count; i++) {
        if (!is_join_key(c, join, filters->items[i]) || is_volatile(c, filters->items[i])) continue;
        PUSH(c, join->on, filters->items[i]);
        REMOVE_AT(*filters, i);
        i--;
    }
    return join->on.count > before;
}

bool is_plain_inner(const Source *join) {
    return join->kind == SOURCE_JOIN && join->join == JOIN_KIND_INNER &&
           join->strictness == MATCH_ALL && join->right->kind != SOURCE_UNNEST;
}

/* Takes the tables in the user's order, but each only once a key ties it to those before it. */
static Source *order_inner_joins(Compiler *c, Source *top, Exprs *filters) {
    Sources rest = {0};
    Source *from = top;
    for (; is_plain_inner(from); from = from->left) {
        PUSH(c, rest, from);
        EACH (conjunct, from->on) PUSH(c, *filters, conjunct);
        from->on = (Exprs){0};
    }
    while (rest.count) {
        int next = rest.count - 1;
        for (int i = next; i >= 0; i--) {
            rest.items[i]->left = from;
            if (!take_keys(c, rest.items[i], filters)) continue;
            next = i;
            break;
        }
        from = rest.items[next];
        REMOVE_AT(rest, next);
    }
    return from;
}

/* WHERE may lend its equalities to an inner join that no RIGHT or FULL join follows. */
static void take_keys_from(Compiler *c, Source **slot, Exprs *filters) {
    while ((*slot)->kind == SOURCE_JOIN && (*slot)->join <= JOIN_KIND_LEFT) {
        bool has_cross_join = false;
        for (const Source *join = *slot; is_plain_inner(join); join = join->left)
            has_cross_join |= !join->on.count;
        if (has_cross_join) *slot = order_inner_joins(c, *slot, filters);
        do slot = &(*slot)->left;
        while (has_cross_join && is_plain_inner(*slot));
    }
}

static Exprs conjuncts_of(Compiler *c, Expr *condition) {
    Exprs conjuncts = {0};
    add_conjunct(c, &conjuncts, condition);
    return conjuncts;
}

/* (k AND p) OR (k AND q)  =>  k AND (p OR q)
 * Why:   a join can use k as its key, and a scan as its filter.
 * Holds: in three-valued logic too, for a k that cannot fail without the tests in front of it. */
static void add_factored(Compiler *c, Exprs *conjuncts, Expr *either) {
    Exprs common = {0}, candidates = conjuncts_of(c, either->args.items[0]);
    EACH (candidate, candidates) {
        bool everywhere = true;
        EACH (branch, either->args)
            everywhere =
                everywhere && (branch->kind == EXPR_AND ? find_expr(branch->args, candidate) >= 0
                                                        : same_expr(branch, candidate));
        if (everywhere && !may_fail(c, candidate)) PUSH(c, common, candidate);
    }
    if (!common.count) {
        PUSH(c, *conjuncts, either);
        return;
    }
    note_at(
        c, either->span, "factor-or",
        "What every branch of the OR asks for is asked once, where a join or a scan can use it.");
    EACH (conjunct, common) PUSH(c, *conjuncts, conjunct);
    Expr *rest = NULL;
    EACH (branch, either->args) {
        Exprs own = {0}, all = conjuncts_of(c, branch);
        EACH (conjunct, all)
            if (find_expr(common, conjunct) < 0) PUSH(c, own, conjunct);
        if (!own.count) return;
        rest = or_expr(c, rest, conjunction(c, own));
    }
    PUSH(c, *conjuncts, rest);
}

static void factor_conjuncts(Compiler *c, Exprs *conjuncts) {
    enum { WIDEST_BRANCH = 64 };
    Exprs factored = {0};
    EACH (conjunct, *conjuncts) {
        if (conjunct->kind == EXPR_OR && conjunct->args.items[0]->args.count <= WIDEST_BRANCH)
            add_factored(c, &factored, conjunct);
        else
            PUSH(c, factored, conjunct);
    }
    *conjuncts = factored;
}

bool rejects_missing(Exprs conditions, const Source *side) {
    if (side->kind == SOURCE_JOIN)
        return rejects_missing(conditions, side->right) || rejects_missing(conditions, side->left);
    EACH (column, side->columns)
        if (rejects_null(conditions, column)) return true;
    return false;
}

/* RIGHT becomes INNER, and FULL becomes LEFT, when WHERE drops the rows with no left side. */
static void narrow_right_joins(Compiler *c, Query *query) {
    for (Source *join = query->from; join->kind == SOURCE_JOIN; join = join->left) {
        if (join->join < JOIN_KIND_RIGHT || !rejects_missing(query->where, join->left)) continue;
        join->join = join->join == JOIN_KIND_RIGHT ? JOIN_KIND_INNER : JOIN_KIND_LEFT;
        note_at(
            c, join->span, "outer-to-inner",
            "A later condition drops the rows that have no left side, so the join need not keep them.");
    }
}

void connect_joins(Compiler *c, Query *query) {
    factor_conjuncts(c, &query->where);
    narrow_right_joins(c, query);
    for (Source *join = query->from; join->kind == SOURCE_JOIN; join = join->left)
        factor_conjuncts(c, &join->on);
    take_keys_from(c, &query->from, &query->where);
}
