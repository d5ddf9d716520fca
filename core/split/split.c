#include "split/planner.h"

#include "functions/function.h"
#include "passes.h"
#include "split/block.h"

static bool note_variation(Node *node, void *context) {
    Compiler *c = context;
    Functions rows = {0};
    if (IsA(node, FuncCall)) rows = find_functions(c, strVal(llast(((FuncCall *)node)->funcname)));
    EACH (row, rows) c->findings->varies |= (row->flags & (VOLATILE | READS_CLOCK)) != 0;
    c->findings->varies |= IsA(node, SQLValueFunction) ||
                           (IsA(node, RangeTableSample) && !((RangeTableSample *)node)->repeatable);
    return true;
}

/* The binder stopped early, so only PostgreSQL will know the columns. */
static ResultShape shape_from_text(Compiler *c, SelectStmt *select) {
    ResultShape shape = {.ordered = select->sortClause != NIL, .order_is_complete = true};
    SelectStmt *first = select;
    while (first->larg) first = first->larg;
    foreach_ptr(SortBy, key, select->sortClause) {
        const ResTarget *target = output_meant(first, key->node);
        int position = -1;
        bool after_star = false;
        foreach_ptr(ResTarget, other, first->targetList) {
            after_star |= is_star(other->val);
            if (position < 0 && !after_star && (other == target || equal(other->val, key->node)))
                position = foreach_current_index(other);
        }
        shape.order_is_complete &= position >= 0;
        if (shape.order_is_complete) PUSH(c, shape.order, position);
    }
    c->findings->varies |= (select->limitCount || select->limitOffset) && !select->sortClause;
    return shape;
}

static void plan_fragments(Compiler *c, void *context) {
    Translation *translation = context;
    const char *text = translation->source.text, *folded = lower_case(c, text);
    Planner planner = {c, "fragment_"};
    while (strstr(folded, planner.name_prefix))
        planner.name_prefix = format(c, "%s_", planner.name_prefix);
    Origin origin = {{0, (uint32_t)strlen(text)}, true};
    const char *query =
        split_query(&planner, text, origin, (Purpose){.only_shown = true, .all_needed = true});
    translation->split = assemble_plan(&planner, query);
}

static void plan_parsed(Compiler *c, void *context) {
    Translation *translation = context;
    SelectStmt *select = parse_query(c, translation->source.text);
    for (int count = highest_parameter(c, select); c->findings->parameters.count < count;)
        PUSH(c, c->findings->parameters, (QueryParameter){.type = type_of(TYPE_UNKNOWN)});
    name_parameters(c, &translation->source);
    if (!translation->shape.columns.count) translation->shape = shape_from_text(c, select);
    visit_nodes(c, select, note_variation, c);
    if (!attempt(c, plan_fragments, translation))
        translation->split = assemble_plan(&(Planner){c}, translation->source.text);
}

void plan_split(Compiler *c, Translation *translation) {
    with_parser_memory(c, plan_parsed, translation);
}
