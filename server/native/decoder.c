#include "native/decoder.h"

#include "native/wire.h"

#include <stdlib.h>

/* A block is its columns, one after another: name, type name, then the prefixes of the whole type
 * tree, then the data of the whole type tree. */

#define MAX_BLOCK_BYTES ((size_t)INT32_MAX)
enum { MAX_NAME_BYTES = 1 << 22, MAX_COLUMNS = 1 << 16 };

static bool damaged(ChDecoder *d, const char *what) {
    return ch_fail(d->error, CH_ERROR_DAMAGED, "the reply from ClickHouse is damaged: %s", what);
}

/* ---- Bytes ---- */

/* Makes `count` items of `width` bytes readable at the position. This may move the input. */
static bool need(ChDecoder *d, uint64_t count, size_t width) {
    if (count > MAX_BLOCK_BYTES || count * width > MAX_BLOCK_BYTES - d->position)
        return ch_fail(d->error, CH_ERROR_DAMAGED,
                       "a block from ClickHouse is damaged, or over 2 GiB: lower max_block_size");
    return ch_source_fill(d->source, &d->input, d->position + count * width, d->error);
}

static const char *take(ChDecoder *d, uint64_t count, size_t width) {
    if (!need(d, count, width)) return NULL;
    const char *start = d->input.data + d->position;
    d->position += count * width;
    return start;
}

static bool take_unsigned(ChDecoder *d, size_t width, uint64_t *value) {
    const char *bytes = take(d, 1, width);
    if (bytes) *value = ch_load_unsigned(bytes, width);
    return bytes != NULL;
}

static bool take_varint(ChDecoder *d, uint64_t *value) {
    *value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = 0;
        if (!take_unsigned(d, 1, &byte)) return false;
        *value |= (byte & 0x7F) << shift;
        if (byte < 0x80) return true;
    }
    return damaged(d, "a length does not end");
}

static bool take_name(ChDecoder *d, Slice *name) {
    uint64_t length = 0;
    if (!take_varint(d, &length)) return false;
    if (length > MAX_NAME_BYTES) return damaged(d, "a name is too long");
    *name = (Slice){take(d, length, 1), length};
    return name->data != NULL;
}

/* ---- From types to columns ---- */

static bool shape(ChDecoder *d, ChColumn *column, const ChTypeName *type);

static bool add_children(ChDecoder *d, ChColumn *column, size_t count) {
    column->children = pool_take(&d->memory, count, sizeof *column->children, d->error);
    column->child_count = count;
    return column->children != NULL;
}

static bool shape_children(ChDecoder *d, ChColumn *column, ChLayout layout, size_t width) {
    column->layout = layout;
    column->width = width;
    if (!add_children(d, column, column->type->child_count)) return false;
    for (size_t i = 0; i < column->child_count; i++)
        if (!shape(d, &column->children[i], &column->type->children[i])) return false;
    return true;
}

static bool shape_bit_planes(ChDecoder *d, ChColumn *column) {
    static const ChTypeName plane = {.kind = CHT_FIXED_STRING};
    const ChTypeName *element = column->type->children;
    if (element->kind != CHT_FLOAT)
        return ch_fail(d->error, CH_ERROR_UNSUPPORTED, "cannot read %s", column->type->text);
    column->layout = CH_LAYOUT_BIT_PLANES;
    if (!add_children(d, column, 8 * (size_t)element->size)) return false;
    for (size_t i = 0; i < column->child_count; i++)
        column->children[i] =
            (ChColumn){.type = &plane, .width = (column->type->precision + 7) / 8};
    return true;
}

static bool shape_values(ChDecoder *d, ChColumn *column, const ChTypeName *type) {
    column->type = type;
    column->width = type->size;
    const char *zone = type->time_zone ? type->time_zone : d->default_zone;
    switch (type->kind) {
    case CHT_STRING:
    case CHT_JSON: column->layout = CH_LAYOUT_STRINGS; return true;
    case CHT_ARRAY:
    case CHT_MAP: return shape_children(d, column, CH_LAYOUT_ARRAYS, sizeof(uint64_t));
    case CHT_TUPLE: return shape_children(d, column, CH_LAYOUT_FIELDS, 0);
    case CHT_VARIANT:
    case CHT_DYNAMIC: return shape_children(d, column, CH_LAYOUT_CHOICE, 1);
    case CHT_QBIT: return shape_bit_planes(d, column);
    case CHT_DATETIME:
    case CHT_DATETIME64:
        if (zone) column->zone = time_zone_find(&d->zones, zone, d->error);
        return !zone || column->zone;
    case CHT_AGGREGATE_STATE:
        return ch_fail(d->error, CH_ERROR_UNSUPPORTED,
                       "%s is an aggregate state, which only ClickHouse can read: select "
                       "finalizeAggregation() of it, or use the function's -Merge form",
                       type->text);
    case CHT_UNKNOWN:
        return ch_fail(d->error, CH_ERROR_UNSUPPORTED,
                       "the type %s is not known: select toString() of it", type->text);
    default: return true;
    }
}

