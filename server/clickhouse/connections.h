/* connections.h: the inside of a client: its settings and its pool. For the driver's own files. */
#ifndef PG2CLICK_CLICKHOUSE_CONNECTIONS_H
#define PG2CLICK_CLICKHOUSE_CONNECTIONS_H

#include "clickhouse/client.h"
#include "clickhouse/endpoint.h"

#include <curl/curl.h>
#include <pthread.h>
#include <stdatomic.h>

typedef enum { COMPRESSION_AUTO, COMPRESSION_NONE, COMPRESSION_LZ4, COMPRESSION_ZSTD } Compression;

/* The multi handle keeps the socket open between requests, and lets a reader wait for bytes. */
typedef struct {
    CURLM *multi;
    CURL *easy;
} Connection;

enum { MAX_IDLE_CONNECTIONS = 32 };

struct ChClient {
    Endpoint endpoint;
    Compression compression;
    char *ca_file;
    long tls_minimum; /* a CURL_SSLVERSION */
    double idle_seconds;
    struct curl_slist *headers;
    atomic_uint refused_settings; /* a bit for each of the driver's settings that this user lacks */

    pthread_mutex_t lock; /* guards what follows */
    Connection idle[MAX_IDLE_CONNECTIONS];
    size_t idle_count;
};

/* Set up for the client's server; the caller adds the request. */
Connection connection_take(ChClient *client);
/* The easy handle must have been removed from the multi handle. */
void connection_give_back(ChClient *client, Connection connection);

#endif
