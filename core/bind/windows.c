/* OVER clauses, and the WINDOW definitions that they build on. */
#include "bind/binder.h"

static WindowDef *find_definition(Binder *b, const char *name, const WindowDef *before, Span span) {
    List *definitions = b->scope->window_definitions;
    for (int i = 0; i < list_length(definitions) && list_nth(definitions, i) != before; i++) {
        WindowDef *definition = list_nth(definitions, i);
        if (same_text(definition->name, name)) return definition;
    }
    fail(b->c, span, "42704", "window \"%s\" does not exist", name);
}

static Expr *bind_offset(Binder *b, Node *node, const Window *window, Span span) {
    Compiler *c = b->c;
    if (!node) return NULL;
    Expr *offset = bind_in_clause(b, node, (Clause){"a window frame"});
    if (what_it_reads(c, offset, b->scope->query->from) & READS_INSIDE)
        fail(c, offset->span, "42P10", "a frame offset must not contain variables");
    if (window->unit != FRAME_RANGE) return coerce(b, offset, type_of(TYPE_INT8), CAST_ASSIGNMENT);
    if (window->order_by.count != 1)
        fail(c, span, "42P20",
             "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column");
    Type key = window->order_by.items[0].expr->type;
    if (!is_number(key) && !is_between(key, TYPE_DATE, TYPE_INTERVAL))
        fail(c, offset->span, "0A000",
             "RANGE with offset PRECEDING/FOLLOWING is not supported for column type %s",
             type_name(c, key));
    TypeId type = is_integer(key)  ? TYPE_INT8
                  : is_float(key)  ? TYPE_FLOAT8
                  : is_number(key) ? TYPE_NUMERIC
                                   : TYPE_INTERVAL;
    return coerce(b, offset, type_of(type), CAST_IMPLICIT);
}

static BoundKind bound_kind(int options, int current_row, int preceding, int following) {
    return options & current_row ? BOUND_CURRENT_ROW
           : options & preceding ? BOUND_PRECEDING
           : options & following ? BOUND_FOLLOWING
                                 : BOUND_UNBOUNDED;
}

static void bind_frame(Binder *b, const WindowDef *definition, Window *window, Span span) {
    int options = definition->frameOptions;
    window->unit = options & FRAMEOPTION_ROWS     ? FRAME_ROWS
                   : options & FRAMEOPTION_GROUPS ? FRAME_GROUPS
                                                  : FRAME_RANGE;
    if (window->unit == FRAME_GROUPS && !window->order_by.count)
        fail(b->c, span, "42P20", "GROUPS mode requires an ORDER BY clause");
    window->start.kind =
        bound_kind(options, FRAMEOPTION_START_CURRENT_ROW, FRAMEOPTION_START_OFFSET_PRECEDING,
                   FRAMEOPTION_START_OFFSET_FOLLOWING);
    window->end.kind =
        bound_kind(options, FRAMEOPTION_END_CURRENT_ROW, FRAMEOPTION_END_OFFSET_PRECEDING,
                   FRAMEOPTION_END_OFFSET_FOLLOWING);
    window->exclusion = options & FRAMEOPTION_EXCLUDE_CURRENT_ROW ? EXCLUDE_CURRENT_ROW
                        : options & FRAMEOPTION_EXCLUDE_GROUP     ? EXCLUDE_GROUP
                        : options & FRAMEOPTION_EXCLUDE_TIES      ? EXCLUDE_TIES
                                                                  : EXCLUDE_NONE;
    window->start.offset = bind_offset(b, definition->startOffset, window, span);
    window->end.offset = bind_offset(b, definition->endOffset, window, span);
}

static Window bind_definition(Binder *b, const WindowDef *definition) {
    Compiler *c = b->c;
    Span span = token_span(b, definition->location);
    Window window = {0};
    descend(c, span);
    if (definition->refname) {
        const WindowDef *base = find_definition(b, definition->refname, definition, span);
        window = bind_definition(b, base);
        if (definition->partitionClause || (definition->orderClause && window.order_by.count) ||
            base->frameOptions != FRAMEOPTION_DEFAULTS)
            fail(c, span, "42P20", "cannot override the clauses of window \"%s\"",
                 definition->refname);
    }
    Clause clause = {"window definitions", ALLOW_AGGREGATES};
    for (int i = 0; i < list_length(definition->partitionClause); i++) {
        Expr *key =
            resolve_unknown(b, bind_in_clause(b, list_nth(definition->partitionClause, i), clause));
        require_equality(b, key);
        PUSH(c, window.partition_by, key);
    }
    for (int i = 0; i < list_length(definition->orderClause); i++) {
        SortBy *sort = list_nth(definition->orderClause, i);
        PUSH(c, window.order_by, bind_sort_key(b, sort, bind_in_clause(b, sort->node, clause)));
    }
    bind_frame(b, definition, &window, span);
    ascend(c);
    return window;
}

Window bind_window(Binder *b, WindowDef *definition) {
    if (!definition->name) return bind_definition(b, definition);
    Window window = bind_definition(
        b, find_definition(b, definition->name, NULL, token_span(b, definition->location)));
    window.name = copy_string(b->c, definition->name);
    return window;
}