static bool shape(ChDecoder *d, ChColumn *column, const ChTypeName *type) {
    if (!type->low_cardinality) return shape_values(d, column, type);
    column->type = type;
    column->layout = CH_LAYOUT_DICTIONARY;
    return add_children(d, column, 1) && shape_values(d, column->children, type);
}

static bool shape_by_name(ChDecoder *d, ChColumn *column, Slice type_name) {
    const ChTypeName *type = pool_parse_type(&d->memory, type_name, d->error);
    return type && shape(d, column, type);
}

/* ---- Prefixes ---- */

static bool expect_version(ChDecoder *d, uint64_t expected, const char *complaint) {
    uint64_t version = 0;
    return take_unsigned(d, sizeof version, &version) &&
           (version == expected || damaged(d, complaint));
}

static const ChTypeName shared_variant = {.kind = CHT_STRING, .text = SHARED_VARIANT};

static int by_type_name(const void *left, const void *right) {
    return strcmp(((const ChColumn *)left)->type->text, ((const ChColumn *)right)->type->text);
}

/* Each block lists the types that its Dynamic values have. */
static bool read_dynamic_types(ChDecoder *d, ChColumn *column) {
    uint64_t version = 0, count = 0;
    if (!take_unsigned(d, sizeof version, &version)) return false;
    bool flattened = version == DYNAMIC_FLATTENED;
    if (!flattened && version != DYNAMIC_WITH_LIMIT) return damaged(d, "a bad Dynamic version");
    if (!flattened && !take_varint(d, &count)) return false; /* the limit */
    if (!take_varint(d, &count)) return false;
    if (count >= (flattened ? MAX_COLUMNS : VARIANT_NULL)) return damaged(d, "too many types");
    if (!need(d, count, 2) || !add_children(d, column, count + !flattened)) return false;
    for (size_t i = 0; i < count; i++) {
        Slice name;
        if (!take_name(d, &name) || !shape_by_name(d, &column->children[i], name)) return false;
    }
    if (flattened) {
        column->width = count <= UINT8_MAX ? 1 : 2; /* `count` itself stands for NULL */
        return true;
    }
    if (!shape(d, &column->children[count], &shared_variant)) return false;
    qsort(column->children, column->child_count, sizeof *column->children, by_type_name);
    return expect_version(d, VARIANT_PLAIN, "a bad Variant mode");
}

static bool read_own_prefix(ChDecoder *d, ChColumn *column) {
    uint64_t version = 0;
    if (column->layout == CH_LAYOUT_DICTIONARY)
        return expect_version(d, DICTIONARY_VERSION, "a bad LowCardinality version");
    switch (column->type->kind) {
    case CHT_VARIANT: return expect_version(d, VARIANT_PLAIN, "a bad Variant mode");
    case CHT_DYNAMIC: return read_dynamic_types(d, column);
    case CHT_JSON:
        return take_unsigned(d, sizeof version, &version) &&
               (version == JSON_AS_STRING ||
                ch_fail(d->error, CH_ERROR_UNSUPPORTED,
                        "JSON needs output_format_native_write_json_as_string = 1, which this "
                        "server or user does not allow: select toString() of it"));
    default: return true;
    }
}

/* Dynamic brings new types, so the depth of a type name is no limit here. */
static bool read_prefixes(ChDecoder *d, ChColumn *column, int depth) {
    if (depth > 2 * CH_TYPE_NAME_MAX_DEPTH) return damaged(d, "values are nested too deeply");
    if (!read_own_prefix(d, column)) return false;
    for (size_t i = 0; i < column->child_count; i++)
        if (!read_prefixes(d, &column->children[i], depth + 1)) return false;
    return true;
}

/* ---- Data ---- */

static bool read_data(ChDecoder *d, ChColumn *column, uint64_t rows);

static bool read_fixed(ChDecoder *d, ChColumn *column, uint64_t rows) {
    column->values = take(d, rows, column->width);
    return column->values != NULL;
}

