/* The syntax of SQL/JSON, as calls of the rows in functions/json/. */
#include "bind/binder.h"

#include "parse/nodes.h"

static Expr *text_expr(Compiler *c, TypeId type, const char *text) {
    return constant_expr(c, type_of(type), text, NO_SPAN);
}

/* `args` ends with NULL. */
static Expr *call_row(Compiler *c, const char *name, TypeId result, Span span, Expr *const *args) {
    Exprs list = {0};
    for (; *args; args++) PUSH(c, list, *args);
    return builtin_call(c, name, type_of(result), list, span);
}

static Expr *bind_json_text(Binder *b, Expr *value, TypeId type) {
    if (is_type(value->type, TYPE_BYTEA))
        refuse(b->c, value->span, "SQL/JSON is not translated for bytea");
    if (!is_unknown(value) && !is_string(value->type) && !is_json(value->type))
        fail(b->c, value->span, "42804", "cannot use type %s as JSON",
             type_name(b->c, value->type));
    return coerce(b, value, type_of(type), CAST_EXPLICIT);
}

/* FORMAT JSON says that a text is JSON already. */
static Expr *bind_value(Binder *b, JsonValueExpr *node) {
    Expr *value = resolve_unknown(b, bind_expr(b, (Node *)node->raw_expr));
    bool reads_text = node->format->format_type != JS_FORMAT_DEFAULT && !is_json(value->type);
    return reads_text ? bind_json_text(b, value, TYPE_JSON) : value;
}

static Type returned_type(Binder *b, const JsonOutput *output, TypeId otherwise) {
    if (!output) return type_of(otherwise);
    Span span = token_span(b, output->typeName->location);
    Type type = resolve_type_name(b->c, b->c->catalog, output->typeName, span);
    if (type.id == TYPE_BYTEA || is_array(type))
        refuse(b->c, span, "SQL/JSON is not translated with RETURNING %s", type_name(b->c, type));
    return type;
}

static Expr *as_returned(Binder *b, Expr *json, Type type, Span span) {
    if (!is_json(type) && (!is_string(type) || type.has_modifier))
        refuse(b->c, span, "this is translated only with RETURNING json, jsonb or text");
    Expr *result = coerce(b, json, type, CAST_EXPLICIT);
    result->span = span;
    return result;
}

/* ---- Constructors ---- */

/* A constructor gives jsonb by default if it is given any. */
static Type constructed_type(Binder *b, const JsonOutput *output, Exprs args) {
    TypeId otherwise = TYPE_JSON;
    EACH (arg, args)
        if (is_type(arg->type, TYPE_JSONB)) otherwise = TYPE_JSONB;
    return returned_type(b, output, otherwise);
}

static const char *variant_name(Compiler *c, const char *name, bool unique, bool absent_on_null) {
    return format(c, "%s%s%s", name, unique ? "_unique" : "", absent_on_null ? "_strict" : "");
}

static Expr *construct(Binder *b, const char *name, Exprs args, const JsonOutput *output,
                       Span span) {
    Compiler *c = b->c;
    Type type = constructed_type(b, output, args);
    TypeId built = type.id == TYPE_JSONB ? TYPE_JSONB : TYPE_JSON;
    if (!args.count)
        return as_returned(b, text_expr(c, built, strstr(name, "array") ? "[]" : "{}"), type, span);
    Expr *call = call_row(c, name, built, span, (Expr *[]){args.items[0], NULL});
    call->args = args;
    return as_returned(b, call, type, span);
}

static Expr *bind_object(Binder *b, JsonObjectConstructor *node) {
    Exprs args = {0};
    for (int i = 0; i < list_length(node->exprs); i++) {
        JsonKeyValue *member = list_nth(node->exprs, i);
        PUSH(b->c, args, resolve_unknown(b, bind_expr(b, (Node *)member->key)));
        PUSH(b->c, args, bind_value(b, member->value));
    }
    return construct(b, variant_name(b->c, "json_build_object", node->unique, node->absent_on_null),
                     args, node->output, bracketed_span(b, node->location));
}

static Expr *bind_array_of_values(Binder *b, JsonArrayConstructor *node) {
    Exprs args = {0};
    for (int i = 0; i < list_length(node->exprs); i++)
        PUSH(b->c, args, bind_value(b, list_nth(node->exprs, i)));
    return construct(b, variant_name(b->c, "json_build_array", false, node->absent_on_null), args,
                     node->output, bracketed_span(b, node->location));
}

static Node *formatted_value(JsonValueExpr *node, int location) {
    if (node->format->format_type == JS_FORMAT_DEFAULT) return (Node *)node->raw_expr;
    return cast_node((Node *)node->raw_expr, makeTypeName("json"), location);
}

