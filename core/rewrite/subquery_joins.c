/* Turns each correlated subquery into a lateral join, and has lateral.c remove that. */
#include "rewrite/rules.h"

typedef struct {
    Query *block;
    Source **from;
    Exprs subqueries, values; /* the ones joined so far, so that a repeated one is joined once */
} Joiner;

/* Gives `value`, as it reads after the join. */
static Expr *attach(Compiler *c, Joiner *joiner, Source *derived, Strictness strictness,
                    Expr *value) {
    Source **from = joiner->from;
    if (!*from) *from = one_row_source(c, derived->span);
    *from = join_sources(c, JOIN_KIND_LEFT, *from, derived);
    (*from)->strictness = strictness;
    Columns columns = derived->columns;
    remove_lateral(c, joiner->block, from);
    Walker replace = replacing_walker(c);
    walk_expr(&replace, &value);
    clear_replacements(columns);
    return value;
}

/* Named after its table, as people name a subquery. */
static Source *derived_table(Compiler *c, Expr *subquery) {
    Query *query = subquery->query;
    Source *derived =
        query_source(c, query, query->from && query->from->alias ? query->from->alias : "matches");
    derived->span = subquery->span;
    return derived;
}

static Expr *join_value(Compiler *c, Joiner *joiner, Expr *subquery) {
    Source *derived = derived_table(c, subquery);
    if (subquery->kind != EXPR_EXISTS) {
        note_at(
            c, subquery->span, "subquery-to-join",
            "ClickHouse's own correlated subqueries can repeat sums and lose counts of 0. This one runs once, and is joined.");
        return attach(c, joiner, derived, MATCH_ALL,
                      column_expr(c, derived->columns.items[0], subquery->span));
    }
    if (derived->query->kind != QUERY_SELECT) nest_query(c, derived->query, NULL);
    Column *found = expose(c, derived, "found", boolean_expr(c, true, NO_SPAN));
    note_at(c, subquery->span, "exists-to-join",
            "An ANY join finds at most one match for each row, and so repeats none.");
    return attach(c, joiner, derived, MATCH_ANY,
                  not_expr(c, is_null_expr(c, column_expr(c, found, subquery->span))));
}

static bool join_subquery(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    Joiner *joiner = walker->context;
    Expr *subquery = *slot;
    if (!needs_join(c, subquery)) return true;
    spend(c, joiner->subqueries.count);
    int known = find_expr(joiner->subqueries, subquery);
    if (known >= 0) {
        *slot = copy_expr(c, joiner->values.items[known]);
        return false;
    }
    /* The subquery's outputs may have come up with the value, and their subqueries with them. */
    Query *lifted = new_select(c, subquery->span);
    add_output(c, lifted, "value", join_value(c, joiner, subquery));
    bind_subquery_arguments(c, lifted);
    *slot = lifted->outputs.items[0].expr;
    simplify_subqueries(c, NULL, slot, WANT_VALUE, false);
    descend(c, subquery->span);
    walk_expr(walker, slot);
    ascend(c);
    PUSH(c, joiner->subqueries, subquery);
    PUSH(c, joiner->values, *slot);
    return false;
}

void join_subqueries(Compiler *c, Query *block, Source **from, Expr **slot) {
    walk_expr(&(Walker){c, join_subquery, &(Joiner){block, from}, .shallow = true}, slot);
}

/* [NOT] EXISTS as a whole conjunct of WHERE. */
static bool join_existence(Compiler *c, Joiner *joiner, Expr *conjunct) {
    Expr *exists = conjunct->kind == EXPR_NOT ? conjunct->args.items[0] : conjunct;
    if (exists->kind != EXPR_EXISTS || !needs_join(c, exists)) return false;
    bool anti = exists != conjunct;
    note_at(c, exists->span, anti ? "anti-join" : "semi-join",
            anti ? "An anti join keeps the rows with no match, those with a NULL key among them."
                 : "A semi join keeps each row that has a match, once.");
    attach(c, joiner, derived_table(c, exists), anti ? MATCH_ANTI : MATCH_SEMI, NULL);
    return true;
}

/* NOT (a OR b)  =>  NOT a, NOT b, so that each can become an anti join. */
static void add_split_negations(Compiler *c, Exprs *conjuncts, Expr *condition) {
    Expr *negated = condition->kind == EXPR_NOT ? condition->args.items[0] : NULL;
    if (negated && negated->kind == EXPR_OR && contains_subquery(c, negated)) {
        EACH (operand, negated->args) add_split_negations(c, conjuncts, not_expr(c, operand));
    } else {
        add_conjunct(c, conjuncts, condition);
    }
}

