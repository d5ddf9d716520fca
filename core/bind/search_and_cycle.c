/* SEARCH and CYCLE, written out as the columns that PostgreSQL's manual defines them by. */
#include "bind/binder.h"
#include "tree/walk.h"

typedef struct {
    Binder *b;
    Cte *cte;
    Query *first, *step;
    Source *previous; /* the rows that the step reads */
} Traversal;

/* The named columns of a branch's row, after `prefix` if there is one. */
static Expr *row_of(Traversal *t, const Query *branch, List *names, Expr *prefix) {
    Compiler *c = t->b->c;
    Exprs fields = {0};
    Names labels = {0};
    if (prefix) {
        PUSH(c, fields, prefix);
        PUSH(c, labels, "*DEPTH*");
    }
    for (int i = 0; i < list_length(names); i++) {
        const char *name = strVal(list_nth(names, i));
        const Expr *found = NULL;
        EACH (output, t->cte->query->outputs)
            if (same_text(output.name, name)) found = branch->outputs.items[output_index].expr;
        if (!found)
            fail(c, t->cte->span, "42601", "column \"%s\" not in WITH query column list", name);
        PUSH(c, fields, copy_expr(c, found));
        PUSH(c, labels, copy_string(c, name));
    }
    return row_expr(c, fields, labels, NO_SPAN);
}

/* Adds a column that starts as `start`, and gives how the step reads it. `continue_with` follows.
 */
static Expr *start_column(Traversal *t, const char *name, Expr *start) {
    Compiler *c = t->b->c;
    EACH (output, t->cte->query->outputs)
        if (same_text(output.name, name))
            fail(c, t->cte->span, "42601",
                 "column name \"%s\" already used in WITH query column list", name);
    name = copy_string(c, name);
    add_output(c, t->first, name, start);
    PUSH(c, t->cte->query->outputs, (Output){name, start->type});
    return column_expr(c, add_column(c, t->previous, name, start->type), NO_SPAN);
}

static void continue_with(Traversal *t, Expr *next) {
    add_output(t->b->c, t->step, t->first->outputs.items[t->step->outputs.count].name, next);
}

static Expr *start_path(Traversal *t, const char *name, List *columns) {
    Expr *row = row_of(t, t->first, columns, NULL);
    return start_column(t, name, new_unary(t->b->c, EXPR_ARRAY, array_of(row->type), row));
}

static void continue_path(Traversal *t, Expr *path, List *columns) {
    continue_with(t, apply_operator(t->b, "||", path, row_of(t, t->step, columns, NULL), NO_SPAN));
}

static void add_search(Traversal *t, const CTESearchClause *search) {
    Binder *b = t->b;
    List *columns = search->search_col_list;
    if (!search->search_breadth_first) {
        continue_path(t, start_path(t, search->search_seq_column, columns), columns);
        return;
    }
    Expr *zero = constant_expr(b->c, type_of(TYPE_INT8), "0", NO_SPAN);
    Expr *order = start_column(t, search->search_seq_column, row_of(t, t->first, columns, zero));
    Expr *depth = apply_operator(b, "+", fields_of_row(b, order).items[0],
                                 integer_expr(b->c, 1, NO_SPAN), NO_SPAN);
    continue_with(t, row_of(t, t->step, columns, depth));
}

static void add_cycle(Traversal *t, const CTECycleClause *cycle) {
    Binder *b = t->b;
    Compiler *c = b->c;
    Scope *outer = b->scope;
    b->scope = &(Scope){.query = t->step, .clause = {"CYCLE"}};
    Expr *marks[] = {bind_expr(b, cycle->cycle_mark_value),
                     bind_expr(b, cycle->cycle_mark_default)};
    b->scope = outer;
    coerce_to_common_type(b, (Exprs){marks, 2}, "CYCLE");
    Expr *mark = start_column(t, cycle->cycle_mark_column, copy_expr(c, marks[1]));
    Expr *path = start_path(t, cycle->cycle_path_column, cycle->cycle_col_list);

    Expr *seen = new_unary(c, EXPR_ANY, type_of(TYPE_BOOL), copy_expr(c, path));
    PUSH(c, seen->variables, new_variable(c, element_of(path->type), 0));
    PUSH(c, seen->args,
         compare_expr(c, EQUAL, row_of(t, t->step, cycle->cycle_col_list, NULL),
                      column_expr(c, seen->variables.items[0], NO_SPAN)));
    continue_with(t, case_expr(c, seen, copy_expr(c, marks[0]), marks[1]));
    continue_path(t, path, cycle->cycle_col_list);
    PUSH(c, t->step->where, compare_expr(c, NOT_EQUAL, mark, marks[0]));
}

void bind_search_and_cycle(Binder *b, const CommonTableExpr *definition, Cte *cte) {
    Compiler *c = b->c;
    if (!cte->recursive) fail(c, cte->span, "42601", "WITH query is not recursive");
    Traversal t = {b, cte, cte->query->branches.items[0], cte->query->branches.items[1]};
    if (!is_simple_select(c, t.first)) nest_query(c, t.first, NULL);
    if (is_simple_select(c, t.step) && t.step->from)
        EACH (source, leaves_of(c, t.step->from))
            if (source->cte == cte) t.previous = source;
    if (!t.previous)
        refuse(c, cte->span,
               "SEARCH and CYCLE are translated for a step that only joins and filters %s",
               cte->name);
    if (definition->search_clause) add_search(&t, definition->search_clause);
    if (definition->cycle_clause) add_cycle(&t, definition->cycle_clause);
    note_at(c, cte->span, "search-and-cycle",
            "ClickHouse has no SEARCH or CYCLE, so each row carries its path or its depth.");
}
