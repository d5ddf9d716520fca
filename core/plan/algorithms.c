/* How each join runs. ClickHouse's own choice stands unless the memory budget or the user rules it
 * out. A setting holds for a whole block, so a chain is cut where the algorithm changes. */
#include "clickhouse/versions.h"
#include "plan/planner.h"

#include <math.h>

typedef enum {
    HASH,
    PARALLEL_HASH,
    GRACE_HASH,
    FULL_SORTING_MERGE,
    PARTIAL_MERGE,
    DIRECT,
    SERVER_CHOICE,
} Algorithm;

static const struct {
    const char *name, *drawback;
} algorithms[] = {
    {"hash", "One thread builds the table, which is slower for a large side."},
    {"parallel_hash", "Splitting a small table between threads costs more than it saves."},
    {"grace_hash", "It writes buckets to disk, which pays only when the held side does not fit."},
    {"full_sorting_merge",
     "It sorts each side that is not stored in key order, and filters no scan by the other's keys."},
    {"partial_merge",
     "It needs the least memory, but sorts one side and reads it again and again."},
    {"direct", "It reads the table again for each block of keys, which is slower than one scan."},
};

#define PARALLEL_HASH_ROWS 1e5 /* ClickHouse's parallel_hash_join_threshold */
/* Of the budget: what a hash table may take, and what is held before the rest goes to disk. */
#define HASH_SHARE 0.6
#define SPILL_SHARE 0.125

static const NamedValue defaults[] = {{"join_algorithm", "'direct,parallel_hash,hash'"},
                                      {"max_bytes_in_join", "0"},
                                      {"parallel_hash_join_threshold", "100000"}};

static JoinFacts gather_facts(Planner *planner, Query *query, Source *join) {
    Compiler *c = planner->c;
    JoinFacts facts = {planner, query, join, .plan = join->plan = plan_of(planner, join->right)};
    EACH (conjunct, join->on) {
        Expr *left = NULL, *right = NULL;
        if (is_join_key(c, join, conjunct) &&
            split_comparison(c, conjunct, join->right, &right, &left)) {
            PUSH(c, facts.left_keys, left);
            PUSH(c, facts.right_keys, right);
        } else {
            facts.has_other_conditions = true;
        }
    }
    facts.one_right = matches_at_most_one_row(c, join->right, join->on);
    facts.one_left = planner->recording && matches_at_most_one_row(c, join->left, join->on);
    facts.left_rows = source_rows(c, join->left, query->where);
    facts.right_rows = source_rows(c, join->right, query->where);
    return facts;
}

/* ClickHouse folds a key that it finds to be constant, and then has none to join by. */
static bool has_stored_keys(const JoinFacts *facts) {
    EACH (key, facts->left_keys)
        if (!is_plain_type(key->type) || !table_column_of(bare_column(key)) ||
            !table_column_of(bare_column(facts->right_keys.items[key_index])))
            return false;
    return facts->left_keys.count;
}

static bool is_stored_in_order(const Source *side, Exprs keys) {
    if (!side->table || keys.count > side->table->stored.sort_key.count) return false;
    EACH (key, keys)
        if (!key->column || key->column->position != side->table->stored.sort_key.items[key_index])
            return false;
    return true;
}

static bool can_look_up_directly(const JoinFacts *facts) {
    const Source *join = facts->join, *table = join->right;
    if (!table->table || !join->left->table || facts->right_keys.count != 1 ||
        !is_stored_in_order(table, facts->right_keys) || join->on.items[0]->comparison != EQUAL)
        return false;
    const Column *key = facts->right_keys.items[0]->column,
                 *probe = facts->left_keys.items[0]->column;
    const StoredTable *stored = &table->table->stored;
    const ChTypeName *key_type = table->table->columns.items[key->position].stored_type;
    const ChTypeName *probe_type =
        probe ? join->left->table->columns.items[probe->position].stored_type : NULL;
    return key_type && probe_type && same_text(key_type->text, probe_type->text) &&
           is_integer(key->type) && !key_type->nullable && !facts->query->where.count &&
           !stored->needs_final && !stored->cluster && !stored->deleted_flag &&
           !runs_on_shards(facts->query) && facts->query->from == join &&
           facts->query == facts->planner->statement;
}

