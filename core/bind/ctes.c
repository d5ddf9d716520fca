/* WITH: names the queries that the rest of a statement may read. */
#include "bind/binder.h"

/* The first branch fixes the types, and the second may read the CTE. If it does not, this leaves
 * the CTE without a query. */
static void bind_recursive_union(Binder *b, CommonTableExpr *definition, Cte *cte,
                                 const CteName *name) {
    Compiler *c = b->c;
    SelectStmt *statement = (SelectStmt *)definition->ctequery;
    if (statement->withClause) bind_with_clause(b, statement->withClause);
    Query *first = bind_query(b, statement->larg, cte->span, false);
    rename_outputs(b, first, definition->aliascolnames, cte->span);
    EACH (output, first->outputs)
        first->outputs.items[output_index].type = without_modifier(output.type);
    cte->query = first;
    cte->recursive = true;
    Query *step = bind_query(b, statement->rarg, cte->span, true);
    cte->query = NULL;
    cte->recursive = name->references;
    if (!cte->recursive) return;

    if (name->references > 1)
        fail(c, cte->span, "42P19",
             "recursive reference to query \"%s\" must not appear more than once", cte->name);
    if (statement->sortClause || statement->limitCount || statement->limitOffset)
        fail(c, cte->span, "0A000", "ORDER BY and LIMIT in a recursive query are not implemented");
    if (step->outputs.count != first->outputs.count)
        fail(c, cte->span, "42601", "each UNION query must have the same number of columns");
    Query *both = cte->query = new_select(c, cte->span);
    both->kind = QUERY_UNION;
    both->distinct = !statement->all;
    EACH (output, first->outputs) {
        Type found = step->outputs.items[output_index].type;
        if (cast_context(found, output.type) != CAST_IMPLICIT)
            fail(
                c, cte->span, "42804",
                "recursive query \"%s\" column %d has type %s in non-recursive term but type %s overall",
                cte->name, output_index + 1, type_name(c, output.type), type_name(c, found));
        coerce_output(b, step, output_index, output.type);
        PUSH(c, both->outputs, (Output){output.name, output.type});
    }
    PUSH(c, both->branches, first);
    PUSH(c, both->branches, step);
}

static void bind_cte(Binder *b, CteName *name) {
    Compiler *c = b->c;
    CommonTableExpr *definition = name->unbound;
    Cte *cte = name->cte;
    if (!IsA(definition->ctequery, SelectStmt))
        refuse(c, cte->span, "a WITH query that writes is not translated");
    Scope *scope = b->scope;
    CteName *ctes = b->ctes;
    b->scope = name->scope;
    b->ctes = name->visible;
    name->unbound = NULL;
    SelectStmt *statement = (SelectStmt *)definition->ctequery;
    bool sees_itself = name->visible != name->previous;
    if (sees_itself && statement->op == SETOP_UNION) bind_recursive_union(b, definition, cte, name);
    if (!cte->recursive) {
        b->ctes = name->visible;
        Query *query = bind_query(b, statement, cte->span, false);
        rename_outputs(b, query, definition->aliascolnames, cte->span);
        cte->query = query;
    }
    if (definition->search_clause || definition->cycle_clause)
        bind_search_and_cycle(b, definition, cte);
    name->references = 0;
    name->correlated =
        (b->scope || b->arguments.count) && free_columns_of_query(c, cte->query).count;
    if (name->correlated && cte->recursive) cte->query->recursion = cte;
    b->scope = scope;
    b->ctes = ctes;
}

void bind_with_clause(Binder *b, WithClause *with) {
    Compiler *c = b->c;
    CteName *outer = b->ctes, *names = NEW_ARRAY(c, CteName, list_length(with->ctes));
    for (int i = 0; i < list_length(with->ctes); i++) {
        CommonTableExpr *definition = list_nth(with->ctes, i);
        spend(c, i);
        Cte *cte = NEW(c, Cte);
        *cte =
            (Cte){copy_string(c, definition->ctename), .span = token_span(b, definition->location)};
        for (CteName *earlier = b->ctes; earlier != outer; earlier = earlier->previous)
            if (same_text(earlier->name, cte->name))
                fail(c, cte->span, "42712", "WITH query name \"%s\" specified more than once",
                     cte->name);
        names[i] =
            (CteName){cte->name,
                      cte,
                      .previous = b->ctes,
                      .unbound = definition,
                      .scope = b->scope,
                      .visible = with->recursive ? &names[list_length(with->ctes) - 1] : b->ctes};
        b->ctes = &names[i];
    }
    for (int i = 0; i < list_length(with->ctes); i++)
        if (names[i].unbound) bind_cte(b, &names[i]);
}

Source *read_cte(Binder *b, CteName *name, Span span) {
    if (name->unbound) bind_cte(b, name);
    if (!name->cte->query)
        fail(b->c, span, "42P19",
             "recursive reference to query \"%s\" must not appear within its non-recursive term",
             name->name);
    name->references++;
    if (!name->correlated) return cte_source(b->c, name->cte, name->name, span);
    if (name->references > 1 && is_unrepeatable(b->c, name->cte->query))
        refuse(b->c, span,
               "this WITH query would be evaluated twice, and may give other rows each time");
    return query_source(b->c, copy_query(b->c, name->cte->query), name->name);
}
