/* CSV as PostgreSQL's COPY writes it: NULL is nothing, and an empty string is "".
 * The spreadsheet form is the same, but for text that a spreadsheet would run as a formula. */
#include "native/scalar_text.h"
#include "output/formats.h"

static bool starts_a_formula(char c) { return c && strchr("=+-@\t\r", c); }

/* The text is what `out` holds from `start` on. */
static void finish_text(Bytes *out, size_t start, bool for_spreadsheet) {
    if (out->failed) return;
    bool guarded = for_spreadsheet && out->length > start && starts_a_formula(out->data[start]);
    if (guarded && bytes_reserve(out, 1)) {
        memmove(out->data + start + 1, out->data + start, out->length++ - start);
        out->data[start] = '\'';
    }
    Slice text = {out->data + start, out->length - start};
    /* Some spreadsheets split on ";" or a tab. To COPY, a line of "\." is the end. */
    bool quoted = for_spreadsheet || !text.length || slice_is(text, "\\.");
    for (size_t i = 0; i < text.length && !quoted; i++) {
        char c = text.data[i];
        quoted = c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r');
    }
    if (quoted) bytes_quote_from(out, start, '"', QUOTE_BY_DOUBLING);
}

static void add_header(Sheet *sheet, bool for_spreadsheet) {
    for (size_t i = 0; i < sheet->field_count; i++) {
        if (i) bytes_append_char(&sheet->out, ',');
        size_t start = sheet->out.length;
        bytes_append_text(&sheet->out, sheet->fields[i].name);
        finish_text(&sheet->out, start, for_spreadsheet);
    }
    bytes_append_char(&sheet->out, '\n');
}

static inline void add_row(Sheet *sheet, const ChColumn *columns, size_t row,
                           bool for_spreadsheet) {
    Bytes *out = &sheet->out;
    for (size_t i = 0; i < sheet->field_count; i++) {
        ChCell cell = ch_cell(&columns[i], row);
        const ChStyle *style = &sheet->fields[i].style;
        if (cell.column && ch_is_scalar(cell.column->type->kind)) {
            append_scalar(cell, style, out);
        } else if (cell.column) {
            size_t start = out->length;
            ch_cell_text(cell, style, out);
            finish_text(out, start, for_spreadsheet && !sheet->fields[i].is_number);
        }
        bytes_append_char(out, i + 1 < sheet->field_count ? ',' : '\n');
    }
}

static void begin_csv(Sheet *sheet) { add_header(sheet, false); }

static void add_csv_row(Sheet *sheet, const ChColumn *columns, size_t row) {
    add_row(sheet, columns, row, false);
}

static void begin_spreadsheet(Sheet *sheet) {
    bytes_append_text(&sheet->out, "\xEF\xBB\xBF"); /* without it, Excel does not assume UTF-8 */
    add_header(sheet, true);
}

static void add_spreadsheet_row(Sheet *sheet, const ChColumn *columns, size_t row) {
    add_row(sheet, columns, row, true);
}

const Format csv_format = {"csv", begin_csv, add_csv_row, NULL, true};
const Format spreadsheet_format = {"spreadsheet", begin_spreadsheet, add_spreadsheet_row, NULL,
                                   true};
