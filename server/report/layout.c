#include "report/layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

enum { PAGE_WIDTH = 100, MAX_CELL_BYTES = 120 };

void add_paragraph(Text *out, const char *lead, const char *words) {
    size_t indent = display_width(lead, strlen(lead)), column = indent;
    text_add_printable(out, lead);
    char *copy = must(strdup(words)), *rest = NULL;
    for (char *word = strtok_r(copy, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        size_t width = display_width(word, strlen(word));
        if (column > indent && column + 1 + width > PAGE_WIDTH) {
            text_add(out, "\n");
            text_add_repeated(out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            text_add(out, " ");
            column++;
        }
        text_add_printable(out, word);
        column += width;
    }
    text_add(out, "\n");
    free(copy);
}

void add_indented(Text *out, const char *lines) {
    char *copy = must(strdup(lines + strspn(lines, "\r\n")));
    for (size_t end = strlen(copy); end && isspace((unsigned char)copy[end - 1]);) copy[--end] = 0;
    for (char *rest = copy; rest;) {
        const char *line = strsep(&rest, "\n");
        if (*line) text_add(out, "  ");
        text_add_printable(out, line);
        text_add(out, "\n");
    }
    free(copy);
}

void add_one_line(Text *out, const char *bytes, size_t length, size_t limit) {
    Text line = {0};
    bool space_pending = false;
    text_add(&line, "");
    for (size_t at = 0; at < length; at++) {
        if (isspace((unsigned char)bytes[at]) || !bytes[at]) {
            space_pending = line.length > 0;
        } else if (line.length >= limit && (bytes[at] & 0xC0) != 0x80) {
            text_add(&line, "...");
            break;
        } else {
            text_add_repeated(&line, ' ', space_pending);
            text_add_bytes(&line, bytes + at, 1);
            space_pending = false;
        }
    }
    text_add_printable(out, line.data);
    text_free(&line);
}

void add_count(Text *out, double count) {
    char *digits = format_string("%.0f", count);
    for (size_t at = 0, length = strlen(digits); at < length; at++)
        text_format(out, "%s%c", at && (length - at) % 3 == 0 ? "," : "", digits[at]);
    free(digits);
}

void add_byte_size(Text *out, double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < LENGTH_OF(units); unit++) bytes /= 1024;
    text_format(out, "%.*f %s", unit && bytes < 100 ? 1 : 0, bytes, units[unit]);
}

Text *grid_cell(Grid *grid) {
    enum { STEP = 256 };
    if (grid->count % STEP == 0)
        grid->cells = must(realloc(grid->cells, (grid->count + STEP) * sizeof *grid->cells));
    Text *cell = &grid->cells[grid->count++];
    *cell = (Text){0};
    return cell;
}

void grid_add(Grid *grid, const char *words) {
    add_one_line(grid_cell(grid), words, strlen(words), MAX_CELL_BYTES);
}

void grid_add_titles(Grid *grid, const char *const *titles) {
    for (size_t i = 0; grid->alignments[i]; i++) grid_add(grid, titles[i]);
}

void grid_finish(Grid *grid, Text *out) {
    size_t columns = strlen(grid->alignments);
    size_t *widths = allocate_zeroed(columns, sizeof *widths);
    for (size_t i = 0; i < grid->count; i++) {
        size_t width = display_width(grid->cells[i].data, grid->cells[i].length);
        if (width > widths[i % columns]) widths[i % columns] = width;
    }
    for (size_t i = 0; i < grid->count; i++) {
        Text *cell = &grid->cells[i];
        size_t padding = widths[i % columns] - display_width(cell->data, cell->length);
        bool is_right = grid->alignments[i % columns] == 'r';
        text_add_repeated(out, ' ', 2 + (is_right ? padding : 0));
        text_add_bytes(out, cell->data, cell->length);
        text_add_repeated(out, ' ', is_right ? 0 : padding);
        text_free(cell);
        if ((i + 1) % columns) continue;
        while (out->length && out->data[out->length - 1] == ' ')
            text_truncate(out, out->length - 1);
        text_add(out, "\n");
    }
    free(widths);
    free(grid->cells);
    *grid = (Grid){0};
}
