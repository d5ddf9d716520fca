#include "native/cell_text.h"

#include "native/scalar_text.h"

#include <stdlib.h>
#include <strings.h>

ChStyle ch_style_for(const char *postgres_type, const TimeZone *zone) {
    if (!postgres_type) return (ChStyle){CH_AS_CLICKHOUSE, zone};
    Slice name = {postgres_type, strcspn(postgres_type, "([")};
    if (slice_is(name, "boolean")) return (ChStyle){CH_AS_BOOLEAN, zone};
    if (slice_is(name, "bytea")) return (ChStyle){CH_AS_BYTEA, zone};
    bool zoned = slice_is(name, "timestamptz") ||
                 (strstr(postgres_type, "timestamp") && strstr(postgres_type, " with time zone"));
    return (ChStyle){zoned ? CH_AS_TIMESTAMPTZ : CH_AS_POSTGRES, zone};
}

static int compare_label(const void *value, const void *label) {
    return *(const int *)value - ((const ChEnumLabel *)label)->value;
}

/* The text of a string or enum. An enum's value may have no label: an outer join fills in 0. */
static inline Slice string_of(ChCell cell, const ChStyle *style,
                              char scratch[CH_SCALAR_TEXT_BYTES]) {
    const ChTypeName *type = cell.column->type;
    if (type->kind == CHT_ENUM) {
        int value = (int)ch_signed_at(cell.column, cell.row);
        const ChEnumLabel *label =
            bsearch(&value, type->labels, type->label_count, sizeof *label, compare_label);
        if (label) return (Slice){label->text, label->length};
        return (Slice){scratch, (size_t)(put_scalar(scratch, cell, style) - scratch)};
    }
    Slice text = ch_cell_bytes(cell);
    if (type->kind == CHT_FIXED_STRING && style->meaning == CH_AS_POSTGRES)
        while (text.length && !text.data[text.length - 1]) text.length--;
    return text;
}

static void append_bytea(Slice bytes, Bytes *out) {
    bytes_append_text(out, "\\x");
    char *room = bytes_reserve(out, 2 * bytes.length);
    if (room) out->length += (size_t)(put_hex(room, bytes.data, bytes.length) - room);
}

/* JSON has no NaN or Infinity, so they become strings. */
static void quote_unless_finite(Bytes *out, size_t start) {
    if (out->length > start && out->data[out->length - 1] > '9')
        bytes_quote_from(out, start, '"', QUOTE_BY_BACKSLASH);
}

/* Each plane holds one bit of every element, the first element in the lowest bit of its last byte.
 */
static void append_bit_planes(ChCell cell, bool json, Bytes *out) {
    const ChColumn *column = cell.column;
    bytes_append_char(out, json ? '[' : '{');
    for (size_t i = 0; i < column->type->precision; i++) {
        uint64_t bits = 0;
        for (size_t plane = 0; plane < column->child_count; plane++) {
            Slice bytes = ch_cell_bytes((ChCell){&column->children[plane], cell.row});
            bits = bits << 1 | ((uint8_t)bytes.data[bytes.length - 1 - i / 8] >> i % 8 & 1);
        }
        if (i) bytes_append_char(out, ',');
        char text[CH_SCALAR_TEXT_BYTES];
        size_t start = out->length;
        char *end = put_float_bits(text, bits, column->child_count / 8);
        bytes_append(out, text, (size_t)(end - text));
        if (json) quote_unless_finite(out, start);
    }
    bytes_append_char(out, json ? ']' : '}');
}

/* ---- Text ---- */

static bool needs_quotes(const Bytes *out, size_t start, const char *punctuation) {
    for (size_t i = start; i < out->length; i++) {
        char c = out->data[i];
        if (c == ' ' || (c >= '\t' && c <= '\r') || strchr(punctuation, c)) return true;
    }
    return out->length == start;
}

