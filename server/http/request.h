/* request.h: one HTTP request and the ways to answer it. Private to this folder. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include <microhttpd.h>

#include "execute/job.h"
#include "http/settings.h"

/* What all requests share. */
typedef struct {
    Settings settings;
    const Session *session;
    char *snapshot;
    Gate *queries;
    atomic_bool cancelling; /* the server is stopping, and its patience has run out */
} Service;

typedef struct {
    unsigned status; /* 0 for no reply yet */
    struct MHD_Response *response;
} Reply;

typedef struct {
    const Service *service;
    struct MHD_Connection *connection;
    const char *method, *path;
    double started;
    Text body;
    uint64_t body_bytes; /* counts on past what `body` keeps */
    Reply reply;

    /* Of a POST. They live as long as the request, since its rows may stream. */
    cJSON *json, *options;
    Job job;
    Translation translation;
    bool holds_query_slot;
    struct RowStream *stream;
} Request;

/* NULL if there is none. */
const char *request_header(const Request *request, const char *name);
void release_query_slot(Request *request);

/* reply.c */
void reply_add_header(Reply reply, const char *name, const char *value);
/* These two take the text or the value. */
Reply reply_json_text(unsigned status, Text *json);
Reply reply_json(unsigned status, cJSON *value);
Reply reply_error(unsigned status, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Reply reply_failure(const Failure *failure);
/* For a translation that is not exact. */
Reply reply_verdict(const Pg2clickResult *result);
/* The `error` member that reply_failure would send. */
cJSON *describe_failure(const Failure *failure);

/* access.c: each gives a refusal, or no reply. */
Reply check_host(const Request *request);
Reply check_origin(const Request *request);
Reply check_token(const Request *request);
/* The request's Origin if the operator allows that other site, otherwise NULL. */
const char *allowed_foreign_origin(const Request *request);

/* api.c */
bool is_api_path(const char *path);
/* All that can be decided before the body is read: a refusal, a preflight's reply, or no reply. */
Reply screen_api_request(const Request *request);
Reply answer_api_request(Request *request);

/* body.c: fills the request's job, or refuses. */
Reply read_job(Request *request);

/* row_stream.c: runs the SQL. `report` is NULL for ClickHouse's own SQL. */
Reply reply_rows(Request *request, const char *sql, const cJSON *report);
void row_stream_free(struct RowStream *stream);

/* site.c */
Reply answer_site_request(const Request *request);

#endif
