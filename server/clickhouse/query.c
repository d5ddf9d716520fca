/* A query's life: sending it, watching over it while it runs, and stopping it. */
#include "clickhouse/reply.h"
#include "clickhouse/request_url.h"
#include "native/scalar_text.h"
#include "support/clock.h"
#include "support/memory.h"

#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.5
#define LAST_CHANCE_SECONDS 1.0
enum { KILL_MILLISECONDS = 2000, PROGRESS_MILLISECONDS = 1000, KILL_ATTEMPTS = 3 };
enum { UNCONFIRMED_SILENCES = 15 };

struct ChQuery {
    ChClient *client;
    ChRequest request;
    bool is_errand; /* about another query; it is neither watched nor killed in its turn */
    char id[48];
    Slice *body;
    Transfer transfer;
    Reply reply;
    unsigned settings_sent;

    double deadline, next_progress;
    double trusted_until; /* when the last check on a silent server runs out */
    int unconfirmed_silences;
    bool is_missing; /* from the server's list, at that check */

    bool is_open, gave_block, is_over;
    ChError outcome; /* once it is over */
};

static bool keep_waiting(void *context, ChError *error);

static void send_request(ChQuery *query) {
    ChClient *client = query->client;
    const ChRequest *request = &query->request;
    Bytes url = {0};
    query->settings_sent = write_request_url(client, request, query->id, &url);
    bool framed = request->data && client->compression != COMPRESSION_NONE;
    bool prefers_zstd = client->compression == COMPRESSION_ZSTD ||
                        (client->compression == COMPRESSION_AUTO && !client->endpoint.is_loopback);
    transfer_open(&query->transfer, client,
                  (TransferRequest){.url = bytes_text(&url),
                                    .body = query->body,
                                    .piece_count = 1 + request->data_count,
                                    .framing = !framed        ? 0
                                               : prefers_zstd ? FRAME_ZSTD
                                                              : FRAME_LZ4,
                                    .writes = request->writes,
                                    .keep_waiting = keep_waiting,
                                    .context = query});
    bytes_free(&url);
}

ChQuery *ch_query_start(ChClient *client, const ChRequest *request, ChError *error) {
    char random[16];
    if (getentropy(random, sizeof random) != 0) {
        ch_fail(error, CH_ERROR_SYSTEM, "cannot get random bytes for a query's id");
        return NULL;
    }
    ChQuery *query = allocate_zeroed(1, sizeof *query);
    query->client = client;
    query->request = *request;
    put_hex(stpcpy(query->id, "pg2click-"), random, sizeof random);
    query->body = allocate_zeroed(1 + request->data_count, sizeof *query->body);
    query->body[0] = (Slice){request->sql, strlen(request->sql)};
    for (size_t i = 0; i < request->data_count; i++) query->body[1 + i] = request->data[i];
    double now = monotonic_seconds();
    query->deadline = request->timeout_ms ? now + (double)request->timeout_ms / 1000 : 0;
    query->next_progress = now + PROGRESS_SECONDS;
    send_request(query);
    error->kind = CH_OK;
    return query;
}

/* ---- Errands: questions about a query, on another connection ---- */

/* `sql` names the query as {id:String}. Returns whether the answer has a row, and puts that row's
 * six numbers in `numbers` unless it is NULL. */
static bool run_errand(const ChQuery *about, ChRequest request, ChStatistics *numbers,
                       ChError *error) {
    request.parameters = &(ChPair){"id", about->id};
    request.parameter_count = 1;
    request.columns_optional = true;
    ChQuery *errand = ch_query_start(about->client, &request, error);
    if (!errand) return false;
    errand->is_errand = true;
    bool found = false;
    for (const ChBlock *block; (block = ch_query_next(errand, error)); found = true) {
        uint64_t row[6] = {0};
        for (size_t i = 0; i < block->column_count && i < LENGTH_OF(row); i++)
            if (block->columns[i].type->kind == CHT_UINT && block->columns[i].values)
                row[i] = ch_unsigned_at(&block->columns[i], 0);
        if (numbers) *numbers = (ChStatistics){row[0], row[1], row[2], row[3], row[4], row[5]};
    }
    ch_query_close(errand);
    return found;
}

/* Progress headers would be simpler, but they stop with the first row and overflow proxies. */
static bool look_up(const ChQuery *query, int64_t timeout_ms, ChStatistics *so_far,
                    ChError *error) {
    ChRequest request = {.sql = "SELECT read_rows, read_bytes, total_rows_approx, written_rows, "
                                "toUInt64(elapsed * 1e9), toUInt64(greatest(peak_memory_usage, 0)) "
                                "FROM system.processes WHERE query_id = {id:String}",
                         .timeout_ms = timeout_ms,
                         .cancelled = query->request.cancelled,
                         .context = query->request.context};
    return run_errand(query, request, so_far, error);
}

/* Hanging up is not enough: the server notices only when it next writes. A query that has not yet
 * answered may also not be listed yet. */
static void kill_on_server(const ChQuery *query) {
    ChRequest request = {.sql = "KILL QUERY WHERE query_id = {id:String} ASYNC",
                         .timeout_ms = KILL_MILLISECONDS};
    for (int attempt = 1;; attempt++) {
        ChError error = {0};
        if (run_errand(query, request, NULL, &error) || error.kind != CH_OK ||
            query->transfer.replied || attempt == KILL_ATTEMPTS)
            return;
        sleep_milliseconds(50);
    }
}

/* ---- Watching ---- */

