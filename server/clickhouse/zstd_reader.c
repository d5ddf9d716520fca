#include "clickhouse/zstd_reader.h"

#include "support/memory.h"

enum { OUTPUT_BYTES = 256 << 10 };

static bool refill(ZstdReader *reader, ChError *error) {
    reader->position = reader->input.length = 0;
    if (reader->at_frame_end)
        return reader->compressed->read(reader->compressed, &reader->input, error);
    return ch_source_fill(reader->compressed, &reader->input, 1, error);
}

static bool read_plain(ChSource *source, Bytes *into, ChError *error) {
    ZstdReader *reader = (ZstdReader *)source;
    ZSTD_outBuffer out = {bytes_reserve(into, OUTPUT_BYTES), OUTPUT_BYTES, 0};
    if (!out.dst) return ch_fail_memory(error);
    while (!out.pos) {
        bool starved = reader->position == reader->input.length && !reader->has_more;
        if (starved && !refill(reader, error)) return false;
        ZSTD_inBuffer in = {reader->input.data, reader->input.length, reader->position};
        size_t wanted = ZSTD_decompressStream(reader->context, &out, &in);
        if (ZSTD_isError(wanted))
            return ch_fail(error, CH_ERROR_DAMAGED,
                           "the reply from ClickHouse is damaged: %s (zstd)",
                           ZSTD_getErrorName(wanted));
        reader->position = in.pos;
        reader->at_frame_end = !wanted;
        reader->has_more = wanted && out.pos == out.size;
    }
    into->length += out.pos;
    return true;
}

ZstdReader zstd_reader(ChSource *compressed) {
    return (ZstdReader){
        .source = {read_plain}, .compressed = compressed, .context = must(ZSTD_createDCtx())};
}

void zstd_reader_free(ZstdReader *reader) {
    ZSTD_freeDCtx(reader->context);
    bytes_free(&reader->input);
}
