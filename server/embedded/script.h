/* script.h: runs a user's SQL file, or a pg_dump, on the embedded PostgreSQL. Not through psql,
 * which would also run any shell command in the file. */
#ifndef SERVER_EMBEDDED_SCRIPT_H
#define SERVER_EMBEDDED_SCRIPT_H

#include <libpq-fe.h>

#include "support/limits.h"

/* Any statement that fails in a data file is a failure. In a schema, only one that adds rows is:
 * the others, such as a missing extension, are warnings. Owners and grants are passed over. */
typedef enum { SCRIPT_SCHEMA, SCRIPT_DATA } ScriptKind;

bool run_script(PGconn *connection, const char *path, ScriptKind kind, const Limits *limits,
                Failure *failure);

#endif
