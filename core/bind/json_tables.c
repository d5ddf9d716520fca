/* FROM items that make typed columns of JSON: JSON_TABLE, json_to_record and json_to_recordset. */
#include "bind/binder.h"

#include "parse/nodes.h"
#include "values/json/document.h"

/* JSON_TABLE becomes a lateral subquery. Each of its paths is a call of
 * jsonb_array_elements(JSON_QUERY(... WITH WRAPPER)), and each column a function of an element. */
typedef struct {
    Binder *b;
    const JsonTable *table;
    SelectStmt *select;
    Names names;
} Expansion;

static JsonFuncExpr *path_function(const Expansion *e, JsonExprOp op, Node *context, Node *path) {
    JsonFuncExpr *function = makeNode(JsonFuncExpr);
    function->op = op;
    function->context_item = makeNode(JsonValueExpr);
    function->context_item->raw_expr = (void *)context;
    function->context_item->format = makeJsonFormat(JS_FORMAT_DEFAULT, JS_ENC_DEFAULT, -1);
    function->pathspec = path;
    function->passing = e->table->passing;
    function->location = e->table->location;
    return function;
}

static Node *path_rows(const Expansion *e, Node *context, Node *path, const char *alias) {
    JsonFuncExpr *query = path_function(e, JSON_QUERY_OP, context, path);
    query->wrapper = JSW_UNCONDITIONAL;
    if (e->table->on_error && e->table->on_error->btype == JSON_BEHAVIOR_ERROR)
        query->on_error = e->table->on_error;
    FuncCall *elements = makeFuncCall(list_make1(makeString("jsonb_array_elements")),
                                      list_make1(query), COERCE_EXPLICIT_CALL, e->table->location);
    RangeFunction *rows = makeNode(RangeFunction);
    rows->functions = list_make1(list_make2(elements, NIL));
    rows->ordinality = true;
    rows->alias = makeAlias(alias, list_make2(makeString("json_item"), makeString("json_place")));
    return (Node *)rows;
}

static Node *column_value(const Expansion *e, JsonTableColumn *column, const char *alias) {
    Compiler *c = e->b->c;
    int location = column->location;
    if (column->coltype == JTC_FOR_ORDINALITY)
        return cast_node(column_node(alias, "json_place", location), makeTypeName("int4"),
                         location);
    Node *path = column->pathspec
                     ? column->pathspec->string
                     : makeStringConst(format(c, "$.%s", quoted_json(c, column->name)), location);
    Type type = resolve_type_name(c, c->catalog, column->typeName, token_span(e->b, location));
    bool is_query = column->coltype == JTC_FORMATTED || is_json(type) ||
                    column->wrapper != JSW_UNSPEC || column->quotes != JS_QUOTES_UNSPEC;
    JsonExprOp op = column->coltype == JTC_EXISTS ? JSON_EXISTS_OP
                    : is_query                    ? JSON_QUERY_OP
                                                  : JSON_VALUE_OP;
    JsonFuncExpr *function = path_function(e, op, column_node(alias, "json_item", location), path);
    function->on_empty = column->on_empty;
    function->on_error = column->on_error;
    if (op == JSON_EXISTS_OP) return cast_node((Node *)function, column->typeName, location);
    function->wrapper = column->wrapper;
    function->quotes = column->quotes;
    function->output = makeNode(JsonOutput);
    function->output->typeName = column->typeName;
    return (Node *)function;
}

/* Adds the columns that read the rows named `alias`. Gives the NESTED PATH among them, if any. */
static const JsonTableColumn *add_columns(Expansion *e, List *columns, const char *alias) {
    Compiler *c = e->b->c;
    const JsonTableColumn *nested = NULL;
    for (int i = 0; i < list_length(columns); i++) {
        JsonTableColumn *column = list_nth(columns, i);
        Span span = token_span(e->b, column->location);
        if (column->coltype == JTC_NESTED) {
            if (nested)
                refuse(c, span, "JSON_TABLE is translated with one NESTED PATH on each level");
            nested = column;
            continue;
        }
        EACH (name, e->names)
            if (same_text(name, column->name))
                fail(c, span, "42712", "duplicate JSON_TABLE column or path name: %s", name);
        PUSH(c, e->names, column->name);
        e->select->targetList =
            lappend(e->select->targetList,
                    target_node(column_value(e, column, alias), column->name, column->location));
    }
    return nested;
}

RangeSubselect *expand_json_table(Binder *b, const JsonTable *table) {
    Compiler *c = b->c;
    Expansion e = {b, table, makeNode(SelectStmt)};
    const char *alias = "json_rows";
    Node *from =
        path_rows(&e, (Node *)table->context_item->raw_expr, table->pathspec->string, alias);
    const JsonTableColumn *nested = add_columns(&e, table->columns, alias);
    for (int level = 2; nested; level++) {
        Node *parent = column_node(alias, "json_item", nested->location);
        alias = format(c, "json_rows_%d", level);
        JoinExpr *join = makeNode(JoinExpr);
        join->jointype = JOIN_LEFT;
        join->larg = from;
        join->rarg = path_rows(&e, parent, nested->pathspec->string, alias);
        from = (Node *)join;
        nested = add_columns(&e, nested->columns, alias);
    }
    e.select->fromClause = list_make1(from);
    RangeSubselect *subquery = makeNode(RangeSubselect);
    subquery->lateral = true;
    subquery->subquery = (Node *)e.select;
    subquery->alias = table->alias ? table->alias : makeAlias("json_table", NIL);
    return subquery;
}

void bind_record_function(Binder *b, Node *node, List *definitions, Exprs *arrays, Names *names) {
    Compiler *c = b->c;
    FuncCall *call = IsA(node, FuncCall) ? (FuncCall *)node : NULL;
    const char *name = call ? unqualified(call->funcname) : "";
    Span span = call ? bracketed_span(b, call->location) : b->scope->query->span;
    if (!call || list_length(call->args) != 1 ||
        !is_one_of(name, "json_to_record json_to_recordset jsonb_to_record jsonb_to_recordset"))
        refuse(c, span, "a function with a column definition list is not translated");
    TypeId json_type = starts_with(name, "jsonb") ? TYPE_JSONB : TYPE_JSON;
    Expr *json = coerce(b, bind_expr(b, linitial(call->args)), type_of(json_type), CAST_IMPLICIT);
    for (int i = 0; i < list_length(definitions); i++) {
        ColumnDef *column = list_nth(definitions, i);
        Type type = resolve_type_name(c, c->catalog, column->typeName, span);
        if (is_array(type) || (is_string(type) && type.has_modifier))
            refuse(c, token_span(b, column->location),
                   "%s is not translated for a column of type %s", name,
                   declared_type_name(c, type));
        PUSH(c, *names, copy_string(c, column->colname));
        Exprs args = one_expr(c, copy_expr(c, json));
        PUSH(c, args, constant_expr(c, type_of(TYPE_TEXT), LAST(*names), NO_SPAN));
        TypeId read = is_json(type) ? json_type : TYPE_TEXT;
        Expr *values =
            builtin_call(c, strstr(name, "recordset") ? "json_rows_field" : "json_row_field",
                         array_of(type_of(read)), args, span);
        PUSH(c, *arrays, coerce(b, values, array_of(type), CAST_EXPLICIT));
    }
}
