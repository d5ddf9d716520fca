/* Queries of every kind: VALUES and set operations here, SELECT in select.c. */
#include "bind/binder.h"

void rename_outputs(Binder *b, Query *query, List *names, Span span) {
    if (list_length(names) > query->outputs.count)
        fail(b->c, span, "42P10", "the query has %d columns available but %d columns specified",
             query->outputs.count, list_length(names));
    for (int i = 0; i < list_length(names); i++)
        query->outputs.items[i].name = copy_string(b->c, strVal(list_nth(names, i)));
}

void coerce_output(Binder *b, Query *query, int position, Type type) {
    Type from = query->outputs.items[position].type;
    if (same_type(from, type)) return;
    bool in_place =
        query->kind == QUERY_SELECT && (!query->distinct || is_type(from, TYPE_UNKNOWN));
    if (!in_place) nest_query(b->c, query, NULL);
    Output *output = &query->outputs.items[position];
    output->expr = coerce(b, output->expr, type, CAST_IMPLICIT);
    output->type = output->expr->type;
}

static void bind_values(Binder *b, SelectStmt *statement, Query *query) {
    Compiler *c = b->c;
    query->kind = QUERY_VALUES;
    b->scope->clause = (Clause){"VALUES"};
    for (int i = 0; i < list_length(statement->valuesLists); i++) {
        Exprs row = bind_exprs(b, list_nth(statement->valuesLists, i));
        if (i && row.count != query->rows.items[0].count)
            fail(c, row.items[0]->span, "42601", "VALUES lists must all be the same length");
        PUSH(c, query->rows, row);
    }
    for (int position = 0; position < query->rows.items[0].count; position++) {
        Exprs column = {0};
        EACH (row, query->rows) PUSH(c, column, row.items[position]);
        Type type = coerce_to_common_type(b, column, "VALUES");
        EACH (row, query->rows) row.items[position] = column.items[row_index];
        PUSH(c, query->outputs, (Output){format(c, "column%d", position + 1), type});
    }
}

/* Stands for an output where only its type matters. */
static Expr *output_model(Binder *b, const Query *query, int position) {
    Output output = query->outputs.items[position];
    return output.expr ? output.expr : constant_expr(b->c, output.type, NULL, query->span);
}

static void bind_set_operation(Binder *b, SelectStmt *statement, Query *query) {
    static const char *const names[] = {
        [SETOP_UNION] = "UNION", [SETOP_INTERSECT] = "INTERSECT", [SETOP_EXCEPT] = "EXCEPT"};
    Compiler *c = b->c;
    const char *name = names[statement->op];
    query->kind = statement->op == SETOP_UNION       ? QUERY_UNION
                  : statement->op == SETOP_INTERSECT ? QUERY_INTERSECT
                                                     : QUERY_EXCEPT;
    query->distinct = !statement->all;
    Query *left = bind_query(b, statement->larg, query->span, true);
    Query *right = bind_query(b, statement->rarg, query->span, true);
    if (left->outputs.count != right->outputs.count)
        fail(c, query->span, "42601", "each %s query must have the same number of columns", name);
    for (int i = 0; i < left->outputs.count; i++) {
        Expr *pair[] = {output_model(b, left, i), output_model(b, right, i)};
        Type type = require_common_type(b, (Exprs){pair, 2}, name);
        coerce_output(b, left, i, type);
        coerce_output(b, right, i, type);
        if (query->distinct || query->kind != QUERY_UNION)
            require_equality(b, output_model(b, left, i));
        PUSH(c, query->outputs, (Output){left->outputs.items[i].name, type});
    }
    /* A chain of one operator becomes one query. */
    if (left->kind == query->kind && left->distinct == query->distinct)
        query->branches = left->branches;
    else
        PUSH(c, query->branches, left);
    PUSH(c, query->branches, right);
}

Query *bind_query(Binder *b, SelectStmt *statement, Span span, bool keep_unknown) {
    Compiler *c = b->c;
    descend(c, span);
    if (statement->intoClause)
        refuse(c, span, "SELECT INTO creates a table, and is not translated");
    if (statement->lockingClause) {
        hint(c, "Remove the locking clause.");
        refuse(c, span, "ClickHouse has no row locks, which FOR UPDATE and FOR SHARE take");
    }
    CteName *outer_ctes = b->ctes;
    if (statement->withClause) bind_with_clause(b, statement->withClause);

    Query *query = new_select(c, span);
    Scope scope = {
        .parent = b->scope, .query = query, .window_definitions = statement->windowClause};
    b->scope = &scope;
    if (statement->op != SETOP_NONE)
        bind_set_operation(b, statement, query);
    else if (statement->valuesLists)
        bind_values(b, statement, query);
    else
        bind_select(b, statement, query, keep_unknown);

    bool has_tail = statement->sortClause || statement->limitCount || statement->limitOffset;
    if (query->kind != QUERY_SELECT && has_tail) {
        if (query->branches.count)
            note_at(c, span, "set-operation-order",
                    "ClickHouse would apply ORDER BY and LIMIT to the last branch only.");
        PUSH(c, scope.ranges, range_of(b, nest_query(c, query, NULL)));
        bind_order_and_limit(b, statement, query);
    }
    b->scope = scope.parent;
    b->ctes = outer_ctes;
    ascend(c);
    return query;
}
