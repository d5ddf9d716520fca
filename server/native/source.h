/* source.h: where the codec's bytes come from. A transport is one source, and each layer of
 * compression is another, reading from the one beneath it. */
#ifndef PG2CLICK_NATIVE_SOURCE_H
#define PG2CLICK_NATIVE_SOURCE_H

#include "native/bytes.h"
#include "native/error.h"

typedef struct ChSource {
    /* Waits, then appends at least one byte to `into`. False at the end, when `error` is left
     * alone, and on failure. All bytes that arrived before a failure are handed over first. */
    bool (*read)(struct ChSource *self, Bytes *into, ChError *error);
} ChSource;

/* Reads until `buffer` holds `length` bytes. An end before that is a failure, and `error` must be
 * CH_OK on entry. */
static inline bool ch_source_fill(ChSource *source, Bytes *buffer, size_t length, ChError *error) {
    while (buffer->length < length) {
        if (source->read(source, buffer, error)) continue;
        if (error->kind != CH_OK) return false;
        return ch_fail(error, CH_ERROR_DAMAGED, "the reply from ClickHouse was cut short");
    }
    return true;
}

#endif
