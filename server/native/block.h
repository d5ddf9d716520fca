/* block.h: a batch of result rows, column by column, pointing into the bytes that carried it. */
#ifndef PG2CLICK_NATIVE_BLOCK_H
#define PG2CLICK_NATIVE_BLOCK_H

#include "../../core/clickhouse/type_name.h"
#include "native/bytes.h"
#include "native/time_zone.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Native is little-endian, and values are read in place"
#endif

typedef enum {
    CH_LAYOUT_FIXED,      /* `values`: `width` bytes a row */
    CH_LAYOUT_STRINGS,    /* `values`: each string after its length; `positions`: where each is */
    CH_LAYOUT_ARRAYS,     /* `values`: UInt64 ends in the one child, or in a map's two */
    CH_LAYOUT_FIELDS,     /* a tuple: one child per field */
    CH_LAYOUT_DICTIONARY, /* `values`: keys of `width` bytes into the one child */
    CH_LAYOUT_CHOICE,     /* `values`: which child, in `width` bytes; `positions`: which row */
    CH_LAYOUT_BIT_PLANES, /* a QBit: one child per bit of its floats, the highest first */
} ChLayout;

/* Nothing here is aligned: read numbers with memcpy. */
typedef struct ChColumn {
    const char *name; /* of a block's own columns only */
    const ChTypeName *type;
    ChLayout layout;
    size_t width;
    const char *nulls; /* one byte a row, or NULL */
    const char *values;
    const uint32_t *positions;
    struct ChColumn *children;
    size_t child_count;
    const TimeZone *zone; /* of a DateTime or DateTime64 */
} ChColumn;

typedef struct {
    const ChColumn *columns;
    size_t column_count, row_count;
} ChBlock;

/* One value, with dictionaries and variants looked through. `column` is NULL for SQL's NULL. */
typedef struct {
    const ChColumn *column;
    size_t row;
} ChCell;

static inline uint64_t ch_load_unsigned(const char *at, size_t width) {
    uint64_t u64 = 0;
    uint32_t u32 = 0;
    uint16_t u16 = 0;
    switch (width) {
    case 1: return (uint8_t)*at;
    case 2: memcpy(&u16, at, sizeof u16); return u16;
    case 4: memcpy(&u32, at, sizeof u32); return u32;
    default: memcpy(&u64, at, sizeof u64); return u64;
    }
}

/* Row `row` of `values`, for a width of at most 8. */
static inline uint64_t ch_unsigned_at(const ChColumn *column, size_t row) {
    return ch_load_unsigned(column->values + row * column->width, column->width);
}

static inline int64_t ch_signed_at(const ChColumn *column, size_t row) {
    uint64_t sign = UINT64_C(1) << (8 * column->width - 1);
    return (int64_t)((ch_unsigned_at(column, row) ^ sign) - sign);
}

static inline ChCell ch_cell(const ChColumn *column, size_t row) {
    while (!column->nulls || !column->nulls[row]) {
        if (column->layout == CH_LAYOUT_DICTIONARY) {
            row = ch_unsigned_at(column, row);
            if (row == 0 && column->type->nullable) break;
            column = column->children;
        } else if (column->layout == CH_LAYOUT_CHOICE) {
            uint64_t choice = ch_unsigned_at(column, row);
            if (choice >= column->child_count) break;
            row = column->positions[row];
            column = &column->children[choice];
        } else {
            return (ChCell){column->type->kind == CHT_NOTHING ? NULL : column, row};
        }
    }
    return (ChCell){0};
}

/* The bytes of a String or JSON cell, or of any cell of fixed width. */
static inline Slice ch_cell_bytes(ChCell cell) {
    const ChColumn *column = cell.column;
    if (column->layout != CH_LAYOUT_STRINGS)
        return (Slice){column->values + cell.row * column->width, column->width};
    const char *start = column->values + column->positions[cell.row];
    while ((uint8_t)*start++ & 0x80) continue; /* past the length */
    return (Slice){start, (size_t)(column->values + column->positions[cell.row + 1] - start)};
}

/* The rows of its children that an array or map cell holds. */
typedef struct {
    size_t first, end;
} ChRange;

static inline ChRange ch_cell_range(ChCell cell) {
    size_t first = cell.row ? ch_unsigned_at(cell.column, cell.row - 1) : 0;
    return (ChRange){first, ch_unsigned_at(cell.column, cell.row)};
}

#endif
