/* rules.c: constraints and unique indexes. Only those that hold for every row prove anything. */
#include "catalog/postgres/reader.h"

enum { LONGEST_NAME = 63 };

static const char *const default_suffixes[] = {[RULE_PRIMARY] = "pkey",
                                               [RULE_UNIQUE] = "key",
                                               [RULE_FOREIGN] = "fkey",
                                               [RULE_NOT_NULL] = "not_null",
                                               [RULE_CHECK] = "check"};

static const char *default_name(Compiler *c, const Draft *draft, Names columns,
                                const char *suffix) {
    Text name = {0};
    append(c, &name, draft->table.name);
    EACH (column, columns) {
        append_char(c, &name, '_');
        append(c, &name, column);
    }
    append_char(c, &name, '_');
    append(c, &name, suffix);
    return text_string(&name);
}

void validate_rule(Draft *draft, Rule *rule) {
    rule->proven = true;
    if (rule->kind != RULE_PRIMARY && rule->kind != RULE_NOT_NULL) return;
    EACH (name, rule->columns) {
        int position = find_table_column(&draft->table, name);
        if (position >= 0) draft->table.columns.items[position].not_null = true;
    }
}

static void add_rule(Statement *s, Draft *draft, Rule rule, const char *name, const char *suffix) {
    if (draft->columns_unknown) return;
    EACH (column, rule.columns) column_named(s, draft, column);
    rule.named_by_default = !name;
    Names named_columns = rule.kind == RULE_PRIMARY ? (Names){0} : rule.columns;
    rule.name = name ? copy_string(s->c, name) : default_name(s->c, draft, named_columns, suffix);
    /* Replaying a migration over a live schema declares a constraint twice. */
    Rule *earlier = name ? find_rule(draft, name) : NULL;
    if (earlier) REMOVE_AT(draft->rules, earlier - draft->rules.items);
    if (rule.proven) validate_rule(draft, &rule);
    PUSH(s->c, draft->rules, rule);
}

static bool is_enforced(Statement *s, const Constraint *constraint) {
    if (!s->unproven.count) return true;
    int end = (int)find_token(s->text, (uint32_t)constraint->location, ",").start;
    EACH (offset, s->unproven)
        if (offset >= constraint->location && offset <= end) return false;
    return true;
}

static const char *column_marked_not_null(const Node *check) {
    if (!IsA(check, FuncCall)) return NULL;
    const FuncCall *call = (const FuncCall *)check;
    if (!same_text(qualified_name(call->funcname).name, NOT_NULL_MARKER) || !call->args)
        return NULL;
    const ColumnRef *column = linitial(call->args);
    return IsA(column, ColumnRef) && IsA(linitial(column->fields), String)
               ? strVal(linitial(column->fields))
               : NULL;
}

static Names primary_key_of(const Draft *draft) {
    EACH (rule, draft->rules)
        if (rule.kind == RULE_PRIMARY) return rule.columns;
    return (Names){0};
}

void add_constraint(Statement *s, Draft *draft, const Constraint *constraint, const char *column) {
    Compiler *c = s->c;
    Rule rule = {.proven = !constraint->skip_validation};
    const char *name = constraint->conname;
    switch (constraint->contype) {
    case CONSTR_NOTNULL: rule.kind = RULE_NOT_NULL; break;
    case CONSTR_PRIMARY:
    case CONSTR_UNIQUE:
        rule.kind = constraint->contype == CONSTR_PRIMARY ? RULE_PRIMARY : RULE_UNIQUE;
        rule.columns = copy_names(c, constraint->keys);
        if (constraint->indexname) { /* USING INDEX takes the index over */
            Rule *index = find_rule(draft, constraint->indexname);
            if (!index) return;
            rule.columns = index->columns;
            name = name ? name : constraint->indexname;
            REMOVE_AT(draft->rules, index - draft->rules.items);
        }
        break;
    case CONSTR_FOREIGN:
        rule.kind = RULE_FOREIGN;
        rule.proven &= is_enforced(s, constraint);
        rule.columns = copy_names(c, constraint->fk_attrs);
        /* People paste some tables without the ones that they refer to. */
        rule.parent = draft_named(s, constraint->pktable, true);
        rule.parent_columns = copy_names(c, constraint->pk_attrs);
        rule.acts_on_delete = constraint->fk_del_action != FKCONSTR_ACTION_NOACTION &&
                              constraint->fk_del_action != FKCONSTR_ACTION_RESTRICT;
        rule.acts_on_update = constraint->fk_upd_action != FKCONSTR_ACTION_NOACTION &&
                              constraint->fk_upd_action != FKCONSTR_ACTION_RESTRICT;
        if (rule.parent && !constraint->pk_attrs)
            EACH (key, primary_key_of(rule.parent)) PUSH(c, rule.parent_columns, key);
        break;
    case CONSTR_CHECK: {
        const char *marked = column_marked_not_null(constraint->raw_expr);
        rule.kind = marked ? RULE_NOT_NULL : RULE_CHECK;
        if (marked)
            column = marked;
        else
            rule.check = bracketed_text(s, (uint32_t)constraint->location);
        break;
    }
    default: return;
    }
    if (column) PUSH(c, rule.columns, copy_string(c, column));
    add_rule(s, draft, rule, name, default_suffixes[rule.kind]);
}