static void append_array_element(ChCell cell, const ChStyle *style, Bytes *out) {
    if (!cell.column) {
        bytes_append_text(out, "NULL");
        return;
    }
    size_t start = out->length;
    ChTypeKind kind = cell.column->type->kind;
    if (ch_is_number(kind)) {
        append_scalar(cell, style, out);
        return;
    }
    ch_cell_text(cell, style, out);
    if (kind == CHT_ARRAY) return;
    bool says_null = out->length == start + 4 && strncasecmp(out->data + start, "NULL", 4) == 0;
    if (says_null || needs_quotes(out, start, "{},\"\\"))
        bytes_quote_from(out, start, '"', QUOTE_BY_BACKSLASH);
}

static void append_array(ChCell cell, const ChStyle *style, Bytes *out) {
    ChRange range = ch_cell_range(cell);
    bytes_append_char(out, '{');
    for (size_t row = range.first; row < range.end; row++) {
        if (row > range.first) bytes_append_char(out, ',');
        append_array_element(ch_cell(cell.column->children, row), style, out);
    }
    bytes_append_char(out, '}');
}

static void append_map(ChCell cell, const ChStyle *style, Bytes *out) {
    ChRange range = ch_cell_range(cell);
    for (size_t row = range.first; row < range.end; row++) {
        for (size_t side = 0; side < 2; side++) {
            if (side || row > range.first) bytes_append_text(out, side ? "=>" : ", ");
            ChCell part = ch_cell(&cell.column->children[side], row);
            size_t start = out->length;
            ch_cell_text(part, style, out);
            if (part.column)
                bytes_quote_from(out, start, '"', QUOTE_BY_BACKSLASH);
            else
                bytes_append_text(out, "NULL");
        }
    }
}

static void append_tuple(ChCell cell, const ChStyle *style, Bytes *out) {
    bytes_append_char(out, '(');
    for (size_t i = 0; i < cell.column->child_count; i++) {
        if (i) bytes_append_char(out, ',');
        ChCell field = ch_cell(&cell.column->children[i], cell.row);
        size_t start = out->length;
        ch_cell_text(field, style, out);
        if (field.column && needs_quotes(out, start, "(),\"\\"))
            bytes_quote_from(out, start, '"', QUOTE_BY_DOUBLING_BOTH);
    }
    bytes_append_char(out, ')');
}

static void append_string(ChCell cell, const ChStyle *style, Bytes *out) {
    char scratch[CH_SCALAR_TEXT_BYTES];
    Slice text = string_of(cell, style, scratch);
    if (style->meaning == CH_AS_BYTEA)
        append_bytea(text, out);
    else
        bytes_append(out, text.data, text.length);
}

void ch_cell_text(ChCell cell, const ChStyle *style, Bytes *out) {
    if (!cell.column) return;
    switch (cell.column->type->kind) {
    case CHT_STRING:
    case CHT_FIXED_STRING:
    case CHT_ENUM:
    case CHT_JSON: append_string(cell, style, out); break;
    case CHT_ARRAY: append_array(cell, style, out); break;
    case CHT_MAP: append_map(cell, style, out); break;
    case CHT_TUPLE: append_tuple(cell, style, out); break;
    case CHT_QBIT: append_bit_planes(cell, false, out); break;
    default: append_scalar(cell, style, out);
    }
}

/* ---- JSON ---- */

size_t ch_utf8_character(Slice text, uint32_t *code_point) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (uint8_t)text.data[0];
    *code_point = lead;
    if (lead < 0x80) return 1;
    size_t length = (size_t)__builtin_clz(~(lead << 24));
    if (length < 2 || length > 4 || length > text.length) return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.data[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (text.data[i] & 0x3F);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return 0;
    *code_point = value;
    return length;
}

