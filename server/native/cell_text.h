/* cell_text.h: any cell as text or as JSON, with nothing lost.
 *
 * The text is in the forms that PostgreSQL reads: {1,"a b",NULL} for an array, (1,"a b",) for a
 * tuple, "k"=>"v" for a map, the shortest digits that give the same float, NaN and Infinity. */
#ifndef PG2CLICK_NATIVE_CELL_TEXT_H
#define PG2CLICK_NATIVE_CELL_TEXT_H

#include "native/block.h"

/* The PostgreSQL type that a column stands for, where that changes its text. */
typedef enum {
    CH_AS_CLICKHOUSE,  /* none: true, 12:00:00.500000 in the column's own zone */
    CH_AS_POSTGRES,    /* any type not below: t, 12:00:00.5 */
    CH_AS_BOOLEAN,     /* integers too are t or f */
    CH_AS_BYTEA,       /* \x00ff */
    CH_AS_TIMESTAMPTZ, /* in the style's zone, with its offset: 21:00:00.5+09 */
} ChMeaning;

/* Zeroed, it is ClickHouse's view of the value. It applies to the elements of arrays too. */
typedef struct {
    ChMeaning meaning;
    const TimeZone *zone; /* PostgreSQL's TimeZone; NULL for UTC */
} ChStyle;

/* For a type as the report names it ("boolean", "timestamp with time zone[]"), or NULL. */
ChStyle ch_style_for(const char *postgres_type, const TimeZone *zone);

/* Appends the text of a cell; nothing for NULL. */
void ch_cell_text(ChCell cell, const ChStyle *style, Bytes *out);

/* Appends one JSON value. Numbers keep every digit, so they may not fit a double. */
void ch_cell_json(ChCell cell, const ChStyle *style, Bytes *out);

/* Appends a JSON string. A byte that is not UTF-8 becomes one of \udc80 to \udcff. */
void ch_json_string(Slice text, Bytes *out);

/* The length of the character that `text` starts with, or 0 if that is not UTF-8. */
size_t ch_utf8_character(Slice text, uint32_t *code_point);

#endif
