/* INSERT, and COPY as an INSERT that reads its fields, as text, from a scratch table. */
#include "bind/new_rows.h"
#include "report/options.h"

/* `names` holds the ResTargets of an INSERT, or the Strings of a COPY. */
static Positions listed_columns(Binder *b, const Write *write, List *names) {
    Positions listed = {0};
    for (int i = 0; i < list_length(names); i++) {
        Node *node = list_nth(names, i);
        const ResTarget *target = IsA(node, ResTarget) ? (ResTarget *)node : NULL;
        Span span = target ? token_span(b, target->location) : write->span;
        const char *name = target ? target->name : strVal(node);
        int position = written_column(b, write, name, span);
        if (target && target->indirection)
            refuse(b->c, span, "a value for a part of a column is not translated");
        if (has_position(listed, position))
            fail(b->c, span, "42701", "column \"%s\" specified more than once", name);
        PUSH(b->c, listed, position);
    }
    EACH (column, write->table->columns)
        if (!names && !column.hidden && !(write->kind == WRITE_COPY && column.generated_from))
            PUSH(b->c, listed, column_index);
    return listed;
}

static void check_width(Binder *b, const InsertStmt *statement, Positions listed, int width,
                        Span span) {
    if (width > listed.count)
        fail(b->c, span, "42601", "INSERT has more expressions than target columns");
    if (statement->cols && width < listed.count)
        fail(b->c, span, "42601", "INSERT has more target columns than expressions");
}

/* Unlike those of any other VALUES, each value is converted to its column's type by itself. */
static Query *bind_listed_rows(Binder *b, const Write *write, const InsertStmt *statement,
                               Positions listed, Span span) {
    Compiler *c = b->c;
    List *rows = ((SelectStmt *)statement->selectStmt)->valuesLists;
    int width = list_length(linitial(rows));
    check_width(b, statement, listed, width, span);
    Query *query = new_select(c, span);
    query->kind = QUERY_VALUES;
    Scope scope = {.query = query, .clause = {"VALUES"}};
    b->scope = &scope;
    for (int i = 0; i < list_length(rows); i++) {
        List *nodes = list_nth(rows, i);
        if (list_length(nodes) != width)
            fail(c, span, "42601", "VALUES lists must all be the same length");
        Exprs row = {0};
        for (int j = 0; j < width; j++)
            PUSH(c, row, bind_new_value(b, write, listed.items[j], list_nth(nodes, j)));
        PUSH(c, query->rows, row);
    }
    b->scope = NULL;
    EACH (value, query->rows.items[0])
        PUSH(c, query->outputs,
             (Output){write->table->columns.items[listed.items[value_index]].name,
                      without_modifier(value->type)});
    return query;
}

static Query *bind_selected_rows(Binder *b, const Write *write, const InsertStmt *statement,
                                 Positions listed, Span span) {
    Query *query = bind_query(b, (SelectStmt *)statement->selectStmt, span, true);
    check_width(b, statement, listed, query->outputs.count, span);
    EACH (output, query->outputs) {
        const TableColumn *column = &write->table->columns.items[listed.items[output_index]];
        require_assignable(b, column, output.expr ? output.expr->span : span);
        if (!output.expr || !is_unknown(output.expr)) continue;
        Expr *value = assign(b, column, output.expr);
        query->outputs.items[output_index] = (Output){output.name, value->type, value};
    }
    return query;
}

static bool only_lists_rows(const SelectStmt *rows) {
    return rows->valuesLists && !rows->sortClause && !rows->limitCount && !rows->limitOffset &&
           !rows->withClause;
}

/* Makes the query's outputs, which are for the `listed` columns, into whole rows. */
static Query *insert_outputs(Binder *b, Write *write, Query *query, Positions listed) {
    /* Conversions, checks and defaults are for the rows that come out, and for each of them. */
    if (query->kind != QUERY_SELECT || query->distinct || is_limited(query) ||
        block_contains_kind(b->c, query, EXPR_UNNEST))
        nest_query(b->c, query, NULL);
    query->order_by.count = 0;
    Expr **values = NEW_ARRAY(b->c, Expr *, write->table->columns.count);
    EACH (output, query->outputs) {
        int position = listed.items[output_index];
        values[position] = write->listed_rows
                               ? output.expr
                               : assign(b, &write->table->columns.items[position], output.expr);
    }
    complete_row(b, write, query, values);
    return query;
}