/* Why an algorithm cannot run the join, or NULL. */
static const char *obstacle(const JoinFacts *facts, Algorithm algorithm) {
    const Source *join = facts->join;
    if (algorithm == HASH) return NULL;
    if (!has_stored_keys(facts)) return "It needs keys that are equal columns of the two sides.";
    if (algorithm == PARALLEL_HASH) return NULL;
    if (join->strictness == MATCH_ASOF) return "It is not used for an ASOF join.";
    if (algorithm == GRACE_HASH) return NULL;
    if (join->strictness != MATCH_ALL) return "It is used only for joins that keep all matches.";
    if (facts->has_other_conditions && (join->join != JOIN_KIND_INNER || algorithm == DIRECT))
        return "It cannot test a condition beside the keys in this kind of join.";
    EACH (conjunct, join->on)
        if (conjunct->kind != EXPR_COMPARE ||
            what_it_reads(facts->planner->c, conjunct, join->right) != READS_BOTH)
            return "It is used only where each condition of ON compares the two sides.";
    if (algorithm == DIRECT && (join->join > JOIN_KIND_LEFT || !can_look_up_directly(facts)))
        return "It needs two plain tables with no filter, the right one sorted by its one key.";
    return NULL;
}

static bool is_filtered(const JoinFacts *facts, const Source *side) {
    Compiler *c = facts->planner->c;
    return selectivity(c, facts->query->where, side) * selectivity(c, facts->join->on, side) < 1;
}

/* Whether ClickHouse has a row count for a side, without which it swaps nothing. */
static bool is_counted(const JoinFacts *facts, const Source *side) {
    return side->table && (side->table->stored.has_statistics || !is_filtered(facts, side));
}

static Algorithm within_budget(const JoinFacts *facts, const char **why) {
    const Source *join = facts->join;
    if (!obstacle(facts, FULL_SORTING_MERGE) && is_stored_in_order(join->left, facts->left_keys) &&
        is_stored_in_order(join->right, facts->right_keys)) {
        *why =
            "Both sides are stored in the order of the key, so they are merged as they are read.";
        return FULL_SORTING_MERGE;
    }
    /* It reads the right side again for each block of the left that covers the same keys. */
    if (!obstacle(facts, PARTIAL_MERGE) && is_stored_in_order(join->left, facts->left_keys)) {
        *why =
            "The left side is stored in the order of the key, so the right is sorted on disk and "
            "merged with it.";
        return PARTIAL_MERGE;
    }
    if (!obstacle(facts, GRACE_HASH)) {
        *why = "Both sides are split into buckets by key, and what does not fit waits on disk.";
        return GRACE_HASH;
    }
    *why = "No algorithm that spills can run this join, so it may exceed the budget.";
    return SERVER_CHOICE;
}

static void describe_server_choice(const JoinFacts *facts, double held_rows) {
    Compiler *c = facts->planner->c;
    JoinPlan *plan = facts->plan;
    const Source *held = plan->builds_left ? facts->join->left : facts->join->right;
    const char *name = side_of(held, 0).join ? "the left side" : side_of(held, 0).name, *why = NULL;
    bool is_parallel =
        facts->left_keys.count && held_rows >= 0 &&
        (held_rows >= PARALLEL_HASH_ROWS || (held->table && !is_counted(facts, held)));
    plan->algorithm = algorithms[is_parallel ? PARALLEL_HASH : HASH].name;
    if (!facts->left_keys.count)
        why = format(c, "With no equal keys, %s is held in memory and tried against every row.",
                     name);
    else if (held_rows < 0)
        why =
            format(c,
                   "ClickHouse holds %s in a hash table. It decides from the real sizes whether to "
                   "swap the sides, and whether to build on every core.",
                   name);
    else
        why =
            format(c, "ClickHouse's own choice: it holds %s (about %s rows, %s) in a hash table%s.",
                   name, rows_text(c, held_rows), memory_text(c, plan->memory),
                   is_parallel ? " built on every core" : "");
    give_reason(facts->planner, plan, why);
}

