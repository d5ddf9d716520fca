/* INSERT and COPY. */
#include "print/routines.h"
#include "tree/properties.h"
#include "tree/walk.h"
#include "write/write.h"

static void begin_insert(Script *script) {
    Compiler *c = script->c;
    const Table *table = script->write->table;
    begin_statement(script, "INSERT INTO %s ", stored_table_name(c, table));
    EACH (position, script->write->columns)
        append_format(c, &script->text, "%s%s", position_index ? ", " : "(",
                      sql_identifier(c, table->columns.items[position].stored_name)->text);
    append(c, &script->text, ")");
}

/* The rows are to be there when the statement ends, even if the same ones were inserted before. */
static void require_direct_insert(Compiler *c, const Table *table, bool selects) {
    if (!selects) require_setting(c, "async_insert", "0");
    if (table->stored.cluster) require_setting(c, "distributed_foreground_insert", "1");
    if (table->stored.assumed) return;
    require_setting(c, "insert_deduplicate", "0");
    require_setting(c, "deduplicate_insert", "'disable'");
    if (selects) require_setting(c, "deduplicate_insert_select", "'disable'");
}

/* ClickHouse's VALUES format computes each value by itself, outside any query. */
static bool has_independent_values(Compiler *c, const Write *write, const Query *query) {
    if (!write->listed_rows || write->violations.count || c->findings->varies) return false;
    EACH (output, query->outputs) {
        bool is_listed = output.expr->kind == EXPR_COLUMN;
        if (!is_listed && free_columns_of_expr(c, output.expr).count) return false;
        if (is_array(output.type) && is_float(element_of(output.type))) return false;
        if (contains_subquery(c, output.expr)) return false;
    }
    EACH (row, write->listed_rows->rows)
        EACH (value, row)
            if (contains_subquery(c, value)) return false;
    return true;
}

static bool insert_values(Script *script, Query *query) {
    Compiler *c = script->c;
    const Write *write = script->write;
    if (!has_independent_values(c, write, query)) return false;
    Findings before = *c->findings;
    c->block = NEW(c, Block);
    c->block->query = query;
    Script rows = {c};
    EACH (listed, write->listed_rows->rows) {
        NewRow row = {0};
        EACH (output, query->outputs) {
            const Column *column = output.expr->column;
            const Expr *value = column ? listed.items[column->position] : output.expr;
            c->here = write->span;
            add_stored_value(c, write, &row, lower_expr(c, value, USE_VALUE), true);
        }
        EACH (value, row.values)
            if (value->is_null && !is_array(value->type))
                row.values.items[value_index] = sql_null(c);
        append(c, &rows.text, listed_index ? ",\n    " : "\n    ");
        int first_link = c->findings->links.count;
        add_printed(&rows, print_sql(c, sql(c, "($1)", sql_list(c, checked_values(c, &row)))),
                    first_link);
    }
    const char *text = text_string(&rows.text);
    if (c->findings->varies || routine_definitions(c, text) || has_named_parts(text)) {
        *c->findings = before;
        return false;
    }
    begin_insert(script);
    require_direct_insert(c, write->table, false);
    add_settings(script);
    append(c, &script->text, "\nVALUES");
    add_printed(script, text, before.links.count);
    end_statement(script);
    return true;
}

static void insert_query(Script *script, Query *query) {
    Compiler *c = script->c;
    begin_insert(script);
    require_direct_insert(c, script->write->table, true);
    add_settings(script);
    append(c, &script->text, "\n");
    Statement statement = {0};
    Relation *relation = lower_rows(c, query, &statement);
    NewRow row = stored_row(c, script->write, query, relation);
    Sqls values = checked_values(c, &row);
    EACH (value, values) PUSH(c, relation->select->items, (SelectItem){value});
    add_query(script, &statement, relation);
    end_statement(script);
}

void write_insert(Script *script, Query *query) {
    Compiler *c = script->c;
    const Table *copied = script->write->copied;
    script->write->method = "insert";
    if (!copied) {
        if (!insert_values(script, query)) insert_query(script, query);
        return;
    }
    note_at(c, script->write->span, "copy-as-text",
            "The fields are loaded as text, and then read as PostgreSQL reads them.");
    begin_statement(script, "CREATE TABLE %s ", scratch_table_name(script));
    EACH (column, copied->columns)
        append_format(c, &script->text, "%s%s %s", column_index ? ", " : "(",
                      sql_identifier(c, column.stored_name)->text, column.stored_type->text);
    append(c, &script->text, ")\nENGINE = Log");
    end_statement(script);
    insert_query(script, query);
    drop_scratch_table(script);
}
