#include "clickhouse/reply.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_MESSAGE_BYTES = 64 << 10 };

static const char *find(Slice text, const char *needle) {
    return text.length ? memmem(text.data, text.length, needle, strlen(needle)) : NULL;
}

static Slice from(Slice text, const char *start) {
    return (Slice){start, text.length - (size_t)(start - text.data)};
}

static Slice up_to(Slice text, const char *needle) {
    const char *end = find(text, needle);
    return end ? (Slice){text.data, (size_t)(end - text.data)} : text;
}

/* `text` starts "Code: 60. DB::Exception: Unknown table ... (UNKNOWN_TABLE) (version 26.7.2.1)". */
static bool raise_exception(Slice text, ChError *error) {
    text = up_to(up_to(text, " (version "), "\r\n__exception__");
    char message[sizeof error->message], *rest = NULL;
    (void)snprintf(message, sizeof message, "%.*s",
                   (int)(text.length < sizeof message ? text.length : sizeof message), text.data);
    error->code = (int)strtol(message + strcspn(message, " "), &rest, 10);
    rest += strspn(rest, "., ");
    if (!strncmp(rest, "DB::Exception: ", 15)) rest += 15;
    return ch_fail(error, CH_ERROR_SERVER, "ClickHouse: %s (code %d)", rest, error->code);
}

/* Reads on, into the decoder's input. Data before a message is dropped as it goes, but only if the
 * reply is known to end in one. */
static void read_rest(Reply *reply, bool to_the_end, ChError *error) {
    Bytes *input = &reply->decoder.input;
    ChSource *source = reply->decoder.source;
    for (size_t limit = input->length + MAX_MESSAGE_BYTES; source->read(source, input, error);) {
        if (input->length <= limit) continue;
        if (!to_the_end) return;
        bytes_drop_front(input, input->length - MAX_MESSAGE_BYTES);
    }
}

static bool explain_refusal(Reply *reply, ChError *error) {
    const char *code = transfer_header(reply->transfer, "X-ClickHouse-Exception-Code");
    char start[32];
    (void)snprintf(start, sizeof start, "Code: %s", code ? code : "");
    ChError reading = {0};
    read_rest(reply, code != NULL, &reading);
    /* The server starts to compress only once the user has logged in. */
    Bytes *body = &reply->decoder.input;
    if (!body->length && reply->frames.input.length) {
        bytes_append(body, reply->frames.input.data, reply->frames.input.length);
        reply->decoder.source = reply->frames.framed;
        read_rest(reply, false, &(ChError){0});
    }
    const char *exception = find(bytes_slice(body), start);
    if (exception) return raise_exception(from(bytes_slice(body), exception), error);
    if (code) {
        error->code = (int)strtol(start + strlen("Code: "), NULL, 10);
        return ch_fail(error, CH_ERROR_SERVER,
                       "ClickHouse raised error %d, but its text is lost: %s", error->code,
                       reading.message);
    }
    long status = transfer_status(reply->transfer);
    const char *text = bytes_text(body);
    bool is_page = *text == '<' || !*text;
    return ch_fail(error, CH_ERROR_CONNECTION, "%s answered with HTTP status %ld%s%.300s%s",
                   ch_client_address(reply->transfer->client), status, is_page ? "" : ": ",
                   is_page ? "" : text,
                   status == 404 ? " (is it ClickHouse, and the user known?)" : "");
}

/* An exception after status 200 is not a block, so it is looked for once decoding has failed. A
 * value could imitate one, but not with the tag, which is new for each reply. */
static void find_late_exception(Reply *reply, ChError *error) {
    const Bytes *input = &reply->decoder.input;
    if (!input->length) return;
    bool may_be_text = *input->data == '\r' || *input->data == '_' || *input->data == 'C';
    if (may_be_text) read_rest(reply, false, &(ChError){0});
    const char *tag = transfer_header(reply->transfer, "X-ClickHouse-Exception-Tag");
    char marker[64];
    (void)snprintf(marker, sizeof marker, "__exception__\r\n%.32s\r\n", tag ? tag : "");
    Slice rest = bytes_slice(input);
    const char *start = tag ? find(rest, marker) : NULL;
    if (start || may_be_text) start = find(start ? from(rest, start) : rest, "Code: ");
    if (start) raise_exception(from(rest, start), error);
}

