/* snapshot.h: the catalog as versioned JSON. It holds the statements that built the catalog, so
 * reading one back takes the same path as reading the DDL did. docs/schemas.md has the format. */
#ifndef PG2CLICK_CATALOG_SNAPSHOT_H
#define PG2CLICK_CATALOG_SNAPSHOT_H

#include "base/json_result.h"
#include "catalog/catalog.h"

/* Adds the `facts` member. */
void add_facts(cJSON *root, const Facts *facts);

#endif