static uint32_t *add_positions(ChDecoder *d, ChColumn *column, uint64_t rows) {
    uint32_t *positions = pool_take(&d->memory, rows + 1, sizeof *positions, d->error);
    column->positions = positions;
    return positions;
}

static bool read_strings(ChDecoder *d, ChColumn *column, uint64_t rows) {
    uint32_t *positions = need(d, rows, 1) ? add_positions(d, column, rows) : NULL;
    if (!positions) return false;
    size_t start = d->position;
    for (size_t row = 0; row < rows;) {
        /* Short strings that have already arrived: nearly all of them. */
        const uint8_t *input = (const uint8_t *)d->input.data;
        size_t at = d->position, end = d->input.length;
        if (end > MAX_BLOCK_BYTES) end = MAX_BLOCK_BYTES;
        for (; row < rows && at < end && input[at] < 0x80 && input[at] < end - at; row++) {
            positions[row] = (uint32_t)(at - start);
            at += 1U + input[at];
        }
        d->position = at;
        if (row == rows) break;
        positions[row++] = (uint32_t)(at - start);
        uint64_t length = 0;
        if (!take_varint(d, &length) || !take(d, length, 1)) return false;
    }
    positions[rows] = (uint32_t)(d->position - start);
    column->values = d->input.data + start;
    return true;
}

static bool read_children(ChDecoder *d, ChColumn *column, uint64_t rows) {
    for (size_t i = 0; i < column->child_count; i++)
        if (!read_data(d, &column->children[i], rows)) return false;
    return true;
}

static bool read_arrays(ChDecoder *d, ChColumn *column, uint64_t rows) {
    if (!read_fixed(d, column, rows)) return false;
    uint64_t end = 0;
    for (size_t row = 0; row < rows; row++) {
        uint64_t next = ch_load_unsigned(column->values + row * sizeof next, sizeof next);
        if (next < end) return damaged(d, "an array ends before it starts");
        end = next;
    }
    return read_children(d, column, end);
}

static bool read_dictionary(ChDecoder *d, ChColumn *column, uint64_t rows) {
    uint64_t flags = 0, entries = 0, keys = 0;
    if (!take_unsigned(d, sizeof flags, &flags)) return false;
    if ((flags & DICTIONARY_KEY_WIDTH_MASK) > 3 || flags & DICTIONARY_IS_SHARED ||
        !(flags & DICTIONARY_FOLLOWS))
        return damaged(d, "bad LowCardinality flags");
    column->width = (size_t)1 << (flags & DICTIONARY_KEY_WIDTH_MASK);
    if (!take_unsigned(d, sizeof entries, &entries) || !read_children(d, column, entries) ||
        !take_unsigned(d, sizeof keys, &keys))
        return false;
    if (keys != rows) return damaged(d, "a LowCardinality column has the wrong length");
    if (!read_fixed(d, column, rows)) return false;
    for (size_t row = 0; row < rows; row++)
        if (ch_unsigned_at(column, row) >= entries)
            return damaged(d, "a key is outside its dictionary");
    return true;
}

static bool read_choices(ChDecoder *d, ChColumn *column, uint64_t rows) {
    uint32_t *positions = read_fixed(d, column, rows) ? add_positions(d, column, rows) : NULL;
    if (!positions) return false;
    uint32_t *counts = pool_take(&d->memory, column->child_count, sizeof *counts, d->error);
    if (!counts) return false;
    for (size_t row = 0; row < rows; row++) {
        uint64_t choice = ch_unsigned_at(column, row);
        if (choice < column->child_count)
            positions[row] = counts[choice]++;
        else if (choice != VARIANT_NULL && choice != column->child_count)
            return damaged(d, "a value is of none of its column's types");
    }
    for (size_t i = 0; i < column->child_count; i++) {
        if (counts[i] && column->children[i].type == &shared_variant)
            return ch_fail(d->error, CH_ERROR_UNSUPPORTED,
                           "a Dynamic value is past its column's max_types, and this server or "
                           "user does not allow it to be sent flattened: select toString() of it");
        if (!read_data(d, &column->children[i], counts[i])) return false;
    }
    return true;
}

