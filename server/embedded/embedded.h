/* embedded.h: a private PostgreSQL and ClickHouse on loopback, with generated passwords and their
 * files in a temporary folder.
 *
 * A supervisor process owns both. It restarts one that dies, on the same port and data. It stops
 * them and removes the folder as soon as this process lets go of it, however this process ends. */
#ifndef SERVER_EMBEDDED_EMBEDDED_H
#define SERVER_EMBEDDED_EMBEDDED_H

#include <stdatomic.h>

#include "support/failure.h"

typedef struct Embedded Embedded;

typedef enum {
    ROLE_ADMIN,  /* may do anything */
    ROLE_OWNER,  /* PostgreSQL only: runs the user's files, with no access to the machine */
    ROLE_READER, /* may read tables, and nothing else */
    ROLE_COUNT,
} Role;

/* Returns once both engines answer. Call it before starting any thread, since it forks.
 * `engines_folder` may be NULL. Setting `cancelled` gives up the wait. */
Embedded *embedded_start(const char *engines_folder, const atomic_bool *cancelled,
                         Failure *failure);
/* Returns once no process or file is left. Takes NULL. */
void embedded_stop(Embedded *embedded);

/* URLs with the role's password in them, valid until embedded_stop. */
const char *embedded_postgres(const Embedded *embedded, Role role);
const char *embedded_clickhouse(const Embedded *embedded, Role role);

#endif
