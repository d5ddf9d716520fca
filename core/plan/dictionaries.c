/* A dictionary in place of a joined table. It may be stale, so it is used only when the user
 * accepts as much staleness as its LIFETIME allows. */
#include "plan/planner.h"
#include "print/quote.h"

static bool has_simple_key(const Dictionary *dictionary) {
    return dictionary->layout == LAYOUT_FLAT || dictionary->layout == LAYOUT_HASHED;
}

/* A complex key is converted to the dictionary's type, which raises for a value that is too wide.
 */
static bool can_probe(Compiler *c, const Dictionary *dictionary, int part, Expr *probe) {
    const Column *origin = table_column_of(bare_column(probe));
    if (!origin) return false;
    if (has_simple_key(dictionary)) return is_integer(probe->type);
    const ChTypeName *given = origin->source->table->columns.items[origin->position].stored_type,
                     *wanted = dictionary->key_types.items[part];
    bool is_stored_form = is_integer(probe->type) || is_type(probe->type, TYPE_UUID) ||
                          is_between(probe->type, TYPE_TEXT, TYPE_VARCHAR);
    return is_stored_form && given && given->kind == wanted->kind && given->size <= wanted->size &&
           given->kind != CHT_FIXED_STRING && !given->label_count &&
           (dictionary->key.count == 1 || !can_be_null(c, probe, NULL));
}

/* Why the dictionary cannot stand for the join's right side, or NULL. */
static const char *mismatch(const JoinFacts *facts, const Dictionary *dictionary) {
    Compiler *c = facts->planner->c;
    int probes = 0;
    const Source *table = facts->join->right;
    if (dictionary->layout == LAYOUT_RANGE)
        return "gives one row where periods overlap, and nothing proves that they do not";
    if (dictionary->layout == LAYOUT_OTHER) return "does not hold its rows in memory";
    EACH (position, dictionary->key)
        EACH (key, facts->right_keys) {
            Expr *probe = facts->left_keys.items[key_index];
            if (key->column != table->columns.items[position] || probes > position_index) continue;
            if (!can_probe(c, dictionary, position_index, probe))
                return "has a key of another type than the column that is joined to it";
            probes++;
        }
    if (probes != dictionary->key.count || probes != facts->join->on.count)
        return "is not keyed by just the join's conditions";
    Columns columns = columns_read(c, facts->query, table);
    EACH (column, columns) {
        bool is_held = has_position(dictionary->key, column->position) ||
                       has_position(dictionary->attributes, column->position);
        if (!is_held || !(is_plain_type(column->type) || is_float(column->type)) ||
            table->table->columns.items[column->position].lost_nulls)
            return format(c, "cannot give the column %s", column->name);
    }
    return NULL;
}

static const char *obstacle(const JoinFacts *facts, const Dictionary *dictionary) {
    Compiler *c = facts->planner->c;
    const char *problem = mismatch(facts, dictionary);
    if (problem) return problem;
    if (runs_on_shards(facts->query)) return "would have to exist on every shard";
    if (dictionary->lifetime_seconds <= 0) return "is never refreshed, so it may be of any age";
    if (dictionary->lifetime_seconds > c->options->max_staleness)
        return format(c, "may be %.0f seconds old. Accept that with --max-staleness %.0f",
                      dictionary->lifetime_seconds, dictionary->lifetime_seconds);
    return NULL;
}

static bool is_plain_lookup(const JoinFacts *facts) {
    const Source *join = facts->join;
    for (const Source *above = facts->query->from; above != join->left; above = above->left)
        if (above->join > JOIN_KIND_LEFT) return false;
    EACH (conjunct, join->on)
        if (conjunct->comparison != EQUAL) return false;
    return join->right->table && join->strictness == MATCH_ALL && facts->one_right &&
           facts->right_keys.count && !facts->has_other_conditions;
}

