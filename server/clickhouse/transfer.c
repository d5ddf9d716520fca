#include "clickhouse/transfer.h"

#include "support/clock.h"

#include <stdio.h>

enum { POLL_MILLISECONDS = 50 };

/* ---- Sending ---- */

static Slice take_body(Transfer *t, size_t most) {
    const TransferRequest *request = &t->request;
    while (t->piece < request->piece_count && t->piece_offset == request->body[t->piece].length) {
        t->piece++;
        t->piece_offset = 0;
    }
    if (t->piece == request->piece_count) return (Slice){"", 0};
    Slice piece = request->body[t->piece];
    Slice part = {piece.data + t->piece_offset, piece.length - t->piece_offset};
    if (part.length > most) part.length = most;
    t->piece_offset += part.length;
    return part;
}

static Slice take_framed_body(Transfer *t, size_t most) {
    if (t->frame_offset == t->frame.length) {
        Slice plain = take_body(t, FRAME_BYTES);
        t->frame_offset = t->frame.length = 0;
        if (plain.length) frame_write(t->request.framing, plain, &t->frame);
        if (!t->frame.length) return (Slice){"", 0};
    }
    Slice part = {t->frame.data + t->frame_offset, t->frame.length - t->frame_offset};
    if (part.length > most) part.length = most;
    t->frame_offset += part.length;
    return part;
}

static size_t on_send(char *buffer, size_t size, size_t count, void *context) {
    Transfer *t = context;
    Slice part = (t->request.framing ? take_framed_body : take_body)(t, size * count);
    if (t->frame.failed) return CURL_READFUNC_ABORT;
    memcpy(buffer, part.data, part.length);
    t->sent = true;
    t->last_heard = monotonic_seconds();
    return part.length;
}

/* libcurl starts again when a kept connection turns out to have been closed. */
static int on_rewind(void *context, curl_off_t offset, int origin) {
    Transfer *t = context;
    if (t->request.writes || offset || origin != SEEK_SET) return CURL_SEEKFUNC_FAIL;
    t->piece = t->piece_offset = t->frame_offset = t->frame.length = 0;
    return CURL_SEEKFUNC_OK;
}

/* ---- Receiving ---- */

static size_t on_header(char *line, size_t size, size_t count, void *context) {
    Transfer *t = context;
    if ((*line == '\r' || *line == '\n') && transfer_status(t) >= 200) t->replied = true;
    t->last_heard = monotonic_seconds();
    return size * count;
}

static size_t on_body(char *data, size_t size, size_t count, void *context) {
    Transfer *t = context;
    bytes_append(t->sink, data, size * count);
    return t->sink->failed ? 0 : size * count;
}

static void move_bytes(Transfer *t) {
    int running = 0, queued = 0;
    CURLMcode code = curl_multi_perform(t->connection.multi, &running);
    if (running && code == CURLM_OK) return;
    CURLMsg *done = curl_multi_info_read(t->connection.multi, &queued);
    t->result = done ? done->data.result : CURLE_OUT_OF_MEMORY;
    t->ended = true;
}

static bool wait_for_bytes(Transfer *t, ChError *error) {
    if (!t->request.keep_waiting(t->request.context, error)) return false;
    curl_multi_poll(t->connection.multi, NULL, 0, POLL_MILLISECONDS, NULL);
    return true;
}

static bool connection_failed(const Transfer *t, ChError *error) {
    const char *address = t->client->endpoint.address;
    const char *detail = *t->result_text ? t->result_text : curl_easy_strerror(t->result);
    if (t->result == CURLE_WRITE_ERROR || t->result == CURLE_ABORTED_BY_CALLBACK)
        return ch_fail_memory(error);
    if (t->sent)
        return ch_fail(error, CH_ERROR_CONNECTION, "lost the connection to ClickHouse at %s %s: %s",
                       address, t->replied ? "in the middle of its reply" : "before its reply",
                       detail);
    const char *hint = t->result == CURLE_PEER_FAILED_VERIFICATION
                           ? " (--ca-file names a certificate authority to trust)"
                       : t->result == CURLE_SSL_CONNECT_ERROR
                           ? " (does it serve TLS on this port, as new as --tls-minimum?)"
                           : "";
    return ch_fail(error, CH_ERROR_CONNECTION, "cannot connect to ClickHouse at %s: %s%s", address,
                   detail, hint);
}

static bool read_body(ChSource *source, Bytes *into, ChError *error) {
    Transfer *t = (Transfer *)source;
    size_t before = into->length;
    bytes_append(into, t->early.data, t->early.length);
    t->early.length = 0;
    t->last_heard = monotonic_seconds();
    t->sink = into;
    while (into->length == before && !t->ended && !into->failed) {
        move_bytes(t);
        if (into->length == before && !t->ended && !wait_for_bytes(t, error)) return false;
    }
    if (into->failed) return ch_fail_memory(error);
    if (into->length > before) return true;
    return t->result != CURLE_OK && connection_failed(t, error);
}

bool transfer_await_reply(Transfer *transfer, ChError *error) {
    transfer->last_heard = monotonic_seconds();
    for (move_bytes(transfer); !transfer->replied; move_bytes(transfer)) {
        if (transfer->ended) return connection_failed(transfer, error);
        if (!wait_for_bytes(transfer, error)) return false;
    }
    return true;
}

void transfer_open(Transfer *transfer, ChClient *client, TransferRequest request) {
    *transfer = (Transfer){.source = {read_body},
                           .request = request,
                           .client = client,
                           .connection = connection_take(client),
                           .sink = &transfer->early};
    curl_off_t size = 0;
    for (size_t i = 0; i < request.piece_count; i++) size += (curl_off_t)request.body[i].length;
    CURL *easy = transfer->connection.easy;
    curl_easy_setopt(easy, CURLOPT_URL, request.url);
    curl_easy_setopt(easy, CURLOPT_POST, 1L);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, request.framing ? (curl_off_t)-1 : size);
    curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)request.writes);
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)request.writes);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->result_text);
    curl_easy_setopt(easy, CURLOPT_READFUNCTION, on_send);
    curl_easy_setopt(easy, CURLOPT_READDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_SEEKFUNCTION, on_rewind);
    curl_easy_setopt(easy, CURLOPT_SEEKDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_multi_add_handle(transfer->connection.multi, easy);
}

long transfer_status(const Transfer *transfer) {
    long status = 0;
    curl_easy_getinfo(transfer->connection.easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

const char *transfer_header(const Transfer *transfer, const char *name) {
    struct curl_header *header = NULL;
    CURLHcode code =
        curl_easy_header(transfer->connection.easy, name, 0, CURLH_HEADER, -1, &header);
    return code == CURLHE_OK ? header->value : NULL;
}

void transfer_close(Transfer *transfer) {
    if (!transfer->connection.easy) return;
    curl_multi_remove_handle(transfer->connection.multi, transfer->connection.easy);
    connection_give_back(transfer->client, transfer->connection);
    transfer->connection = (Connection){0};
    bytes_free(&transfer->frame);
    bytes_free(&transfer->early);
}
