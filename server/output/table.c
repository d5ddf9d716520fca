/* Aligned columns for a terminal, laid out as psql does.
 * Widths come from a page of rows at a time, so a later page may be wider than the heading. */
#include "native/scalar_text.h"
#include "output/formats.h"
#include "support/text.h"

#include <inttypes.h>

enum { PAGE_ROWS = 1000, PAGE_BYTES = 1 << 20, MAX_PADDED_WIDTH = 200 };

/* Control characters, and bytes that are not UTF-8, would drive the terminal. */
static void append_visible(Slice text, Bytes *out) {
    static const char plain[] = "\n\r\t", escaped[] = "nrt";
    for (size_t i = 0; i < text.length;) {
        uint32_t c = 0;
        size_t length = ch_utf8_character((Slice){text.data + i, text.length - i}, &c);
        const char *named = memchr(plain, text.data[i], sizeof plain - 1);
        bool is_visible = length && c >= ' ' && (c < 0x7F || c > 0x9F);
        if (is_visible)
            bytes_append(out, text.data + i, length);
        else if (named)
            bytes_format(out, "\\%c", escaped[named - plain]);
        else
            bytes_format(out, "\\x%02x", (uint8_t)text.data[i]);
        i += is_visible ? length : 1;
    }
}

static void hold(Sheet *sheet, Field *field, Slice text) {
    size_t start = sheet->held.length;
    append_visible(text, &sheet->held);
    bytes_append_char(&sheet->held, '\0');
    if (sheet->held.failed) return;
    size_t width = display_width(sheet->held.data + start, sheet->held.length - 1 - start);
    if (width > MAX_PADDED_WIDTH) width = MAX_PADDED_WIDTH;
    if (width > field->width) field->width = width;
}

/* Returns the next row's first cell. */
static const char *print_row(Sheet *sheet, const char *cell) {
    Bytes *out = &sheet->out;
    for (size_t i = 0; i < sheet->field_count; i++, cell += strlen(cell) + 1) {
        const Field *field = &sheet->fields[i];
        size_t width = display_width(cell, strlen(cell));
        size_t padding = width < field->width ? field->width - width : 0;
        bytes_append_text(out, i ? " | " : " ");
        if (field->is_number) bytes_append_repeated(out, ' ', padding);
        bytes_append_text(out, cell);
        if (!field->is_number && i + 1 < sheet->field_count)
            bytes_append_repeated(out, ' ', padding);
    }
    bytes_append_char(out, '\n');
    return cell;
}

static void print_rule(Sheet *sheet) {
    for (size_t i = 0; i < sheet->field_count; i++) {
        bytes_append_repeated(&sheet->out, '-', sheet->fields[i].width + 2);
        bytes_append_char(&sheet->out, i + 1 < sheet->field_count ? '+' : '\n');
    }
}

static void print_page(Sheet *sheet) {
    if (sheet->held.failed) return;
    const char *cell = sheet->held.data;
    if (sheet->held_rows == sheet->row_count) {
        cell = print_row(sheet, cell);
        print_rule(sheet);
    }
    for (; sheet->held_rows; sheet->held_rows--) cell = print_row(sheet, cell);
    sheet->held.length = 0;
}

static void begin(Sheet *sheet) {
    for (Field *field = sheet->fields; field < sheet->fields + sheet->field_count; field++)
        hold(sheet, field, (Slice){field->name, strlen(field->name)});
}

static void add_row(Sheet *sheet, const ChColumn *columns, size_t row) {
    Bytes *out = &sheet->out;
    for (size_t i = 0; i < sheet->field_count; i++) {
        ChCell cell = ch_cell(&columns[i], row);
        size_t start = out->length; /* borrows the end of the output */
        ch_cell_text(cell, &sheet->fields[i].style, out);
        if (!cell.column) bytes_append_text(out, "NULL");
        if (out->failed) return;
        hold(sheet, &sheet->fields[i], (Slice){out->data + start, out->length - start});
        out->length = start;
    }
    sheet->row_count++;
    if (++sheet->held_rows == PAGE_ROWS || sheet->held.length > PAGE_BYTES) print_page(sheet);
}

static void end(Sheet *sheet) {
    print_page(sheet);
    bytes_format(&sheet->out, "(%" PRIu64 " row%s)\n", sheet->row_count,
                 sheet->row_count == 1 ? "" : "s");
}

const Format table_format = {"table", begin, add_row, end, false};
