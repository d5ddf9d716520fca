/* scalar_parse.h: from PostgreSQL's text for a value to the bytes of a fixed-width type. */
#ifndef PG2CLICK_NATIVE_SCALAR_PARSE_H
#define PG2CLICK_NATIVE_SCALAR_PARSE_H

#include "native/block.h"

enum { CH_MAX_SCALAR_BYTES = 32 };

/* For the kinds that ch_is_scalar names, and enums. A timestamp with no offset is in `zone`.
 * Returns NULL, with the value at the start of `out`; or why the type cannot hold the value, to
 * follow it in a sentence: "is out of range". Nothing is ever wrapped, clamped or rounded. */
const char *ch_parse_scalar(const ChTypeName *type, const TimeZone *zone, Slice text,
                            char out[CH_MAX_SCALAR_BYTES]);

/* Reads 2 * `count` hexadecimal digits. */
bool ch_parse_hex(const char *digits, size_t count, char *out);

#endif
