/* server.h: the HTTP server: the API of docs/http-api.md, and the playground's files.
 *
 * Each connection has its own thread, so a slow query holds up nobody else. Gates bound how many
 * requests translate, and how many use the engines, at once. */
#ifndef SERVER_HTTP_SERVER_H
#define SERVER_HTTP_SERVER_H

#include "execute/session.h"

typedef struct HttpServer HttpServer;

/* Checks the options and takes the address, so that mistakes show before the engines start. */
HttpServer *http_server_bind(const Options *options, Failure *failure);
/* The session must outlive the server. */
bool http_server_start(HttpServer *server, const Session *session, Failure *failure);
/* "http://127.0.0.1:8432/" */
const char *http_server_url(const HttpServer *server);
/* Takes no new requests, gives those in hand a few seconds, cancels the rest and frees the server.
 * Takes NULL. */
void http_server_stop(HttpServer *server);

#endif
