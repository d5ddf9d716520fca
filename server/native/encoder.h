/* encoder.h: builds a block in ClickHouse's Native format from rows of PostgreSQL's text.
 * It reads the same forms that cell_text.h writes. */
#ifndef PG2CLICK_NATIVE_ENCODER_H
#define PG2CLICK_NATIVE_ENCODER_H

#include "native/bytes.h"
#include "native/error.h"

typedef struct ChEncoder ChEncoder;

typedef struct {
    const char *name, *type;
    bool bytea; /* its strings are written as \x00ff */
} ChEncoderColumn;

typedef struct {
    const ChEncoderColumn *columns;
    size_t column_count;
    const char *default_zone; /* for types that name none; NULL for UTC */
    bool null_arrays_as_empty;
} ChEncoderOptions;

/* Copies what it needs. NULL on failure. */
ChEncoder *ch_encoder_new(const ChEncoderOptions *options, ChError *error);
void ch_encoder_free(ChEncoder *encoder);

/* One value per column; `data` is NULL for SQL's NULL. A failure spoils the block. */
bool ch_encoder_add_row(ChEncoder *encoder, const Slice *values, ChError *error);
size_t ch_encoder_rows(const ChEncoder *encoder);
size_t ch_encoder_bytes(const ChEncoder *encoder);

/* The block, of one row or more, as pieces to send in order, so that it is not copied. They are
 * valid until the encoder is next changed. NULL on failure. */
const Slice *ch_encoder_block(ChEncoder *encoder, size_t *piece_count, ChError *error);
/* Starts the next block. */
void ch_encoder_clear(ChEncoder *encoder);

#endif
