/* live.h: asks running servers for their catalogs. Each answer is a snapshot (docs/schemas.md),
 * which the core reads as PG2CLICK_SNAPSHOT. Both only read, and need no special rights. */
#ifndef SERVER_LIVE_LIVE_H
#define SERVER_LIVE_LIVE_H

#include <libpq-fe.h>

#include "clickhouse/client.h"
#include "pg2click.h"
#include "support/failure.h"
#include "support/text.h"

/* Every schema of the connection's database, with sizes, time zone, collation and search path. */
bool live_read_postgres(PGconn *connection, Text *snapshot, Failure *failure);

/* The connection's database, and the others that `known` expects tables in, with sizes and the
 * server's version. `facts` gets a snapshot of what no file may override. */
bool live_read_clickhouse(ChClient *client, const Pg2clickCatalog *known, Text *snapshot,
                          Text *facts, ChError *error);

#endif