static void append_json_escape(char c, Bytes *out) {
    static const char plain[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
    const char *found = memchr(plain, c, sizeof plain - 1);
    char text[8] = {'\\'};
    char *end = text + 2;
    if (found)
        text[1] = escaped[found - plain];
    else
        end = put_hex(stpcpy(text, c & 0x80 ? "\\udc" : "\\u00"), &c, 1);
    bytes_append(out, text, (size_t)(end - text));
}

void ch_json_string(Slice text, Bytes *out) {
    bytes_append_char(out, '"');
    size_t copied = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (c >= ' ' && c < 0x80 && c != '"' && c != '\\') continue;
        size_t length = ch_utf8_character((Slice){text.data + i, text.length - i}, &(uint32_t){0});
        if (length > 1) {
            i += length - 1;
            continue;
        }
        bytes_append(out, text.data + copied, i - copied);
        append_json_escape(text.data[i], out);
        copied = i + 1;
    }
    bytes_append(out, text.data + copied, text.length - copied);
    bytes_append_char(out, '"');
}

/* For a value that JSON has no form of, or that stands as a key. */
static void append_text_as_json(ChCell cell, const ChStyle *style, Bytes *out) {
    Bytes text = {0};
    ch_cell_text(cell, style, &text);
    ch_json_string((Slice){bytes_text(&text), text.failed ? 0 : text.length}, out);
    out->failed |= text.failed;
    bytes_free(&text);
}

static void append_json_collection(ChCell cell, const ChStyle *style, Bytes *out) {
    const ChColumn *children = cell.column->children;
    bool is_map = cell.column->type->kind == CHT_MAP;
    ChRange range = ch_cell_range(cell);
    bytes_append_char(out, is_map ? '{' : '[');
    for (size_t row = range.first; row < range.end; row++) {
        if (row > range.first) bytes_append_char(out, ',');
        if (is_map) {
            append_text_as_json(ch_cell(children, row), style, out);
            bytes_append_char(out, ':');
        }
        ch_cell_json(ch_cell(&children[is_map], row), style, out);
    }
    bytes_append_char(out, is_map ? '}' : ']');
}

static void append_json_tuple(ChCell cell, const ChStyle *style, Bytes *out) {
    const ChColumn *fields = cell.column->children;
    size_t count = cell.column->child_count;
    bool named = count > 0;
    for (size_t i = 0; i < count; i++) named &= fields[i].type->field != NULL;
    bytes_append_char(out, named ? '{' : '[');
    for (size_t i = 0; i < count; i++) {
        if (i) bytes_append_char(out, ',');
        if (named) {
            ch_json_string((Slice){fields[i].type->field, strlen(fields[i].type->field)}, out);
            bytes_append_char(out, ':');
        }
        ch_cell_json(ch_cell(&fields[i], cell.row), style, out);
    }
    bytes_append_char(out, named ? '}' : ']');
}

static void append_json_scalar(ChCell cell, const ChStyle *style, Bytes *out) {
    ChTypeKind kind = cell.column->type->kind;
    size_t start = out->length;
    if (ch_is_boolean(kind, style)) {
        bytes_append_text(out, ch_unsigned_at(cell.column, cell.row) ? "true" : "false");
    } else if (ch_is_number(kind)) {
        append_scalar(cell, style, out);
        if (kind == CHT_FLOAT) quote_unless_finite(out, start);
    } else {
        bytes_append_char(out, '"');
        append_scalar(cell, style, out);
        bytes_append_char(out, '"');
    }
}

void ch_cell_json(ChCell cell, const ChStyle *style, Bytes *out) {
    char scratch[CH_SCALAR_TEXT_BYTES];
    switch (cell.column ? cell.column->type->kind : CHT_NOTHING) {
    case CHT_NOTHING: bytes_append_text(out, "null"); break;
    case CHT_STRING:
    case CHT_FIXED_STRING:
    case CHT_ENUM:
        if (style->meaning == CH_AS_BYTEA)
            append_text_as_json(cell, style, out);
        else
            ch_json_string(string_of(cell, style, scratch), out);
        break;
    case CHT_JSON: append_string(cell, &(ChStyle){0}, out); break;
    case CHT_ARRAY:
    case CHT_MAP: append_json_collection(cell, style, out); break;
    case CHT_TUPLE: append_json_tuple(cell, style, out); break;
    case CHT_QBIT: append_bit_planes(cell, true, out); break;
    default: append_json_scalar(cell, style, out);
    }
}