/* `name` is that of PostgreSQL's own aggregate, without its `json` or `jsonb`. */
static Expr *bind_aggregate(Binder *b, JsonAggConstructor *node, const char *name, List *args) {
    Compiler *c = b->c;
    FuncCall *call = makeFuncCall(list_make1(makeString(format(c, "json%s", name))), args,
                                  COERCE_EXPLICIT_CALL, node->location);
    call->agg_order = node->agg_order;
    call->agg_filter = node->agg_filter;
    call->over = node->over;
    Expr *aggregate = bind_call(b, call);
    if (!aggregate->call)
        refuse(c, aggregate->span, "an SQL/JSON aggregate of an outer query is not translated");
    Type type = constructed_type(b, node->output, aggregate->args);
    if (type.id == TYPE_JSONB) {
        aggregate->function = find_functions(c, format(c, "jsonb%s", name)).items[0];
        aggregate->type = type;
    }
    return as_returned(b, aggregate, type, aggregate->span);
}

static Expr *bind_object_aggregate(Binder *b, JsonObjectAgg *node) {
    Node *value = formatted_value(node->arg->value, node->constructor->location);
    return bind_aggregate(b, node->constructor,
                          variant_name(b->c, "_object_agg", node->unique, node->absent_on_null),
                          list_make2(node->arg->key, value));
}

static Expr *bind_array_aggregate(Binder *b, JsonArrayAgg *node) {
    return bind_aggregate(b, node->constructor,
                          variant_name(b->c, "_agg", false, node->absent_on_null),
                          list_make1(formatted_value(node->arg, node->constructor->location)));
}

/* JSON_ARRAY(query) is (SELECT JSON_ARRAYAGG(element) FROM (query) AS elements (element)). */
static Expr *bind_array_of_query(Binder *b, JsonArrayQueryConstructor *node) {
    JsonArrayAgg *aggregate = makeNode(JsonArrayAgg);
    aggregate->constructor = makeNode(JsonAggConstructor);
    aggregate->constructor->output = node->output;
    aggregate->constructor->location = node->location;
    aggregate->absent_on_null = node->absent_on_null;
    aggregate->arg = makeNode(JsonValueExpr);
    aggregate->arg->raw_expr = (void *)column_node("elements", "element", node->location);
    aggregate->arg->format = node->format;

    RangeSubselect *elements = makeNode(RangeSubselect);
    elements->subquery = node->query;
    elements->alias = makeAlias("elements", list_make1(makeString("element")));
    SelectStmt *select = makeNode(SelectStmt);
    select->targetList = list_make1(target_node((Node *)aggregate, "json_array", node->location));
    select->fromClause = list_make1(elements);
    SubLink *link = makeNode(SubLink);
    link->subLinkType = EXPR_SUBLINK;
    link->subselect = (Node *)select;
    link->location = node->location;
    return bind_subquery(b, link);
}

static Expr *bind_parse(Binder *b, JsonParseExpr *node) {
    Span span = bracketed_span(b, node->location);
    if (node->unique_keys) {
        hint(b->c, "Test the text with IS JSON WITH UNIQUE KEYS.");
        refuse(b->c, span, "JSON(... WITH UNIQUE KEYS) is not translated");
    }
    Expr *json = bind_json_text(b, bind_value(b, node->expr), TYPE_JSON);
    return as_returned(b, json, type_of(TYPE_JSON), span);
}

static Expr *bind_serialize(Binder *b, JsonSerializeExpr *node) {
    Span span = bracketed_span(b, node->location);
    Expr *json = bind_json_text(b, bind_value(b, node->expr), TYPE_JSON);
    return as_returned(b, json, returned_type(b, node->output, TYPE_TEXT), span);
}

static Expr *bind_scalar(Binder *b, JsonScalarExpr *node) {
    return call_by_name(b, "to_json", one_expr(b->c, bind_expr(b, (Node *)node->expr)),
                        bracketed_span(b, node->location));
}

static Expr *bind_is_json(Binder *b, JsonIsPredicate *node) {
    static const char *const kinds[] = {[JS_TYPE_ANY] = "",
                                        [JS_TYPE_OBJECT] = "object",
                                        [JS_TYPE_ARRAY] = "array",
                                        [JS_TYPE_SCALAR] = "scalar"};
    Compiler *c = b->c;
    Expr *text = bind_json_text(b, bind_expr(b, node->expr), TYPE_TEXT);
    Span span = span_through(b, operand_span(b, text), "json");
    return call_row(c, variant_name(c, "is_json", node->unique_keys, false), TYPE_BOOL, span,
                    (Expr *[]){text, text_expr(c, TYPE_TEXT, kinds[node->item_type]), NULL});
}

