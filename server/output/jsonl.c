/* One JSON object a line. */
#include "output/formats.h"
#include "output/printed.h"
#include "support/memory.h"

#include <stdlib.h>

static bool is_taken(const Field *fields, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(fields[i].name, name)) return true;
    return false;
}

/* A reader of JSON keeps only one of two members of the same name. */
static void make_name_unique(Sheet *sheet, size_t index) {
    Field *field = &sheet->fields[index];
    if (!is_taken(sheet->fields, index, field->name)) return;
    char *name = NULL;
    for (int suffix = 1; !name || is_taken(sheet->fields, sheet->field_count, name); suffix++) {
        free(name);
        name = format_string("%s_%d", field->name, suffix);
    }
    free(field->name);
    field->name = name;
}

static void begin(Sheet *sheet) {
    for (size_t i = 0; i < sheet->field_count; i++) {
        make_name_unique(sheet, i);
        Field *field = &sheet->fields[i];
        bytes_append_char(&field->key, i ? ',' : '{');
        ch_json_string((Slice){field->name, strlen(field->name)}, &field->key);
        bytes_append_char(&field->key, ':');
        sheet->out.failed |= field->key.failed;
    }
}

static void add_row(Sheet *sheet, const ChColumn *columns, size_t row) {
    for (size_t i = 0; i < sheet->field_count; i++) {
        const Field *field = &sheet->fields[i];
        bytes_append(&sheet->out, field->key.data, field->key.length);
        ChCell cell = ch_cell(&columns[i], row);
        if (cell.column && field->printed_type)
            append_printed_json(ch_cell_bytes(cell), field->printed_type, &sheet->out);
        else
            ch_cell_json(cell, &field->style, &sheet->out);
    }
    bytes_append_text(&sheet->out, sheet->field_count ? "}\n" : "{}\n");
}

const Format jsonl_format = {"jsonl", begin, add_row, NULL, true};
