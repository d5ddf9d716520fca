/* plan.h: decides how each join runs, and keeps the reasons.
 * Takes    a rewritten query.
 * Leaves   the same rows. Each join has its key equalities in ON, and a JoinPlan; each block has
 *          the settings that its joins need.
 * Fails    on a forced strategy that the join does not allow. */
#ifndef PG2CLICK_PLAN_H
#define PG2CLICK_PLAN_H

#include "tree/tree.h"

typedef struct {
    const char *id, *label, *reason;
    bool allowed;
} Alternative;

typedef struct {
    const char *name;
    const Table *table;   /* NULL for a subquery or a join */
    const JoinPlan *join; /* that feeds this side, or NULL */
    double rows;          /* negative when unknown, like every estimate */
} JoinSide;

/* docs/report.md says what each field means. */
struct JoinPlan {
    const char *id, *kind, *strictness, *algorithm, *cardinality, *reason;
    VECTOR(Alternative) alternatives;
    JoinSide left, right;
    bool builds_left, global;
    double rows, memory;
    Span span;

    const Dictionary *dictionary; /* that is read in place of the right side, or NULL */

    const char *forced; /* the alternative that the user asks for, or NULL */
    bool obeyed;
};

void plan_statement(Compiler *c, Query *query);

/* An equality between the join's left side and its right. */
bool is_join_key(Compiler *c, const Source *join, Expr *conjunct);
const char *join_kind_name(JoinKind kind);
const char *strictness_name(Strictness strictness);

#endif
