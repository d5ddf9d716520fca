/* stored_types.h: the type on one side that stands for a type on the other. */
#ifndef PG2CLICK_CATALOG_STORED_TYPES_H
#define PG2CLICK_CATALOG_STORED_TYPES_H

#include "catalog/builder.h"

/* The ClickHouse type that `text` names, or NULL. Equal texts give the same pointer. */
const ChTypeName *stored_type(Builder *b, const char *text);

/* The type that `ddl` gives the column. */
const ChTypeName *assumed_type(Builder *b, const TableColumn *column);
/* What that type cannot hold, in a few words; NULL if it holds every value. */
const char *assumed_type_limit(Compiler *c, const TableColumn *column);

/* The type that a ClickHouse column has in PostgreSQL, as after IMPORT FOREIGN SCHEMA. */
Type imported_type(Compiler *c, const ChTypeName *stored);

#endif
