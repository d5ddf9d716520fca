/* Each decision keeps its reason and the alternatives that it beat, and gives way to `force`.
 * A join is named after the FROM item that it brings in. */
#include "lower/lower.h"
#include "plan/planner.h"

#define AS_WRITTEN "as-written"

JoinPlan *plan_of(Planner *planner, Source *leaf) {
    Compiler *c = planner->c;
    if (leaf->plan) return leaf->plan;
    JoinPlan *plan = leaf->plan = NEW(c, JoinPlan);
    if (!planner->recording) return plan;
    plan->id = unique_name(c, &planner->ids, leaf->alias ? leaf->alias : "subquery");
    const NamedValue *forced = find_named(c->options->force, plan->id);
    plan->forced = forced ? forced->value : NULL;
    PUSH(c, planner->plans, plan);
    return plan;
}

bool is_forced(JoinPlan *plan, const char *id) {
    bool forced = same_text(plan->forced, id);
    plan->obeyed |= forced;
    return forced;
}

void offer(Planner *planner, JoinPlan *plan, Alternative alternative) {
    if (!planner->recording) return;
    EACH (known, plan->alternatives)
        if (same_text(known.id, alternative.id)) return;
    PUSH(planner->c, plan->alternatives, alternative);
}

void give_reason(Planner *planner, JoinPlan *plan, const char *sentence) {
    if (!planner->recording || (plan->reason && strstr(plan->reason, sentence))) return;
    plan->reason = plan->reason ? format(planner->c, "%s %s", plan->reason, sentence) : sentence;
}

bool choose_rewrite(Graph *graph, Items items, const Rewrite *rewrite, bool pays) {
    Planner *planner = graph->planner;
    if (!planner->recording) return pays;
    bool chosen = pays;
    EACH (item, graph->items) {
        if (!(items & only(item_index))) continue;
        JoinPlan *plan = plan_of(planner, item.leaf);
        if (is_forced(plan, rewrite->id)) chosen = true;
        if (is_forced(plan, AS_WRITTEN)) chosen = false;
    }
    Span span = NO_SPAN;
    EACH (item, graph->items) {
        if (!(items & only(item_index))) continue;
        span = item.span;
        if (chosen) give_reason(planner, item.leaf->plan, rewrite->why);
        offer(planner, item.leaf->plan,
              chosen ? (Alternative){AS_WRITTEN, "The join as it is written",
                                     "It is expected to join more rows, or hold more.", true}
                     : (Alternative){rewrite->id, rewrite->label,
                                     pays ? "You chose otherwise." : rewrite->why_not, true});
    }
    if (chosen) note_at(planner->c, span, rewrite->id, rewrite->why);
    return chosen;
}

JoinSide side_of(const Source *source, double rows) {
    if (source->kind != SOURCE_JOIN)
        return (JoinSide){source->alias ? source->alias : "subquery", source->table, NULL, rows};
    if (!source->plan) return side_of(source->left, rows); /* an ARRAY JOIN */
    return (JoinSide){"join", NULL, source->plan, rows};
}

bool choose_removal(Graph *graph, int item, const char *rule, const char *why) {
    Planner *planner = graph->planner;
    Compiler *c = planner->c;
    if (!planner->recording) return true;
    const Item *removed = &graph->items.items[item];
    JoinPlan *plan = plan_of(planner, removed->leaf);
    if (is_forced(plan, AS_WRITTEN) || plan->forced) return false;
    Items partners = partners_of(graph, item);
    Source *partner =
        graph->items.items[first_of(partners ? partners : graph->all & ~only(item))].leaf;
    double rows = source_rows(c, partner, (Exprs){0});
    *plan = (JoinPlan){plan->id,
                       removed->join ? "LEFT" : "INNER",
                       "ALL",
                       "none",
                       is_lookup(graph, item, graph->all) ? "many-to-one" : "many-to-many",
                       why,
                       .left = side_of(partner, rows),
                       .right = side_of(removed->leaf, source_rows(c, removed->leaf, (Exprs){0})),
                       .rows = rows,
                       .memory = -1,
                       .span = removed->span};
    offer(planner, plan,
          (Alternative){AS_WRITTEN, "Keep the join", "It does more work for the same rows.", true});
    PUSH(c, c->findings->joins, plan);
    note_at(c, removed->span, rule, why);
    return true;
}

const char *rows_text(Compiler *c, double count) {
    if (count >= 1e9) return format(c, "%.3g billion", count / 1e9);
    if (count >= 1e6) return format(c, "%.0f million", count / 1e6);
    return integer_text(c, (int64_t)count);
}

const char *memory_text(Compiler *c, double bytes) {
    if (bytes >= 1e9) return format(c, "%.1f GB", bytes / 1e9);
    return bytes >= 1e6 ? format(c, "%.0f MB", bytes / 1e6) : "under 1 MB";
}

static _Noreturn void fail_forced(Compiler *c, const JoinPlan *plan) {
    Text allowed = {0};
    EACH (other, plan->alternatives) {
        if (same_text(other.id, plan->forced)) {
            hint(c, "%s", other.reason);
            fail(c, plan->span, "22023", "the join %s cannot use %s", plan->id, plan->forced);
        }
        if (other.allowed) append_format(c, &allowed, allowed.length ? ", %s" : "%s", other.id);
    }
    if (allowed.length) hint(c, "It allows: %s.", text_string(&allowed));
    fail(c, plan->span, "22023", "the join %s has no alternative %s", plan->id, plan->forced);
}

void check_forced(Planner *planner) {
    Compiler *c = planner->c;
    EACH (forced, c->options->force) {
        const JoinPlan *found = NULL;
        EACH (plan, planner->plans)
            if (same_text(plan->id, forced.name)) found = plan;
        if (!forced.value || (found && found->obeyed)) continue;
        if (found && found->algorithm) fail_forced(c, found);
        Text ids = {0};
        EACH (plan, c->findings->joins)
            append_format(c, &ids, plan_index ? ", %s" : "%s", plan->id);
        if (ids.length) hint(c, "Its joins are: %s.", text_string(&ids));
        fail(c, NO_SPAN, "22023", "the query has no join %s to force", forced.name);
    }
}
