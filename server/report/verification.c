#include <stdlib.h>

#include "report/layout.h"
#include "report/report.h"
#include "support/json.h"
#include "support/memory.h"

/* Quoted, so that '', 'NULL' and stray spaces can be told apart: that is often the difference. */
static void add_value(Text *cell, const cJSON *value) {
    if (cJSON_IsString(value))
        text_add_json(cell, value->valuestring, strlen(value->valuestring));
    else
        text_add(cell, "NULL");
}

static void add_unmatched(Text *out, const char *engine, const cJSON *side) {
    const cJSON *listed = json_member(side, "unmatched"), *item = NULL;
    if (!cJSON_GetArraySize(listed)) return;
    const cJSON *columns = json_member(side, "columns");
    Text alignments = {0};
    text_add(&alignments, "r");
    text_add_repeated(&alignments, 'l', (size_t)cJSON_GetArraySize(columns));
    Grid grid = {.alignments = alignments.data};
    grid_add(&grid, "row");
    cJSON_ArrayForEach (item, columns) grid_add(&grid, json_string(item, "name"));
    cJSON_ArrayForEach (item, listed) {
        add_count(grid_cell(&grid), json_number(item, "row", 0) + 1);
        const cJSON *value = NULL;
        cJSON_ArrayForEach (value, json_member(item, "values")) add_value(grid_cell(&grid), value);
    }
    text_format(out, "\nOnly in %s\n", engine);
    grid_finish(&grid, out);
    text_free(&alignments);
    double more = json_number(side, "unmatchedCount", 0) - cJSON_GetArraySize(listed);
    if (more > 0) text_format(out, "  and %.0f more\n", more);
}

static void add_summary(Grid *grid, const char *engine, const cJSON *side) {
    grid_add(grid, engine);
    text_format(grid_cell(grid), "%.1f ms", 1000 * json_number(side, "seconds", 0));
    if (*json_string(side, "error")) {
        grid_add(grid, json_string(side, "error"));
        return;
    }
    Text *cell = grid_cell(grid);
    add_count(cell, json_number(side, "rowCount", 0));
    text_add(cell, json_number(side, "rowCount", 0) == 1 ? " row" : " rows");
}

void add_verification_text(Text *out, const cJSON *verification) {
    const cJSON *postgres = json_member(verification, "postgres");
    const cJSON *clickhouse = json_member(verification, "clickhouse");
    char *lead = format_string("%s: ", json_string(verification, "outcome"));
    add_paragraph(out, lead, json_string(verification, "reason"));
    free(lead);
    Grid grid = {.alignments = "lrl"};
    add_summary(&grid, "PostgreSQL", postgres);
    double moved = json_number(verification, "rowsMoved", -1);
    add_summary(&grid, moved < 0 ? "ClickHouse" : "Split plan", clickhouse);
    grid_finish(&grid, out);
    if (moved >= 0) {
        text_add(out, "  Rows moved from ClickHouse to PostgreSQL: ");
        add_count(out, moved);
        text_add(out, "\n");
    }
    add_unmatched(out, "PostgreSQL", postgres);
    add_unmatched(out, "ClickHouse", clickhouse);
}
