/* text.h: the driver's growing buffer, used as a string. A zeroed Text is empty; after any of these
 * functions has added to it, `data` ends in a NUL. */
#ifndef SERVER_SUPPORT_TEXT_H
#define SERVER_SUPPORT_TEXT_H

#include <stddef.h>
#include <stdio.h>

#include "native/bytes.h"

typedef Bytes Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add_repeated(Text *text, char character, size_t count);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Users' text, made inert for where it is going. Bytes that are not UTF-8 become U+FFFD. */
void text_add_printable(Text *text, const char *string); /* a terminal; keeps newlines and tabs */
void text_add_html(Text *text, const char *bytes, size_t length);
void text_add_json(Text *text, const char *bytes, size_t length); /* with its quotes */

/* How many terminal columns the bytes take. */
size_t display_width(const char *bytes, size_t length);

/* Shortens the text to `length` bytes and keeps its memory. */
void text_truncate(Text *text, size_t length);
/* Writes the text out and frees it. */
void text_flush(Text *text, FILE *stream);
void text_free(Text *text);

#endif
