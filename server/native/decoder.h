/* decoder.h: turns a stream in ClickHouse's Native format into blocks.
 *
 * Holds one block at a time, and copies no values. Checks every length, offset and key, so that
 * the cells of a block can be read with no further checks, whatever the bytes were. */
#ifndef PG2CLICK_NATIVE_DECODER_H
#define PG2CLICK_NATIVE_DECODER_H

#include "native/block.h"
#include "native/pool.h"
#include "native/source.h"

/* Set the first two fields, and zero the rest. */
typedef struct {
    ChSource *source;
    const char *default_zone; /* for types that name none; NULL for UTC */

    Bytes input; /* from the start of the current block; after a failure, of the bad one */
    size_t position;
    Bytes columns, first_columns; /* names and types, which may not change within a stream */
    MemoryPool memory;            /* of the current block */
    TimeZoneCache zones;
    ChBlock block;
    ChError *error;
} ChDecoder;

/* Valid until the next call. NULL on failure, and at the end, when `error->kind` is CH_OK. */
const ChBlock *ch_decoder_next(ChDecoder *decoder, ChError *error);

/* A block of no rows, from `count` pairs of a name and a type name. */
const ChBlock *ch_decoder_empty_block(ChDecoder *decoder, const char *const *pairs, size_t count,
                                      ChError *error);

void ch_decoder_free(ChDecoder *decoder);

#endif
