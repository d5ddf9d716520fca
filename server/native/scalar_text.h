/* scalar_text.h: the text of numbers, dates, times, UUIDs and addresses. */
#ifndef PG2CLICK_NATIVE_SCALAR_TEXT_H
#define PG2CLICK_NATIVE_SCALAR_TEXT_H

#include "native/cell_text.h"

enum { CH_SCALAR_TEXT_BYTES = 128 };

/* Whether cells of this kind are put by `put_scalar`. No such text needs escaping. */
static inline bool ch_is_scalar(ChTypeKind kind) {
    switch (kind) {
    case CHT_BOOL:
    case CHT_INT:
    case CHT_UINT:
    case CHT_FLOAT:
    case CHT_DECIMAL:
    case CHT_DATE:
    case CHT_DATE32:
    case CHT_DATETIME:
    case CHT_DATETIME64:
    case CHT_TIME:
    case CHT_TIME64:
    case CHT_INTERVAL:
    case CHT_UUID:
    case CHT_IPV4:
    case CHT_IPV6: return true;
    default: return false;
    }
}

static inline bool ch_is_number(ChTypeKind kind) {
    return kind == CHT_INT || kind == CHT_UINT || kind == CHT_FLOAT || kind == CHT_DECIMAL ||
           kind == CHT_INTERVAL;
}

static inline bool ch_is_boolean(ChTypeKind kind, const ChStyle *style) {
    return kind == CHT_BOOL ||
           (style->meaning == CH_AS_BOOLEAN && (kind == CHT_UINT || kind == CHT_INT));
}

/* Uses up to CH_SCALAR_TEXT_BYTES at `out`, and returns the end of the text. */
char *put_scalar(char *out, ChCell cell, const ChStyle *style);
char *put_hex(char *out, const char *bytes, size_t count);
/* A float of 2, 4 or 8 bytes. */
char *put_float_bits(char *out, uint64_t bits, size_t width);

static inline void append_scalar(ChCell cell, const ChStyle *style, Bytes *out) {
    char *room = bytes_reserve(out, CH_SCALAR_TEXT_BYTES);
    if (room) out->length += (size_t)(put_scalar(room, cell, style) - room);
}

#endif
