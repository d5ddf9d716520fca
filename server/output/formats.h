/* formats.h: what writer.c shares with the file of each format. */
#ifndef PG2CLICK_OUTPUT_FORMATS_H
#define PG2CLICK_OUTPUT_FORMATS_H

#include "native/cell_text.h"

typedef struct {
    char *name;
    ChStyle style;
    bool is_number;
    const char *printed_type; /* PostgreSQL's, when the cells are its text already; or NULL */
    Bytes key;                /* jsonl: what goes before each value */
    size_t width;             /* table: in terminal columns */
} Field;

typedef struct {
    Field *fields;
    size_t field_count;
    Bytes out;  /* the formats append; the writer prints */
    Bytes held; /* table: cells that wait for their column's width, each ending in a NUL */
    size_t held_rows;
    uint64_t row_count; /* table */
} Sheet;

typedef struct {
    const char *name;
    void (*begin)(Sheet *sheet);
    void (*add_row)(Sheet *sheet, const ChColumn *columns, size_t row);
    void (*end)(Sheet *sheet); /* only after a whole result; may be NULL */
    bool rows_are_independent; /* so threads may add them, each to its own copy of the sheet */
} Format;

extern const Format table_format, csv_format, spreadsheet_format, jsonl_format;

#endif
