/* The shape of FROM. ClickHouse takes joins only as a chain, from left to right. */
#include "rewrite/rules.h"

Source *wrap_source(Compiler *c, Source *tree) {
    Sources leaves = leaves_of(c, tree);
    Query *query = new_select(c, tree->span);
    query->from = tree;
    Source *wrapper = query_source(c, query, tree->alias ? tree->alias : leaves.items[0]->alias);
    wrapper->null_extended = tree->null_extended;
    EACH (leaf, leaves)
        EACH (column, leaf->columns) {
            Column *twin = NEW(c, Column);
            *twin = *column;
            leaf->columns.items[column_index] = twin;
            add_output(c, query, column->name, column_expr(c, twin, NO_SPAN));
            column->replacement = LAST(query->outputs).expr;
            column->source = wrapper;
            column->position = wrapper->columns.count;
            column->nulls = NULLS_UNKNOWN;
            PUSH(c, wrapper->columns, column);
        }
    Walker replace = replacing_walker(c);
    walk_source(&replace, tree);
    clear_replacements(wrapper->columns);
    mark_outer_sides(tree);
    return wrapper;
}

static bool keeps_right_rows(const Source *join) { return join->join >= JOIN_KIND_RIGHT; }

static void swap_to_left_join(Source *join) {
    Source *left = join->left;
    join->left = join->right;
    join->right = left;
    join->join = JOIN_KIND_LEFT;
}

static bool has_subquery(Compiler *c, Exprs exprs) {
    EACH (expr, exprs)
        if (contains_subquery(c, expr)) return true;
    return false;
}

static bool is_plain_chain(Compiler *c, Source *from) {
    for (; from->kind == SOURCE_JOIN; from = from->left)
        if (has_subquery(c, from->on) || free_columns_of_source(c, from->right).count) return false;
    return from->kind != SOURCE_UNNEST;
}

/* a JOIN (b JOIN c ON p) ON q  =>  (a CROSS JOIN b) JOIN c ON p AND q. With no q, the joins
 * inside may be LEFT ones too. */
static Source *rotate(Compiler *c, Source *join) {
    if (join->join != JOIN_KIND_INNER) return NULL;
    Source *top = join->right, *lowest = top;
    for (Source *step = top; step->kind == SOURCE_JOIN; step = step->left) {
        if (keeps_right_rows(step) || (join->on.count && step->join != JOIN_KIND_INNER))
            return NULL;
        lowest = step;
    }
    EACH (conjunct, join->on) PUSH(c, top->on, conjunct);
    lowest->left = join_sources(c, JOIN_KIND_INNER, join->left, lowest->left);
    return top;
}

/* a FULL JOIN b  =>  a LEFT JOIN b UNION ALL the rows of b that match none. */
static Source *full_join_to_union(Compiler *c, Source *join) {
    Source *wrapper = wrap_source(c, join);
    Query *matched = wrapper->query;
    if (is_unrepeatable(c, matched))
        refuse(c, join->span,
               "this FULL JOIN would be evaluated twice, and may give other rows each time");
    Query *unmatched = copy_query(c, matched);
    Source *twin = unmatched->from;
    join->join = JOIN_KIND_LEFT;
    Query *partner = new_select(c, join->span);
    partner->from = twin->left;
    partner->where = twin->on;
    unmatched->from = twin->right;
    PUSH(c, unmatched->where,
         not_expr(c, subquery_expr(c, EXPR_EXISTS, type_of(TYPE_BOOL), partner, join->span)));
    Query *both = wrapper->query = new_select(c, join->span);
    both->kind = QUERY_UNION;
    EACH (output, unmatched->outputs) {
        if (source_defines(twin->left, output.expr->column))
            unmatched->outputs.items[output_index].expr =
                constant_expr(c, output.type, NULL, NO_SPAN);
        PUSH(c, both->outputs, (Output){output.name, output.type});
    }
    PUSH(c, both->branches, matched);
    PUSH(c, both->branches, unmatched);
    return wrapper;
}

Source *make_left_deep(Compiler *c, Source *from) {
    if (from->kind != SOURCE_JOIN) return from;
    if (from->join == JOIN_KIND_FULL && has_subquery(c, from->on))
        return full_join_to_union(c, from);
    descend(c, from->span);
    if (from->join == JOIN_KIND_RIGHT && has_subquery(c, from->on)) swap_to_left_join(from);
    from->left = make_left_deep(c, from->left);
    from->right = make_left_deep(c, from->right);
    ascend(c);
    if (keeps_right_rows(from) && !is_plain_chain(c, from->left))
        from->left = wrap_source(c, from->left);
    if (from->right->kind != SOURCE_JOIN) return from;
    Source *rotated = rotate(c, from);
    if (rotated) return rotated;
    note_at(c, from->span, "nested-join",
            "ClickHouse takes no join in brackets, so this one becomes a subquery.");
    from->right = wrap_source(c, from->right);
    return from;
}

/* A row of `first` must meet the whole of each join, which holds only for the kept side of it. */
Source *prepend_source(Compiler *c, Source *first, Source *from) {
    if (!from) return first;
    if (from->kind == SOURCE_JOIN && keeps_right_rows(from)) {
        if (!free_columns_of_source(c, from).count)
            from = wrap_source(c, from);
        else if (from->join == JOIN_KIND_RIGHT)
            swap_to_left_join(from);
        else
            from = full_join_to_union(c, from);
    }
    if (from->kind != SOURCE_JOIN) return join_sources(c, JOIN_KIND_INNER, first, from);
    descend(c, from->span);
    from->left = prepend_source(c, first, from->left);
    ascend(c);
    return from;
}

Source *one_row_source(Compiler *c, Span span) {
    Query *query = new_select(c, span);
    add_output(c, query, "one", integer_expr(c, 1, NO_SPAN));
    return query_source(c, query, "one_row");
}

static void look_for_recursion(Walker *walker, Source *source) {
    if (source->cte && source->cte->recursive) *(bool *)walker->context = true;
}

bool reads_recursion(Compiler *c, Source *source) {
    bool found = false;
    walk_source(&(Walker){c, .context = &found, .visit_source = look_for_recursion}, source);
    return found;
}

void move_to_cte(Compiler *c, Source *derived, const char *name) {
    if (reads_recursion(c, derived)) {
        if (is_unrepeatable(c, derived->query))
            refuse(c, derived->span,
                   "this subquery would be evaluated twice, and may give other rows each time");
        return;
    }
    derived->kind = SOURCE_CTE;
    c->made_ctes = true;
    derived->cte = NEW(c, Cte);
    *derived->cte = (Cte){name, derived->query, derived->span};
    derived->query = NULL;
}
