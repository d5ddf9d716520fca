/* ddl.h: the ClickHouse tables that the catalog assumes where it was given none. */
#ifndef PG2CLICK_CATALOG_DDL_H
#define PG2CLICK_CATALOG_DDL_H

#include "catalog/catalog.h"

/* The statements that create an assumed table, without semicolons: its database's, if it has one,
 * and its own. Empty for any other table. */
Names table_statements(Compiler *c, const Table *table);

#endif
