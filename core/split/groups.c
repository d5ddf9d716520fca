/* Moves a block's aggregation with its FROM clause.
 *
 * Whole:     ClickHouse computes every group, and PostgreSQL only what is made of them.
 * In parts:  ClickHouse groups by whatever PostgreSQL still has to see: the keys that translate,
 * and the columns of the keys and filters that do not. PostgreSQL groups again, and combines the
 * parts. The partitions of a hybrid table are aggregated this way, each side by its own engine. */
#include "split/block.h"

#include "bind/binder.h"

typedef struct {
    SelectBlock *block;
    const Cluster *cluster;
    bool in_parts;
    bool all_needed; /* PostgreSQL drops none of the rows that the fragment aggregates */
    GroupKeys keys;
    Cargo cargo;
    Names key_names; /* in the fragment, by key; NULL for one that is not carried */
    Extents replaced;
    Names replacements;
} Grouping;

static Compiler *compiler(const Grouping *g) { return g->block->passage->c; }

static void replace(Grouping *g, Extent extent, const char *text) {
    PUSH(compiler(g), g->replaced, extent);
    PUSH(compiler(g), g->replacements, text);
}

static bool is_taken(const Grouping *g, int token) {
    EACH (extent, g->replaced)
        if (covers(extent, token)) return true;
    return false;
}

static bool shows_spelling(const Grouping *g, Extent extent) {
    EACH (mention, g->block->mentions)
        if (covers(extent, mention.token) && mention.shows_spelling) return true;
    return false;
}

/* Gives the column's name, quoted. */
static const char *carry_value(Grouping *g, const char *stem, const char *value, bool spelling) {
    Compiler *c = compiler(g);
    int at = 0;
    while (at < g->cargo.count && !same_text(g->cargo.items[at].value, value)) at++;
    if (at == g->cargo.count) PUSH(c, g->cargo, (Carried){value, numbered_name(c, stem, at + 1)});
    g->cargo.items[at].shows_spelling |= spelling;
    return quoted_name(c, g->cargo.items[at].name);
}

/* Not exact if the value cannot be computed for the rows that the fragment sees. */
static Probe probe_value(const Grouping *g, const char *value, bool spelling) {
    Carried carried = {value, "value", .shows_spelling = spelling};
    Probe probed = probe_cargo(g->block, g->cluster, (Cargo){&carried, 1}, "");
    probed.exact &= !probed.is_volatile && (g->all_needed || !probed.output_may_fail);
    return probed;
}

/* ---- Aggregates from their parts ---- */

typedef struct {
    const char *name, *argument, *filter;
    bool spelling;
} Aggregate;

static const char *part(Grouping *g, Aggregate a, const char *function, const char *argument) {
    const char *value = format(compiler(g), "%s(%s)%s", function, argument, a.filter);
    return carry_value(g, function, value, a.spelling);
}

static const char *combined_average(Grouping *g, Aggregate a, Type sum) {
    Compiler *c = compiler(g);
    const char *argument =
        is_type(sum, TYPE_FLOAT4) ? format(c, "(%s)::float8", a.argument) : a.argument;
    const char *total = part(g, a, "sum", argument);
    return format(c, "(sum(%s) / nullif(sum(%s), 0))", total, part(g, a, "count", a.argument));
}

/* The sums are numeric, so their difference loses nothing. Floats come as each part's mean and
 * variance: their own sum of squares would have lost the digits that matter. */
static const char *combined_variance(Grouping *g, Aggregate a, Type sum) {
    Compiler *c = compiler(g);
    const char *n = part(g, a, "count", a.argument), *total = NULL, *squares = NULL;
    if (is_float(sum)) {
        const char *mean = format(c, "%s::text::numeric", part(g, a, "avg", a.argument));
        total = format(c, "%s * %s", n, mean);
        squares = format(c, "%s * (%s::text::numeric + %s * %s)", n,
                         part(g, a, "var_pop", a.argument), mean, mean);
    } else {
        total = part(g, a, "sum", a.argument);
        squares = part(g, a, "sum", format(c, "(%s)::numeric * (%s)", a.argument, a.argument));
    }
    const char *variance =
        format(c, "(sum(%s) * sum(%s) - sum(%s) * sum(%s)) / nullif(sum(%s) * (sum(%s)%s), 0)", n,
               squares, total, total, n, n, strstr(a.name, "_pop") ? "" : " - 1");
    if (!starts_with(a.name, "stddev"))
        return format(c, "(%s)%s", variance, is_float(sum) ? "::float8" : "");
    if (is_float(sum)) return format(c, "sqrt(%s)::float8", variance);
    /* PostgreSQL rounds the root, once, to the digits that the variance has. */
    return format(c, "round(sqrt(%s * 1.0000000000), scale(%s))", variance, variance);
}

