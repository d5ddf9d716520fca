/* Arguments that decide a translation, such as a unit, a format or a regular expression, where
 * they are not constants but the query shows every value that they can have:
 *
 *   date_trunc(CASE WHEN x THEN 'day' ELSE 'week' END, t)
 *   =>  CASE WHEN x THEN date_trunc('day', t) ELSE date_trunc('week', t) END
 *
 *   WITH p (unit) AS (VALUES ('day'), ('week')) ... date_trunc(unit, t)
 *   =>  CASE unit WHEN 'day' THEN date_trunc('day', t) WHEN 'week' THEN ... END
 *
 * Every such function is NULL when that argument is. */
#include "bind/binder.h"

enum { MOST_CHOICES = 32, MOST_STEPS = 256, LONGEST_VALUE = 16384 };

/* -1 when no argument decides. */
static int deciding_position(const Expr *call) {
    const char *name = call->function->name;
    for (int position = 0; position < 2 && position < call->args.count; position++) {
        const Expr *arg = call->args.items[position];
        if (arg->kind == EXPR_CONSTANT || !is_string(arg->type)) continue;
        if (position ? starts_with(name, "regexp_") ||
                           is_one_of(name, "~ ~* !~ !~* substring to_char to_date to_number "
                                           "to_timestamp")
                     : is_one_of(name, "date_part date_trunc extract format"))
            return position;
    }
    return -1;
}

typedef struct {
    Compiler *c;
    Names values;
    int steps;
} Choices;

static bool add_values(Choices *choices, const Expr *expr);

static bool add_output_values(Choices *choices, const Query *query, int position) {
    if (++choices->steps > MOST_STEPS) return false;
    if (query->kind == QUERY_SELECT)
        return add_values(choices, query->outputs.items[position].expr);
    EACH (row, query->rows)
        if (!add_values(choices, row.items[position])) return false;
    EACH (branch, query->branches)
        if (!add_output_values(choices, branch, position)) return false;
    return true;
}

static bool add_column_values(Choices *choices, const Column *column) {
    const Source *source = column->source;
    if (!source) return false;
    if (source->kind == SOURCE_UNNEST)
        return column->position < source->arrays.count &&
               source->arrays.items[column->position]->kind == EXPR_CALL &&
               same_text(source->arrays.items[column->position]->function->name, "unnest") &&
               add_values(choices, source->arrays.items[column->position]->args.items[0]);
    const Query *query =
        source->cte && !source->cte->recursive ? source->cte->query : source->query;
    return query && add_output_values(choices, query, column->position);
}

static bool add_value(Choices *choices, const char *text) {
    EACH (value, choices->values)
        if (same_text(value, text)) return true;
    PUSH(choices->c, choices->values, text);
    return choices->values.count <= MOST_CHOICES;
}

static bool is_concatenation(const Expr *expr) {
    return expr->kind == EXPR_CALL && !is_array(expr->type) &&
           same_text(expr->function->name, "||");
}

static bool add_concatenations(Choices *choices, const Expr *call) {
    Choices heads = {choices->c, .steps = choices->steps}, tails = {choices->c};
    if (!add_values(&heads, call->args.items[0])) return false;
    tails.steps = heads.steps;
    if (!add_values(&tails, call->args.items[1])) return false;
    choices->steps = tails.steps;
    EACH (head, heads.values)
        EACH (tail, tails.values)
            if (strlen(head) + strlen(tail) > LONGEST_VALUE ||
                !add_value(choices, format(choices->c, "%s%s", head, tail)))
                return false;
    return true;
}

/* Adds what the text, or the elements of the array, can be. False when that is not known. */
static bool add_values(Choices *choices, const Expr *expr) {
    if (++choices->steps > MOST_STEPS || expr->type.has_modifier ||
        (expr->type.id != TYPE_TEXT && expr->type.id != TYPE_VARCHAR))
        return false;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return !expr->text || (!is_array(expr->type) && add_value(choices, expr->text));
    case EXPR_CALL: return is_concatenation(expr) && add_concatenations(choices, expr);
    case EXPR_COLUMN: return add_column_values(choices, expr->column);
    case EXPR_SCALAR_QUERY: return add_output_values(choices, expr->query, 0);
    case EXPR_ARRAY:
    case EXPR_CASE:
    case EXPR_CAST:
    case EXPR_COALESCE:
        EACH (arg, expr->args) {
            bool is_condition =
                expr->kind == EXPR_CASE && arg_index % 2 == 0 && arg_index < expr->args.count - 1;
            if (!is_condition && !add_values(choices, arg)) return false;
        }
        return true;
    default: return false;
    }
}

/* The lowering folds these by itself. */
static bool is_made_of_constants(const Expr *expr) {
    EACH (arg, expr->args)
        if (!is_made_of_constants(arg)) return false;
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_CAST || is_concatenation(expr);
}

static bool is_case_of_constants(const Expr *expr) {
    if (expr->kind != EXPR_CASE) return false;
    for (int i = 1; i < expr->args.count; i += 2)
        if (expr->args.items[i]->kind != EXPR_CONSTANT) return false;
    return LAST(expr->args)->kind == EXPR_CONSTANT;
}

static Expr *call_with(Compiler *c, const Expr *call, int position, const char *value) {
    if (!value) return constant_expr(c, call->type, NULL, NO_SPAN);
    Expr *copy = copy_expr(c, call), **arg = &copy->args.items[position];
    *arg = constant_expr(c, (*arg)->type, value, (*arg)->span);
    return copy;
}

Expr *expand_choices(Binder *b, Expr *call) {
    Compiler *c = b->c;
    int position = call->function->flags & RETURNS_SET ? -1 : deciding_position(call);
    Choices choices = {c};
    if (position < 0 || !add_values(&choices, call->args.items[position]) ||
        is_made_of_constants(call->args.items[position]) || contains_kind(c, call, EXPR_UNNEST))
        return call;
    note_at(
        c, call->span, "call-for-each-value",
        "This argument decides the translation, so there is a call for each value it can have.");
    Shared shared = {0};
    EACH (arg, call->args)
        if (arg_index != position) call->args.items[arg_index] = share(b, &shared, arg);
    Expr *deciding = call->args.items[position],
         *result = new_expr(c, EXPR_CASE, call->type, call->span);
    if (is_case_of_constants(deciding)) {
        EACH (part, deciding->args)
            PUSH(c, result->args,
                 is_string(part->type) ? call_with(c, call, position, part->text) : part);
        return finish_sharing(b, &shared, result);
    }
    deciding = call->args.items[position] = share(b, &shared, deciding);
    EACH (value, choices.values) {
        PUSH(c, result->args,
             compare_expr(c, EQUAL, copy_expr(c, deciding),
                          constant_expr(c, deciding->type, value, NO_SPAN)));
        PUSH(c, result->args, call_with(c, call, position, value));
    }
    PUSH(c, result->args, call_with(c, call, position, NULL));
    return finish_sharing(b, &shared, result);
}
