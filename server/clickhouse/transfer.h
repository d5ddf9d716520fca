/* transfer.h: one HTTP request and its reply, read as a source. It receives only when read, so a
 * slow reader holds the server back and memory stays flat. */
#ifndef PG2CLICK_CLICKHOUSE_TRANSFER_H
#define PG2CLICK_CLICKHOUSE_TRANSFER_H

#include "clickhouse/connections.h"
#include "native/frames.h"

typedef struct {
    const char *url;
    const Slice *body; /* in pieces, which must outlive the transfer */
    size_t piece_count;
    FrameMethod framing; /* of the body; 0 sends it as it is */
    bool writes;         /* so it must never be sent twice */
    /* Called at least every 50 ms of waiting, and gives up by failing. */
    bool (*keep_waiting)(void *context, ChError *error);
    void *context;
} TransferRequest;

typedef struct {
    ChSource source; /* the reply's body, still compressed */
    TransferRequest request;
    ChClient *client;
    Connection connection;

    size_t piece, piece_offset; /* what to send next */
    Bytes frame;
    size_t frame_offset;

    bool sent, replied, ended; /* the request began; the headers are in; no more will come */
    double last_heard;         /* when bytes last moved, or the reader last began to wait */
    CURLcode result;
    char result_text[CURL_ERROR_SIZE];
    Bytes early; /* the body that came with the headers */
    Bytes *sink;
} Transfer;

/* The transfer must stay where it is until transfer_close. */
void transfer_open(Transfer *transfer, ChClient *client, TransferRequest request);
/* Sends the request and waits for the reply's headers. */
bool transfer_await_reply(Transfer *transfer, ChError *error);
long transfer_status(const Transfer *transfer);
/* Valid until the next call; NULL if absent. */
const char *transfer_header(const Transfer *transfer, const char *name);
/* Drops the connection unless the reply was read to its end. Does nothing a second time. */
void transfer_close(Transfer *transfer);

#endif
