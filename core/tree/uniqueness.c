/* Proves from keys that at most one row can match.
 *
 * A column is "open" until an equality fixes it to values that are fixed already. A FROM item
 * with a whole unique key fixed has one row, which fixes its other columns in turn. An equality
 * is never true of NULL, so keys that allow NULLs serve too. */
#include "tree/properties.h"
#include "tree/walk.h"

typedef struct {
    Compiler *c;
    int open; /* the mark of an open column */
    bool changed;
    int *visits; /* of subqueries, which CTEs that read each other twice would double at each level
                  */
} Proof;

enum { MOST_VISITS = 200 };

static bool look_for_open_column(Walker *walker, Expr **slot) {
    Proof *search = walker->context;
    search->changed |= (*slot)->column && (*slot)->column->mark == search->open;
    return !search->changed;
}

static bool look_for_open(Walker *walker, Expr **slot) {
    const Expr *expr = *slot;
    if (expr->call || is_subquery(expr) || expr->kind == EXPR_UNNEST ||
        (expr->kind == EXPR_CALL && expr->number))
        ((Proof *)walker->context)->changed = true;
    return look_for_open_column(walker, slot);
}

static bool is_fixed(const Proof *proof, Expr *expr) {
    if (expr->kind == EXPR_COLUMN) return expr->column->mark != proof->open;
    Proof search = {proof->c, proof->open};
    walk_expr(&(Walker){proof->c, look_for_open, &search, .shallow = true}, &expr);
    return !search.changed;
}

/* Whether distinct values stay distinct. */
static bool is_lossless(Type from, Type to) {
    if (to.has_modifier) return false;
    if (is_integer(from)) return is_between(to, from.id, TYPE_NUMERIC);
    return is_between(from, TYPE_TEXT, TYPE_BPCHAR) && is_between(to, TYPE_TEXT, TYPE_VARCHAR);
}

static void fix(Proof *proof, const Expr *expr) {
    while (expr->kind == EXPR_CAST && is_lossless(expr->args.items[0]->type, expr->type))
        expr = expr->args.items[0];
    if (expr->kind != EXPR_COLUMN || expr->column->mark != proof->open) return;
    expr->column->mark = 0;
    proof->changed = true;
}

static void apply_equalities(Proof *proof, Exprs conjuncts) {
    EACH (conjunct, conjuncts) {
        if (conjunct->kind != EXPR_COMPARE || conjunct->comparison != EQUAL) continue;
        for (int side = 0; side < 2; side++)
            if (is_fixed(proof, conjunct->args.items[!side]))
                fix(proof, conjunct->args.items[side]);
    }
}

static bool query_has_one_row(Compiler *c, Query *query, Positions fixed_outputs, int *visits);

static bool leaf_has_one_row(const Proof *proof, Source *leaf) {
    if (leaf->kind == SOURCE_TABLE) {
        EACH (key, leaf->table->unique_keys) {
            bool whole = true;
            EACH (position, key) whole &= leaf->columns.items[position]->mark != proof->open;
            if (whole) return true;
        }
        return false;
    }
    if (leaf->kind == SOURCE_UNNEST || (leaf->cte && leaf->cte->recursive) ||
        ++*proof->visits > MOST_VISITS)
        return false;
    if (leaf->query) { /* a lateral query has other rows for each open value that it reads */
        Proof search = {proof->c, proof->open};
        walk_query(&(Walker){proof->c, look_for_open_column, &search}, leaf->query);
        if (search.changed) return false;
    }
    Positions fixed = {0};
    EACH (column, leaf->columns)
        if (column->mark != proof->open) PUSH(proof->c, fixed, column_index);
    return query_has_one_row(proof->c, leaf->cte ? leaf->cte->query : leaf->query, fixed,
                             proof->visits);
}

