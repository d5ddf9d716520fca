/* zstd_reader.h: undoes "Content-Encoding: zstd".
 * libcurl could, but it takes a stream that stops before its checksum for a whole one. */
#ifndef PG2CLICK_CLICKHOUSE_ZSTD_READER_H
#define PG2CLICK_CLICKHOUSE_ZSTD_READER_H

#include "native/source.h"

#include <zstd.h>

typedef struct {
    ChSource source;
    ChSource *compressed;
    ZSTD_DCtx *context;
    Bytes input;
    size_t position;
    bool has_more, at_frame_end;
} ZstdReader;

ZstdReader zstd_reader(ChSource *compressed);
/* Takes a zeroed reader too. */
void zstd_reader_free(ZstdReader *reader);

#endif
