/* pool.h: connections to one PostgreSQL server, each used by one thread at a time. */
#ifndef SERVER_POSTGRES_POOL_H
#define SERVER_POSTGRES_POOL_H

#include "postgres/connection.h"

typedef struct PostgresPool PostgresPool;

/* Connects only when a connection is first needed. */
PostgresPool *postgres_pool_new(const char *conninfo);
PGconn *postgres_pool_take(PostgresPool *pool, Failure *failure);
/* Closes the connection unless it is idle and outside a transaction. */
void postgres_pool_return(PostgresPool *pool, PGconn *connection);
/* Takes NULL. */
void postgres_pool_free(PostgresPool *pool);

#endif