/* ---- JSON_EXISTS, JSON_VALUE and JSON_QUERY ---- */

/* The arguments that every path function starts with. */
static Exprs bind_search(Binder *b, JsonFuncExpr *node, Span span) {
    Compiler *c = b->c;
    Exprs args = {0}, variables = {0};
    PUSH(c, args, bind_json_text(b, bind_value(b, node->context_item), TYPE_JSONB));
    PUSH(c, args, coerce(b, bind_expr(b, node->pathspec), type_of(TYPE_JSONPATH), CAST_EXPLICIT));
    /* Backwards, since the first of equal names counts. */
    for (int i = list_length(node->passing) - 1; i >= 0; i--) {
        JsonArgument *variable = list_nth(node->passing, i);
        PUSH(c, variables, text_expr(c, TYPE_TEXT, copy_string(c, variable->name)));
        PUSH(c, variables, bind_value(b, variable->val));
        if (is_between(LAST(variables)->type, TYPE_DATE, TYPE_TIME))
            refuse(c, LAST(variables)->span, "dates and times in a jsonpath are not translated");
    }
    PUSH(c, args,
         variables.count ? call_by_name(b, "jsonb_build_object", variables, span)
                         : text_expr(c, TYPE_JSONB, "{}"));
    return args;
}

static JsonBehaviorType behavior_of(const JsonBehavior *behavior) {
    return behavior ? behavior->btype : JSON_BEHAVIOR_NULL;
}

static void check_behavior(Binder *b, const JsonFuncExpr *node, const JsonBehavior *behavior) {
    if (!behavior || behavior->btype == JSON_BEHAVIOR_ERROR) return;
    JsonBehaviorType type = behavior->btype;
    bool is_truth = type >= JSON_BEHAVIOR_TRUE && type <= JSON_BEHAVIOR_UNKNOWN;
    bool is_value = type == JSON_BEHAVIOR_NULL || type == JSON_BEHAVIOR_DEFAULT;
    if (node->op == JSON_EXISTS_OP ? is_truth : node->op == JSON_VALUE_OP ? is_value : !is_truth)
        return;
    fail(b->c, token_span(b, behavior->location), "42601", "invalid ON EMPTY or ON ERROR behavior");
}

static Expr *bind_exists(Binder *b, JsonFuncExpr *node, Exprs args, Span span) {
    Compiler *c = b->c;
    JsonBehaviorType on_error = node->on_error ? node->on_error->btype : JSON_BEHAVIOR_FALSE;
    bool has_default = on_error == JSON_BEHAVIOR_TRUE || on_error == JSON_BEHAVIOR_FALSE;
    Shared shared = {0};
    if (has_default) args.items[0] = share(b, &shared, args.items[0]);
    PUSH(c, args, boolean_expr(c, on_error != JSON_BEHAVIOR_ERROR, NO_SPAN));
    Expr *exists = call_by_name(b, "jsonb_path_exists", args, span);
    if (has_default)
        exists = case_expr(
            c, is_null_expr(c, copy_expr(c, args.items[0])), text_expr(c, TYPE_BOOL, NULL),
            coalesce_expr(c, exists, boolean_expr(c, on_error == JSON_BEHAVIOR_TRUE, NO_SPAN)));
    exists->span = span;
    return finish_sharing(b, &shared, exists);
}

/* What ON EMPTY or ON ERROR gives, or NULL if that is NULL or an error. */
static Expr *bind_default(Binder *b, const JsonBehavior *behavior, Type type) {
    JsonBehaviorType kind = behavior_of(behavior);
    if (kind == JSON_BEHAVIOR_NULL || kind == JSON_BEHAVIOR_ERROR) return NULL;
    Expr *value =
        kind == JSON_BEHAVIOR_DEFAULT
            ? bind_expr(b, behavior->expr)
            : text_expr(b->c, TYPE_JSONB, kind == JSON_BEHAVIOR_EMPTY_OBJECT ? "{}" : "[]");
    return coerce(b, value, type, CAST_EXPLICIT);
}

/* The outcome is a jsonb text, or one of these words. */
static const char *const outcome_words[] = {"empty", "error"};

/* Whether the item is read from the text that ->> gives, not from its JSON. */
static bool drops_quotes(const JsonFuncExpr *node, Type type) {
    return node->op == JSON_VALUE_OP ? !is_json(type) : node->quotes == JS_QUOTES_OMIT;
}

