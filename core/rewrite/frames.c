/* Window frames that ClickHouse lacks and that need the rows numbered first.
 * GROUPS is RANGE over the number of each peer group. EXCLUDE tells rows apart by their numbers. */
#include "rewrite/rules.h"

enum { NUMBERING = -1 }; /* in Expr.number: a call that this file added */

static Expr *numbering(Compiler *c, const char *name, const Window *window) {
    Expr *call = builtin_call(c, name, type_of(TYPE_INT8), (Exprs){0}, NO_SPAN);
    call->number = NUMBERING;
    call->call->window.partition_by = window->partition_by;
    call->call->window.order_by = window->order_by;
    return copy_expr(c, call);
}

static bool add_numbers(Walker *walker, Expr **slot) {
    Compiler *c = walker->c;
    if ((*slot)->kind != EXPR_WINDOW) return true;
    Window *window = &(*slot)->call->window;
    bool uses_frame =
        !((*slot)->function->flags & WINDOW_ONLY) || strstr((*slot)->function->name, "_value");
    if (!uses_frame) {
        *window =
            (Window){.partition_by = window->partition_by,
                     .order_by = window->order_by,
                     .end.kind = BOUND_CURRENT_ROW,
                     .name = window->unit == FRAME_RANGE && window->start.kind == BOUND_UNBOUNDED &&
                                     window->end.kind == BOUND_CURRENT_ROW
                                 ? window->name
                                 : NULL};
        return false;
    }
    if (window->exclusion != EXCLUDE_NONE && !window->numbers.count) {
        PUSH(c, window->numbers, numbering(c, "row_number", window));
        PUSH(c, window->numbers, numbering(c, "dense_rank", window));
        *(bool *)walker->context = true;
    }
    if (window->unit == FRAME_GROUPS && (window->start.offset || window->end.offset)) {
        SortKey group = {numbering(c, "dense_rank", window)};
        window->order_by = (SortKeys){0};
        PUSH(c, window->order_by, group);
        window->name = NULL;
        note_at(
            c, (*slot)->span, "groups-frame",
            "ClickHouse has no GROUPS frame. It is a RANGE over the rank of each group of peers.");
        *(bool *)walker->context = true;
    }
    if (window->unit == FRAME_GROUPS) window->unit = FRAME_RANGE;
    return false;
}

static bool is_numbering(const Expr *expr) {
    return expr->kind == EXPR_WINDOW && expr->number == NUMBERING;
}

void number_rows_for_frames(Compiler *c, Query *block) {
    if (!may_have_kinds(c, EXPR_WINDOW, EXPR_WINDOW)) return;
    bool added = false;
    walk_upper_clauses(&(Walker){c, add_numbers, &added, .shallow = true}, block);
    if (added) split_block(c, block, is_numbering);
}
