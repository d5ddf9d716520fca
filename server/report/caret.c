#include "report/caret.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

/* Generated SQL is often one very long line: show this many bytes on each side of the error. */
enum { CONTEXT_BYTES = 72 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

static size_t character_start(const Text *source, size_t offset) {
    while (offset && (source->data[offset] & 0xC0) == 0x80) offset--;
    return offset;
}

size_t line_number_at(const Text *source, size_t offset) {
    size_t line = 1;
    for (size_t at = 0; at < smaller(offset, source->length); at++)
        line += is_line_break(source->data[at]) && strncmp(source->data + at, "\r\n", 2) != 0;
    return line;
}

/* Adds part of a line, with a space for each tab so that the carets line up. Returns its width. */
static size_t add_excerpt(Text *out, const Text *source, size_t start, size_t end) {
    char *part = must(strndup(source->data + start, end - start));
    for (char *tab = part; (tab = strchr(tab, '\t'));) *tab = ' ';
    size_t before = out->length;
    text_add_printable(out, part);
    free(part);
    return display_width(out->data + before, out->length - before);
}

static void add_source_line(Text *out, const char *file_name, const Text *query, size_t start,
                            size_t end) {
    /* An error at the end of the input belongs after the last word, not on a blank line. */
    if (start == query->length)
        while (start && is_line_break(query->data[start - 1])) start--;
    size_t line_start = start, line_end = start + strcspn(query->data + start, "\r\n"), column = 1;
    for (; line_start && !is_line_break(query->data[line_start - 1]); line_start--)
        column += (query->data[line_start - 1] & 0xC0) != 0x80;

    size_t from = start - smaller(start - line_start, CONTEXT_BYTES);
    size_t to = smaller(line_end, start + CONTEXT_BYTES);
    if (from > line_start) from = character_start(query, from);
    if (to < line_end) to = character_start(query, to);
    if (to < start) to = start;
    end = end < start ? start : smaller(end, to);

    size_t line = line_number_at(query, start);
    int gutter = snprintf(NULL, 0, "%zu", line);
    const char *ellipsis = from > line_start ? "..." : "";
    text_format(out, "%*s--> ", gutter, "");
    text_add_printable(out, file_name);
    text_format(out, ":%zu:%zu\n%zu | %s", line, column, line, ellipsis);
    size_t indent = strlen(ellipsis) + add_excerpt(out, query, from, start);
    size_t carets = add_excerpt(out, query, start, end);
    add_excerpt(out, query, end, to);
    text_format(out, "%s\n%*s | ", to < line_end ? "..." : "", gutter, "");
    text_add_repeated(out, ' ', indent);
    text_add_repeated(out, '^', carets ? carets : 1);
    text_add(out, "\n");
}

void add_caret_error(Text *out, const char *file_name, const Text *query,
                     const Pg2clickResult *result) {
    const Pg2clickError *error = &result->error;
    text_add(out, result->verdict == PG2CLICK_INVALID ? "error: "
                  : result->verdict == PG2CLICK_SPLIT ? "split: "
                                                      : "refused: ");
    text_add_printable(out, error->message);
    if (result->verdict == PG2CLICK_INVALID && error->sqlstate[0])
        text_format(out, " (SQLSTATE %s)", error->sqlstate);
    text_add(out, "\n");
    if (error->start || error->end)
        add_source_line(out, file_name, query, smaller(error->start, query->length), error->end);
    if (!error->hint[0]) return;
    text_add(out, "hint: ");
    text_add_printable(out, error->hint);
    text_add(out, "\n");
}

ExitCode verdict_exit_code(Pg2clickVerdict verdict) {
    return verdict == PG2CLICK_EXACT     ? EXIT_DONE
           : verdict == PG2CLICK_INVALID ? EXIT_INVALID_INPUT
                                         : EXIT_NOT_TRANSLATED;
}
