/* The planner's three walks over a statement. Each goes from the outside in. */
#include "clickhouse/versions.h"
#include "plan/planner.h"
#include "rewrite/rewrite.h"

const char *join_kind_name(JoinKind kind) {
    return (const char *[]){"INNER", "LEFT", "RIGHT", "FULL"}[kind];
}

const char *strictness_name(Strictness strictness) {
    return (const char *[]){"ALL", "ANY", "SEMI", "ANTI", "ASOF"}[strictness];
}

static bool has_joins(const Query *query) {
    return query->from && query->from->kind == SOURCE_JOIN;
}

/* Ids are given before anything moves, so that forcing one join renames no other. */
static void connect_block(Walker *walker, Query *query) {
    Planner *planner = walker->context;
    planner->has_work |=
        query->from && (!query->from->table || query->limit_by.count || query->group_by.count);
    if (!has_joins(query)) return;
    connect_joins(walker->c, query);
    Sources leaves = planner->recording ? leaves_of(walker->c, query->from) : (Sources){0};
    EACH (leaf, leaves) plan_of(planner, leaf);
}

static void rewrite_block(Walker *walker, Query *query) {
    Compiler *c = walker->c;
    Planner *planner = walker->context;
    if (!query->from) return;
    mark_outer_sides(query->from);
    grand_totals_to_windows(c, query);
    row_number_to_limit_by(c, query);
    scalar_aggregates_to_windows(c, query);
    Graph graph;
    if (has_joins(query) && read_graph(planner, query, &graph)) {
        limit_by_to_asof(&graph);
        remove_needless_joins(&graph);
        narrow_joined_aggregates(&graph);
        if (outer_joins_to_inner(&graph)) remove_needless_joins(&graph);
        aggregate_before_joins(&graph);
        limit_before_joins(&graph);
        order_joins(&graph);
    } else if (has_joins(query)) {
        planner->needs_free_order |= query->from->left->kind == SOURCE_JOIN;
    }
    limit_by_to_arg_max(c, query);
}

static void finish_block(Walker *walker, Query *query) {
    Planner *planner = walker->context;
    if (!query->from) return;
    gather_before_outer_joins(walker->c, query);
    if (has_joins(query)) choose_algorithms(planner, query);
    plan_sets(walker->c, query);
}

/* A CTE comes after the blocks that read it. */
static void walk_statement(Planner *planner, Query *query, Ctes ctes,
                           void (*visit)(Walker *, Query *)) {
    Walker walker = {planner->c, .context = planner, .visit_query = visit};
    walk_query(&walker, query);
    for (int i = ctes.count - 1; i >= 0; i--) walk_query(&walker, ctes.items[i]->query);
}

void plan_statement(Compiler *c, Query *query) {
    Planner planner = {c, query, .recording = c->findings->explaining || c->options->force.count};
    Ctes ctes = ctes_of(c, query);
    walk_statement(&planner, query, ctes, connect_block);
    if (planner.has_work) {
        /* A view may join tables only for outputs that nothing reads. */
        prune_columns(c, query);
        walk_statement(&planner, query, ctes, rewrite_block);
        if (ctes.count) ctes = ctes_of(c, query);
    }
    if (planner.wants_fixed_order && !planner.needs_free_order &&
        clickhouse_has(c, "query_plan_optimize_join_order_limit"))
        PUSH(c, query->settings, (NamedValue){"query_plan_optimize_join_order_limit", "1"});
    EACH (cte, ctes)
        if (cte->recursive)
            walk_query(&(Walker){c, .visit_query = gather_in_recursion},
                       LAST(cte->query->branches));
    walk_statement(&planner, query, ctes, finish_block);
    confine_settings(&planner);
    check_forced(&planner);
}
