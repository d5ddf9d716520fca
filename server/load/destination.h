/* destination.h: the ClickHouse side of loading one table: what is there, and how it is replaced.
 * A loaded table's comment says how many rows it was given, which is how a later load knows that it
 * would destroy nobody else's. */
#ifndef SERVER_LOAD_DESTINATION_H
#define SERVER_LOAD_DESTINATION_H

#include "load/copy_rows.h"

/* Fails if the table holds rows that may not be replaced. Changes nothing. */
bool check_destination(const Load *load, const SourceTable *table, Failure *failure);

bool fill_destination(const Load *load, const SourceTable *table, uint64_t *rows, Failure *failure);

#endif
