/* How a fragment's rows enter PostgreSQL: each column is a text[] parameter, and a WITH query
 * unnests them and restores their types. That needs no right to write, and leaves nothing behind.
 */
#include "split/planner.h"

#include "report/options.h"

#include <stdlib.h>

enum { LONGEST_STEM = 40 }; /* PostgreSQL cuts names at 63 bytes */

const char *numbered_name(Compiler *c, const char *name, int number) {
    char *stem = copy_bytes(c, name, strnlen(name, LONGEST_STEM));
    drop_cut_character(stem);
    return format(c, "%s %d", stem, number);
}

const char *add_fragment(Planner *planner, const char *source, Probe probed, const char *local_rows,
                         Span span) {
    Compiler *c = planner->c;
    /* GROUP BY must recognise a repeated subquery, and rows need not be moved twice. */
    EACH (known, planner->fragments)
        if (same_text(known.source, source) && same_text(known.local_rows, local_rows) &&
            same_text(known.probe.fragment.sql, probed.fragment.sql) && !probed.is_volatile)
            return known.name;
    const char *name = format(c, "%s%d", planner->name_prefix, planner->fragments.count + 1);
    probed.fragment.name = name;
    probed.fragment.span = span;
    PUSH(c, planner->fragments, (PlannedFragment){name, source, local_rows, probed});
    return name;
}

static const char *definition(Compiler *c, const PlannedFragment *planned, int *last_parameter) {
    Names values = {0}, arrays = {0}, names = {0};
    EACH (column, planned->probe.columns) {
        const char *name = quoted_name(c, column.name);
        const char *collation =
            column.collation ? format(c, " COLLATE %s", quoted_name(c, column.collation)) : "";
        PUSH(c, names, name);
        PUSH(c, values, format(c, "%s::%s%s", name, column.cast, collation));
        PUSH(c, arrays, format(c, "$%d::text[]", ++*last_parameter));
    }
    return format(c,
                  "%s AS MATERIALIZED (\n    SELECT %s\n    FROM unnest(%s) AS moved (%s)%s%s\n)",
                  planned->name, joined(c, values, ", "), joined(c, arrays, ", "),
                  joined(c, names, ", "), planned->local_rows ? "\n    UNION ALL\n    " : "",
                  planned->local_rows ? planned->local_rows : "");
}

static const char *with_fragments(Compiler *c, const char *query, Names definitions) {
    Passage *p = read_passage(c, query, (Origin){0});
    if (!p->select) refuse(c, NO_SPAN, "the finishing query does not parse");
    const WithClause *with = p->select->withClause;
    const char *list = joined(c, definitions, ",\n");
    query = original_text(p, all_tokens(p));
    if (!definitions.count) return query;
    if (!with) return format(c, "WITH %s\n%s", list, query);
    int first = token_at(p, with->location) + 1 + with->recursive;
    return format(c, "%s %s,\n%s", original_text(p, (Extent){0, first}), list,
                  original_text(p, (Extent){first, p->tokens.count}));
}

static int parameter_number(const Passage *p, Span token) {
    const char *text = p->text + token.start;
    return *text == '$' && is_digit(text[1]) ? (int)strtol(text + 1, NULL, 10) : 0;
}

/* PostgreSQL cannot type a parameter that only a fragment reads, so those are left out. */
static void renumber_parameters(Compiler *c, SplitPlan *plan, int highest) {
    Passage *p = read_passage(c, plan->postgres, (Origin){0});
    int *numbers = NEW_ARRAY(c, int, highest + 1), count = 0;
    EACH (token, p->tokens) numbers[parameter_number(p, token)] = 1;
    for (int number = 1; number <= highest; number++) {
        if (!numbers[number]) continue;
        numbers[number] = ++count;
        if (number <= c->findings->parameters.count) PUSH(c, plan->parameters, number - 1);
    }
    EACH (token, p->tokens) {
        int number = parameter_number(p, token);
        if (number && numbers[number] != number)
            edit(p, (Extent){token_index, token_index + 1}, format(c, "$%d", numbers[number]));
    }
    plan->postgres = edited_text(p, all_tokens(p));
}

SplitPlan *assemble_plan(Planner *planner, const char *query) {
    Compiler *c = planner->c;
    Findings *findings = c->findings;
    SplitPlan *plan = NEW(c, SplitPlan);
    Names definitions = {0};
    int last_parameter = findings->parameters.count;
    EACH (planned, planner->fragments) {
        PUSH(c, definitions, definition(c, &planned, &last_parameter));
        PUSH(c, plan->fragments, planned.probe.fragment);
        findings->varies |= planned.probe.varies;
        EACH (fact, planned.probe.assumptions)
            if (!find_named(findings->assumptions, fact.name)) PUSH(c, findings->assumptions, fact);
    }
    plan->postgres = with_fragments(c, query, definitions);
    renumber_parameters(c, plan, last_parameter);
    return plan;
}