static Algorithm choose_algorithm(const JoinFacts *facts) {
    Planner *planner = facts->planner;
    Compiler *c = planner->c;
    JoinPlan *plan = facts->plan;
    Source *join = facts->join;
    plan->builds_left = facts->left_rows >= 0 && facts->left_rows < facts->right_rows &&
                        join->strictness != MATCH_ASOF && is_counted(facts, join->right) &&
                        (!join->left->table || is_counted(facts, join->left));
    double held_rows = plan->builds_left ? facts->left_rows : facts->right_rows,
           budget = c->options->max_memory;
    plan->memory =
        held_rows < 0 ? -1
                      : hash_table_bytes(columns_read(c, facts->query,
                                                      plan->builds_left ? join->left : join->right),
                                         held_rows);
    Algorithm chosen = SERVER_CHOICE;
    for (Algorithm forced = HASH; forced < SERVER_CHOICE; forced++)
        if (plan->forced && !obstacle(facts, forced) && is_forced(plan, algorithms[forced].name))
            chosen = forced;
    bool too_large = budget >= 0 && (plan->memory < 0 || plan->memory > HASH_SHARE * budget);
    const char *why = "You chose this algorithm.";
    if (chosen == SERVER_CHOICE && too_large) {
        chosen = within_budget(facts, &why);
        /* For a side that may well be small, only a hash table that can spill is no loss. */
        if (chosen == PARTIAL_MERGE && plan->memory < 0) {
            chosen = GRACE_HASH;
            why = "What does not fit in a hash table waits on disk.";
        }
        if (planner->recording)
            give_reason(planner, plan,
                        plan->memory < 0
                            ? "The sizes are unknown, so a hash table might exceed the budget."
                            : format(c, "A hash table would take about %s, of a budget of %s.",
                                     memory_text(c, plan->memory), memory_text(c, budget)));
    }
    if (!planner->recording) return chosen;

    if (chosen != SERVER_CHOICE || too_large) give_reason(planner, plan, why);
    if (chosen == SERVER_CHOICE) {
        describe_server_choice(facts, held_rows);
        return chosen;
    }
    plan->algorithm = algorithms[chosen].name;
    if (chosen > PARALLEL_HASH) {
        plan->builds_left = false;
        plan->memory =
            budget >= 0 && plan->memory >= 0 ? fmin(plan->memory, HASH_SHARE * budget) : -1;
    }
    return chosen;
}

static void offer_algorithms(const JoinFacts *facts) {
    bool saves_memory = facts->planner->c->options->max_memory >= 0 && !facts->plan->forced &&
                        !is_one_of(facts->plan->algorithm, "hash parallel_hash dictionary");
    for (Algorithm other = HASH; other < SERVER_CHOICE; other++) {
        const char *name = algorithms[other].name, *problem = obstacle(facts, other);
        const char *drawback = saves_memory && other <= PARALLEL_HASH
                                   ? "It holds a whole side in memory, which may exceed the budget."
                                   : algorithms[other].drawback;
        if (!same_text(name, facts->plan->algorithm))
            offer(facts->planner, facts->plan,
                  (Alternative){name, name, problem ? problem : drawback, !problem});
    }
}

/* With a unique key, ALL and ANY give the same rows. */
static void offer_any(const JoinFacts *facts) {
    Source *join = facts->join;
    if (join->join != JOIN_KIND_LEFT || join->strictness != MATCH_ALL || !facts->one_right ||
        facts->has_other_conditions || !has_stored_keys(facts))
        return;
    if (is_forced(facts->plan, "any"))
        join->strictness = MATCH_ANY;
    else
        offer(facts->planner, facts->plan,
              (Alternative){"any", "LEFT ANY JOIN",
                            "The key is unique, so it gives the same rows, and no sooner.", true});
}

static bool note_repeated_sum(Walker *walker, Expr **slot) {
    const JoinFacts *facts = walker->context;
    Expr *call = *slot;
    if (call->kind != EXPR_AGGREGATE) return true;
    if (call->call->distinct || !is_one_of(call->function->name, "sum avg count")) return false;
    Reads left = what_it_reads(walker->c, call, facts->join->left),
          right = what_it_reads(walker->c, call, facts->join->right);
    if ((left == READS_INSIDE && !facts->one_right) ||
        (right == READS_INSIDE && !facts->one_left) || (!facts->one_left && !facts->one_right))
        note_at(walker->c, call->span, "rows-multiply",
                "No key keeps a join from repeating the rows under this aggregate, and each repeat "
                "counts. PostgreSQL does the same.");
    return false;
}

