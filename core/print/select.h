/* select.h: a ClickHouse statement, with every name and clause decided, and its printing. */
#ifndef PG2CLICK_SELECT_H
#define PG2CLICK_SELECT_H

#include "print/sql.h"
#include "report/findings.h"

typedef struct {
    Sql *value;
    const char *alias; /* or NULL */
} SelectItem;

typedef struct {
    const char *keyword;      /* "FROM", "LEFT JOIN", "ARRAY JOIN" */
    VECTOR(SelectItem) parts; /* a table or subquery; or the arrays of an ARRAY JOIN */
    bool final;
    Sqls on;
    Span span;
} FromItem;

struct Select {
    const char *set_operator; /* "UNION ALL"; then only `branches` is set */
    VECTOR(Select *) branches;

    bool distinct;
    VECTOR(SelectItem) items; /* none for `*` */
    VECTOR(FromItem) from;
    Sqls where, group_by, having, windows, order_by;
    Sql *limit_by, *limit; /* whole clauses */
    NamedValues settings;
};

typedef struct {
    const char *name;
    const Select *select;
    bool materialized;
} WithItem;

typedef struct {
    VECTOR(WithItem) with;
    bool has_constant_column; /* in a subquery that a FROM clause reads */
    bool recursive;
    Select *select;
    Sqls values; /* of the result's columns, before they are put in the form that is shown */
} Statement;

/* Lays the statement out, with the settings in `c->findings`, and adds the links to those. */
const char *print_statement(Compiler *c, const Statement *statement);
/* The same for an expression or a clause that stands alone. */
const char *print_sql(Compiler *c, Sql *sql);
/* Whether the printer may have given a name to a value that is used twice. */
bool has_named_parts(const char *printed);

#endif