static uint64_t summary_field(const char *summary, const char *name) {
    char key[40];
    int length = snprintf(key, sizeof key, "\"%s\":\"", name);
    const char *found = summary ? strstr(summary, key) : NULL;
    return found ? strtoull(found + length, NULL, 10) : 0;
}

static ChStatistics read_summary(const char *summary) {
    return (ChStatistics){
        summary_field(summary, "read_rows"),          summary_field(summary, "read_bytes"),
        summary_field(summary, "total_rows_to_read"), summary_field(summary, "written_rows"),
        summary_field(summary, "elapsed_ns"),         summary_field(summary, "memory_usage")};
}

static bool check_headers(Reply *reply, ChError *error) {
    const Transfer *transfer = reply->transfer;
    const char *address = ch_client_address(transfer->client);
    if (!transfer_header(transfer, "X-ClickHouse-Query-Id"))
        return ch_fail(error, CH_ERROR_DAMAGED, "what answered at %s is not ClickHouse", address);
    const char *format = transfer_header(transfer, "X-ClickHouse-Format");
    reply->has_result = format != NULL;
    if (format && strcmp(format, "Native") != 0)
        return ch_fail(error, CH_ERROR_USAGE, "take FORMAT %s out of the query, and use --format",
                       format);
    return true;
}

bool reply_open(Reply *reply, Transfer *transfer, ChError *error) {
    *reply = (Reply){.transfer = transfer};
    ChSource *source = &transfer->source;
    const char *encoding = transfer_header(transfer, "Content-Encoding");
    if (encoding && !strcmp(encoding, "zstd")) {
        reply->zstd = zstd_reader(source);
        source = &reply->zstd.source;
    }
    if (transfer->client->compression == COMPRESSION_LZ4) {
        reply->frames = frame_reader(source);
        source = &reply->frames.source;
    }
    const char *zone = transfer_header(transfer, "X-ClickHouse-Timezone");
    (void)snprintf(reply->time_zone, sizeof reply->time_zone, "%s", zone ? zone : "UTC");
    reply->decoder = (ChDecoder){.source = source, .default_zone = reply->time_zone};
    reply->statistics = read_summary(transfer_header(transfer, "X-ClickHouse-Summary"));
    if (transfer_status(transfer) != 200 ||
        transfer_header(transfer, "X-ClickHouse-Exception-Code"))
        return explain_refusal(reply, error);
    return check_headers(reply, error);
}

/* Native has no end mark of its own. Without one from HTTP or zstd, a reply that stops between two
 * blocks looks whole. */
static bool marks_its_end(const Reply *reply) {
    return reply->zstd.context || transfer_header(reply->transfer, "Transfer-Encoding") ||
           transfer_header(reply->transfer, "Content-Length");
}

const ChBlock *reply_next(Reply *reply, ChError *error) {
    const ChBlock *block = ch_decoder_next(&reply->decoder, error);
    if (block && !marks_its_end(reply)) {
        ch_fail(error, CH_ERROR_DAMAGED,
                "the reply from %s does not mark its end, so a cut would pass unnoticed: use "
                "--compression zstd, or make the proxy speak HTTP/1.1",
                ch_client_address(reply->transfer->client));
        return NULL;
    }
    if (error->kind == CH_ERROR_DAMAGED || error->kind == CH_ERROR_CONNECTION)
        find_late_exception(reply, error);
    return block;
}

void reply_free(Reply *reply) {
    zstd_reader_free(&reply->zstd);
    bytes_free(&reply->frames.input);
    ch_decoder_free(&reply->decoder);
    *reply = (Reply){0};
}
