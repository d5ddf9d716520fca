/* printed.h: values that PostgreSQL has already turned into text, in the forms that ClickHouse's
 * own values are given. `type` is PostgreSQL's name for it. */
#ifndef PG2CLICK_OUTPUT_PRINTED_H
#define PG2CLICK_OUTPUT_PRINTED_H

#include "native/bytes.h"

bool is_number_type(const char *type);
/* Numbers, booleans and arrays are JSON's own. The text ends with a NUL. */
void append_printed_json(Slice text, const char *type, Bytes *out);

#endif
