/* Turns FROM items, their filters and the columns that are needed of them into a fragment. */
#include "split/block.h"

static void add_leaves(Compiler *c, FromNode *item, FromNodes *leaves) {
    if (!item->left) {
        PUSH(c, *leaves, item);
        return;
    }
    add_leaves(c, item->left, leaves);
    add_leaves(c, item->right, leaves);
}

static const char *filtered(const Passage *p, const char *from, Conjuncts filters) {
    Names conditions = {0};
    EACH (filter, filters) PUSH(p->c, conditions, original_text(p, filter->extent));
    if (!conditions.count) return from;
    return format(p->c, filters.count > 1 ? "%s WHERE (%s)" : "%s WHERE %s", from,
                  joined(p->c, conditions, ") AND ("));
}

static Probe probe_rows(const SelectBlock *block, const char *from, Conjuncts filters) {
    return probe(block->planner, format(block->passage->c, "SELECT true FROM %s",
                                        filtered(block->passage, from, filters)));
}

/* Even if an item of the cluster has that name too: PostgreSQL must get to reject it. */
static bool names_other_item(const SelectBlock *block, const Cluster *cluster, Extent extent) {
    EACH (mention, block->mentions) {
        if (!covers(extent, mention.token) || has_name(block->merged_names, mention.name)) continue;
        int outside = 0;
        EACH (leaf, block->leaves) outside += mentions_column(mention, leaf);
        EACH (leaf, cluster->leaves) outside -= mentions_column(mention, leaf);
        if (outside) return true;
    }
    return false;
}

/* A filter that can raise is not moved ahead of one that may be its guard. */
static void choose_filters(const SelectBlock *block, Conjuncts candidates, Cluster *cluster) {
    Compiler *c = block->passage->c;
    bool passed_one = false;
    EACH (candidate, candidates) {
        if (candidate->moved) continue;
        Probe probed = {0};
        if (!names_other_item(block, cluster, candidate->extent))
            probed = probe_rows(block, cluster->from, (Conjuncts){&candidate, 1});
        /* The local partitions are read ahead of the query's own WITH clause. */
        bool reads_more = cluster->local_from && relations_named(c, candidate->node).count;
        if (probed.exact && !probed.is_volatile && !reads_more &&
            !(passed_one && probed.filter_may_fail))
            PUSH(c, cluster->filters, candidate);
        else
            passed_one = true;
    }
}

bool form_cluster(SelectBlock *block, FromNodes items, Conjuncts candidates, Cluster *cluster) {
    Compiler *c = block->passage->c;
    *cluster = (Cluster){items};
    Names texts = {0};
    EACH (item, items) {
        add_leaves(c, item, &cluster->leaves);
        PUSH(c, texts, original_text(block->passage, item->extent));
    }
    EACH (leaf, cluster->leaves)
        if (!leaf->movable) return false;
    cluster->from = joined(c, texts, ", ");
    const FromNode *only = cluster->leaves.count == 1 ? cluster->leaves.items[0] : NULL;
    if (!only && block->has_opaque_join) return false;
    if (only && is_hybrid(only->table) && !choose_partitions(block, only, candidates, cluster))
        return false;
    Probe probed = probe_rows(block, cluster->from, (Conjuncts){0});
    if (!probed.exact || !probed.reads_tables) return false;
    choose_filters(block, candidates, cluster);
    /* PostgreSQL filters before it joins. */
    return !probed.join_may_fail || cluster->filters.count == block->where.count;
}

/* ---- Columns ---- */

static bool is_replaced(const Cluster *cluster, Extents replaced, int token) {
    EACH (item, cluster->items)
        if (covers(item->extent, token)) return true;
    EACH (filter, cluster->filters)
        if (covers(filter->extent, token)) return true;
    EACH (extent, replaced)
        if (covers(extent, token)) return true;
    return false;
}

/* False if the name would have two meanings: USING merges columns that a qualifier tells apart. */
static bool carry(const SelectBlock *block, const Cluster *cluster, const FromNode *leaf,
                  Mention mention, Cargo *cargo) {
    Compiler *c = block->passage->c;
    bool alone = cluster->leaves.count == 1;
    bool merged = !alone && has_name(block->merged_names, mention.name);
    if (merged && mention.qualifier) return false;
    for (int i = 0; i < cargo->count; i++) {
        Carried *known = &cargo->items[i];
        if (!same_text(known->leaf_name, mention.name) || (known->leaf != leaf && !merged))
            continue;
        known->shows_spelling |= mention.shows_spelling;
        return true;
    }
    const char *value = quoted_name(c, mention.name);
    if (!alone && !merged) value = format(c, "%s.%s", quoted_name(c, leaf->name), value);
    PUSH(c, *cargo,
         (Carried){value, alone ? mention.name : numbered_name(c, mention.name, cargo->count + 1),
                   leaf, mention.name, mention.shows_spelling});
    return true;
}

static bool can_expand_star(const SelectBlock *block) {
    EACH (leaf, block->leaves)
        if (!leaf->name) return false;
    return !block->merged_names.count;
}

