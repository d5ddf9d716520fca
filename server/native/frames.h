/* frames.h: ClickHouse's own compression: a run of frames, each with a checksum. */
#ifndef PG2CLICK_NATIVE_FRAMES_H
#define PG2CLICK_NATIVE_FRAMES_H

#include "native/source.h"

typedef enum { FRAME_PLAIN = 0x02, FRAME_LZ4 = 0x82, FRAME_ZSTD = 0x90 } FrameMethod;

enum { FRAME_BYTES = 1 << 20 }; /* of plain data, as ClickHouse cuts its own */

/* Appends one frame of at most FRAME_BYTES. Sets `out->failed` on failure. */
void frame_write(FrameMethod method, Slice plain, Bytes *out);

typedef struct {
    ChSource source; /* gives the plain bytes, each frame only once its checksum is verified */
    ChSource *framed;
    Bytes input; /* after a failure, from the start of the bad frame; the caller frees it */
} FrameReader;

FrameReader frame_reader(ChSource *framed);

#endif
