/* Short ways to run a statement, and to put text into one. */
#include "clickhouse/client.h"
#include "native/cell_text.h"
#include "support/memory.h"

#include <stdlib.h>

bool ch_perform(ChClient *client, const ChRequest *request, ChStatistics *statistics,
                ChError *error) {
    ChRequest statement = *request;
    statement.writes = statement.columns_optional = true;
    ChQuery *query = ch_query_start(client, &statement, error);
    while (ch_query_next(query, error)) continue;
    if (query && statistics) *statistics = ch_query_statistics(query);
    ch_query_close(query);
    return error->kind == CH_OK;
}

static void add_rows(ChRows *rows, const ChBlock *block) {
    size_t count = rows->row_count * rows->column_count;
    rows->column_count = block->column_count;
    rows->row_count += block->row_count;
    rows->cells = (char **)must(
        realloc((void *)rows->cells, rows->row_count * rows->column_count * sizeof *rows->cells));
    Bytes text = {0};
    for (size_t row = 0; row < block->row_count; row++) {
        for (size_t i = 0; i < block->column_count; i++) {
            ChCell cell = ch_cell(&block->columns[i], row);
            text.length = 0;
            ch_cell_text(cell, &(ChStyle){0}, &text);
            const char *string = bytes_text(&text);
            rows->cells[count++] = cell.column ? must(text.failed ? NULL : strdup(string)) : NULL;
        }
    }
    bytes_free(&text);
}

bool ch_fetch(ChClient *client, const ChRequest *request, ChRows *rows, ChError *error) {
    *rows = (ChRows){0};
    ChRequest question = *request;
    question.columns_optional = true;
    ChQuery *query = ch_query_start(client, &question, error);
    for (const ChBlock *block; (block = ch_query_next(query, error));) add_rows(rows, block);
    ch_query_close(query);
    return error->kind == CH_OK;
}

const char *ch_rows_at(const ChRows *rows, size_t row, size_t column) {
    if (row >= rows->row_count || column >= rows->column_count) return NULL;
    return rows->cells[row * rows->column_count + column];
}

void ch_rows_free(ChRows *rows) {
    for (size_t i = 0; i < rows->row_count * rows->column_count; i++) free(rows->cells[i]);
    free((void *)rows->cells);
    *rows = (ChRows){0};
}

void ch_escape_parameter(const char *text, Bytes *out) {
    static const char plain[] = "\\\t\n\r", escaped[] = "\\tnr";
    for (; *text; text++) {
        const char *special = strchr(plain, *text);
        if (special) bytes_append_char(out, '\\');
        bytes_append(out, special ? escaped + (special - plain) : text, 1);
    }
    bytes_text(out);
}

static void append_quoted(const char *text, char quote, Bytes *out) {
    size_t start = out->length;
    bytes_append_text(out, text);
    bytes_quote_from(out, start, quote, QUOTE_BY_BACKSLASH);
    bytes_text(out);
}

void ch_quote_name(const char *name, Bytes *out) { append_quoted(name, '`', out); }
void ch_quote_literal(const char *text, Bytes *out) { append_quoted(text, '\'', out); }

void ch_quote_table(const char *database, const char *table, Bytes *out) {
    if (database) {
        ch_quote_name(database, out);
        bytes_append_char(out, '.');
    }
    ch_quote_name(table, out);
}