static bool read_data(ChDecoder *d, ChColumn *column, uint64_t rows) {
    if (!rows) return true;
    if (column->type->nullable && !column->type->low_cardinality) {
        column->nulls = take(d, rows, 1);
        if (!column->nulls) return false;
    }
    switch (column->layout) {
    case CH_LAYOUT_FIXED: return read_fixed(d, column, rows);
    case CH_LAYOUT_STRINGS: return read_strings(d, column, rows);
    case CH_LAYOUT_ARRAYS: return read_arrays(d, column, rows);
    case CH_LAYOUT_DICTIONARY: return read_dictionary(d, column, rows);
    case CH_LAYOUT_CHOICE: return read_choices(d, column, rows);
    case CH_LAYOUT_FIELDS:
    case CH_LAYOUT_BIT_PLANES:
        /* Tuple() has a filler byte for each row. */
        return column->child_count ? read_children(d, column, rows) : take(d, rows, 1) != NULL;
    }
    return false;
}

/* ---- Blocks ---- */

/* Numbered fields about aggregation, of no use to a client; 0 ends them. */
static bool skip_block_info(ChDecoder *d) {
    static const size_t field_widths[] = {0, 1, 4};
    uint64_t field = 0;
    do {
        if (!take_unsigned(d, 1, &field)) return false;
        if (field > 2) return damaged(d, "a block does not start as it should");
        if (!take(d, field_widths[field], 1)) return false;
    } while (field);
    return true;
}

static bool read_column(ChDecoder *d, ChColumn *column, uint64_t rows) {
    Slice name, type;
    size_t start = d->position;
    if (!take_name(d, &name)) return false;
    column->name = pool_copy(&d->memory, name, d->error);
    if (!column->name || !take_name(d, &type)) return false;
    bytes_append(&d->columns, d->input.data + start, d->position - start);
    if (shape_by_name(d, column, type) && (!rows || read_prefixes(d, column, 0)) &&
        read_data(d, column, rows))
        return true;
    if (d->error->kind != CH_ERROR_UNSUPPORTED) return false;
    return ch_fail(d->error, CH_ERROR_UNSUPPORTED, "column \"%s\": %s", column->name,
                   d->error->message);
}

static ChColumn *start_block(ChDecoder *d, size_t column_count, size_t row_count) {
    pool_clear(&d->memory);
    ChColumn *columns = pool_take(&d->memory, column_count, sizeof *columns, d->error);
    d->block = (ChBlock){columns, column_count, row_count};
    return columns;
}

static bool read_block(ChDecoder *d) {
    uint64_t count = 0, rows = 0;
    d->position = 0;
    d->columns.length = 0;
    if (!skip_block_info(d) || !take_varint(d, &count) || !take_varint(d, &rows)) return false;
    if (!count || count > MAX_COLUMNS) return damaged(d, "an impossible number of columns");
    ChColumn *columns = start_block(d, count, rows);
    if (!columns) return false;
    for (size_t i = 0; i < count; i++)
        if (!read_column(d, &columns[i], rows)) return false;
    return true;
}

static bool keeps_its_columns(ChDecoder *d) {
    Bytes *first = &d->first_columns;
    if (!first->length) bytes_append(first, d->columns.data, d->columns.length);
    if (first->failed || d->columns.failed) return ch_fail_memory(d->error);
    if (first->length == d->columns.length && !memcmp(first->data, d->columns.data, first->length))
        return true;
    return damaged(d, "the columns change from one block to the next");
}

const ChBlock *ch_decoder_next(ChDecoder *decoder, ChError *error) {
    error->kind = CH_OK;
    decoder->error = error;
    Bytes *input = &decoder->input;
    bytes_drop_front(input, decoder->position);
    decoder->position = 0;
    if (!input->length && !decoder->source->read(decoder->source, input, error)) return NULL;
    /* Columns point into the input, so a block that made it grow is read once more. */
    size_t capacity = 0;
    do {
        capacity = input->capacity;
        if (!read_block(decoder)) return NULL;
    } while (capacity != input->capacity);
    return keeps_its_columns(decoder) ? &decoder->block : NULL;
}

const ChBlock *ch_decoder_empty_block(ChDecoder *decoder, const char *const *pairs, size_t count,
                                      ChError *error) {
    decoder->error = error;
    ChColumn *columns = start_block(decoder, count, 0);
    for (size_t i = 0; columns && i < count; i++, pairs += 2) {
        columns[i].name = pool_copy(&decoder->memory, (Slice){pairs[0], strlen(pairs[0])}, error);
        if (!columns[i].name ||
            !shape_by_name(decoder, &columns[i], (Slice){pairs[1], strlen(pairs[1])}))
            return NULL;
    }
    return columns ? &decoder->block : NULL;
}

void ch_decoder_free(ChDecoder *decoder) {
    bytes_free(&decoder->input);
    bytes_free(&decoder->columns);
    bytes_free(&decoder->first_columns);
    pool_clear(&decoder->memory);
    time_zone_cache_free(&decoder->zones);
}
