/* parse.h: PostgreSQL's own parser, and the meaning of the type names in its trees. */
#ifndef PG2CLICK_PARSE_H
#define PG2CLICK_PARSE_H

/* The names of two of its nodes are ours too. */
#define Expr PostgresExpr
#define Query PostgresQuery

#include "postgres.h" /* PostgreSQL's other headers need it first */

#include "nodes/nodeFuncs.h"
#include "nodes/parsenodes.h"
#include "nodes/pg_list.h"
#include "nodes/value.h"

#undef Expr
#undef Query

#include "parse/tokens.h"
#include "types/type.h"

/* PostgreSQL redirects these to its own versions, which lack some formats. */
#undef printf
#undef snprintf
#undef vsnprintf
#undef qsort

/* Runs `step` with memory for parse trees, all of which is released when it ends or fails: nodes
 * and their strings must not outlive it. Calls may nest. */
void with_parser_memory(Compiler *c, void (*step)(Compiler *, void *), void *context);

/* A list of RawStmt. Only inside with_parser_memory. Fails at the offending token.
 * The grammar is wider than PostgreSQL's in one way: it takes a parameter wherever a string
 * constant may stand, as in `interval $1` (a TypeCast) and `extract($1 FROM d)`. */
List *parse_statements(Compiler *c, const char *text);

/* An interval's modifier has its fraction digits in `precision`, and in `scale` its fields, as
 * PostgreSQL's mask (INTERVAL_MASK in utils/timestamp.h). A domain gives its base type.
 * An unknown name fails in a query; in a schema it is taken for an extension's type. */
Type resolve_type_name(Compiler *c, const Catalog *catalog, const TypeName *name, Span span);
Type opaque_type(Compiler *c, const char *name);

#endif