static bool add_leaf_columns(const SelectBlock *block, const Cluster *cluster, const FromNode *leaf,
                             Extents replaced, Cargo *cargo) {
    bool alone = cluster->leaves.count == 1;
    Mention every = {leaf->name, .shows_spelling = block->has_opaque_join};
    bool needs_all = block->has_opaque_join;
    VECTOR(Mention) named = {0};
    EACH (mention, block->mentions) {
        if (is_replaced(cluster, replaced, mention.token) ||
            is_edited(block->passage, mention.token) ||
            (mention.qualifier && !same_text(mention.qualifier, leaf->name)))
            continue;
        if (mention.names_schema) return false;
        if (mentions_column(mention, leaf)) {
            PUSH(block->passage->c, named, mention);
        } else if (!mention.name) {
            bool may_be_row = mention.qualifier && mention.shows_spelling;
            if (!alone && (may_be_row || !can_expand_star(block))) return false;
            needs_all = true;
            every.shows_spelling |= mention.shows_spelling;
        } else if (mention.qualifier ||
                   is_one_of(mention.name, "ctid xmin xmax cmin cmax tableoid")) {
            return false;
        } else if (same_text(mention.name, leaf->name) && is_whole_row(block, mention)) {
            if (!alone) return false; /* an outer join's missing row would be a row of NULLs */
            needs_all = every.shows_spelling = true;
        }
    }
    for (int i = 0; needs_all && i < leaf->columns.count; i++) {
        every.name = leaf->columns.items[i];
        if (!carry(block, cluster, leaf, every, cargo)) return false;
    }
    EACH (mention, named)
        if (!carry(block, cluster, leaf, mention, cargo)) return false;
    return true;
}

bool add_needed_columns(const SelectBlock *block, const Cluster *cluster, Extents replaced,
                        Cargo *cargo) {
    EACH (leaf, cluster->leaves)
        if (!add_leaf_columns(block, cluster, leaf, replaced, cargo)) return false;
    return true;
}

/* ---- The fragment ---- */

static const char *cargo_query(const SelectBlock *block, const Cluster *cluster, const char *from,
                               Cargo cargo, const char *tail) {
    Compiler *c = block->passage->c;
    Names outputs = {0};
    EACH (carried, cargo) {
        const char *name = quoted_name(c, carried.name);
        PUSH(c, outputs,
             same_text(name, carried.value) ? name : format(c, "%s AS %s", carried.value, name));
    }
    return format(c, "SELECT %s FROM %s%s", joined(c, outputs, ", "),
                  filtered(block->passage, from, cluster->filters), tail);
}

Probe probe_cargo(const SelectBlock *block, const Cluster *cluster, Cargo cargo, const char *tail) {
    Probe probed = probe(block->planner, cargo_query(block, cluster, cluster->from, cargo, tail));
    EACH (column, probed.columns)
        if (!column.cast || (column.loses_spelling && cargo.items[column_index].shows_spelling))
            probed.exact = false;
    return probed;
}

void expand_stars(const SelectBlock *block) {
    Passage *p = block->passage;
    Names stars = {0};
    EACH (leaf, block->leaves)
        if (leaf->name) PUSH(p->c, stars, format(p->c, "%s.*", quoted_name(p->c, leaf->name)));
    EACH (mention, block->mentions)
        if (!mention.name && !mention.qualifier)
            edit(p, (Extent){mention.token, mention.token + 1}, joined(p->c, stars, ", "));
}

/* PostgreSQL flattens the lateral subqueries, which only give each item its names back. */
static const char *stand_in(Compiler *c, const Cluster *cluster, Cargo cargo,
                            const char *fragment) {
    if (cluster->leaves.count == 1)
        return format(c, "%s AS %s", fragment, quoted_name(c, cluster->leaves.items[0]->name));
    const char *text = fragment;
    EACH (leaf, cluster->leaves) {
        Names columns = {0};
        EACH (carried, cargo)
            if (carried.leaf == leaf)
                PUSH(c, columns,
                     format(c, "%s.%s AS %s", fragment, quoted_name(c, carried.name),
                            quoted_name(c, carried.leaf_name)));
        if (columns.count)
            text = format(c, "%s\n    CROSS JOIN LATERAL (SELECT %s) AS %s", text,
                          joined(c, columns, ", "), quoted_name(c, leaf->name));
    }
    return text == fragment ? text : format(c, "(%s)", text);
}

void move_cluster(SelectBlock *block, const Cluster *cluster, Cargo cargo, const char *tail,
                  Probe probed) {
    Passage *p = block->passage;
    Compiler *c = p->c;
    Extent extent = {cluster->items.items[0]->extent.first, LAST(cluster->items)->extent.end};
    const char *local_rows =
        cluster->local_from
            ? format(c, "(%s)", cargo_query(block, cluster, cluster->local_from, cargo, tail))
            : NULL;
    const char *source = cargo_query(block, cluster, cluster->from, cargo, tail);
    const char *fragment =
        add_fragment(block->planner, source, probed, local_rows, origin_of(p, extent).span);
    EACH (item, cluster->items)
        edit(p, (Extent){item->extent.first - (item_index > 0), item->extent.end},
             item_index ? "" : stand_in(c, cluster, cargo, fragment));
    EACH (filter, cluster->filters) filter->moved = true;
    block->has_joined_fragment |= cluster->leaves.count > 1;
}
