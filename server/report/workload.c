#include <string.h>

#include "report/layout.h"
#include "report/report.h"
#include "support/json.h"
#include "support/memory.h"

enum { QUERY_EXCERPT_BYTES = 48 };

static void add_share(Grid *grid, double share) {
    text_format(grid_cell(grid), "%.1f%%", 100 * share);
}

static void add_queries(Text *out, const cJSON *queries) {
    Grid grid = {.alignments = "rlrll"};
    grid_add_titles(&grid, (const char *[]){"line", "verdict", "share", "query", "reason"});
    const cJSON *query = NULL;
    cJSON_ArrayForEach (query, queries) {
        const char *name = json_string(query, "name"), *sql = json_string(query, "query");
        text_format(grid_cell(&grid), "%.0f", json_number(query, "line", 0));
        grid_add(&grid, json_string(query, "verdict"));
        add_share(&grid, json_number(query, "share", 0));
        /* pg_stat_statements names a query by a number, which says less than its text. */
        const char *label = name[strspn(name, "-0123456789")] ? name : sql;
        add_one_line(grid_cell(&grid), label, strlen(label), QUERY_EXCERPT_BYTES);
        grid_add(&grid, json_string(json_member(query, "error"), "message"));
    }
    text_add(out, "Queries\n");
    grid_finish(&grid, out);
}

static void add_blockers(Text *out, const cJSON *blockers) {
    if (cJSON_GetArraySize(blockers)) text_add(out, "\nBlockers, by the share that they hold up\n");
    const cJSON *blocker = NULL;
    cJSON_ArrayForEach (blocker, blockers) {
        int count = cJSON_GetArraySize(json_member(blocker, "queries"));
        Text lead = {0};
        text_format(&lead, "  %5.1f%%  %4d %-7s  ", 100 * json_number(blocker, "share", 0), count,
                    count == 1 ? "query" : "queries");
        add_paragraph(out, lead.data, json_string(blocker, "message"));
        memset(lead.data, ' ', lead.length);
        if (*json_string(blocker, "hint"))
            add_paragraph(out, lead.data, json_string(blocker, "hint"));
        text_free(&lead);
    }
}

static void add_totals(Text *out, const cJSON *queries) {
    Grid grid = {.alignments = "lrr"};
    grid_add_titles(&grid, (const char *[]){"verdict", "queries", "share"});
    const char *const verdicts[] = {"exact", "split", "refused", "invalid", "skipped"};
    for (size_t i = 0; i < LENGTH_OF(verdicts); i++) {
        double count = 0, share = 0;
        const cJSON *query = NULL;
        cJSON_ArrayForEach (query, queries) {
            if (!json_is(query, "verdict", verdicts[i])) continue;
            count++;
            share += json_number(query, "share", 0);
        }
        if (i && !count) continue;
        grid_add(&grid, verdicts[i]);
        add_count(grid_cell(&grid), count);
        add_share(&grid, share);
    }
    text_add(out, "\nReadiness\n");
    grid_finish(&grid, out);
}

void add_workload_text(Text *out, const cJSON *workload) {
    add_queries(out, json_member(workload, "queries"));
    add_blockers(out, json_member(workload, "blockers"));
    add_totals(out, json_member(workload, "queries"));
    if (!json_is(workload, "weight", "count"))
        text_format(out, "\nShares are of the total %s.\n", json_string(workload, "weight"));
}
