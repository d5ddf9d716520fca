/* new_rows.h: the values that a write gives to a row, with the table's defaults, generated columns
 * and constraints. */
#ifndef PG2CLICK_NEW_ROWS_H
#define PG2CLICK_NEW_ROWS_H

#include "bind/binder.h"
#include "tree/write.h"

/* The position of a column that a write names. */
int written_column(Binder *b, const Write *write, const char *name, Span span);
/* PostgreSQL's assignment cast. A string keeps its length, which is checked as it is stored. */
Expr *assign(Binder *b, const TableColumn *column, Expr *value);
/* An expression for the column, or the word DEFAULT. */
Expr *bind_new_value(Binder *b, const Write *write, int position, Node *node);
/* Fails for a generated column. */
void require_assignable(Binder *b, const TableColumn *column, Span span);

/* Replaces the query's outputs by those that tree/write.h describes. `values` has a place for each
 * of the table's columns, which is NULL where the statement gives none. */
void complete_row(Binder *b, Write *write, Query *query, Expr **values);

/* inserts.c */
Query *bind_insert(Binder *b, Write *write, InsertStmt *statement, Span span);
Query *bind_copy(Binder *b, Write *write, CopyStmt *statement, Span span);

#endif
