/* connection.h: a libpq connection whose values always have the same text form: UTF-8, ISO dates,
 * hex bytea, floats in full. No message made here holds a password. */
#ifndef SERVER_POSTGRES_CONNECTION_H
#define SERVER_POSTGRES_CONNECTION_H

#include <libpq-fe.h>

#include "support/failure.h"

/* `conninfo` is what psql takes: keywords, a URL or a database name. Close with PQfinish. */
PGconn *postgres_connect(const char *conninfo, Failure *failure);

/* Runs our own SQL, which may be several statements, and discards any rows. */
bool postgres_execute(PGconn *connection, const char *sql, Failure *failure);

/* Fills the failure from `result`, or from the connection when that says nothing. Always false. */
bool postgres_failed(const PGconn *connection, const PGresult *result, Failure *failure);

#endif