Query *bind_insert(Binder *b, Write *write, InsertStmt *statement, Span span) {
    Compiler *c = b->c;
    if (statement->onConflictClause) {
        hint(c, "To skip the keys that are there, use INSERT ... SELECT ... WHERE NOT EXISTS.");
        refuse(c, name_span(b, statement->onConflictClause->location, 1),
               "ON CONFLICT needs a unique index, and ClickHouse has none");
    }
    if (statement->override == OVERRIDING_USER_VALUE)
        refuse(c, span, "OVERRIDING USER VALUE needs a sequence, and ClickHouse has none");
    Positions listed = listed_columns(b, write, statement->cols);
    const SelectStmt *rows = (SelectStmt *)statement->selectStmt;
    if (!rows) return insert_outputs(b, write, new_select(c, span), listed);
    if (!only_lists_rows(rows))
        return insert_outputs(b, write, bind_selected_rows(b, write, statement, listed, span),
                              listed);
    write->listed_rows = bind_listed_rows(b, write, statement, listed, span);
    return insert_outputs(b, write, select_all(c, query_source(c, write->listed_rows, NULL)),
                          listed);
}

/* ---- COPY ---- */

static const char *option_text(Binder *b, const DefElem *option) {
    if (!option->arg) return "true";
    if (IsA(option->arg, Boolean)) return boolVal(option->arg) ? "true" : "false";
    if (IsA(option->arg, Integer)) return integer_text(b->c, intVal(option->arg));
    return IsA(option->arg, String) ? copy_string(b->c, strVal(option->arg)) : NULL;
}

static void read_copy_option(Binder *b, CopyFormat *format, const DefElem *option) {
    const char *name = option->defname, *value = option_text(b, option);
    const char *word = value ? lower_case(b->c, value) : "";
    Span span = token_span(b, option->location);
    const char **character = same_text(name, "delimiter") ? &format->delimiter
                             : same_text(name, "quote")   ? &format->quote
                             : same_text(name, "escape")  ? &format->escape
                                                          : NULL;
    if (character && value) {
        if (strlen(value) != 1 || strchr("\r\n", *value))
            fail(b->c, span, "22023", "COPY %s must be one byte, and no line break", name);
        *character = value;
    } else if (same_text(name, "null") && value) {
        format->null = value;
    } else if (same_text(name, "format") && is_one_of(word, "text csv")) {
        format->csv = same_text(word, "csv");
    } else if (same_text(name, "header") && is_one_of(word, "true on 1 false off 0")) {
        format->header = is_one_of(word, "true on 1");
    } else if (!same_text(name, "freeze") &&
               !(same_text(name, "encoding") && is_one_of(word, "utf8 utf-8"))) {
        hint(b->c, "The formats are text and csv, in UTF-8, with HEADER, DELIMITER, NULL, QUOTE "
                   "and ESCAPE.");
        refuse(b->c, span, "the COPY option %s %s is not translated", name, word);
    }
}

static CopyFormat read_copy_format(Binder *b, List *options, Span span) {
    CopyFormat format = {0};
    foreach_ptr(DefElem, option, options) read_copy_option(b, &format, option);
    if (!format.csv && (format.quote || format.escape))
        fail(b->c, span, "0A000", "COPY QUOTE and ESCAPE require CSV mode");
    if (!format.delimiter) format.delimiter = format.csv ? "," : "\t";
    if (!format.null) format.null = format.csv ? "" : "\\N";
    if (!format.quote) format.quote = "\"";
    if (!format.escape) format.escape = format.quote;
    const char *reserved = format.csv ? format.quote : "\\.abcdefghijklmnopqrstuvwxyz0123456789";
    if (strchr(reserved, *format.delimiter) || strchr(format.null, *format.delimiter))
        fail(b->c, span, "22023", "COPY delimiter cannot be \"%s\" here", format.delimiter);
    return format;
}

Query *bind_copy(Binder *b, Write *write, CopyStmt *statement, Span span) {
    static const ChTypeName text = {CHT_STRING, "Nullable(String)", "String", .nullable = true};
    Compiler *c = b->c;
    if (statement->whereClause) refuse(c, span, "COPY with WHERE is not translated");
    write->format = read_copy_format(b, statement->options, span);
    Positions listed = listed_columns(b, write, statement->attlist);
    Table *fields = NEW(c, Table);
    *fields = (Table){"", "fields", .rows = -1, .bytes = -1,
                      .stored = {write->table->stored.database, scratch_table(c), .engine = "Log"}};
    EACH (position, listed) {
        const TableColumn *column = &write->table->columns.items[position];
        require_assignable(b, column, write->span);
        PUSH(c, fields->columns,
             (TableColumn){column->name, type_of(TYPE_TEXT), .stored_name = column->name,
                           .stored_type = &text});
    }
    write->copied = fields;
    Query *query = select_all(c, table_source(c, fields, write->span));
    EACH (output, query->outputs) {
        Type type = write->table->columns.items[listed.items[output_index]].type;
        if (is_string(element_of(type))) type = (Type){TYPE_TEXT, type.dimensions};
        query->outputs.items[output_index].expr = coerce(b, output.expr, type, CAST_EXPLICIT);
    }
    return insert_outputs(b, write, query, listed);
}