static void report_progress(ChQuery *query) {
    ChStatistics so_far;
    ChError error = {0};
    if (look_up(query, PROGRESS_MILLISECONDS, &so_far, &error))
        query->request.progress(query->request.context, &so_far);
    if (error.kind == CH_ERROR_SERVER) query->request.progress = NULL;
    query->next_progress = monotonic_seconds() + PROGRESS_SECONDS;
}

static bool may_go_on(ChQuery *query, ChError *error) {
    const ChRequest *request = &query->request;
    if (request->cancelled && request->cancelled(request->context))
        return ch_fail(error, CH_ERROR_CANCELLED, "the query was cancelled");
    double now = monotonic_seconds();
    if (query->deadline && now > query->deadline)
        return ch_fail(error, CH_ERROR_TIMEOUT, "the query ran for more than %g s on ClickHouse",
                       (double)request->timeout_ms / 1000);
    if (request->progress && query->transfer.sent && now > query->next_progress)
        report_progress(query);
    return true;
}

/* A long query is silent, and so is a dead connection. The server's list tells them apart. */
static bool check_on_silence(ChQuery *query, ChError *error) {
    double idle = query->client->idle_seconds;
    if (query->is_missing)
        return ch_fail(error, CH_ERROR_TIMEOUT,
                       "ClickHouse at %s has sent nothing for %g s or more, and does not say that "
                       "the query is running (--idle-timeout sets how long to wait)",
                       ch_client_address(query->client), idle);
    double patience = idle;
    if (query->deadline && query->deadline - monotonic_seconds() < patience)
        patience = query->deadline - monotonic_seconds();
    ChError asking = {0};
    bool running = look_up(query, patience > 0 ? 1 + (int64_t)(patience * 1000) : 1, NULL, &asking);
    bool cannot_tell = asking.kind == CH_ERROR_SERVER;
    query->is_missing =
        !running && !(cannot_tell && ++query->unconfirmed_silences < UNCONFIRMED_SILENCES);
    /* A missing query may have just ended, with its reply on the way. */
    query->trusted_until = monotonic_seconds() + (query->is_missing ? LAST_CHANCE_SECONDS : idle);
    return true;
}

static bool keep_waiting(void *context, ChError *error) {
    ChQuery *query = context;
    if (!may_go_on(query, error)) return false;
    double now = monotonic_seconds();
    if (now < query->transfer.last_heard + query->client->idle_seconds) {
        query->is_missing = false;
        query->unconfirmed_silences = 0;
        return true;
    }
    return query->is_errand || now < query->trusted_until || check_on_silence(query, error);
}

/* ---- Reading ---- */

static bool open_reply(ChQuery *query, ChError *error) {
    while (transfer_await_reply(&query->transfer, error)) {
        query->is_open = reply_open(&query->reply, &query->transfer, error);
        if (query->is_open || !forget_refused_setting(query->client, query->settings_sent, error))
            break;
        error->kind = CH_OK;
        reply_free(&query->reply);
        transfer_close(&query->transfer);
        send_request(query);
    }
    return query->is_open;
}

/* No rows make an empty body, so the columns take a second request. */
static const ChBlock *describe_empty_result(ChQuery *query, ChError *error) {
    ChRequest request = query->request;
    char *sql = format_string("DESCRIBE %s", request.sql);
    request.sql = sql;
    request.writes = false;
    if (query->deadline)
        request.timeout_ms = 1 + (int64_t)((query->deadline - monotonic_seconds()) * 1000);
    ChRows rows;
    const ChBlock *block = NULL;
    if (ch_fetch(query->client, &request, &rows, error) && rows.column_count >= 2) {
        const char **pairs = (const char **)allocate_zeroed(2 * rows.row_count, sizeof *pairs);
        for (size_t i = 0; i < 2 * rows.row_count; i++) pairs[i] = ch_rows_at(&rows, i / 2, i % 2);
        block = ch_decoder_empty_block(&query->reply.decoder, pairs, rows.row_count, error);
        free((void *)pairs);
    }
    /* SHOW, KILL and the like cannot be described. Their result is whole all the same. */
    if (error->kind == CH_ERROR_SERVER) error->kind = CH_OK;
    ch_rows_free(&rows);
    free(sql);
    return block;
}

static const ChBlock *next_block(ChQuery *query, ChError *error) {
    if (!may_go_on(query, error) || (!query->is_open && !open_reply(query, error))) return NULL;
    const ChBlock *block = reply_next(&query->reply, error);
    while (block && !block->row_count && (query->gave_block || query->request.columns_optional))
        block = reply_next(&query->reply, error);
    if (block || error->kind != CH_OK || query->gave_block || query->request.columns_optional ||
        !query->reply.has_result)
        return block;
    query->is_over = true;
    return describe_empty_result(query, error);
}

const ChBlock *ch_query_next(ChQuery *query, ChError *error) {
    if (!query) return NULL;
    const ChBlock *block = query->is_over ? NULL : next_block(query, &query->outcome);
    query->gave_block |= block != NULL;
    query->is_over |= !block;
    if (query->outcome.kind == CH_OK)
        error->kind = CH_OK;
    else
        *error = query->outcome;
    return block;
}

ChStatistics ch_query_statistics(const ChQuery *query) { return query->reply.statistics; }

void ch_query_close(ChQuery *query) {
    if (!query) return;
    const Transfer *transfer = &query->transfer;
    bool has_ended = query->outcome.kind == CH_ERROR_SERVER ||
                     (transfer->ended && transfer->result == CURLE_OK && query->is_open);
    transfer_close(&query->transfer);
    if (transfer->sent && !has_ended && !query->is_errand) kill_on_server(query);
    reply_free(&query->reply);
    free(query->body);
    free(query);
}
