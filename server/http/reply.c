#include <stdarg.h>
#include <stdlib.h>

#include "http/request.h"
#include "support/json.h"
#include "support/memory.h"

void reply_add_header(Reply reply, const char *name, const char *value) {
    MHD_add_response_header(reply.response, name, value);
}

Reply reply_json_text(unsigned status, Text *json) {
    text_add(json, "\n");
    Reply reply = {status, must(MHD_create_response_from_buffer_with_free_callback(
                               json->length, json->data, free))};
    *json = (Text){0};
    reply_add_header(reply, "Content-Type", "application/json");
    return reply;
}

Reply reply_json(unsigned status, cJSON *value) {
    Text json = {0};
    text_add_json_value(&json, value);
    cJSON_Delete(value);
    return reply_json_text(status, &json);
}

static cJSON *new_error(const char *code, const char *message) {
    cJSON *error = must(cJSON_CreateObject());
    json_set(error, "code", json_from_string(code));
    json_set(error, "message", json_from_string(message));
    return error;
}

static Reply reply_with_error(unsigned status, cJSON *error) {
    cJSON *body = must(cJSON_CreateObject());
    json_set(body, "error", error);
    return reply_json(status, body);
}

Reply reply_error(unsigned status, const char *code, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return reply_with_error(status, new_error(code, message));
}

typedef struct {
    unsigned status;
    const char *code;
} Classification;

static Classification classify(const Failure *failure) {
    if (failure->code == EXIT_INTERRUPTED) return (Classification){503, "cancelled"};
    if (failure->cause == CAUSE_TIMEOUT) return (Classification){504, "timeout"};
    if (failure->cause == CAUSE_TOO_MANY_ROWS) return (Classification){422, "too-many-rows"};
    if (failure->cause == CAUSE_QUERY_FAILED) return (Classification){422, "query-failed"};
    if (failure->code == EXIT_INVALID_INPUT) return (Classification){400, "bad-request"};
    return (Classification){502, "engine-failed"};
}

cJSON *describe_failure(const Failure *failure) {
    Classification kind = classify(failure);
    if (kind.status != 502) return new_error(kind.code, failure->message);
    /* The details name the operator's hosts and users, so they go to the log alone. */
    print_warning(failure->message);
    return new_error(kind.code,
                     "an engine cannot be reached or broke off; the server's log says why");
}

Reply reply_failure(const Failure *failure) {
    return reply_with_error(classify(failure).status, describe_failure(failure));
}

Reply reply_verdict(const Pg2clickResult *result) {
    static const char *const verdicts[] = {[PG2CLICK_EXACT] = "exact",
                                           [PG2CLICK_SPLIT] = "split",
                                           [PG2CLICK_REFUSED] = "refused",
                                           [PG2CLICK_INVALID] = "invalid"};
    const Pg2clickError *cause = &result->error;
    cJSON *error = new_error(verdicts[result->verdict], cause->message);
    json_set(error, "hint", json_from_string(*cause->hint ? cause->hint : NULL));
    json_set(error, "sqlstate", json_from_string(cause->sqlstate));
    cJSON *span = json_object_member(error, "span");
    json_set(span, "start", cJSON_CreateNumber(cause->start));
    json_set(span, "end", cJSON_CreateNumber(cause->end));
    return reply_with_error(422, error);
}
