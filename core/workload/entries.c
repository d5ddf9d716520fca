#include "workload/entries.h"

#include "base/text.h"
#include "parse/statements.h"
#include "parse/tokens.h"

#include <stdlib.h>

enum { MOST_TITLE_LINES = 5 };

typedef struct {
    const char *at;
    char separator;
} Csv;

static const char *read_field(Compiler *c, Csv *csv) {
    Text field = {0};
    while (*csv->at == ' ') csv->at++;
    bool quoted = *csv->at == '"';
    for (csv->at += quoted; *csv->at; csv->at++) {
        char byte = *csv->at;
        if (!quoted && (byte == csv->separator || byte == '\n' || byte == '\r')) break;
        if (quoted && byte == '"' && csv->at[1] != '"') {
            quoted = false;
            continue;
        }
        csv->at += quoted && byte == '"';
        append_char(c, &field, byte);
    }
    return trimmed(c, text_string(&field));
}

static Names read_row(Compiler *c, Csv *csv) {
    Names row = {0};
    PUSH(c, row, read_field(c, csv));
    while (*csv->at == csv->separator) {
        csv->at++;
        PUSH(c, row, read_field(c, csv));
    }
    csv->at += strspn(csv->at, "\r\n");
    return row;
}

static int column_among(Compiler *c, Names header, const char *names) {
    EACH (title, header)
        if (is_one_of(lower_case(c, title), names)) return title_index;
    return -1;
}

static const char *cell(Names row, int column) {
    return column >= 0 && column < row.count ? row.items[column] : NULL;
}

/* A spreadsheet that separates with semicolons writes a decimal comma. */
static double number_in(const char *text, char separator) {
    if (!text || !is_digit(*text)) return -1;
    char point = separator == ';' && strchr(text, ',') ? ',' : '.';
    double value = 0;
    long exponent = 0;
    bool in_fraction = false;
    for (; *text && (is_digit(*text) || strchr(",. ", *text)); text++) {
        in_fraction |= *text == point;
        if (!is_digit(*text)) continue;
        value = value * 10 + (*text - '0');
        exponent -= in_fraction;
    }
    char *end = (char *)text;
    long written = *text == 'e' || *text == 'E' ? strtol(text + 1, &end, 10) : 0;
    if (*end || labs(written / 100)) return -1;
    double scale = 1;
    for (long i = labs(exponent += written); i; i--) scale *= 10;
    value = exponent < 0 ? value / scale : value * scale;
    return value < 1e200 ? value : -1;
}

/* Leaves `csv` after the header, which is the first line with a `query` among its columns. */
static Names find_header(Compiler *c, const char *text, Csv *csv) {
    if (token_is_one_of(text, token_from(text, 0), "select with")) return (Names){0};
    for (int line = 0; line < MOST_TITLE_LINES && *text; line++) {
        size_t length = strcspn(text, "\r\n");
        for (const char *separator = ",;\t|"; *separator; separator++) {
            Names header = read_row(c, &(Csv){copy_bytes(c, text, length), *separator});
            if (column_among(c, header, "query") < 0) continue;
            *csv = (Csv){text + length + strspn(text + length, "\r\n"), *separator};
            return header;
        }
        text += length + strspn(text + length, "\r\n");
    }
    return (Names){0};
}

static void read_csv(Compiler *c, Workload *workload, const char *text, Csv csv, Names header) {
    int query = column_among(c, header, "query"), id = column_among(c, header, "queryid");
    int calls = column_among(c, header, "calls");
    int time = column_among(c, header, "total_exec_time total_time");
    LineCounter lines = {.text = text};
    while (*csv.at) {
        uint32_t line = line_at(&lines, (uint32_t)(csv.at - text));
        Names row = read_row(c, &csv);
        if (cell(row, query) && *cell(row, query))
            PUSH(c, workload->entries,
                 (Entry){cell(row, query), cell(row, id), line,
                         number_in(cell(row, calls), csv.separator),
                         number_in(cell(row, time), csv.separator)});
    }
}

static const char *name_in_comments(Compiler *c, const char *comments) {
    static const char marker[] = "-- name:";
    const char *name = strstr(comments, marker);
    if (!name) return NULL;
    name += strlen(marker);
    return trimmed(c, copy_bytes(c, name, strcspn(name, "\r\n")));
}

static void read_script(Compiler *c, Workload *workload, const char *text) {
    LineCounter lines = {.text = text};
    for (uint32_t at = 0, previous_end = 0;; previous_end = at) {
        Span span = next_statement(text, &at);
        if (span.start == span.end) return;
        const char *before = copy_bytes(c, text + previous_end, span.start - previous_end);
        PUSH(c, workload->entries,
             (Entry){copy_bytes(c, text + span.start, span.end - span.start),
                     name_in_comments(c, before), line_at(&lines, span.start), -1, -1});
    }
}

Workload read_workload(Compiler *c, const char *text) {
    Csv csv = {0};
    Names header = find_header(c, text, &csv);
    Workload workload = {.is_csv = header.count > 0};
    if (workload.is_csv)
        read_csv(c, &workload, text, csv, header);
    else
        read_script(c, &workload, text);
    return workload;
}
