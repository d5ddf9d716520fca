/* endpoint.h: where a ClickHouse server is and who logs in, from a URL as people paste it. */
#ifndef PG2CLICK_CLICKHOUSE_ENDPOINT_H
#define PG2CLICK_CLICKHOUSE_ENDPOINT_H

#include "native/error.h"

typedef enum { TLS_AUTO, TLS_ON, TLS_OFF } TlsMode;

typedef struct {
    char *address;             /* "https://host:8443" */
    char *user;                /* "default" if the URL names none */
    char *password, *database; /* NULL if the URL holds none */
    bool is_loopback;
} Endpoint;

/* No message quotes the URL, which may hold a password. Free the endpoint on either outcome. */
bool endpoint_parse(const char *url, TlsMode tls, Endpoint *endpoint, ChError *error);
void endpoint_free(Endpoint *endpoint);

#endif