/* For a table that has none, where one with a whole number as its key would pay. */
static void suggest_dictionary(const JoinFacts *facts) {
    Compiler *c = facts->planner->c;
    const Table *table = facts->join->right->table;
    const Column *key = facts->right_keys.count == 1 ? facts->right_keys.items[0]->column : NULL;
    if (!key || !is_integer(key->type) || !table->columns.items[key->position].not_null ||
        !table->stored.name || !table->columns.items[key->position].stored_name ||
        table->stored.needs_final || table->stored.deleted_flag ||
        facts->left_rows < 10 * facts->right_rows)
        return;
    Columns columns = columns_read(c, facts->query, facts->join->right);
    Text list = {0};
    append_identifier(c, &list, table->columns.items[key->position].stored_name);
    const char *key_name = copy_string(c, text_string(&list));
    append(c, &list, " UInt64");
    EACH (column, columns) {
        const TableColumn *definition = &table->columns.items[column->position];
        if (!definition->stored_name || !is_plain_type(column->type)) return;
        if (column == key) continue;
        append(c, &list, ", ");
        append_identifier(c, &list, definition->stored_name);
        append_format(c, &list, " %s", definition->stored_type->text);
    }
    double rows = table_rows(c, table);
    const char *in_database = table->stored.database
                                  ? format(c, "DB %s ", sql_string(c, table->stored.database)->text)
                                  : "";
    offer(facts->planner, facts->plan,
          (Alternative){
              "dictionary", "A dictionary",
              format(c,
                     "There is none. This one would spare building the hash table at each query%s: "
                     "CREATE DICTIONARY %s (%s) PRIMARY KEY %s SOURCE(CLICKHOUSE(%sTABLE %s)) "
                     "LAYOUT(HASHED()) LIFETIME(MIN 0 MAX 300)",
                     rows < 0 ? ""
                              : format(c, ", and hold about %s",
                                       memory_text(c, hash_table_bytes(columns, rows))),
                     sql_identifier(c, format(c, "%s_by_%s", table->name, key->name))->text,
                     text_string(&list), key_name, in_database,
                     sql_string(c, table->stored.name)->text)});
}

static void use_dictionary(const JoinFacts *facts, const Dictionary *dictionary) {
    Compiler *c = facts->planner->c;
    JoinPlan *plan = facts->plan;
    plan->dictionary = dictionary;

    plan->algorithm = "dictionary";
    plan->memory = 0;
    const char *why = format(c,
                             "The dictionary %s already holds these rows in memory, so no table is "
                             "built. It may be %.0f seconds old.",
                             dictionary->name, dictionary->lifetime_seconds);
    give_reason(facts->planner, plan, why);
    note_at(c, facts->join->span, "dictionary", why);
}

bool choose_dictionary(const JoinFacts *facts) {
    Compiler *c = facts->planner->c;
    JoinPlan *plan = facts->plan;
    if (!is_plain_lookup(facts)) return false;
    const StoredTable *stored = &facts->join->right->table->stored;
    if (!stored->dictionaries.count && facts->planner->recording) suggest_dictionary(facts);
    Alternative best = {"dictionary", "A dictionary"};
    EACH (each, stored->dictionaries) {
        const Dictionary *dictionary = &stored->dictionaries.items[each_index];
        const char *problem = obstacle(facts, dictionary);
        if (problem) {
            if (!best.allowed) best.reason = format(c, "%s %s.", dictionary->name, problem);
            continue;
        }
        /* A complex key is slower to look up than a join's, so it pays only for few rows. */
        bool pays = has_simple_key(dictionary) ||
                    (facts->left_rows >= 0 && facts->left_rows * 10 < facts->right_rows);
        if (is_forced(plan, "dictionary") || (pays && !plan->forced)) {
            use_dictionary(facts, dictionary);
            return true;
        }
        best.allowed = true;
        best.reason = pays ? "You chose otherwise."
                           : "Looking up a complex key for each row is slower than the join.";
    }
    if (best.reason) offer(facts->planner, plan, best);
    return false;
}
