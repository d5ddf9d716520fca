#include "clickhouse/insert.h"

#include "native/cell_text.h"
#include "native/encoder.h"
#include "support/memory.h"

#include <stdlib.h>

struct ChInsert {
    ChClient *client;
    const ChInsertTarget *target;
    Bytes statement;
    ChEncoder *encoder;
    uint64_t written;
};

/* A batch counts as written once the server answers, so nothing may be put off or passed over. */
static const ChPair insert_settings[] = {
    {"async_insert", "0"},
    {"insert_distributed_sync", "1"},
    {"insert_deduplicate", "0"},
    {"input_format_native_allow_types_conversion", "0"},
    {"input_format_skip_unknown_fields", "0"},
    {"max_partitions_per_insert_block", "0"},
};

static bool fetch(const ChInsert *insert, const char *sql, ChRows *rows, ChError *error) {
    ChRequest request = {
        .sql = sql, .cancelled = insert->target->cancelled, .context = insert->target->context};
    return ch_fetch(insert->client, &request, rows, error);
}

static const char *type_of(const ChRows *description, const char *name) {
    for (size_t row = 0; row < description->row_count; row++)
        if (!strcmp(ch_rows_at(description, row, 0), name)) return ch_rows_at(description, row, 1);
    return NULL;
}

static ChEncoder *new_encoder(const ChInsertTarget *target, const ChRows *description,
                              const char *time_zone, ChError *error) {
    ChEncoderColumn *columns = allocate_zeroed(target->column_count, sizeof *columns);
    bool found = true;
    for (size_t i = 0; found && i < target->column_count; i++) {
        const ChInsertColumn *column = &target->columns[i];
        bool bytea = ch_style_for(column->postgres_type, NULL).meaning == CH_AS_BYTEA;
        columns[i] = (ChEncoderColumn){column->name, type_of(description, column->name), bytea};
        found =
            columns[i].type || ch_fail(error, CH_ERROR_VALUE,
                                       "the ClickHouse table has no column \"%s\"", column->name);
    }
    ChEncoderOptions options = {columns, target->column_count, time_zone,
                                target->null_arrays_as_empty};
    ChEncoder *encoder = found ? ch_encoder_new(&options, error) : NULL;
    free(columns);
    return encoder;
}

ChInsert *ch_insert_start(ChClient *client, const ChInsertTarget *target, ChError *error) {
    ChInsert *insert = allocate_zeroed(1, sizeof *insert);
    *insert = (ChInsert){.client = client, .target = target};
    Bytes *sql = &insert->statement;
    bytes_append_text(sql, "DESCRIBE TABLE ");
    ch_quote_table(target->database, target->table, sql);
    ChRows description = {0}, zone = {0};
    if (fetch(insert, bytes_text(sql), &description, error) &&
        fetch(insert, "SELECT timezone()", &zone, error))
        insert->encoder = new_encoder(target, &description, ch_rows_at(&zone, 0, 0), error);
    ch_rows_free(&description);
    ch_rows_free(&zone);

    sql->length = 0;
    bytes_append_text(sql, "INSERT INTO ");
    ch_quote_table(target->database, target->table, sql);
    for (size_t i = 0; i < target->column_count; i++) {
        bytes_append_text(sql, i ? ", " : " (");
        ch_quote_name(target->columns[i].name, sql);
    }
    bytes_append_text(sql, ") FORMAT Native\n");
    if (insert->encoder) return insert;
    ch_insert_close(insert);
    return NULL;
}

bool ch_insert_finish(ChInsert *insert, ChError *error) {
    size_t rows = ch_encoder_rows(insert->encoder);
    if (!rows) return true;
    ChRequest request = {.sql = bytes_text(&insert->statement),
                         .settings = insert_settings,
                         .setting_count = LENGTH_OF(insert_settings),
                         .cancelled = insert->target->cancelled,
                         .context = insert->target->context};
    request.data = ch_encoder_block(insert->encoder, &request.data_count, error);
    if (!request.data || !ch_perform(insert->client, &request, NULL, error)) return false;
    insert->written += rows;
    ch_encoder_clear(insert->encoder);
    return true;
}

bool ch_insert_row(ChInsert *insert, const Slice *values, ChError *error) {
    if (!ch_encoder_add_row(insert->encoder, values, error)) return false;
    size_t limit =
        insert->target->batch_bytes ? insert->target->batch_bytes : CH_INSERT_BATCH_BYTES;
    return ch_encoder_bytes(insert->encoder) < limit || ch_insert_finish(insert, error);
}

uint64_t ch_insert_written(const ChInsert *insert) { return insert->written; }

void ch_insert_close(ChInsert *insert) {
    if (!insert) return;
    ch_encoder_free(insert->encoder);
    bytes_free(&insert->statement);
    free(insert);
}