static void report_join(const JoinFacts *facts) {
    Compiler *c = facts->planner->c;
    Source *join = facts->join;
    JoinPlan *plan = facts->plan;
    plan->kind = is_plain_inner(join) && !join->on.count ? "CROSS" : join_kind_name(join->join);
    plan->strictness = strictness_name(join->strictness);
    bool one_right =
        facts->one_right || (join->strictness != MATCH_ALL && join->join != JOIN_KIND_RIGHT);
    bool one_left =
        facts->one_left || (join->strictness != MATCH_ALL && join->join == JOIN_KIND_RIGHT);
    plan->cardinality =
        format(c, "%s-to-%s", one_left ? "one" : "many", one_right ? "one" : "many");
    plan->left = side_of(join->left, facts->left_rows);
    plan->right = side_of(join->right, facts->right_rows);
    plan->rows = source_rows(c, join, facts->query->where);
    plan->span = join->span;
    offer_algorithms(facts);
    PUSH(c, c->findings->joins, plan);
    if (facts->query->grouped && join->strictness == MATCH_ALL)
        walk_upper_clauses(&(Walker){c, note_repeated_sum, (void *)facts, .shallow = true},
                           facts->query);
}

static void pin_algorithm(Compiler *c, Query *query, Algorithm algorithm) {
    if (algorithm == SERVER_CHOICE) return;
    /* Only hash can run a join whose condition ClickHouse finds to be constant. */
    bool falls_back = algorithm == PARALLEL_HASH || algorithm == GRACE_HASH;
    PUSH(c, query->settings,
         (NamedValue){"join_algorithm",
                      format(c, falls_back ? "'%s,hash'" : "'%s'", algorithms[algorithm].name)});
    if (algorithm == PARALLEL_HASH && clickhouse_has(c, "parallel_hash_join_threshold"))
        PUSH(c, query->settings, (NamedValue){"parallel_hash_join_threshold", "0"});
    double budget = c->options->max_memory;
    if (budget >= 0 && (algorithm == GRACE_HASH || algorithm == PARTIAL_MERGE))
        PUSH(c, query->settings,
             (NamedValue){"max_bytes_in_join",
                          integer_text(c, (int64_t)fmin(fmax(budget * SPILL_SHARE, 1e6), 1e15))});
}

static bool needs_facts(const Planner *planner, const Query *query) {
    const Options *options = planner->c->options;
    return planner->recording || options->max_memory >= 0 || options->max_staleness >= 0 ||
           runs_on_shards(query);
}

void choose_algorithms(Planner *planner, Query *query) {
    Compiler *c = planner->c;
    PUSH(c, planner->blocks, query);
    if (!needs_facts(planner, query)) return;
    Sources joins = {0};
    for (Source *join = query->from; join->kind == SOURCE_JOIN; join = join->left)
        if (join->right->kind != SOURCE_UNNEST) PUSH(c, joins, join);
    /* The lower part of a chain that was cut has its plans already. */
    if (!joins.count || joins.items[0]->plan) return;
    Algorithm *chosen = NEW_ARRAY(c, Algorithm, joins.count);
    for (int i = joins.count - 1; i >= 0; i--) {
        JoinFacts facts = gather_facts(planner, query, joins.items[i]);
        offer_any(&facts);
        chosen[i] = choose_dictionary(&facts) ? SERVER_CHOICE : choose_algorithm(&facts);
        choose_shard_join(&facts);
        if (planner->recording) report_join(&facts);
    }
    pin_algorithm(c, query, chosen[0]);
    for (int i = 1; i < joins.count; i++) {
        if (chosen[i] == chosen[i - 1]) continue;
        Source *above = joins.items[i - 1];
        above->left = wrap_source(c, above->left);
        pin_algorithm(c, above->left->query, chosen[i]);
    }
}

void confine_settings(Planner *planner) {
    for (int i = 0; i < COUNT_OF(defaults); i++) {
        bool is_set = false;
        EACH (block, planner->blocks)
            is_set |= find_named(block->settings, defaults[i].name) != NULL;
        EACH (block, planner->blocks)
            if (is_set && block != planner->statement &&
                !find_named(block->settings, defaults[i].name))
                PUSH(planner->c, block->settings, defaults[i]);
    }
}
