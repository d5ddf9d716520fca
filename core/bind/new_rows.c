#include "bind/new_rows.h"

#include "tree/walk.h"

int written_column(Binder *b, const Write *write, const char *name, Span span) {
    int position = find_table_column(write->table, name);
    if (position >= 0) return position;
    Suggestion suggestion = {name};
    EACH (column, write->table->columns) consider(&suggestion, column.name);
    if (suggestion.nearest) hint(b->c, "Perhaps you meant \"%s\".", suggestion.nearest);
    fail(b->c, span, "42703", "column \"%s\" of relation \"%s\" does not exist", name,
         write->table->name);
}

Expr *assign(Binder *b, const TableColumn *column, Expr *value) {
    Compiler *c = b->c;
    Type type = column->type;
    if (is_string(element_of(type)) && type.has_modifier) type = (Type){TYPE_TEXT, type.dimensions};
    if (!is_unknown(value) && type.id != TYPE_OPAQUE && value->type.id != TYPE_OPAQUE &&
        cast_context(value->type, type) < CAST_ASSIGNMENT) {
        hint(c, "You will need to rewrite or cast the expression.");
        fail(c, value->span, "42804", "column \"%s\" is of type %s but expression is of type %s",
             column->name, type_name(c, column->type), type_name(c, value->type));
    }
    value = coerce(b, value, type, CAST_ASSIGNMENT);
    if (value->kind == EXPR_CONSTANT && (!value->text || same_text(value->text, "{}")))
        value->type.dimensions = type.dimensions;
    if (value->type.dimensions != type.dimensions)
        refuse(c, value->span, "ClickHouse holds arrays of %u dimensions in %s, and this has %u",
               (unsigned)type.dimensions, column->name, (unsigned)value->type.dimensions);
    return value;
}

/* An expression from the schema, over the names of `range`. */
static Expr *bind_definition(Binder *b, const Write *write, const char *text, Range range) {
    Binder inner = inline_binder(b, format(b->c, "SELECT %s", text), write->span);
    Scope scope = {.ranges = {&range, 1}, .query = new_select(b->c, write->span)};
    inner.scope = &scope;
    const RawStmt *raw = linitial(parse_statements(b->c, inner.text));
    const ResTarget *target = linitial(((SelectStmt *)raw->stmt)->targetList);
    return bind_in_clause(&inner, target->val, (Clause){"a table's definition"});
}

static Expr *default_of(Binder *b, const Write *write, const TableColumn *column, Span span) {
    if (column->from_sequence) {
        hint(b->c, "Give the column a value.");
        refuse(b->c, span, "%s takes its default from a sequence, and ClickHouse has none",
               column->name);
    }
    const char *text = column->default_value;
    if (!text && column->domain) text = column->domain->default_value;
    return assign(b, column,
                  text ? bind_definition(b, write, text, (Range){0})
                       : constant_expr(b->c, type_of(TYPE_UNKNOWN), NULL, span));
}

void require_assignable(Binder *b, const TableColumn *column, Span span) {
    if (column->generated_from)
        fail(b->c, span, "428C9", "column \"%s\" is generated, and can only be given DEFAULT",
             column->name);
    if (column->stored_name) return;
    if (column->absence) hint(b->c, "%s", column->absence);
    refuse(b->c, span, "the column %s is not in ClickHouse, so its value would be lost",
           column->name);
}

Expr *bind_new_value(Binder *b, const Write *write, int position, Node *node) {
    const TableColumn *column = &write->table->columns.items[position];
    if (IsA(node, SetToDefault))
        return default_of(b, write, column, token_span(b, ((SetToDefault *)node)->location));
    Expr *value = bind_expr(b, node);
    require_assignable(b, column, value->span);
    return assign(b, column, value);
}

/* The row as the write leaves it. */
typedef struct {
    Binder *b;
    Write *write;
    Query *query;
    Source *source; /* its columns stand for the old values */
    Expr **values;
} Row;

static Expr *as_stored(const Row *row, int position) {
    return coerce(row->b, copy_expr(row->b->c, row->values[position]),
                  row->write->table->columns.items[position].type, CAST_EXPLICIT);
}

/* NULL when an UPDATE changes nothing that the expression reads. */
static Expr *over_new_row(const Row *row, const char *text) {
    Compiler *c = row->b->c;
    Range range = range_of(row->b, row->source);
    range.name = row->write->table->name;
    Expr *expr = bind_definition(row->b, row->write, text, range);
    bool changes = !row->write->target;
    Columns read = free_columns_of_expr(c, expr);
    EACH (column, read) {
        if (!row->values[column->position]) continue;
        changes = true;
        column->replacement = as_stored(row, column->position);
    }
    Walker replacing = replacing_walker(c);
    walk_expr(&replacing, &expr);
    clear_replacements(read);
    return changes ? expr : NULL;
}

static void forbid(const Row *row, Expr *condition, const char *message) {
    add_output(row->b->c, row->query, "?column?", condition);
    PUSH(row->b->c, row->write->violations, message);
}

static void require_true(const Row *row, Expr *check, const char *message) {
    if (check)
        forbid(row, not_expr(row->b->c, coerce(row->b, check, type_of(TYPE_BOOL), CAST_ASSIGNMENT)),
               message);
}

static void check_domain(const Row *row, int position) {
    Compiler *c = row->b->c;
    const TableColumn *column = &row->write->table->columns.items[position];
    for (const UserType *domain = column->domain; domain; domain = domain->base_domain) {
        if (domain->not_null && !column->not_null)
            forbid(row, is_null_expr(c, as_stored(row, position)),
                   format(c, "the domain of \"%s\" does not allow null values", column->name));
        EACH (check, domain->checks) {
            Field value = {"value", .computed = as_stored(row, position)};
            require_true(
                row, bind_definition(row->b, row->write, check, (Range){.fields = {&value, 1}}),
                format(c, "value for \"%s\" violates its domain's check constraint", column->name));
        }
    }
}

/* ClickHouse fills in what PostgreSQL has no say in. */
static bool is_left_to_clickhouse(const Table *table, const TableColumn *column) {
    return table->is_foreign && !column->default_value && !table->checks.count &&
           (column->not_null || column->hidden);
}

void complete_row(Binder *b, Write *write, Query *query, Expr **values) {
    Compiler *c = b->c;
    const Table *table = write->table;
    Row row = {b, write, query, write->target ? write->target : table_source(c, table, write->span),
               values};
    EACH (column, table->columns)
        if (!write->target && !values[column_index] && !column.generated_from &&
            !is_left_to_clickhouse(table, &column))
            values[column_index] = default_of(b, write, &column, write->span);
    EACH (column, table->columns) {
        if (!column.generated_from) continue;
        Expr *value = over_new_row(&row, column.generated_from);
        /* With none, SET x = DEFAULT keeps the value that is there. */
        values[column_index] = value ? assign(b, &column, value) : NULL;
    }
    query->outputs.count = 0;
    EACH (column, table->columns) {
        if (!values[column_index] || !column.stored_name) continue;
        add_output(c, query, "?column?", values[column_index]);
        PUSH(c, write->columns, column_index);
    }
    if (!write->columns.count) refuse(c, write->span, "this writes none of ClickHouse's columns");
    EACH (column, table->columns)
        if (values[column_index]) check_domain(&row, column_index);
    EACH (check, table->checks)
        require_true(&row, over_new_row(&row, check),
                     format(c, "new row for relation \"%s\" violates check constraint (%s)",
                            table->name, check));
}
