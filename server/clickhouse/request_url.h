/* request_url.h: the URL that carries a request's settings and parameters. */
#ifndef PG2CLICK_CLICKHOUSE_REQUEST_URL_H
#define PG2CLICK_CLICKHOUSE_REQUEST_URL_H

#include "clickhouse/connections.h"

/* Returns which of the driver's own settings it holds, for forget_refused_setting. */
unsigned write_request_url(ChClient *client, const ChRequest *request, const char *query_id,
                           Bytes *url);

/* An older server does not know some of the driver's settings, and a user with readonly = 1 may
 * change none. If `error` is the refusal of one that was sent, the client stops sending it, and the
 * request, which never ran, can be made again. */
bool forget_refused_setting(ChClient *client, unsigned sent, const ChError *error);

#endif
