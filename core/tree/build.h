/* build.h: makes and copies tree nodes. Nothing here converts types: operands come ready. */
#ifndef PG2CLICK_BUILD_H
#define PG2CLICK_BUILD_H

#include "tree/tree.h"

Expr *new_expr(Compiler *c, ExprKind kind, Type type, Span span);
Expr *new_unary(Compiler *c, ExprKind kind, Type type, Expr *operand);
Expr *column_expr(Compiler *c, Column *column, Span span);
/* `text` is NULL for NULL. */
Expr *constant_expr(Compiler *c, Type type, const char *text, Span span);
Expr *integer_expr(Compiler *c, int64_t value, Span span);
Expr *boolean_expr(Compiler *c, bool value, Span span);
Expr *compare_expr(Compiler *c, Comparison comparison, Expr *a, Expr *b);
Expr *not_expr(Compiler *c, Expr *operand);
Expr *is_null_expr(Compiler *c, Expr *operand);
Expr *is_true_expr(Compiler *c, Expr *operand);
/* A NULL operand is left out, so a condition can be built up from nothing. */
Expr *and_expr(Compiler *c, Expr *a, Expr *b);
Expr *or_expr(Compiler *c, Expr *a, Expr *b);
Expr *case_expr(Compiler *c, Expr *condition, Expr *value, Expr *otherwise);
Expr *coalesce_expr(Compiler *c, Expr *value, Expr *fallback);
Expr *subquery_expr(Compiler *c, ExprKind kind, Type type, Query *query, Span span);
/* A call, aggregate or window call of the first row for `name` that takes `args` as they are. */
Expr *builtin_call(Compiler *c, const char *name, Type result, Exprs args, Span span);
Exprs one_expr(Compiler *c, Expr *expr);

/* Adds a condition to a list of conjuncts, splitting its ANDs and leaving out `true`. */
void add_conjunct(Compiler *c, Exprs *conjuncts, Expr *condition);
/* NULL for no conjuncts. */
Expr *conjunction(Compiler *c, Exprs conjuncts);

Column *new_variable(Compiler *c, Type type, int level);
Column *add_column(Compiler *c, Source *source, const char *name, Type type);
Source *new_source(Compiler *c, SourceKind kind, const char *alias, Span span);
_Noreturn void refuse_absent_table(Compiler *c, const Table *table, Span span);
Source *table_source(Compiler *c, const Table *table, Span span);
/* A derived table with a column for each output. */
Source *query_source(Compiler *c, Query *query, const char *alias);
Source *cte_source(Compiler *c, Cte *cte, const char *alias, Span span);
Source *join_sources(Compiler *c, JoinKind kind, Source *left, Source *right);
/* Recomputes `null_extended` for a FROM clause. */
void mark_outer_sides(Source *from);

Query *new_select(Compiler *c, Span span);
void add_output(Compiler *c, Query *query, const char *name, Expr *expr);
/* Adds a key to GROUP BY, and to every grouping set. */
void add_group_key(Compiler *c, Query *query, Expr *key);
/* Adds an output to a derived table's SELECT, and gives its column. */
Column *expose(Compiler *c, Source *derived, const char *name, Expr *expr);
/* A column that is NULL only where an outer join found no row of the source, or NULL. A derived
 * table gets one if it has none. */
Column *presence_column(Compiler *c, Source *source);
/* SELECT * FROM source, for a source that is not a join. */
Query *select_all(Compiler *c, Source *source);
/* Turns a query, in place, into SELECT * FROM (the query), and gives the derived table. */
Source *nest_query(Compiler *c, Query *query, const char *alias);

/* Turns VALUES, in place, into a UNION ALL of one SELECT for each row. */
void spell_out_values(Compiler *c, Query *query);

/* Deep copies. Columns defined inside get new identities; those read from outside keep theirs. */
Expr *copy_expr(Compiler *c, const Expr *expr);
Query *copy_query(Compiler *c, const Query *query);

#endif
