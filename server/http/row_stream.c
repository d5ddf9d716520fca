/* The body of /api/run, written row by row as the client reads it. */
#include <inttypes.h>
#include <stdlib.h>

#include "execute/rows.h"
#include "http/request.h"
#include "support/clock.h"
#include "support/json.h"
#include "support/memory.h"

enum { HELD_BACK_BYTES = 4 << 20, CHUNK_BYTES = 64 << 10 };

typedef struct RowStream {
    Request *request;
    Rows *rows; /* NULL once the result has ended */
    size_t width;
    uint64_t row_count;
    double limit; /* the request's own, or -1 */
    Text pending;
    size_t sent;
    Failure failure; /* EXIT_DONE unless the result broke off */
} RowStream;

void row_stream_free(RowStream *stream) {
    if (!stream) return;
    rows_close(stream->rows);
    text_free(&stream->pending);
    free(stream);
}

static void add_row(RowStream *stream) {
    Text *out = &stream->pending;
    text_add(out, stream->row_count++ ? ",\n[" : "\n[");
    for (size_t column = 0; column < stream->width; column++) {
        Slice cell = rows_cell(stream->rows, column);
        if (column) text_add(out, ",");
        if (cell.data)
            text_add_json(out, cell.data, cell.length);
        else
            text_add(out, "null");
    }
    text_add(out, "]");
}

static void end_rows(RowStream *stream, bool truncated) {
    rows_close(stream->rows);
    stream->rows = NULL;
    release_query_slot(stream->request);
    if (stream->failure.code != EXIT_DONE) return;
    text_format(&stream->pending, "],\"rowCount\":%" PRIu64 ",\"truncated\":%s,\"seconds\":%.6f}",
                stream->row_count, truncated ? "true" : "false",
                monotonic_seconds() - stream->request->job.limits.started);
}

/* Adds rows until `wanted` bytes are pending or the result has ended. */
static void produce(RowStream *stream, size_t wanted) {
    uint64_t max_rows = stream->request->service->settings.max_rows;
    while (stream->rows && stream->pending.length < wanted) {
        if (!rows_next(stream->rows)) {
            rows_ended_well(stream->rows, &stream->failure);
            end_rows(stream, false);
        } else if ((double)stream->row_count == stream->limit) {
            end_rows(stream, true);
        } else if (stream->row_count == max_rows) {
            failed(&stream->failure, EXIT_SERVER_FAILED,
                   "the result has more than the server's limit of %" PRIu64 " rows; add a LIMIT, "
                   "or send a `limit` to get the first rows",
                   max_rows);
            because_of(&stream->failure, CAUSE_TOO_MANY_ROWS);
            end_rows(stream, false);
        } else {
            add_row(stream);
        }
    }
}

/* The object stays unclosed, so that no parser takes the rows before it for the result. */
static void add_late_error(RowStream *stream) {
    cJSON *error = describe_failure(&stream->failure);
    text_add(&stream->pending, "],\n\"error\":");
    text_add_json_value(&stream->pending, error);
    text_add(&stream->pending, "\n");
    cJSON_Delete(error);
}

static ssize_t send_more(void *context, uint64_t position, char *buffer, size_t room) {
    RowStream *stream = context;
    (void)position;
    /* A client that reads slowly is held to the time limit too. */
    if (stream->rows && !within_limits(&stream->request->job.limits, &stream->failure)) {
        end_rows(stream, false);
        add_late_error(stream);
    }
    if (stream->sent == stream->pending.length) {
        if (!stream->rows)
            return stream->failure.code == EXIT_DONE ? MHD_CONTENT_READER_END_OF_STREAM
                                                     : MHD_CONTENT_READER_END_WITH_ERROR;
        text_truncate(&stream->pending, 0);
        stream->sent = 0;
        produce(stream, CHUNK_BYTES);
        if (stream->failure.code != EXIT_DONE) add_late_error(stream);
    }
    size_t count = stream->pending.length - stream->sent;
    if (count > room) count = room;
    memcpy(buffer, stream->pending.data + stream->sent, count);
    stream->sent += count;
    return (ssize_t)count;
}

static void add_head(RowStream *stream, const char *sql, const cJSON *described) {
    const cJSON *sent = rows_columns(stream->rows);
    stream->width = (size_t)cJSON_GetArraySize(sent);
    text_add(&stream->pending, "{\"sql\":");
    if (sql)
        text_add_json(&stream->pending, sql, strlen(sql));
    else
        text_add(&stream->pending, "null");
    text_add(&stream->pending, ",\"columns\":");
    bool matches = described && (size_t)cJSON_GetArraySize(described) == stream->width;
    text_add_json_value(&stream->pending, matches ? described : sent);
    text_add(&stream->pending, ",\"rows\":[");
}

Reply reply_rows(Request *request, const char *sql, const cJSON *report) {
    const cJSON *columns = json_member(report, "columns");
    RowStream *stream = allocate_zeroed(1, sizeof *stream);
    *stream = (RowStream){.request = request, .limit = json_number(request->json, "limit", -1)};
    stream->rows =
        sql ? rows_open(&request->job, sql, report, columns, &stream->failure)
            : rows_open_split(&request->job, json_member(report, "split"), &stream->failure);
    if (stream->rows) add_head(stream, sql, sql ? columns : NULL);
    produce(stream, HELD_BACK_BYTES);
    if (stream->rows) {
        request->stream = stream;
        Reply reply = {200, must(MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, CHUNK_BYTES,
                                                                   send_more, stream, NULL))};
        reply_add_header(reply, "Content-Type", "application/json");
        return reply;
    }
    Reply reply = stream->failure.code == EXIT_DONE ? reply_json_text(200, &stream->pending)
                                                    : reply_failure(&stream->failure);
    row_stream_free(stream);
    return reply;
}
