/* partitions.h: ClickHouse holds a partitioned table whole, so a partition is a filter on it. */
#ifndef PG2CLICK_CATALOG_PARTITIONS_H
#define PG2CLICK_CATALOG_PARTITIONS_H

#include "catalog/catalog.h"

/* A PostgreSQL query for the partition's rows; NULL for a hash or a key of several columns. */
const char *partition_query(Compiler *c, const Table *partition);
/* Whether a partition, at any depth, has a ClickHouse table of its own. */
bool has_stored_partition(const Table *table);

#endif