void create_index(Statement *s, const IndexStmt *index) {
    if (!index->unique) {
        s->kept = NULL;
        return;
    }
    Draft *draft = draft_named(s, index->relation, false);
    if (index->if_not_exists && find_rule(draft, index->idxname)) return;
    Rule rule = {.kind = RULE_UNIQUE, .proven = !index->whereClause};
    foreach_ptr(IndexElem, element, index->indexParams) {
        if (!element->name) return; /* an expression */
        PUSH(s->c, rule.columns, copy_string(s->c, element->name));
    }
    add_rule(s, draft, rule, index->idxname, "idx");
}

Rule *find_rule(Draft *draft, const char *name) {
    for (int i = 0; i < draft->rules.count; i++)
        if (same_text(draft->rules.items[i].name, name)) return &draft->rules.items[i];
    return NULL;
}

Draft *find_indexed_draft(Statement *s, const char *schema, const char *index) {
    Names path = schema ? (Names){&schema, 1, 1} : s->b->catalog.search_path;
    EACH (candidate, path)
        EACH (draft, s->b->drafts) {
            if (draft->dropped || !same_text(draft->table.schema, candidate)) continue;
            if (find_rule(draft, index)) return draft;
            EACH (rule, draft->rules) /* PostgreSQL shortened its name: see drop_rule */
                if (strlen(rule.name) > LONGEST_NAME && strlen(index) == LONGEST_NAME &&
                    !strncmp(rule.name, index, 8))
                    return draft;
        }
    return NULL;
}

static void allow_null(Draft *draft, const char *column) {
    int position = find_table_column(&draft->table, column);
    if (position >= 0) draft->table.columns.items[position].not_null = false;
}

void name_not_null_rules(Statement *s, Draft *draft) {
    EACH (column, draft->table.columns) {
        Rule rule = {.kind = RULE_NOT_NULL};
        bool named = false;
        EACH (other, draft->rules)
            named |= other.kind == RULE_NOT_NULL && same_text(other.columns.items[0], column.name);
        if (named || !column.not_null) continue;
        PUSH(s->c, rule.columns, column.name);
        add_rule(s, draft, rule, NULL, default_suffixes[RULE_NOT_NULL]);
    }
}

void drop_rule(Statement *s, Draft *draft, const char *name) {
    name_not_null_rules(s, draft);
    Rule *rule = find_rule(draft, name);
    if (rule) {
        if (rule->kind == RULE_NOT_NULL) allow_null(draft, rule->columns.items[0]);
        REMOVE_AT(draft->rules, rule - draft->rules.items);
        return;
    }

    /* PostgreSQL shortens a default name that is too long, and numbers one that is taken. Rather
     * than guess which rule that made, trust none that it could be. */
    size_t length = strlen(name);
    if (length < LONGEST_NAME && !is_digit(name[length - 1])) return;
    for (int i = 0; i < draft->rules.count; i++) {
        rule = &draft->rules.items[i];
        if (!rule->named_by_default || !strstr(name, strrchr(rule->name, '_'))) continue;
        rule->proven = false;
        if (rule->kind == RULE_NOT_NULL) allow_null(draft, rule->columns.items[0]);
    }
}
