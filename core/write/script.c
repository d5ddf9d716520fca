/* The statements of a write, one after another. */
#include "plan/plan.h"
#include "report/options.h"
#include "rewrite/rewrite.h"
#include "write/write.h"

void begin_statement(Script *script, const char *format, ...) {
    if (script->text.length) append(script->c, &script->text, ";\n\n");
    script->statement_start = script->text.length;
    va_list arguments;
    va_start(arguments, format);
    append(script->c, &script->text, format_list(script->c, format, arguments));
    va_end(arguments);
}

void add_printed(Script *script, const char *printed, int first_link) {
    Findings *findings = script->c->findings;
    for (int i = first_link; i < findings->links.count; i++) {
        findings->links.items[i].target.start += (uint32_t)script->text.length;
        findings->links.items[i].target.end += (uint32_t)script->text.length;
    }
    append(script->c, &script->text, printed);
}

void add_query(Script *script, Statement *statement, Relation *relation) {
    Compiler *c = script->c;
    statement->select = relation->select;
    EACH (setting, relation->select->settings) require_setting(c, setting.name, setting.value);
    relation->select->settings.count = 0;
    int first_link = c->findings->links.count;
    add_printed(script, print_statement(c, statement), first_link);
    c->findings->settings = (NamedValues){0};
}

void add_settings(Script *script) {
    Compiler *c = script->c;
    EACH (setting, c->findings->settings)
        append_format(c, &script->text, "%s%s = %s", setting_index ? ", " : "\nSETTINGS ",
                      setting.name, setting.value);
    c->findings->settings = (NamedValues){0};
}

void end_statement(Script *script) {
    PUSH(script->c, script->write->statements,
         copy_string(script->c, text_string(&script->text) + script->statement_start));
}

static const char *name_beside(Compiler *c, const Table *table, const char *name) {
    const char *database = table->stored.database;
    name = sql_identifier(c, name)->text;
    return database ? format(c, "%s.%s", sql_identifier(c, database)->text, name) : name;
}

const char *stored_table_name(Compiler *c, const Table *table) {
    return name_beside(c, table, table->stored.name);
}

const char *scratch_table_name(const Script *script) {
    return name_beside(script->c, script->write->table, scratch_table(script->c));
}

void drop_scratch_table(Script *script) {
    script->write->uses_scratch = true;
    begin_statement(script, "DROP TABLE IF EXISTS %s", scratch_table_name(script));
    end_statement(script);
}

Relation *lower_rows(Compiler *c, Query *query, Statement *statement) {
    rewrite_statement(c, query);
    plan_statement(c, query);
    prune_columns(c, query);
    check_lost_nulls(c, query);
    c->block = NEW(c, Block);
    *c->block = (Block){statement, NEW(c, NameMap)};
    c->here = query->span;
    return lower_query(c, query, false);
}

const char *translate_write(Compiler *c, Query *query) {
    Write *write = c->findings->write;
    Script script = {c, write};
    check_target(c, write, write->table);
    note_what_is_lacking(c, write);
    if (write->kind == WRITE_TRUNCATE) {
        write->method = "truncate";
        EACH (table, write->emptied) {
            check_target(c, write, table);
            begin_statement(&script, "TRUNCATE TABLE %s", stored_table_name(c, table));
            end_statement(&script);
        }
    } else if (write->target) {
        write_change(&script, query);
    } else {
        write_insert(&script, query);
    }
    c->block = NULL;
    return text_string(&script.text);
}
