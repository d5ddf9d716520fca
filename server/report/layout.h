/* layout.h: paragraphs, tables and quantities for a terminal. Users' text is made printable here.
 */
#ifndef SERVER_REPORT_LAYOUT_H
#define SERVER_REPORT_LAYOUT_H

#include <stdbool.h>

#include "support/text.h"

/* Wraps the words. The first line starts with `lead`, and the rest line up under its end. */
void add_paragraph(Text *out, const char *lead, const char *words);
/* Adds the lines as they are, each indented by two spaces. */
void add_indented(Text *out, const char *lines);
/* Adds the bytes on one line, with runs of white space made single, cut to about `limit` bytes. */
void add_one_line(Text *out, const char *bytes, size_t length, size_t limit);

void add_count(Text *out, double count);     /* 1,500,000 */
void add_byte_size(Text *out, double bytes); /* 1.5 MiB */

/* Cells are added left to right. `alignments` has an 'l' or an 'r' for each column. */
typedef struct {
    const char *alignments;
    Text *cells;
    size_t count;
} Grid;

/* The next cell, for the caller to fill with printable text before asking for another. */
Text *grid_cell(Grid *grid);
void grid_add(Grid *grid, const char *words);
/* A row of them: one for each column. */
void grid_add_titles(Grid *grid, const char *const *titles);
/* Adds the grid, indented by two spaces, and frees it. */
void grid_finish(Grid *grid, Text *out);

#endif