static const char *const ignores_repeats = "min max bool_and bool_or every bit_and bit_or";
static const char *const variances = "variance var_samp var_pop stddev stddev_samp stddev_pop";

/* NULL when the aggregate has no parts that ClickHouse can compute. */
static const char *combined(Grouping *g, const FuncCall *call, Extent extent) {
    const Passage *p = g->block->passage;
    Compiler *c = p->c;
    if (call->agg_distinct || call->agg_order) return NULL;
    int open = find_word(p, extent, "(");
    Extent argument = inside_brackets(p, open), filter = {step_over(p, open), extent.end};
    argument.first += word_at(p, argument.first, "all");
    Aggregate a = {unqualified(call->funcname), original_text(p, argument),
                   call->agg_filter ? format(c, " %s", original_text(p, filter)) : "",
                   shows_spelling(g, extent)};
    bool needs_sum = same_text(a.name, "avg") || is_one_of(a.name, variances);
    if (!needs_sum && !is_one_of(a.name, "count sum bit_xor") &&
        !is_one_of(a.name, ignores_repeats))
        return NULL;
    Probe probed = probe_value(
        g, format(c, "%s(%s)%s", needs_sum ? "sum" : a.name, a.argument, a.filter), a.spelling);
    if (!probed.exact) return NULL;
    Type type = probed.columns.items[0].type;
    if (same_text(a.name, "avg")) return combined_average(g, a, type);
    /* PostgreSQL's own variance of equal values is 0, where this one would print 0.000. */
    if (needs_sum) return a.spelling && !is_float(type) ? NULL : combined_variance(g, a, type);
    const char *parts = part(g, a, a.name, a.argument);
    if (same_text(a.name, "count")) return format(c, "coalesce(sum(%s), 0)::bigint", parts);
    return format(c, same_text(a.name, "sum") && is_integer(type) ? "%s(%s)::bigint" : "%s(%s)",
                  a.name, parts);
}

/* An aggregate of outer columns alone belongs to the outer query. */
static bool reads_own_column(const Grouping *g, Extent extent) {
    EACH (mention, g->block->mentions)
        EACH (leaf, g->block->leaves)
            if (covers(extent, mention.token) && mentions_column(mention, leaf)) return true;
    return false;
}

static bool replace_aggregates(Grouping *g) {
    const Passage *p = g->block->passage;
    EACH (call, g->block->aggregates) {
        Extent extent = call_extent(p, call);
        const char *name = unqualified(call->funcname);
        if (is_taken(g, extent.first)) continue;
        const char *text =
            g->in_parts ? combined(g, call, extent)
                        : carry_value(g, name, original_text(p, extent), shows_spelling(g, extent));
        if (text) replace(g, extent, text);
        /* These can be computed from the distinct values of their columns. */
        else if ((!call->agg_distinct && !is_one_of(name, ignores_repeats)) ||
                 !reads_own_column(g, extent) || traits_within(p->c, call) & CALL_MAY_VARY)
            return false;
    }
    return true;
}

/* ---- Keys ---- */

static bool replace_key(Node *node, void *context) {
    Grouping *g = context;
    const Passage *p = g->block->passage;
    if (IsA(node, SelectStmt)) return false;
    if (IsA(node, FuncCall) && call_traits(p->c, (FuncCall *)node) & CALL_AGGREGATES) return false;
    if (IsA(node, GroupingFunc) && !g->in_parts) {
        int first = token_at(p, ((GroupingFunc *)node)->location);
        Extent extent = {first, step_over(p, first + 1)};
        if (!is_taken(g, first))
            replace(g, extent, carry_value(g, "grouping", original_text(p, extent), false));
        return false;
    }
    EACH (key, g->keys) {
        if (!g->key_names.items[key_index] || !equal(node, key.node)) continue;
        Extent extent = extent_like(p, node, key.extent);
        if (extent.end && !is_taken(g, extent.first))
            replace(g, extent,
                    carry_value(g, "key", original_text(p, key.extent), shows_spelling(g, extent)));
        return false;
    }
    return true;
}

