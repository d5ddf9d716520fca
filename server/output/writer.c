#include "output/writer.h"

#include "native/scalar_text.h"
#include "output/formats.h"
#include "output/printed.h"
#include "output/status_line.h"
#include "support/json.h"
#include "support/memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* Turning values into text costs several times what decoding them does, so threads share it. */
enum { MAX_SHARES = 8, MIN_SHARE_ROWS = 2048, HELD_BYTES = 16 << 20, PRINT_BYTES = 64 << 10 };

/* Consecutive rows of a block, and their text. */
typedef struct {
    _Alignas(128) Sheet sheet; /* apart from other threads' cache lines */
    const Format *format;
    const ChColumn *columns;
    size_t row, end, most_bytes;
    pthread_t thread;
    bool has_thread;
} Share;

static const Format *const formats[] = {[OUTPUT_TABLE] = &table_format,
                                        [OUTPUT_CSV] = &csv_format,
                                        [OUTPUT_SPREADSHEET] = &spreadsheet_format,
                                        [OUTPUT_JSONL] = &jsonl_format};

bool output_format_named(const char *name, OutputFormat *format, ChError *error) {
    for (*format = 0; *format < LENGTH_OF(formats); ++*format)
        if (!name || !strcmp(name, formats[*format]->name)) return true;
    return ch_fail(error, CH_ERROR_USAGE,
                   "--format takes table, csv, jsonl or spreadsheet, not \"%s\"", name);
}

static bool add_fields(Sheet *sheet, const Output *output, const ChBlock *block,
                       TimeZoneCache *zones, ChError *error) {
    size_t count = block ? block->column_count : output->column_count;
    if (output->columns && count != output->column_count)
        return ch_fail(error, CH_ERROR_DAMAGED, "ClickHouse sent %zu columns instead of %zu", count,
                       output->column_count);
    sheet->fields = allocate_zeroed(count, sizeof *sheet->fields);
    for (size_t i = 0; i < count; i++) {
        OutputColumn given = output->columns ? output->columns[i] : (OutputColumn){0};
        Field *field = &sheet->fields[sheet->field_count++];
        field->name = must(strdup(given.name ? given.name : block ? block->columns[i].name : ""));
        field->style = ch_style_for(given.postgres_type, NULL);
        ChTypeKind kind = block ? block->columns[i].type->kind : CHT_NOTHING;
        field->is_number = ch_is_number(kind) && !ch_is_boolean(kind, &field->style);
        if (field->style.meaning != CH_AS_TIMESTAMPTZ || !output->time_zone) continue;
        field->style.zone = time_zone_find(zones, output->time_zone, error);
        if (!field->style.zone) return false;
    }
    formats[output->format]->begin(sheet);
    return true;
}

static bool print(Sheet *sheet, FILE *file, ChError *error) {
    Bytes *out = &sheet->out;
    if (out->failed || sheet->held.failed) return ch_fail_memory(error);
    if (out->length) status_line_clear();
    if (out->length && (fwrite(out->data, out->length, 1, file) != 1 || fflush(file) != 0))
        return ch_fail(error, CH_ERROR_SYSTEM, "cannot write the output: %s", strerror(errno));
    out->length = 0;
    return true;
}

/* Stops early rather than hold much text. */
static void *add_rows(void *context) {
    Share *share = context;
    while (share->row < share->end && share->sheet.out.length < share->most_bytes)
        share->format->add_row(&share->sheet, share->columns, share->row++);
    return NULL;
}

static size_t count_shares(const Format *format, size_t rows) {
    size_t count = format->rows_are_independent ? rows / MIN_SHARE_ROWS : 1;
    if (count <= 1) return 1;
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (count > MAX_SHARES) count = MAX_SHARES;
    return cores > 0 && count > (size_t)cores ? (size_t)cores : count;
}

