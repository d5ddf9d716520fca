/* finish.c: turns drafts into the catalog's tables, once no statement can change them. */
#include "catalog/postgres/reader.h"

/* Empty if a column is missing. */
static Positions positions_of(Compiler *c, const Table *table, Names columns) {
    Positions positions = {0};
    EACH (name, columns) {
        int position = find_table_column(table, name);
        if (position < 0) return (Positions){0};
        PUSH(c, positions, position);
    }
    return positions;
}

static bool is_within(Positions part, Positions whole) {
    EACH (wanted, part) {
        bool found = false;
        EACH (position, whole) found |= position == wanted;
        if (!found) return false;
    }
    return true;
}

static bool has_key_within(const Table *table, Positions columns) {
    EACH (key, table->unique_keys)
        if (is_within(key, columns)) return true;
    return false;
}

/* A parent by inheritance shows its children's rows, which its own constraints do not cover. */
static bool rules_cover_all_rows(const Table *table) {
    return !table->has_children || table->partition_key;
}

static void finish_columns_and_keys(Compiler *c, Draft *draft) {
    Table *table = &draft->table;
    EACH (child, draft->children) {
        if (child->dropped) continue;
        table->has_children = true;
        if (child->table.partition_of == table) PUSH(c, table->partitions, &child->table);
    }
    for (int i = 0; i < table->columns.count; i++) {
        TableColumn *column = &table->columns.items[i];
        for (const UserType *domain = column->domain; domain; domain = domain->base_domain)
            column->not_null |= domain->not_null;
        if (rules_cover_all_rows(table)) continue;
        EACH (child, draft->children) {
            int position = find_table_column(&child->table, column->name);
            if (position >= 0) column->not_null &= child->table.columns.items[position].not_null;
        }
    }
    /* The primary key comes first, whatever the order of declaration. */
    for (RuleKind kind = RULE_PRIMARY; kind <= RULE_UNIQUE; kind++)
        EACH (rule, draft->rules) {
            Positions key =
                rule.kind == kind ? positions_of(c, table, rule.columns) : (Positions){0};
            if (!key.count) continue;
            PUSH(c, table->declared_keys, key);
            if (!rule.proven || !rules_cover_all_rows(table)) continue;
            if (kind == RULE_PRIMARY) table->primary_key = key;
            PUSH(c, table->unique_keys, key);
        }
    EACH (rule, draft->rules)
        if (rule.kind == RULE_CHECK) PUSH(c, table->checks, rule.check);
}

static void finish_foreign_keys(Compiler *c, Draft *draft) {

    EACH (rule, draft->rules) {
        if (rule.kind != RULE_FOREIGN || !rule.parent || rule.parent->dropped) continue;
        const Table *parent = &rule.parent->table;
        ForeignKey key = {positions_of(c, &draft->table, rule.columns), parent,
                          positions_of(c, parent, rule.parent_columns), rule.acts_on_delete,
                          rule.acts_on_update};
        /* Dropping the parent's key drops the foreign key with it. */
        if (key.columns.count != key.parent_columns.count ||
            !has_key_within(parent, key.parent_columns))
            continue;
        PUSH(c, draft->table.declared_foreign_keys, key);
        if (rule.proven && rules_cover_all_rows(&draft->table))
            PUSH(c, draft->table.foreign_keys, key);
    }
}

void finish_drafts(Builder *b) {
    EACH (draft, b->drafts) {
        EACH (source, draft->sources) draft->dropped |= source.draft->dropped;
        if (draft->dropped) {
            drop_table(b, draft);
            continue;
        }
        if (draft->table.view_query) finish_view(b, draft);
        finish_columns_and_keys(b->c, draft);
        PUSH(b->c, b->catalog.tables, &draft->table);
    }
    EACH (draft, b->drafts)
        if (!draft->dropped) finish_foreign_keys(b->c, draft);
}