static Expr *bind_outcome(Binder *b, JsonFuncExpr *node, Exprs args, Type type, Span span) {
    Compiler *c = b->c;
    bool wraps = node->wrapper == JSW_CONDITIONAL || node->wrapper == JSW_UNCONDITIONAL;
    if (wraps && node->quotes == JS_QUOTES_OMIT)
        fail(c, span, "42601",
             "SQL/JSON QUOTES behavior must not be specified when WITH WRAPPER is used");
    const char *wrapper = node->op == JSON_VALUE_OP          ? "scalar"
                          : !wraps                           ? "none"
                          : node->wrapper == JSW_CONDITIONAL ? "conditional"
                                                             : "always";
    PUSH(c, args, text_expr(c, TYPE_TEXT, wrapper));
    Expr *outcome = builtin_call(c, "json_outcome", type_of(TYPE_TEXT), args, span);
    bool always_fits =
        is_json(type) ? !drops_quotes(node, type) : is_string(type) && !type.has_modifier;
    if (always_fits) return outcome;
    return call_row(c, "json_outcome_fitting", TYPE_TEXT, span,
                    (Expr *[]){outcome, constant_expr(c, type, NULL, NO_SPAN), NULL});
}

static Expr *bind_value_or_query(Binder *b, JsonFuncExpr *node, Exprs args, Span span) {
    Compiler *c = b->c;
    bool is_value = node->op == JSON_VALUE_OP;
    Type type = returned_type(b, node->output, is_value ? TYPE_TEXT : TYPE_JSONB);
    if (!is_value && !is_json(type) && (!is_string(type) || type.has_modifier))
        refuse(c, span, "JSON_QUERY is translated only with RETURNING json, jsonb or text");
    const JsonBehavior *behaviors[] = {node->on_empty, node->on_error};
    Expr *defaults[] = {bind_default(b, behaviors[0], type), bind_default(b, behaviors[1], type)};

    Shared shared = {0};
    Expr *outcome = bind_outcome(b, node, args, type, span);
    if (defaults[0] || defaults[1]) outcome = share(b, &shared, outcome);
    Expr *item = outcome;
    for (int i = 0; i < COUNT_OF(behaviors); i++) {
        Expr *raises = boolean_expr(c, behavior_of(behaviors[i]) == JSON_BEHAVIOR_ERROR, NO_SPAN);
        item = call_row(c, "json_on_outcome", TYPE_TEXT, span,
                        (Expr *[]){item, text_expr(c, TYPE_TEXT, outcome_words[i]), raises, NULL});
    }
    if (drops_quotes(node, type))
        item = call_row(c, is_value ? "json_value_text" : "json_query_text", TYPE_TEXT, span,
                        (Expr *[]){item, NULL});
    else if (is_json(type))
        item = call_row(c, "json_outcome_item", type.id, span, (Expr *[]){item, NULL});
    Expr *result = coerce(b, item, type, CAST_EXPLICIT);
    for (int i = 0; i < COUNT_OF(defaults); i++) {
        if (!defaults[i]) continue;
        Expr *word = text_expr(c, TYPE_TEXT, outcome_words[i]);
        result =
            case_expr(c, compare_expr(c, EQUAL, copy_expr(c, outcome), word), defaults[i], result);
    }
    result->span = span;
    return finish_sharing(b, &shared, result);
}

static Expr *bind_path_function(Binder *b, JsonFuncExpr *node) {
    Span span = bracketed_span(b, node->location);
    check_behavior(b, node, node->on_empty);
    check_behavior(b, node, node->on_error);
    Exprs args = bind_search(b, node, span);
    return node->op == JSON_EXISTS_OP ? bind_exists(b, node, args, span)
                                      : bind_value_or_query(b, node, args, span);
}

Expr *bind_sql_json(Binder *b, Node *node) {
    switch (nodeTag(node)) {
    case T_JsonObjectConstructor: return bind_object(b, (JsonObjectConstructor *)node);
    case T_JsonArrayConstructor: return bind_array_of_values(b, (JsonArrayConstructor *)node);
    case T_JsonArrayQueryConstructor:
        return bind_array_of_query(b, (JsonArrayQueryConstructor *)node);
    case T_JsonObjectAgg: return bind_object_aggregate(b, (JsonObjectAgg *)node);
    case T_JsonArrayAgg: return bind_array_aggregate(b, (JsonArrayAgg *)node);
    case T_JsonParseExpr: return bind_parse(b, (JsonParseExpr *)node);
    case T_JsonSerializeExpr: return bind_serialize(b, (JsonSerializeExpr *)node);
    case T_JsonScalarExpr: return bind_scalar(b, (JsonScalarExpr *)node);
    case T_JsonIsPredicate: return bind_is_json(b, (JsonIsPredicate *)node);
    case T_JsonFuncExpr: return bind_path_function(b, (JsonFuncExpr *)node);
    default: refuse(b->c, b->scope->query->span, "XML is not translated");
    }
}