static bool reads_columns(const Grouping *g, Extent extent) {
    EACH (mention, g->block->mentions)
        if (covers(extent, mention.token)) return true;
    return false;
}

static void replace_keys(Grouping *g) {
    const Passage *p = g->block->passage;
    SelectStmt *select = g->block->select;
    EACH (key, g->keys) {
        const char *text = original_text(p, key.extent);
        bool carried = !IsA(key.node, ColumnRef) && reads_columns(g, key.extent) &&
                       (!g->in_parts || probe_value(g, text, false).exact);
        PUSH(p->c, g->key_names, carried ? carry_value(g, "key", text, false) : NULL);
    }
    void *clauses[] = {select->targetList,   select->havingClause,
                       select->windowClause, select->distinctClause,
                       select->sortClause,   g->in_parts ? select->groupClause : NIL};
    for (int i = 0; i < COUNT_OF(clauses); i++) visit_nodes(p->c, clauses[i], replace_key, g);
}

/* A key that is written in two ways is replaced in one place only, and GROUP BY would then not
 * cover the other. */
static bool leaves_key_behind(const Grouping *g) {
    EACH (left, g->block->mentions) {
        if (!left.after_grouping || is_taken(g, left.token)) continue;
        bool in_carried_key = false, in_other_key = false;
        EACH (key, g->keys)
            EACH (mention, g->block->mentions)
                if (covers(key.extent, mention.token) && same_text(mention.name, left.name))
                    *(g->key_names.items[key_index] ? &in_carried_key : &in_other_key) = true;
        if (in_carried_key && !in_other_key) return true;
    }
    return false;
}

/* Whether PostgreSQL could tell apart two values that fall in one group: 'a' and 'A' as citext. */
static bool hides_differences(ProbedColumn column) {
    TypeId id = column.type.id;
    return column.loses_spelling || id == TYPE_CITEXT || id == TYPE_INTERVAL || id == TYPE_JSONB ||
           id == TYPE_FLOAT4 || id == TYPE_FLOAT8;
}

/* ---- The two ways ---- */

static void commit(Grouping *g, const char *tail, Probe probed) {
    Passage *p = g->block->passage;
    EACH (extent, g->replaced) edit(p, extent, g->replacements.items[extent_index]);
    /* An output is named after the function or column that it had. */
    foreach_ptr(ResTarget, target, g->block->select->targetList) {
        if (target->name) continue;
        Extent extent = expression_extent(p, target->val, NULL);
        if (same_text(edited_text(p, extent), original_text(p, extent))) continue;
        edit(p, (Extent){extent.end, extent.end},
             format(p->c, " AS %s", quoted_name(p->c, output_name(target->val, NULL))));
    }
    move_cluster(g->block, g->cluster, g->cargo, tail, probed);
}

static bool add_columns(Grouping *g, Extents ignored) {
    EACH (extent, g->replaced) PUSH(compiler(g), ignored, extent);
    if (!add_needed_columns(g->block, g->cluster, ignored, &g->cargo)) return false;
    if (!g->cargo.count) carry_value(g, "count", "count(*)", false);
    return true;
}

/* The block's GROUP BY, with expressions where it has the names or numbers of outputs. */
static const char *group_by_clause(const Grouping *g) {
    const SelectBlock *block = g->block;
    Passage copy = *block->passage;
    memset(&copy.edits, 0, sizeof copy.edits);
    if (!block->select->groupClause) return "";
    EACH (key, g->keys) {
        if (IsA(key.node, A_Const)) return NULL;
        edit(&copy, key.written, original_text(&copy, key.extent));
    }
    return format(copy.c, " GROUP BY %s", edited_text(&copy, block->group_by));
}

