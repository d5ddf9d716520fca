/* Moves set-returning functions from the select list into FROM, where they become ARRAY JOINs.
 * Those of one level run side by side, and one inside another's arguments runs first. */
#include "rewrite/rules.h"

static bool move_innermost(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    Source *unnest = walker->context;
    Expr *call = *slot;
    if (call->kind != EXPR_UNNEST || contains_kind(c, call->args.items[0], EXPR_UNNEST))
        return true;
    Expr *array = call->args.items[0];
    spend(c, unnest->arrays.count);
    int position = find_expr(unnest->arrays, array);
    if (position < 0) {
        position = unnest->arrays.count;
        PUSH(c, unnest->arrays, array);
        add_column(c, unnest, "element", call->type);
        unnest->span = span_cover(unnest->span, call->span);
    }
    *slot = column_expr(c, unnest->columns.items[position], call->span);
    return false;
}

void move_set_functions_to_from(Compiler *c, Query *block) {
    bool in_keys = false;
    EACH (key, block->group_by) in_keys |= contains_kind(c, key, EXPR_UNNEST);
    if (in_keys) compute_keys_below(c, block);
    if (!block_contains_kind(c, block, EXPR_UNNEST)) return;
    /* They run after grouping and windows. */
    if (block_contains_kind(c, block, EXPR_WINDOW))
        split_block(c, block, is_window_call);
    else if (block->grouped)
        split_aggregation(c, block);
    while (block_contains_kind(c, block, EXPR_UNNEST)) {
        Source *unnest = new_source(c, SOURCE_UNNEST, NULL, NO_SPAN);
        walk_upper_clauses(&(Walker){c, move_innermost, unnest, .shallow = true}, block);
        block->from = block->from ? join_sources(c, JOIN_KIND_INNER, block->from, unnest) : unnest;
        note_at(c, unnest->span, "set-function",
                "The function's rows are the elements of an array, which ARRAY JOIN unfolds.");
    }
}
