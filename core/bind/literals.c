/* Constants, parameters, array constructors, and the casts that give them their types. */
#include "bind/binder.h"

#include <errno.h>
#include <stdlib.h>

/* A literal too large for an integer: a bigint if that holds it, else a numeric. */
static Expr *bind_large_number(Binder *b, const char *written, Span span) {
    Text digits = {0};
    for (const char *at = written; *at; at++)
        if (*at != '_') append_char(b->c, &digits, *at);
    const char *text = text_string(&digits), *number = text + (*text == '-');
    int prefix = number[0] == '0' ? number[1] | 0x20 : 0;
    int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(number + (base == 10 ? 0 : 2), &end, base);
    if (*end || errno || value > (uint64_t)INT64_MAX + (number != text))
        return constant_expr(b->c, type_of(TYPE_NUMERIC), text, span);
    return integer_expr(b->c, (int64_t)(number == text ? value : 0 - value), span);
}

Expr *bind_constant(Binder *b, A_Const *node) {
    Compiler *c = b->c;
    Span span = token_span(b, node->location);
    if (!b->inlining && span.end && b->text[span.start] == '-')
        span.end = token_from(b->text, span.end).end;
    if (node->isnull) return constant_expr(c, type_of(TYPE_UNKNOWN), NULL, span);
    switch (nodeTag(&node->val)) {
    case T_Integer: return integer_expr(c, node->val.ival.ival, span);
    case T_Float: return bind_large_number(b, node->val.fval.fval, span);
    case T_Boolean: return boolean_expr(c, node->val.boolval.boolval, span);
    case T_String:
        return constant_expr(c, type_of(TYPE_UNKNOWN), copy_string(c, node->val.sval.sval), span);
    default:
        return constant_expr(c, opaque_type(c, "bit"), copy_string(c, node->val.bsval.bsval), span);
    }
}

Expr *bind_parameter(Binder *b, ParamRef *node) {
    Compiler *c = b->c;
    Span span = token_span(b, node->location);
    if (node->number < 1 ||
        node->number > (b->inlining ? b->arguments.count : MAX_QUERY_PARAMETERS))
        fail(c, span, "42P02", "there is no parameter $%d", node->number);
    if (b->inlining) return copy_expr(c, b->arguments.items[node->number - 1]);
    while (c->findings->parameters.count < node->number)
        PUSH(c, c->findings->parameters, (QueryParameter){.type = type_of(TYPE_UNKNOWN)});
    Expr *parameter =
        new_expr(c, EXPR_PARAMETER, c->findings->parameters.items[node->number - 1].type, span);
    parameter->number = node->number;
    return parameter;
}

Expr *bind_array(Binder *b, A_ArrayExpr *node, Type element) {
    Compiler *c = b->c;
    Expr *array = new_expr(c, EXPR_ARRAY, element, bracketed_span(b, node->location));
    array->number = 1;
    descend(c, array->span);
    for (int i = 0; i < list_length(node->elements); i++) {
        Node *item = list_nth(node->elements, i);
        Expr *value = IsA(item, A_ArrayExpr) ? bind_array(b, (A_ArrayExpr *)item, element)
                                             : bind_expr(b, item);
        if (element.id != TYPE_NONE)
            value = coerce(b, value, is_array(value->type) ? array_of(element) : element,
                           CAST_EXPLICIT);
        PUSH(c, array->args, value);
    }
    ascend(c);
    if (!array->args.count && element.id == TYPE_NONE) {
        hint(c, "Explicitly cast to the desired type, for example ARRAY[]::integer[].");
        fail(c, array->span, "42P18", "cannot determine type of empty array");
    }
    array->type =
        array_of(array->args.count ? coerce_to_common_type(b, array->args, "ARRAY") : element);
    if (array->type.dimensions > MAX_DIMENSIONS)
        fail(c, array->span, "54000", "number of array dimensions exceeds the maximum allowed (%d)",
             MAX_DIMENSIONS);
    return array;
}

static Span cast_span(const Binder *b, const TypeCast *node, const Expr *operand) {
    Span type = token_span(b, node->typeName->location);
    if (b->inlining) return type;
    if (node->location >= 0 && b->text[node->location] != ':')
        return bracketed_span(b, node->location);
    char next = b->text[type.end];
    if (next == '(' || next == '[') type = bracketed_span(b, node->typeName->location);
    return span_cover(operand_span(b, operand), type);
}

/* interval '90' day */
static void add_interval_unit(Binder *b, Expr *constant, Type type, Span *span) {
    static const char *const units[] = {
        [1] = "month", [2] = "year", [3] = "day", [10] = "hour", [11] = "minute", [12] = "second"};
    if (!is_unknown(constant) || !constant->text ||
        constant->text[strspn(constant->text, "+-0123456789")])
        return;
    for (int bit = 0; bit < COUNT_OF(units); bit++) {
        if (!units[bit] || type.scale != 1 << bit) continue;
        constant->text = format(b->c, "%s %s", constant->text, units[bit]);
        *span = span_through(b, *span, units[bit]);
    }
}

/* ('x' || digits)::bit(32)::integer, which is how PostgreSQL reads hexadecimal. NULL for any other.
 */
static Expr *bind_bits_as_integer(Binder *b, TypeCast *node, Type type) {
    Compiler *c = b->c;
    TypeCast *inner = IsA(node->arg, TypeCast) ? (TypeCast *)node->arg : NULL;
    if (!inner || !is_between(type, TYPE_INT4, TYPE_INT8) ||
        !same_text(unqualified(inner->typeName->names), "bit") ||
        list_length(inner->typeName->typmods) != 1)
        return NULL;
    Expr *text = resolve_unknown(b, bind_expr(b, inner->arg));
    if (!is_string(text->type))
        refuse(c, text->span, "the cast from %s to bit is not translated",
               type_name(c, text->type));
    Exprs args = one_expr(c, coerce(b, text, type_of(TYPE_TEXT), CAST_IMPLICIT));
    PUSH(c, args, bind_expr(b, linitial(inner->typeName->typmods)));
    return builtin_call(c, "bits_as_integer", type, args, cast_span(b, node, text));
}

Expr *bind_cast(Binder *b, TypeCast *node) {
    Compiler *c = b->c;
    Type type =
        resolve_type_name(c, c->catalog, node->typeName, token_span(b, node->typeName->location));
    Expr *bits = bind_bits_as_integer(b, node, type);
    if (bits) return bits;
    bool typed_array = IsA(node->arg, A_ArrayExpr) && is_array(type);
    Expr *operand = typed_array ? bind_array(b, (A_ArrayExpr *)node->arg, element_of(type))
                                : bind_expr(b, node->arg);
    Span span = cast_span(b, node, operand);
    if (is_type(type, TYPE_INTERVAL)) add_interval_unit(b, operand, type, &span);
    Expr *cast = coerce(b, operand, type, CAST_EXPLICIT);
    cast->span = span;
    return cast;
}