/* The first share has the real sheet, and the calling thread. */
static bool print_rows(Share *shares, const Output *output, const ChBlock *block, ChError *error) {
    const Format *format = formats[output->format];
    size_t total = block->row_count, count = count_shares(format, total);
    for (size_t i = 0; i < count; i++) {
        Share *share = &shares[i];
        share->sheet.fields = shares->sheet.fields;
        share->sheet.field_count = shares->sheet.field_count;
        share->format = format;
        share->columns = block->columns;
        share->row = total * i / count;
        share->end = total * (i + 1) / count;
        share->most_bytes = HELD_BYTES / count;
        share->has_thread = i && pthread_create(&share->thread, NULL, add_rows, share) == 0;
    }
    bool ok = true;
    for (Share *share = shares; share < shares + count; share++) {
        if (share->has_thread) pthread_join(share->thread, NULL);
        while (ok) {
            add_rows(share);
            ok = print(&share->sheet, output->file, error);
            if (share->row == share->end) break;
        }
    }
    return ok;
}

static bool print_result(Share *shares, const Output *output, ChQuery *query, TimeZoneCache *zones,
                         ChError *error) {
    Sheet *sheet = &shares->sheet;
    const ChBlock *block = ch_query_next(query, error);
    if (!block && (error->kind != CH_OK || !output->columns)) return error->kind == CH_OK;
    if (!add_fields(sheet, output, block, zones, error)) return false;
    for (; block; block = ch_query_next(query, error))
        if (!print_rows(shares, output, block, error)) return false;
    if (error->kind != CH_OK) return false;
    if (formats[output->format]->end) formats[output->format]->end(sheet);
    return print(sheet, output->file, error);
}

static bool names_every_column(const Output *output) {
    for (size_t i = 0; i < output->column_count; i++)
        if (!output->columns[i].name) return false;
    return output->columns != NULL;
}

static void free_fields(Sheet *sheet) {
    for (size_t i = 0; i < sheet->field_count; i++) {
        free(sheet->fields[i].name);
        bytes_free(&sheet->fields[i].key);
    }
    free(sheet->fields);
    bytes_free(&sheet->held);
}

bool output_query(const Output *output, ChClient *client, const ChRequest *request,
                  ChError *error) {
    ChRequest statement = *request;
    statement.columns_optional = output->format == OUTPUT_JSONL || names_every_column(output);
    Share shares[MAX_SHARES] = {0};
    Sheet *sheet = &shares->sheet;
    TimeZoneCache zones = {0};
    ChQuery *query = ch_query_start(client, &statement, error);
    bool ok = print_result(shares, output, query, &zones, error);
    ch_query_close(query);
    status_line_clear();
    free_fields(sheet);
    for (size_t i = 0; i < MAX_SHARES; i++) bytes_free(&shares[i].sheet.out);
    time_zone_cache_free(&zones);
    return ok;
}

/* A column of one row, for the formats to read. */
static ChColumn text_column(Slice cell) {
    static const ChTypeName type = {.kind = CHT_STRING, .text = "String", .family = "String"};
    return (ChColumn){.type = &type,
                      .layout = CH_LAYOUT_FIXED,
                      .width = cell.length,
                      .nulls = cell.data ? NULL : "\1",
                      .values = cell.data};
}

bool output_answer(const Output *output, Answer *answer, ChError *error) {
    const Format *format = formats[output->format];
    Sheet sheet = {.fields = allocate_zeroed(answer_width(answer), sizeof(Field))};
    ChColumn *columns = allocate_zeroed(answer_width(answer), sizeof *columns);
    const cJSON *column = NULL;
    cJSON_ArrayForEach (column, answer->columns) {
        const char *type = json_string(column, "type");
        sheet.fields[sheet.field_count++] =
            (Field){.name = must(strdup(json_string(column, "name"))),
                    .is_number = is_number_type(type),
                    .printed_type = type};
    }
    format->begin(&sheet);
    bool ok = true;
    SpoolReader reader = spool_read_all(&answer->rows);
    for (Slice row; ok && spool_next(&reader, &row);) {
        for (size_t i = 0; i < sheet.field_count; i++) columns[i] = text_column(take_cell(&row));
        format->add_row(&sheet, columns, 0);
        ok = sheet.out.length < PRINT_BYTES || print(&sheet, output->file, error);
    }
    if (ok && answer->rows.error)
        ok = ch_fail(error, CH_ERROR_SYSTEM, "cannot read the result back: %s",
                     strerror(answer->rows.error));
    if (ok && format->end) format->end(&sheet);
    ok = ok && print(&sheet, output->file, error);
    spool_reader_free(&reader);
    free(columns);
    free_fields(&sheet);
    bytes_free(&sheet.out);
    return ok;
}
