/* The targets for what the driver reads from ClickHouse. */
#include "targets.h"

#include <stdlib.h>

#include "clickhouse/zstd_reader.h"
#include "native/cell_text.h"
#include "native/city_hash.h"
#include "native/decoder.h"
#include "native/frames.h"

/* Rows of no width cost no input, so a few bytes can stand for billions of them. */
enum { MAX_ROWS_PRINTED = 200, PIECE_BYTES = 61 };

typedef struct {
    ChSource source;
    Slice rest;
} MemorySource;

static bool read_piece(ChSource *source, Bytes *into, ChError *error) {
    (void)error;
    Slice *rest = &((MemorySource *)source)->rest;
    size_t length = rest->length < PIECE_BYTES ? rest->length : PIECE_BYTES;
    if (!length) return false;
    bytes_append(into, rest->data, length);
    *rest = (Slice){rest->data + length, rest->length - length};
    return true;
}

static MemorySource memory_source(const char *data, size_t length) {
    return (MemorySource){{read_piece}, {data, length}};
}

static void print_cells(const ChBlock *block, Bytes *out) {
    const ChStyle styles[] = {{CH_AS_CLICKHOUSE}, {CH_AS_TIMESTAMPTZ}};
    for (size_t row = 0; row < block->row_count && row < MAX_ROWS_PRINTED; row++) {
        for (size_t column = 0; column < block->column_count; column++) {
            ChCell cell = ch_cell(&block->columns[column], row);
            out->length = 0;
            ch_cell_text(cell, &styles[row % 2], out);
            ch_cell_json(cell, &styles[row % 2], out);
        }
    }
}

static void decode(ChSource *source) {
    ChDecoder decoder = {.source = source};
    ChError error = {CH_OK};
    Bytes out = {0};
    for (const ChBlock *block; (block = ch_decoder_next(&decoder, &error));)
        print_cells(block, &out);
    if (error.kind != CH_OK && !error.message[0]) abort();
    bytes_free(&out);
    ch_decoder_free(&decoder);
}

void fuzz_native(const char *data, size_t length) {
    MemorySource memory = memory_source(data, length);
    decode(&memory.source);
}

static void decode_frames(const char *data, size_t length) {
    MemorySource memory = memory_source(data, length);
    FrameReader frames = frame_reader(&memory.source);
    decode(&frames.source);
    bytes_free(&frames.input);
}

/* No mutation would pass the checksum, so the input is also read as one frame with a right one. */
static void decode_as_sealed_frame(const char *data, size_t length) {
    enum { CHECKSUM_BYTES = sizeof(Hash128), FRAMED_SIZE_AT = 17, PLAIN_SIZE_AT = 21 };
    /* Reserving a gigabyte is allowed, but too slow under a sanitizer. */
    if (length < PLAIN_SIZE_AT + 4 || ch_load_unsigned(data + PLAIN_SIZE_AT, 4) > FRAME_BYTES)
        return;
    Bytes frame = {0};
    bytes_append(&frame, data, length);
    if (frame.failed) abort();
    uint32_t size = (uint32_t)(length - CHECKSUM_BYTES);
    memcpy(frame.data + FRAMED_SIZE_AT, &size, sizeof size);
    Hash128 checksum = city_hash_128(frame.data + CHECKSUM_BYTES, size);
    memcpy(frame.data, &checksum, sizeof checksum);
    decode_frames(frame.data, frame.length);
    bytes_free(&frame);
}

void fuzz_frames(const char *data, size_t length) {
    decode_frames(data, length);
    decode_as_sealed_frame(data, length);

    MemorySource memory = memory_source(data, length);
    ZstdReader zstd = zstd_reader(&memory.source);
    decode(&zstd.source);
    zstd_reader_free(&zstd);
}
