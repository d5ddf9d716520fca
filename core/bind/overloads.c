/* Chooses among the signatures of a function or operator, by the steps in the chapter "Type
 * Conversion" of PostgreSQL's manual. */
#include "bind/binder.h"
#include "report/options.h"

typedef struct {
    const Function *function;
    Exprs args; /* in the order of its parameters, with defaults filled in */
    int parameters, defaults;
} Candidate;
typedef VECTOR(Candidate) Candidates;

static Type wanted_type(const Candidate *candidate, int index) {
    int last = candidate->parameters - 1;
    return parameter_type(candidate->function->parameters[index < last ? index : last]);
}

/* Places named arguments and defaults. */
static bool arrange_arguments(Compiler *c, CallSite site, Candidate *candidate) {
    const char *at = candidate->function->parameter_names;
    Exprs args = {0};
    int used = 0;
    for (int position = 0; position < candidate->parameters; position++) {
        size_t length = strcspn(at, " ="), whole = strcspn(at, " ");
        const char *name = copy_bytes(c, at, length);
        Expr *arg = NULL;
        EACH (given, site.args) {
            const char *given_name =
                site.arg_names.count ? site.arg_names.items[given_index] : NULL;
            if (given_name ? same_text(given_name, name) : given_index == position) arg = given;
        }
        used += arg != NULL;
        candidate->defaults += !arg;
        if (!arg && length == whole) return false;
        if (!arg)
            arg = constant_expr(c, wanted_type(candidate, position),
                                copy_bytes(c, at + length + 1, whole - length - 1), NO_SPAN);
        PUSH(c, args, arg);
        at += whole + (at[whole] == ' ');
    }
    candidate->args = args;
    return used == site.args.count;
}

static bool takes_arguments(Compiler *c, CallSite site, Candidate *candidate) {
    const Function *function = candidate->function;
    if (function->flags & INTERNAL || !!(function->flags & ORDERED_SET) != site.ordered_set)
        return false;
    if (function->flags & VARIADIC)
        return !site.arg_names.count && site.args.count >= candidate->parameters;
    if (function->parameter_names) return arrange_arguments(c, site, candidate);
    return !site.arg_names.count && site.args.count == candidate->parameters;
}

/* The one type that the polymorphic arguments are brought to, or TYPE_NONE. */
static Type polymorphic_type(Compiler *c, const Candidate *candidate) {
    Exprs models = {0};
    bool has_array_parameter = false;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index);
        if (wanted.id != TYPE_SAME) continue;
        has_array_parameter |= is_array(wanted);
        PUSH(c, models,
             is_array(wanted) ? constant_expr(c, element_of(arg->type), NULL, NO_SPAN) : arg);
    }
    Type common = common_type(models);
    return has_array_parameter && is_array(common) ? type_of(TYPE_NONE) : common;
}

static bool accepts(Type wanted, Type given) {
    if (wanted.id < TYPE_ANY) return cast_context(given, wanted) == CAST_IMPLICIT;
    if (wanted.id == TYPE_NONARRAY) return !is_array(given);
    return !is_array(wanted) || is_array(given);
}

static bool can_convert(Compiler *c, const Candidate *candidate) {
    bool polymorphic = false;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index);
        polymorphic |= wanted.id == TYPE_SAME;
        if (!is_unknown(arg) && !accepts(wanted, arg->type)) return false;
    }
    return !polymorphic || polymorphic_type(c, candidate).id != TYPE_NONE;
}

static int exact_matches(const Candidate *candidate) {
    int count = -candidate->defaults;
    EACH (arg, candidate->args) count += same_type(arg->type, wanted_type(candidate, arg_index));
    return count;
}

static int preferred_matches(const Candidate *candidate) {
    int count = -candidate->defaults;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index);
        count += same_type(arg->type, wanted) ||
                 (is_preferred_type(wanted) && type_category(wanted) == type_category(arg->type));
    }
    return count;
}

/* An untyped literal leans to text, and otherwise to the preferred type of a category. */
static int literal_matches(const Candidate *candidate) {
    int score = 0;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index);
        if (is_unknown(arg)) score += 2 * is_string(wanted) + is_preferred_type(wanted);
    }
    return score;
}

/* Whether it is exact once the untyped literals are taken for the type of the other arguments. */
static int matches_assuming_one_type(const Candidate *candidate) {
    const Expr *known = NULL;
    EACH (arg, candidate->args)
        if (!is_unknown(arg)) known = arg;
    if (!known) return 0;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index),
             given = is_unknown(arg) ? known->type : arg->type;
        if (!same_type(given, wanted) &&
            !(wanted.id == TYPE_SAME && is_array(wanted) && is_array(given)))
            return 0;
    }
    return 1;
}

static int concrete_parameters(const Candidate *candidate) {
    int count = 0;
    EACH (arg, candidate->args) count += wanted_type(candidate, arg_index).id < TYPE_ANY;
    return count;
}

static void keep_best(Candidates *candidates, int (*score)(const Candidate *)) {
    if (candidates->count < 2) return;
    int best = -1, kept = 0;
    EACH (candidate, *candidates) {
        int value = score(&candidate);
        if (value > best) best = value, kept = 0;
        if (value == best) candidates->items[kept++] = candidate;
    }
    candidates->count = kept;
}