static bool move_whole_groups(Grouping g) {
    SelectBlock *block = g.block;
    Passage *p = block->passage;
    Compiler *c = p->c;
    const char *tail = group_by_clause(&g);
    if (!tail) return false;
    Conjuncts having = {0};
    EACH (conjunct, block->having) {
        const char *longer = format(c, "%s %s (%s)", tail, having.count ? "AND" : "HAVING",
                                    original_text(p, conjunct->extent));
        Probe probed =
            probe_cargo(block, g.cluster, (Cargo){&(Carried){"count(*)", "n"}, 1}, longer);
        if (!probed.exact) break; /* it may be the guard of the next */
        tail = longer;
        PUSH(c, having, conjunct);
        PUSH(c, g.replaced, conjunct->extent);
        PUSH(c, g.replacements, "");
    }
    replace_keys(&g);
    Extents group_by = {0};
    PUSH(c, group_by, block->group_by);
    if (!replace_aggregates(&g) || !add_columns(&g, group_by)) return false;
    /* Without an aggregate, the fragment would have a row for each row. */
    if (!*tail) carry_value(&g, "count", "count(*)", false);
    const char *limited =
        format(c, "%s%s", tail, having.count == block->having.count ? leading_rows(block) : "");
    Probe probed = probe_cargo(block, g.cluster, g.cargo, limited);
    if (probed.exact)
        tail = limited;
    else
        probed = probe_cargo(block, g.cluster, g.cargo, tail);
    bool all_needed = block->purpose.all_needed && having.count == block->having.count;
    if (!probed.exact || (probed.output_may_fail && !all_needed)) return false;

    commit(&g, tail, probed);
    if (block->select->groupClause)
        edit(p, (Extent){block->group_by.first - 2, block->group_by.end}, "");
    EACH (conjunct, having) conjunct->moved = true;
    remove_moved(p, block->having, "WHERE");
    return true;
}

static bool is_plain_key(const Grouping *g, Carried carried) {
    EACH (key, g->keys)
        if (IsA(key.node, ColumnRef) &&
            same_text(unqualified(((ColumnRef *)key.node)->fields), carried.leaf_name))
            return true;
    return false;
}

/* Whether PostgreSQL still reads the column of each row: in a filter, or inside a key. */
static bool is_read_below_groups(const Grouping *g, Carried carried) {
    EACH (mention, g->block->mentions) {
        if (!same_text(mention.name, carried.leaf_name) || is_taken(g, mention.token)) continue;
        bool in_key = false, is_key = false;
        EACH (key, g->keys)
            if (covers(key.extent, mention.token))
                *(IsA(key.node, ColumnRef) ? &is_key : &in_key) = true;
        if (in_key || (!mention.after_grouping && !is_key)) return true;
    }
    return false;
}

static bool move_parts(Grouping g) {
    SelectBlock *block = g.block;
    Compiler *c = compiler(&g);
    unsigned traits = traits_within(c, block->select->whereClause);
    EACH (key, g.keys) traits |= traits_within(c, key.node);
    if (traits & (CALL_MAY_VARY | CALL_RETURNS_SET)) return false;
    g.in_parts = true;
    replace_keys(&g);
    int keys = g.cargo.count;
    if (!replace_aggregates(&g) || leaves_key_behind(&g) || !add_columns(&g, (Extents){0}))
        return false;
    Names positions = {0};
    EACH (carried, g.cargo)
        if (carried.leaf || carried_index < keys)
            PUSH(c, positions, integer_text(c, carried_index + 1));
    /* With no key the fragment has a row even for no rows, which must not become a group. */
    const char *tail = positions.count ? format(c, " GROUP BY %s", joined(c, positions, ", "))
                                       : " HAVING count(*) > 0";
    Probe probed = probe_cargo(block, g.cluster, g.cargo, tail);
    if (!probed.exact || (probed.output_may_fail && !g.all_needed) ||
        !keep_dependent_columns(block, g.cargo, probed, false))
        return false;
    EACH (carried, g.cargo)
        if (carried.leaf && hides_differences(probed.columns.items[carried_index]) &&
            (!is_plain_key(&g, carried) || is_read_below_groups(&g, carried)))
            return false;
    keep_dependent_columns(block, g.cargo, probed, true);
    commit(&g, tail, probed);
    return true;
}

bool move_groups(SelectBlock *block) {
    EACH (mention, block->mentions)
        if (!mention.name || is_whole_row(block, mention)) return false;
    Cluster cluster;
    if (block->has_unseen_aggregate || block->has_opaque_join ||
        !form_cluster(block, block->items, block->where, &cluster))
        return false;
    bool filtered = cluster.filters.count == block->where.count;
    Grouping g = {block, &cluster, .keys = group_keys(block)};
    g.all_needed = filtered && block->purpose.all_needed && !block->having.count;
    if (filtered && !cluster.local_from && move_whole_groups(g)) return true;
    /* What is left of WHERE may be all that joins the items. */
    return (filtered || is_joined(block)) && move_parts(g);
}
