#include "compare/answer.h"

#include <stdlib.h>

#include "support/json.h"
#include "support/memory.h"

/* A cell is its size, then that many bytes: none for NULL, otherwise its text and a NUL. */
typedef uint32_t CellSize;

Answer answer_new(void) { return (Answer){.columns = must(cJSON_CreateArray())}; }

void describe_column(cJSON *columns, const char *name, const char *type) {
    cJSON *column = must(cJSON_CreateObject());
    json_set(column, "name", json_from_string(name));
    json_set(column, "type", json_from_string(type));
    cJSON_AddItemToArray(columns, column);
}

void answer_add_cell(Answer *answer, Slice cell) {
    CellSize size = cell.data ? (CellSize)cell.length + 1 : 0;
    text_add_bytes(&answer->row, &size, sizeof size);
    if (!cell.data) return;
    text_add_bytes(&answer->row, cell.data, cell.length);
    text_add_bytes(&answer->row, "", 1);
}

void answer_end_row(Answer *answer) {
    spool_add(&answer->rows, (Slice){answer->row.data, answer->row.length});
    text_truncate(&answer->row, 0);
    answer->row_count++;
}

void answer_free(Answer *answer) {
    cJSON_Delete(answer->columns);
    spool_free(&answer->rows);
    text_free(&answer->row);
    free(answer->error);
    *answer = (Answer){0};
}

size_t answer_width(const Answer *answer) { return (size_t)cJSON_GetArraySize(answer->columns); }

Slice take_cell(Slice *row) {
    CellSize size = 0;
    memcpy(&size, row->data, sizeof size);
    Slice cell = size ? (Slice){row->data + sizeof size, size - 1} : (Slice){0};
    *row = (Slice){row->data + sizeof size + size, row->length - sizeof size - size};
    return cell;
}

cJSON *row_to_json(Slice row) {
    cJSON *cells = must(cJSON_CreateArray());
    while (row.length) {
        Slice cell = take_cell(&row);
        cJSON_AddItemToArray(cells, json_from_bytes(cell.data, cell.length));
    }
    return cells;
}

cJSON *answer_first_rows(Answer *answer, size_t count) {
    enum { MAX_BYTES = 4 << 20 };
    cJSON *rows = must(cJSON_CreateArray());
    SpoolReader reader = spool_read_all(&answer->rows);
    Slice row;
    for (size_t bytes = 0; count-- && bytes < MAX_BYTES && spool_next(&reader, &row);) {
        cJSON_AddItemToArray(rows, row_to_json(row));
        bytes += row.length;
    }
    spool_reader_free(&reader);
    return rows;
}