static const char *describe_call(Compiler *c, CallSite site, bool as_operator) {
    Text text = {0};
    if (!as_operator) append_format(c, &text, "%s(", site.name);
    EACH (arg, site.args) {
        if (as_operator && arg_index == site.args.count - 1)
            append_format(c, &text, arg_index ? " %s " : "%s ", site.name);
        else if (arg_index)
            append(c, &text, ", ");
        append(c, &text, type_name(c, arg->type));
    }
    if (!as_operator) append_char(c, &text, ')');
    return text_string(&text);
}

static _Noreturn void fail_unresolved(Compiler *c, CallSite site, Functions rows) {
    bool as_operator = is_operator(&(Function){site.name});
    const char *call = describe_call(c, site, as_operator),
               *kind = as_operator ? "operator" : "function";
    bool opaque = false;
    EACH (arg, site.args) opaque |= arg->type.id == TYPE_OPAQUE || arg->type.id == TYPE_RECORD;
    if (rows.count && !opaque) {
        hint(
            c,
            "No %s matches the given name and argument types. You might need to add explicit type casts.",
            kind);
        fail(c, site.span, "42883", "%s %s does not exist", kind, call);
    }
    Suggestion suggestion = {site.name};
    for (int i = 0; i < function_table_count && !as_operator && !rows.count; i++)
        for (int row = 0; row < function_tables[i]->count; row++)
            consider(&suggestion, function_tables[i]->rows[row].name);
    if (suggestion.nearest)
        hint(c, "Perhaps you meant %s. The function reference lists what is mapped.",
             suggestion.nearest);
    else
        hint(c, "The function reference lists what is mapped.");
    refuse(c, site.span, "the %s %s has no mapping to ClickHouse", kind, call);
}

/* The length of an array that is written out, up to the most dimensions; otherwise 1. */
static unsigned written_length(const Expr *array) {
    int length = array->kind == EXPR_ARRAY && array->args.count ? array->args.count : 1;
    if (array->kind == EXPR_CONSTANT)
        for (const char *at = array->text; at && *at; at++) length += *at == ',';
    return (unsigned)(length < MAX_DIMENSIONS ? length : MAX_DIMENSIONS);
}

static Expr *build_call(Binder *b, const Candidate *candidate, Span span) {
    Compiler *c = b->c;
    const Function *function = candidate->function;
    Type result = parameter_type(function->result), same = polymorphic_type(c, candidate);
    if (function->result_detail) result.detail = function->result_detail;
    Expr *call = new_expr(c, EXPR_CALL, result, span);
    call->function = function;
    unsigned dimensions = same.dimensions + 1;
    EACH (arg, candidate->args) {
        Type wanted = wanted_type(candidate, arg_index);
        if (wanted.id == TYPE_SAME) wanted = is_array(wanted) ? array_of(same) : same;
        Expr *converted =
            wanted.id >= TYPE_ANY ? arg : coerce(b, arg, without_modifier(wanted), CAST_IMPLICIT);
        if (converted->type.dimensions > dimensions) dimensions = converted->type.dimensions;
        PUSH(c, call->args, resolve_unknown(b, converted));
    }
    if (result.id == TYPE_SAME) {
        call->type = same.id == TYPE_BPCHAR ? same : without_modifier(same);
        if (is_array(result))
            call->type.dimensions = function->flags & RETURNS_SET ? 1 : dimensions;
    }
    if (function->flags & ROWS_ARE_ARRAYS) call->type.dimensions++;
    if (same_text(function->name, "array_fill"))
        call->type.dimensions = written_length(call->args.items[1]);
    if (function->flags & VOLATILE) call->number = ++c->last_id, c->findings->is_random = true;
    if (function->flags & (VOLATILE | READS_CLOCK)) c->findings->varies = true;
    if (result.id == TYPE_BPCHAR && function->flags & AGGREGATE) /* min and max keep the padding */
        call->type = candidate->args.items[0]->type;
    return expand_choices(b, call);
}

Expr *resolve_call(Binder *b, CallSite site) {
    Compiler *c = b->c;
    const NamedValue *kept = find_named(c->options->keep_in_postgres, site.name);
    if (kept && !same_text(kept->value, "false"))
        refuse(c, site.span, "%s is kept in PostgreSQL, as the options ask", site.name);
    Functions rows = find_functions(c, site.name);
    Candidates candidates = {0};
    EACH (row, rows) {
        Candidate candidate = {row, site.args, parameter_count(row)};
        if (!takes_arguments(c, site, &candidate) || !can_convert(c, &candidate)) continue;
        if (exact_matches(&candidate) == site.args.count)
            return build_call(b, &candidate, site.span);
        PUSH(c, candidates, candidate);
    }
    if (!candidates.count) fail_unresolved(c, site, rows);
    if (is_operator(candidates.items[0].function))
        keep_best(&candidates, matches_assuming_one_type);
    keep_best(&candidates, exact_matches);
    keep_best(&candidates, preferred_matches);
    keep_best(&candidates, literal_matches);
    keep_best(&candidates, matches_assuming_one_type);
    keep_best(&candidates, concrete_parameters);
    return build_call(b, &candidates.items[0], site.span);
}

Expr *call_by_name(Binder *b, const char *name, Exprs args, Span span) {
    return resolve_call(b, (CallSite){name, args, .span = span});
}
