#include "report/layout.h"
#include "report/report.h"
#include "support/json.h"

static void add_name(Text *out, const cJSON *entry) {
    if (*json_string(entry, "join"))
        text_format(out, "--force %s=%s", json_string(entry, "join"),
                    json_string(entry, "alternative"));
    else
        text_add(out, json_string(entry, "label"));
}

static void add_entry(Grid *grid, const cJSON *entry, double planner_seconds) {
    double seconds = json_number(entry, "seconds", -1);
    add_name(grid_cell(grid), entry);
    if (seconds >= 0) {
        text_format(grid_cell(grid), "%.1f ms", 1000 * seconds);
        text_format(grid_cell(grid), "%.2fx", planner_seconds > 0 ? seconds / planner_seconds : 1);
        add_byte_size(grid_cell(grid), json_number(entry, "memory", 0));
    } else {
        for (int i = 0; i < 3; i++) grid_add(grid, "-");
    }
    grid_add(grid, json_string(entry, "outcome"));
    Text *cell = grid_cell(grid);
    const cJSON *algorithm = NULL;
    cJSON_ArrayForEach (algorithm, json_member(entry, "algorithms")) {
        if (cell->length) text_add(cell, ", ");
        text_add_printable(cell, algorithm->valuestring);
    }
    if (!cell->length && seconds >= 0) text_add(cell, "no join");
}

void add_race_text(Text *out, const cJSON *race) {
    const cJSON *entries = json_member(race, "entries"), *entry = NULL;
    Grid grid = {.alignments = "lrrrll"};
    grid_add_titles(&grid, (const char *[]){"strategy", "time", "relative", "memory", "answer",
                                            "ClickHouse ran"});
    cJSON_ArrayForEach (entry, entries)
        add_entry(&grid, entry, json_number(entries->child, "seconds", 0));
    grid_finish(&grid, out);

    cJSON_ArrayForEach (entry, entries) {
        if (!*json_string(entry, "error")) continue;
        text_add(out, "\n");
        add_name(out, entry);
        text_add(out, " failed:\n");
        add_paragraph(out, "  ", json_string(entry, "error"));
    }
    if (cJSON_GetArraySize(entries) == 1) {
        text_add(out, "\nNo join of this query has another allowed strategy.\n");
        return;
    }
    text_add(out, "\nFastest: ");
    add_name(out, cJSON_GetArrayItem(entries, (int)json_number(race, "winner", 0)));
    text_add(out, cJSON_IsTrue(json_member(race, "same")) ? "\n" : "\nThe answers differ.\n");
}
