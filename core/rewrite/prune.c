/* Finds what the statement's result needs, from the outside in. */
#include "rewrite/rewrite.h"
#include "rewrite/rules.h"

static void prune_query(Compiler *c, Query *query);

static bool mark_read(Walker *walker, Expr **slot) {
    Expr *expr = *slot;
    if (expr->column) expr->column->used = true;
    if (expr->column && expr->column->source)
        expr->column->source->qualified |= expr->written_qualified;
    if (expr->query) prune_query(walker->c, expr->query);
    return true;
}

/* Rows that are compared whole need every column. */
static bool can_drop_outputs(const Query *query) {
    if (query->distinct || query->kind > QUERY_UNION) return false;
    EACH (branch, query->branches)
        if (!can_drop_outputs(branch)) return false;
    return true;
}

static void mark_outputs(Query *query, bool unused) {
    for (int i = 0; i < query->outputs.count; i++) query->outputs.items[i].unused = unused;
}

static void keep_outputs_read_by(Query *query, const Source *reader) {
    EACH (column, reader->columns)
        if (column->used) query->outputs.items[column_index].unused = false;
}

static void prune_query(Compiler *c, Query *query) {
    descend(c, query->span);
    if (!can_drop_outputs(query)) mark_outputs(query, false);
    EACH (output, query->outputs) {
        EACH (branch, query->branches) branch->outputs.items[output_index].unused = output.unused;
        if (output.unused && output.expr)
            query->outputs.items[output_index].expr = constant_expr(c, output.type, NULL, NO_SPAN);
    }
    Sources leaves = leaves_of(c, query->from);
    EACH (leaf, leaves)
        EACH (column, leaf->columns) column->used = false;
    walk_query(&(Walker){c, mark_read, .shallow = true}, query);
    EACH (branch, query->branches) prune_query(c, branch);
    EACH (leaf, leaves) {
        if (leaf->cte) {
            leaf->cte->readers++;
            keep_outputs_read_by(leaf->cte->query, leaf);
        } else if (leaf->query) {
            mark_outputs(leaf->query, true);
            keep_outputs_read_by(leaf->query, leaf);
            prune_query(c, leaf->query);
        }
    }
    ascend(c);
}

static void count_again(Walker *walker, Source *source) {
    (void)walker;
    if (source->cte) source->cte->readers++;
}

void prune_columns(Compiler *c, Query *query) {
    Ctes ctes = ctes_of(c, query);
    EACH (cte, ctes) {
        cte->readers = 0;
        mark_outputs(cte->query, !cte->recursive);
    }
    prune_query(c, query);
    for (int i = ctes.count - 1; i >= 0; i--) {
        Cte *cte = ctes.items[i];
        int readers = cte->readers;
        if (!readers) continue;
        prune_query(c, cte->query);
        cte->materialized = readers > 1 && !cte->recursive && is_unrepeatable(c, cte->query);
        /* ClickHouse evaluates a CTE at each use, and with it the ones that it reads. */
        if (!cte->materialized && (readers > 1 || cte->recursive))
            walk_query(&(Walker){c, .visit_source = count_again}, cte->query);
    }
}
