/* bytes.h: a growing buffer for the driver's hot loops. Zero it to start.
 *
 * Running out of memory sets `failed` and drops later appends, so a caller checks once, after a
 * batch of them. */
#ifndef PG2CLICK_NATIVE_BYTES_H
#define PG2CLICK_NATIVE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Bytes;

typedef struct {
    const char *data;
    size_t length;
} Slice;

char *bytes_grow(Bytes *bytes, size_t extra);

/* Where `extra` more bytes can be written, or NULL. The caller then advances `length`. */
static inline char *bytes_reserve(Bytes *bytes, size_t extra) {
    if (extra < bytes->capacity - bytes->length) return bytes->data + bytes->length;
    return bytes_grow(bytes, extra);
}

static inline void bytes_append(Bytes *bytes, const void *data, size_t length) {
    char *room = bytes_reserve(bytes, length);
    if (!room || !length) return;
    memcpy(room, data, length);
    bytes->length += length;
}

static inline void bytes_append_char(Bytes *bytes, char c) { bytes_append(bytes, &c, 1); }

static inline void bytes_append_text(Bytes *bytes, const char *text) {
    bytes_append(bytes, text, strlen(text));
}

void bytes_append_repeated(Bytes *bytes, char c, size_t count);
__attribute__((format(printf, 2, 3))) void bytes_format(Bytes *bytes, const char *format, ...);
/* The contents with a NUL after them; "" once an append has failed. */
const char *bytes_text(Bytes *bytes);

typedef enum {
    QUOTE_BY_DOUBLING,      /* "a""b\c", as in CSV */
    QUOTE_BY_DOUBLING_BOTH, /* "a""b\\c", as in a PostgreSQL row */
    QUOTE_BY_BACKSLASH,     /* "a\"b\\c" */
} Quoting;

/* Puts everything from `start` on between quotes, in place. */
void bytes_quote_from(Bytes *bytes, size_t start, char quote, Quoting quoting);
void bytes_drop_front(Bytes *bytes, size_t count);
void bytes_free(Bytes *bytes);

static inline Slice bytes_slice(const Bytes *bytes) { return (Slice){bytes->data, bytes->length}; }

static inline bool slice_is(Slice slice, const char *text) {
    return slice.length == strlen(text) && memcmp(slice.data, text, slice.length) == 0;
}

#endif
