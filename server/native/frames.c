#include "native/frames.h"

#include "native/block.h"
#include "native/city_hash.h"

#include <lz4.h>
#include <zstd.h>

/* The checksum covers all that follows it, and so does the framed size. */
enum { METHOD_AT = 16, FRAMED_SIZE_AT = 17, PLAIN_SIZE_AT = 21, PAYLOAD_AT = 25 };
enum { MAX_FRAME_BYTES = 1 << 30, ZSTD_LEVEL = 1 };

/* These two return the size of their output, or SIZE_MAX. */

static size_t compress(FrameMethod method, Slice in, char *out, size_t room) {
    if (method == FRAME_LZ4) {
        int size = LZ4_compress_default(in.data, out, (int)in.length, (int)room);
        return size > 0 ? (size_t)size : SIZE_MAX;
    }
    if (method == FRAME_ZSTD) {
        size_t size = ZSTD_compress(out, room, in.data, in.length, ZSTD_LEVEL);
        return ZSTD_isError(size) ? SIZE_MAX : size;
    }
    memcpy(out, in.data, in.length);
    return in.length;
}

static size_t decompress(FrameMethod method, Slice in, char *out, size_t room) {
    if (method == FRAME_LZ4) {
        int size = LZ4_decompress_safe(in.data, out, (int)in.length, (int)room);
        return size >= 0 ? (size_t)size : SIZE_MAX;
    }
    if (method == FRAME_ZSTD) {
        size_t size = ZSTD_decompress(out, room, in.data, in.length);
        return ZSTD_isError(size) ? SIZE_MAX : size;
    }
    if (in.length > room) return SIZE_MAX;
    memcpy(out, in.data, in.length);
    return in.length;
}

void frame_write(FrameMethod method, Slice plain, Bytes *out) {
    size_t room = LZ4_COMPRESSBOUND(plain.length) + ZSTD_COMPRESSBOUND(0);
    char *frame = bytes_reserve(out, PAYLOAD_AT + room);
    size_t size = frame ? compress(method, plain, frame + PAYLOAD_AT, room) : SIZE_MAX;
    if (size == SIZE_MAX) {
        out->failed = true;
        return;
    }
    uint32_t sizes[] = {(uint32_t)(PAYLOAD_AT - METHOD_AT + size), (uint32_t)plain.length};
    frame[METHOD_AT] = (char)method;
    memcpy(frame + FRAMED_SIZE_AT, sizes, sizeof sizes);
    Hash128 checksum = city_hash_128(frame + METHOD_AT, sizes[0]);
    memcpy(frame, &checksum, sizeof checksum);
    out->length += PAYLOAD_AT + size;
}

static bool damaged(ChError *error, const char *what) {
    return ch_fail(error, CH_ERROR_DAMAGED,
                   "the reply from ClickHouse is damaged: a compressed frame %s", what);
}

static bool read_frame(FrameReader *reader, Bytes *into, ChError *error) {
    Bytes *input = &reader->input;
    if (!input->length && !reader->framed->read(reader->framed, input, error)) return false;
    if (!ch_source_fill(reader->framed, input, PAYLOAD_AT, error)) return false;
    FrameMethod method = (uint8_t)input->data[METHOD_AT];
    size_t end = METHOD_AT + ch_load_unsigned(input->data + FRAMED_SIZE_AT, 4);
    size_t plain_size = ch_load_unsigned(input->data + PLAIN_SIZE_AT, 4);
    if ((method != FRAME_LZ4 && method != FRAME_ZSTD && method != FRAME_PLAIN) ||
        end < PAYLOAD_AT || end > MAX_FRAME_BYTES || plain_size > MAX_FRAME_BYTES)
        return damaged(error, "has a bad header");
    if (!ch_source_fill(reader->framed, input, end, error)) return false;

    Hash128 checksum = city_hash_128(input->data + METHOD_AT, end - METHOD_AT);
    if (memcmp(&checksum, input->data, sizeof checksum) != 0)
        return damaged(error, "does not match its checksum");
    char *plain = bytes_reserve(into, plain_size);
    if (!plain) return ch_fail_memory(error);
    Slice payload = {input->data + PAYLOAD_AT, end - PAYLOAD_AT};
    if (decompress(method, payload, plain, plain_size) != plain_size)
        return damaged(error, "cannot be decompressed");
    into->length += plain_size;
    bytes_drop_front(input, end);
    return true;
}

static bool read_plain(ChSource *source, Bytes *into, ChError *error) {
    for (size_t before = into->length; into->length == before;)
        if (!read_frame((FrameReader *)source, into, error)) return false;
    return true;
}

FrameReader frame_reader(ChSource *framed) {
    return (FrameReader){.source = {read_plain}, .framed = framed};
}
