/* nodes.h: makes parse nodes, for syntax that stands for other syntax. Only inside
 * with_parser_memory. */
#ifndef PG2CLICK_PARSE_NODES_H
#define PG2CLICK_PARSE_NODES_H

#include "parse/parse.h"

/* As in parse.h, PostgreSQL's types make way for ours. */
#define Expr PostgresExpr
#define Query PostgresQuery
#define Limit PgLimit
#include "nodes/makefuncs.h"
#undef Expr
#undef Query
#undef Limit

Node *column_node(const char *table, const char *column, int location);
Node *target_node(Node *value, char *name, int location);
Node *cast_node(Node *value, TypeName *type, int location);

#endif