/* Takes one step of the proof. Returns whether the FROM item is known to have one row. */
static bool narrow(Proof *proof, Source *source) {
    if (source->kind != SOURCE_JOIN) {
        if (!leaf_has_one_row(proof, source)) return false;
        EACH (column, source->columns) {
            proof->changed |= column->mark == proof->open;
            column->mark = 0;
        }
        return true;
    }
    if (source->join == JOIN_KIND_RIGHT || source->join == JOIN_KIND_FULL) return false;
    if (source->strictness != MATCH_ALL) return narrow(proof, source->left);
    bool left = narrow(proof, source->left);
    /* An outer join's condition says nothing of the rows that it keeps. */
    if (left || source->join == JOIN_KIND_INNER) apply_equalities(proof, source->on);
    return narrow(proof, source->right) && left;
}

static void mark_columns(const Source *from, int mark) {
    for (; from && from->kind == SOURCE_JOIN; from = from->left) mark_columns(from->right, mark);
    Columns columns = from ? from->columns : (Columns){0};
    EACH (column, columns) column->mark = mark;
}

static Proof open_columns(Compiler *c, Source *from, int *visits) {
    Proof proof = {c, ++c->last_id};
    proof.visits = visits;
    mark_columns(from, proof.open);
    return proof;
}

static bool prove(Proof *proof, Source *from, Exprs conjuncts) {
    do {
        proof->changed = false;
        apply_equalities(proof, conjuncts);
        if (!from || narrow(proof, from)) return true;
    } while (proof->changed);
    return false;
}

static bool all_fixed(const Proof *proof, Exprs exprs, Exprs given) {
    EACH (expr, exprs)
        if (find_expr(given, expr) < 0 && !is_fixed(proof, expr)) return false;
    return true;
}

static bool is_one(const Expr *count) {
    int64_t value = 0;
    return is_integer_constant(count, &value) && value <= 1;
}

static bool query_has_one_row(Compiler *c, Query *query, Positions fixed_outputs, int *visits) {
    if (query->distinct && fixed_outputs.count == query->outputs.count) return true;
    if (query->kind != QUERY_SELECT) return query->rows.count == 1;
    if (is_one(query->limit.count) && !query->with_ties) return true;
    if (block_contains_kind(c, query, EXPR_UNNEST) || query->grouping_sets.count) return false;
    if (query->grouped && !query->group_by.count) return true;

    descend(c, query->span);
    Proof proof = open_columns(c, query->from, visits);
    Exprs given = {0}, outputs = {0};
    EACH (output, query->outputs) PUSH(c, outputs, output.expr);
    EACH (position, fixed_outputs) PUSH(c, given, outputs.items[position]);
    EACH (expr, given) fix(&proof, expr);
    bool one = prove(&proof, query->from, query->where) ||
               (query->grouped && all_fixed(&proof, query->group_by, given)) ||
               (query->distinct && all_fixed(&proof, outputs, given)) ||
               (is_one(query->limit_each.count) && all_fixed(&proof, query->limit_by, given));
    ascend(c);
    return one;
}

bool has_at_most_one_row(Compiler *c, Query *query) {
    return query_has_one_row(c, query, (Positions){0}, &(int){0});
}

/* Most questions are about one table, and most of those fail for a key column that no equality
 * names. */
static bool may_fix_a_key(const Source *leaf, Exprs conjuncts) {
    uint64_t named = 0; /* positions, modulo 64 */
    EACH (conjunct, conjuncts) {
        if (conjunct->kind != EXPR_COMPARE) continue;
        EACH (side, conjunct->args) {
            while (side->kind == EXPR_CAST) side = side->args.items[0];
            if (side->column && side->column->source == leaf)
                named |= (uint64_t)1 << side->column->position % 64;
        }
    }
    EACH (key, leaf->table->unique_keys) {
        bool whole = true;
        EACH (position, key) whole &= named >> position % 64 & 1;
        if (whole) return true;
    }
    return false;
}

bool matches_at_most_one_row(Compiler *c, Source *source, Exprs conjuncts) {
    if (source && source->kind == SOURCE_TABLE && !may_fix_a_key(source, conjuncts)) return false;
    Proof proof = open_columns(c, source, &(int){0});
    return prove(&proof, source, conjuncts);
}
