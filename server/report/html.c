#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/json.h"
#include "support/memory.h"

/* Colours derive from the page's own text colour, so the figure suits light and dark themes. */
static const char style[] =
    "<style>\n"
    ".pg2click{margin:1em 0}\n"
    ".pg2click-sides{display:flex;flex-wrap:wrap;gap:1em}\n"
    ".pg2click-sides>div{flex:1 1 22em;min-width:0}\n"
    ".pg2click pre{margin:.3em 0;padding:.8em;white-space:pre-wrap;overflow-wrap:anywhere;"
    "border-radius:6px;background:color-mix(in srgb,currentColor 7%,transparent)}\n"
    ".pg2click mark{color:inherit;background:none;text-decoration:underline dotted}\n"
    ".pg2click mark:hover{background:color-mix(in srgb,currentColor 15%,transparent)}\n"
    ".pg2click mark::after{content:attr(data-note);font-size:.7em;vertical-align:super}\n"
    "</style>\n";

typedef struct {
    ByteRange range;
    int note;
} Mark;

static void add_escaped(Text *out, const char *string) {
    text_add_html(out, string, strlen(string));
}

static int outermost_first(const void *left, const void *right) {
    const Mark *a = left, *b = right;
    if (a->range.start != b->range.start) return a->range.start < b->range.start ? -1 : 1;
    if (a->range.end != b->range.end) return a->range.end > b->range.end ? -1 : 1;
    return a->note - b->note;
}

/* The spans on one `side` of the links that have a note, in the order in which they open. */
static Mark *collect_marks(const cJSON *report, const char *side, size_t length, size_t *count) {
    const cJSON *links = json_member(report, "links"), *link = NULL;
    Mark *marks = allocate_zeroed((size_t)cJSON_GetArraySize(links), sizeof *marks);
    *count = 0;
    cJSON_ArrayForEach (link, links) {
        Mark mark = {span_within(json_member(link, side), length),
                     (int)json_number(link, "note", -1)};
        if (mark.note >= 0 && mark.range.end > mark.range.start) marks[(*count)++] = mark;
    }
    qsort(marks, *count, sizeof *marks, outermost_first);
    return marks;
}

static void add_marked_sql(Text *out, const char *sql, const cJSON *report, const char *side) {
    size_t length = strlen(sql), count = 0, next = 0, depth = 0;
    while (length && strchr("\r\n", sql[length - 1])) length--;
    Mark *marks = collect_marks(report, side, length, &count);
    size_t *open_ends = allocate_zeroed(count, sizeof *open_ends);
    for (size_t at = 0; at < length || depth;) {
        size_t limit = depth ? open_ends[depth - 1] : length;
        bool opens = next < count && marks[next].range.start < limit;
        size_t stop = opens ? marks[next].range.start : limit;
        text_add_html(out, sql + at, stop - at);
        at = stop;
        if (opens) {
            const Mark *mark = &marks[next++];
            if (mark > marks && !outermost_first(mark, mark - 1)) continue;
            const cJSON *note = cJSON_GetArrayItem(json_member(report, "notes"), mark->note);
            text_format(out, "<mark data-note=\"%d\" title=\"", mark->note + 1);
            add_escaped(out, json_string(note, "text"));
            text_add(out, "\">");
            open_ends[depth++] = mark->range.end < limit ? mark->range.end : limit;
        } else if (depth) {
            text_add(out, "</mark>");
            depth--;
        }
    }
    free(open_ends);
    free(marks);
}

static void add_side(Text *out, const char *title, const char *sql, const cJSON *report,
                     const char *side) {
    text_format(out, "<div><strong>%s</strong>\n<pre><code>", title);
    add_marked_sql(out, sql, report, side);
    text_add(out, "</code></pre></div>\n");
}

static void add_note(Text *out, const cJSON *note) { add_escaped(out, json_string(note, "text")); }

static void add_join(Text *out, const cJSON *join) {
    Text title = {0};
    add_join_title(&title, join);
    text_add(out, "<code>");
    add_escaped(out, title.data);
    text_add(out, "</code>. ");
    add_escaped(out, json_string(join, "reason"));
    text_free(&title);
}

static void add_assumption(Text *out, const cJSON *assumption) {
    text_add(out, "Assumes that <code>");
    add_escaped(out, json_string(assumption, "name"));
    text_add(out, "</code> is <code>");
    add_escaped(out, json_string(assumption, "value"));
    text_add(out, "</code>.");
}

static void add_list(Text *out, const char *tag, const cJSON *items,
                     void (*add_item)(Text *, const cJSON *)) {
    if (!cJSON_GetArraySize(items)) return;
    text_format(out, "<%s>\n", tag);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, items) {
        text_add(out, "<li>");
        add_item(out, item);
        text_add(out, "</li>\n");
    }
    text_format(out, "</%s>\n", tag);
}

void add_report_html(Text *out, const Text *query, const cJSON *report) {
    text_format(out, "<figure class=\"pg2click\">\n%s<div class=\"pg2click-sides\">\n", style);
    add_side(out, "PostgreSQL", query->data, report, "source");
    if (*json_string(report, "sql"))
        add_side(out, "ClickHouse", json_string(report, "sql"), report, "target");
    text_add(out, "</div>\n");
    const cJSON *error = json_member(report, "error");
    if (cJSON_IsObject(error)) {
        text_format(out, "<p><strong>%s:</strong> ", json_string(report, "verdict"));
        add_escaped(out, json_string(error, "message"));
        if (*json_string(error, "hint")) text_add(out, "<br>");
        add_escaped(out, json_string(error, "hint"));
        text_add(out, "</p>\n");
    }
    add_list(out, "ol", json_member(report, "notes"), add_note);
    add_list(out, "ul", json_member(report, "joins"), add_join);
    add_list(out, "ul", json_member(report, "assumptions"), add_assumption);
    text_add(out, "</figure>\n");
}
