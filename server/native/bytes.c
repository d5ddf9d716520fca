#include "native/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Keeps sizes clear of overflow, and stops nested quoting from doubling without end. */
#define MAX_BYTES ((size_t)UINT32_MAX)

char *bytes_grow(Bytes *bytes, size_t extra) {
    char *data = NULL;
    size_t capacity = bytes->capacity ? bytes->capacity : 256;
    if (!bytes->failed && extra < MAX_BYTES - bytes->length) {
        while (capacity <= bytes->length + extra) capacity *= 2;
        data = realloc(bytes->data, capacity);
    }
    if (!data) {
        bytes->failed = true;
        return NULL;
    }
    bytes->data = data;
    bytes->capacity = capacity;
    return data + bytes->length;
}

void bytes_append_repeated(Bytes *bytes, char c, size_t count) {
    char *room = bytes_reserve(bytes, count);
    if (!room) return;
    memset(room, c, count);
    bytes->length += count;
}

void bytes_format(Bytes *bytes, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        bytes->failed = true;
        return;
    }
    bytes_append(bytes, text, (size_t)length);
    free(text);
}

const char *bytes_text(Bytes *bytes) {
    char *end = bytes_reserve(bytes, 1);
    if (!end || bytes->failed) return "";
    *end = '\0';
    return bytes->data;
}

void bytes_quote_from(Bytes *bytes, size_t start, char quote, Quoting quoting) {
    const char also = *(quoting == QUOTE_BY_DOUBLING ? &quote : "\\");
    size_t extra = 2;
    for (size_t i = start; i < bytes->length; i++)
        extra += bytes->data[i] == quote || bytes->data[i] == also;
    char *in = bytes_reserve(bytes, extra);
    if (!in) return;
    char *first = bytes->data + start, *out = in + extra;
    bytes->length += extra;
    *--out = quote;
    while (out > in + 1) { /* while escapes remain */
        char c = *--in;
        *--out = c;
        if (c == quote || c == also) *--out = *(quoting == QUOTE_BY_BACKSLASH ? "\\" : &c);
    }
    memmove(first + 1, first, (size_t)(in - first));
    *first = quote;
}

void bytes_drop_front(Bytes *bytes, size_t count) {
    if (!count) return;
    bytes->length -= count;
    memmove(bytes->data, bytes->data + count, bytes->length);
}

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}
