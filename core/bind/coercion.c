/* Conversions between types, and the type that several values have in common. */
#include "bind/binder.h"

/* An array literal shows its dimensions by its opening braces. */
static unsigned literal_dimensions(const char *text) {
    unsigned dimensions = 0;
    for (; *text == '{' || *text == ' '; text++) dimensions += *text == '{';
    return dimensions < 1 ? 1 : dimensions > MAX_DIMENSIONS ? MAX_DIMENSIONS : dimensions;
}

static void type_literal(Binder *b, Expr *expr, Type to) {
    if (expr->kind == EXPR_PARAMETER)
        to = b->c->findings->parameters.items[expr->number - 1].type = without_modifier(to);
    else if (is_array(to) && expr->text)
        to.dimensions = literal_dimensions(expr->text);
    expr->type = to;
}

/* Whether the constant's text, read as `to`, is the value that the cast would give. */
static bool reads_the_same(const Expr *constant, Type to) {
    if (!constant->text) return true;
    Type from = constant->type;
    if (from.has_modifier || !is_number(to)) return false;
    if (is_integer(from)) return from.id < to.id;
    return is_type(from, TYPE_NUMERIC) && !is_integer(to);
}

Expr *coerce(Binder *b, Expr *expr, Type to, CastContext context) {
    Compiler *c = b->c;
    if (is_unknown(expr)) type_literal(b, expr, to);
    Type from = expr->type;
    if (same_type(from, to) && (!to.has_modifier || same_modifier(from, to))) return expr;
    if (cast_context(from, to) < context) {
        if (from.id == TYPE_OPAQUE || to.id == TYPE_OPAQUE)
            refuse(c, expr->span, "the cast from %s to %s is not translated", type_name(c, from),
                   type_name(c, to));
        fail(c, expr->span, context == CAST_EXPLICIT ? "42846" : "42804",
             "cannot cast type %s to %s", type_name(c, from), type_name(c, to));
    }
    if (expr->kind == EXPR_CONSTANT && reads_the_same(expr, to))
        return constant_expr(c, to, expr->text, expr->span);
    if (is_array(from) && is_array(to)) to.dimensions = from.dimensions;
    if (expr->kind == EXPR_ARRAY && is_array(to)) {
        EACH (element, expr->args)
            expr->args.items[element_index] =
                coerce(b, element, is_array(element->type) ? to : element_of(to), context);
        expr->type = to;
        return expr;
    }
    return new_unary(c, EXPR_CAST, to, expr);
}

Expr *resolve_unknown(Binder *b, Expr *expr) {
    if (expr->kind == EXPR_ROW)
        EACH (field, expr->args) resolve_unknown(b, field);
    return is_unknown(expr) ? coerce(b, expr, type_of(TYPE_TEXT), CAST_IMPLICIT) : expr;
}

static bool converts_implicitly(Type from, Type to) {
    return cast_context(from, to) == CAST_IMPLICIT;
}

Type common_type(Exprs exprs) {
    Type common = type_of(TYPE_UNKNOWN);
    bool same_modifiers = true;
    EACH (expr, exprs) {
        Type type = expr->type;
        if (is_unknown(expr)) {
            same_modifiers &= is_null_constant(expr);
            continue;
        }
        if (is_type(common, TYPE_UNKNOWN)) common = type;
        same_modifiers &= same_type(type, common) && same_modifier(type, common);
        if (type_category(type) != type_category(common)) return type_of(TYPE_NONE);
        if (!is_preferred_type(common) && converts_implicitly(common, type) &&
            !converts_implicitly(type, common))
            common = type;
        if (type.dimensions > common.dimensions) common.dimensions = type.dimensions;
    }
    if (is_type(common, TYPE_UNKNOWN)) return type_of(TYPE_TEXT);
    EACH (expr, exprs)
        if (!converts_implicitly(expr->type, common)) return type_of(TYPE_NONE);
    return same_modifiers ? common : without_modifier(common);
}

Type require_common_type(Binder *b, Exprs exprs, const char *construct) {
    Type common = common_type(exprs);
    if (common.id != TYPE_NONE) return common;
    Expr *pair[] = {exprs.items[0], exprs.items[0]};
    EACH (expr, exprs) {
        pair[1] = expr;
        if (is_unknown(pair[0])) pair[0] = expr;
        if (common_type((Exprs){pair, 2}).id == TYPE_NONE) break;
    }
    fail(b->c, pair[1]->span, "42804", "%s types %s and %s cannot be matched", construct,
         type_name(b->c, pair[0]->type), type_name(b->c, pair[1]->type));
}

Type coerce_to_common_type(Binder *b, Exprs exprs, const char *construct) {
    Type common = require_common_type(b, exprs, construct);
    EACH (expr, exprs) {
        Expr *converted = exprs.items[expr_index] = coerce(b, expr, common, CAST_IMPLICIT);
        if (converted->type.dimensions > common.dimensions)
            common.dimensions = converted->type.dimensions;
    }
    return common;
}
