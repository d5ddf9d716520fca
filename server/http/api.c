#include <math.h>

#include "compare/compare.h"
#include "execute/race.h"
#include "execute/split.h"
#include "execute/verify.h"
#include "http/request.h"
#include "support/json.h"
#include "support/memory.h"
#include "write/write.h"

enum { DEFAULT_ROWS_TO_SHOW = 100 };

static Reply reply_copy(const char *json) {
    Text text = {0};
    text_add(&text, json);
    return reply_json_text(200, &text);
}

static Reply health(Request *request) {
    const Session *session = request->service->session;
    cJSON *body = must(cJSON_CreateObject());
    json_set(body, "status", cJSON_CreateString("ok"));
    json_set(body, "version", cJSON_CreateString(pg2click_version()));
    json_set(body, "postgres", cJSON_CreateBool(session->postgres != NULL));
    json_set(body, "clickhouse", cJSON_CreateBool(session->clickhouse != NULL));
    return reply_json(200, body);
}

static Reply catalog(Request *request) { return reply_copy(request->service->snapshot); }

static Reply explain(Request *request) {
    Pg2clickResult result = job_explain(&request->job);
    Reply reply = reply_copy(result.report);
    pg2click_result_free(&result);
    return reply;
}

static Reply write_and_report(Request *request) {
    Text tag = {0};
    Failure failure;
    if (!run_write(&request->job, &request->translation, NULL, &tag, &failure))
        return reply_failure(&failure);
    cJSON *body = must(cJSON_CreateObject());
    json_set(body, "written", json_from_string(tag.data));
    text_free(&tag);
    return reply_json(200, body);
}

static Reply run(Request *request) {
    if (write_of(&request->translation)) return write_and_report(request);
    return reply_rows(request, request->translation.result.sql, request->translation.report);
}

static Reply raw_query(Request *request) {
    return reply_rows(request, request->job.query.data, NULL);
}

static Reply verify(Request *request) {
    double rows = fmin(json_number(request->json, "limit", DEFAULT_ROWS_TO_SHOW), MAX_LISTED_ROWS);
    Failure failure;
    cJSON *result =
        verify_translation(&request->job, &request->translation, (size_t)rows, &failure);
    return result ? reply_json(200, result) : reply_failure(&failure);
}

static Reply race(Request *request) {
    Failure failure;
    cJSON *result =
        race_translation(&request->job, &request->translation, DEFAULT_ROUNDS, &failure);
    return result ? reply_json(200, result) : reply_failure(&failure);
}

typedef struct {
    const char *method, *path;
    Reply (*answer)(Request *request);
    bool is_public, is_raw, uses_clickhouse, uses_postgres;
} Route;

static const Route routes[] = {
    {"GET", "/healthz", health, .is_public = true},
    {"GET", "/api/catalog", catalog},
    {"POST", "/api/explain", explain},
    {"POST", "/api/run", run, .uses_clickhouse = true},
    {"POST", "/api/race", race, .uses_clickhouse = true},
    {"POST", "/api/verify", verify, .uses_clickhouse = true, .uses_postgres = true},
    {"POST", "/api/query", raw_query, .uses_clickhouse = true, .is_raw = true},
};

static const Route *find_route(const char *path) {
    for (size_t i = 0; i < LENGTH_OF(routes); i++)
        if (!strcmp(routes[i].path, path)) return &routes[i];
    return NULL;
}

bool is_api_path(const char *path) { return !strncmp(path, "/api/", 5) || find_route(path); }

static Reply preflight(const Route *route) {
    Reply reply = {204, must(MHD_create_response_empty(MHD_RF_NONE))};
    reply_add_header(reply, "Access-Control-Allow-Methods", route->method);
    reply_add_header(reply, "Access-Control-Allow-Headers", "Authorization, Content-Type");
    reply_add_header(reply, "Access-Control-Max-Age", "600");
    return reply;
}

Reply screen_api_request(const Request *request) {
    const Service *service = request->service;
    const Route *route = find_route(request->path);
    Reply reply = check_origin(request);
    if (reply.status) return reply;
    if (!route) return reply_error(404, "not-found", "the API has no such path");
    if (!strcmp(request->method, "OPTIONS")) return preflight(route);
    if (!route->is_public && (reply = check_token(request)).status) return reply;
    if (strcmp(strcmp(request->method, "HEAD") ? request->method : "GET", route->method) != 0) {
        reply = reply_error(405, "method-not-allowed", "%s takes %s", route->path, route->method);
        reply_add_header(reply, "Allow", route->method);
        return reply;
    }
    if (route->is_raw && !service->settings.options->allow_raw_sql)
        return reply_error(403, "forbidden",
                           "raw SQL is off; the operator can add --allow-raw-sql");
    if (route->uses_clickhouse && !service->session->clickhouse)
        return reply_error(501, "no-engine", "this server has no ClickHouse to run queries on");
    if (route->uses_postgres && !service->session->postgres)
        return reply_error(501, "no-engine", "this server has no PostgreSQL to compare with");
    return (Reply){0};
}

static Reply take_query_slot(Request *request) {
    request->holds_query_slot = gate_try_enter(request->service->queries);
    if (request->holds_query_slot) return (Reply){0};
    Reply reply =
        reply_error(429, "busy", "the server is running as many queries as it may; try again");
    reply_add_header(reply, "Retry-After", "1");
    return reply;
}

void release_query_slot(Request *request) {
    if (request->holds_query_slot) gate_leave(request->service->queries);
    request->holds_query_slot = false;
}

Reply answer_api_request(Request *request) {
    const Route *route = find_route(request->path);
    Reply reply = strcmp(route->method, "POST") != 0 ? (Reply){0} : read_job(request);
    if (reply.status) return reply;
    if (!route->uses_clickhouse) return route->answer(request);

    if (!route->is_raw) {
        request->job.may_write =
            route->answer == run && request->service->settings.options->allow_writes;
        request->translation = job_translate(&request->job);
        const Pg2clickResult *result = &request->translation.result;
        if (!can_execute(&request->job, &request->translation) ||
            (route->answer == race && result->verdict != PG2CLICK_EXACT))
            return reply_verdict(result);
    }
    if ((reply = take_query_slot(request)).status) return reply;
    reply = route->answer(request);
    if (!request->stream) release_query_slot(request);
    return reply;
}
