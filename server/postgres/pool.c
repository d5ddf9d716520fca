#include "postgres/pool.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

enum { MAX_IDLE = 16 };

struct PostgresPool {
    char *conninfo;
    pthread_mutex_t lock;
    PGconn *idle[MAX_IDLE];
    size_t idle_count;
};

PostgresPool *postgres_pool_new(const char *conninfo) {
    PostgresPool *pool = allocate_zeroed(1, sizeof *pool);
    pool->conninfo = must(strdup(conninfo));
    pthread_mutex_init(&pool->lock, NULL);
    return pool;
}

PGconn *postgres_pool_take(PostgresPool *pool, Failure *failure) {
    for (;;) {
        pthread_mutex_lock(&pool->lock);
        PGconn *connection = pool->idle_count ? pool->idle[--pool->idle_count] : NULL;
        pthread_mutex_unlock(&pool->lock);
        if (!connection) return postgres_connect(pool->conninfo, failure);
        /* A server speaks on an idle connection only to end it. */
        if (poll(&(struct pollfd){.fd = PQsocket(connection), .events = POLLIN}, 1, 0) == 0)
            return connection;
        PQfinish(connection);
    }
}

void postgres_pool_return(PostgresPool *pool, PGconn *connection) {
    pthread_mutex_lock(&pool->lock);
    bool keep = PQtransactionStatus(connection) == PQTRANS_IDLE && pool->idle_count < MAX_IDLE;
    if (keep) pool->idle[pool->idle_count++] = connection;
    pthread_mutex_unlock(&pool->lock);
    if (!keep) PQfinish(connection);
}

void postgres_pool_free(PostgresPool *pool) {
    if (!pool) return;
    while (pool->idle_count) PQfinish(pool->idle[--pool->idle_count]);
    pthread_mutex_destroy(&pool->lock);
    free(pool->conninfo);
    free(pool);
}
