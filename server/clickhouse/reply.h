/* reply.h: makes sense of ClickHouse's HTTP reply: its blocks, or the reason that it has none.
 *
 * An exception comes with an error status, or with status 200 and a header, or as a trailer after
 * whole blocks. It may be compressed or not, and may follow data. A proxy may answer instead. */
#ifndef PG2CLICK_CLICKHOUSE_REPLY_H
#define PG2CLICK_CLICKHOUSE_REPLY_H

#include "clickhouse/transfer.h"
#include "clickhouse/zstd_reader.h"
#include "native/decoder.h"

typedef struct {
    Transfer *transfer;
    ZstdReader zstd;
    FrameReader frames;
    ChDecoder decoder;
    char time_zone[64];
    bool has_result; /* unlike the reply to CREATE or INSERT */
    ChStatistics statistics;
} Reply;

/* Takes a transfer whose headers are in. The reply must stay where it is until reply_free. */
bool reply_open(Reply *reply, Transfer *transfer, ChError *error);
/* As ch_decoder_next. */
const ChBlock *reply_next(Reply *reply, ChError *error);
/* Leaves it zeroed, and takes a zeroed one. */
void reply_free(Reply *reply);

#endif