static bool simplify_value(Walker *walker, Expr **slot) {
    simplify_subqueries(walker->c, walker->context, slot, WANT_VALUE, false);
    return false;
}

/* A subquery that is computed after grouping cannot be joined before it. */
static bool look_above_grouping(Walker *walker, Expr **slot) {
    Query **block = walker->context;
    if (!*block || (*slot)->kind == EXPR_AGGREGATE || find_expr((*block)->group_by, *slot) >= 0)
        return false;
    if (needs_join(walker->c, *slot)) *block = NULL;
    return true;
}

static bool has_join_above_grouping(Compiler *c, Query *block) {
    Query *unless_found = block;
    walk_upper_clauses(&(Walker){c, look_above_grouping, &unless_found, .shallow = true}, block);
    return !unless_found;
}

static bool look_for_subquery(Walker *walker, Expr **slot) {
    *(bool *)walker->context |= is_subquery(*slot);
    return true;
}

static void simplify_filters(Compiler *c, Query *block, Exprs *conjuncts) {
    Exprs simplified = {0};
    EACH (conjunct, *conjuncts) {
        bool not_exists =
            conjunct->kind == EXPR_NOT && conjunct->args.items[0]->kind == EXPR_EXISTS;
        if (not_exists && conjuncts == &block->where)
            strip_for_exists(c, conjunct->args.items[0]->query);
        else
            simplify_subqueries(c, block, &conjunct, WANT_TRUE, true);
        add_split_negations(c, &simplified, conjunct);
    }
    *conjuncts = simplified;
}

void join_block_subqueries(Compiler *c, Query *block) {
    bool any = false;
    if (may_have_subqueries(c))
        walk_query(&(Walker){c, look_for_subquery, &any, .shallow = true}, block);
    if (!any) return;
    bind_subquery_arguments(c, block); /* a lateral's outputs may have brought some */
    bool subquery_in_keys = false;
    walk_exprs(&(Walker){c, look_for_subquery, &subquery_in_keys, .shallow = true},
               block->group_by);
    if (subquery_in_keys) compute_keys_below(c, block);

    simplify_filters(c, block, &block->having);
    walk_upper_clauses(&(Walker){c, simplify_value, block}, block);
    if (block->grouped && has_join_above_grouping(c, block)) split_aggregation(c, block);
    simplify_filters(c, block, &block->where);
    simplify_subqueries(c, NULL, &block->limit.count, WANT_VALUE, true);
    simplify_subqueries(c, NULL, &block->limit.offset, WANT_VALUE, true);

    Joiner joiner = {block, &block->from};
    for (int i = 0; i < block->where.count; i++)
        if (join_existence(c, &joiner, block->where.items[i])) {
            REMOVE_AT(block->where, i);
            i--;
        }
    Walker join = {c, join_subquery, &joiner, .shallow = true};
    walk_exprs(&join, block->where);
    walk_upper_clauses(&join, block);
}

typedef struct {
    const Source *left;
    bool found;
} RightSearch;

static bool look_for_right_reader(Walker *walker, Expr **slot) {
    RightSearch *search = walker->context;
    if (needs_join(walker->c, *slot))
        search->found |= (what_it_reads(walker->c, *slot, search->left) & READS_OUTSIDE) != 0;
    return true;
}

/* In the ON of a LEFT JOIN, a subquery of the left side is joined to that first. One that reads
 * the right side takes the whole condition into a lateral subquery. */
void join_condition_subqueries(Compiler *c, Query *block, Source *join) {
    bool any = false;
    walk_exprs(&(Walker){c, look_for_subquery, &any, .shallow = true}, join->on);
    if (!any) return;
    EACH (conjunct, join->on)
        simplify_subqueries(c, NULL, &join->on.items[conjunct_index], WANT_TRUE, true);
    RightSearch search = {join->left};
    walk_exprs(&(Walker){c, look_for_right_reader, &search, .shallow = true}, join->on);
    if (!search.found) {
        EACH (conjunct, join->on)
            join_subqueries(c, block, &join->left, &join->on.items[conjunct_index]);
        return;
    }
    Source *wrapper = join->right = wrap_source(c, join->right);
    Query *query = wrapper->query;
    query->where = join->on;
    join->on = (Exprs){0};
    EACH (column, wrapper->columns) column->replacement = query->outputs.items[column_index].expr;
    Walker replace = replacing_walker(c);
    walk_exprs(&replace, query->where);
    clear_replacements(wrapper->columns);
}
