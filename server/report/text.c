#include <string.h>

#include "report/caret.h"
#include "report/layout.h"
#include "report/report.h"
#include "support/json.h"

enum { EXCERPT_BYTES = 72 };

ByteRange span_within(const cJSON *span, size_t length) {
    size_t start = (size_t)json_number(span, "start", 0), end = (size_t)json_number(span, "end", 0);
    if (end > length) end = length;
    return (ByteRange){start < end ? start : end, end};
}

static void add_side_name(Text *out, const cJSON *side) {
    if (*json_string(side, "name"))
        text_add(out, json_string(side, "name"));
    else
        text_format(out, "(join %s)", json_string(side, "join"));
}

void add_join_title(Text *out, const cJSON *join) {
    add_side_name(out, json_member(join, "left"));
    text_format(out, " %s%s %s JOIN ", cJSON_IsTrue(json_member(join, "global")) ? "GLOBAL " : "",
                json_string(join, "kind"), json_string(join, "strictness"));
    add_side_name(out, json_member(join, "right"));
    text_format(out, ": %s",
                json_is(join, "algorithm", "none") ? "removed" : json_string(join, "algorithm"));
}

/* Starts a section for the report's array, and returns its first item; NULL if it is empty. */
static const cJSON *begin_section(Text *out, const char *title, const cJSON *report,
                                  const char *member) {
    const cJSON *first = cJSON_GetArrayItem(json_member(report, member), 0);
    if (first) text_format(out, "\n%s\n", title);
    return first;
}

static void add_note(Text *out, const Text *query, const cJSON *note) {
    ByteRange span = span_within(json_member(note, "span"), query->length);
    text_add(out, "  ");
    if (span.end > span.start) {
        text_format(out, "line %zu: ", line_number_at(query, span.start));
        add_one_line(out, query->data + span.start, span.end - span.start, EXCERPT_BYTES);
        text_add(out, "  ");
    }
    text_format(out, "[%s]\n", json_string(note, "rule"));
    add_paragraph(out, "      ", json_string(note, "text"));
    if (*json_string(note, "example")) add_paragraph(out, "      ", json_string(note, "example"));
}

static void add_join_facts(Text *out, const cJSON *join) {
    Text facts = {0};
    text_add(&facts, json_string(join, "cardinality"));
    const cJSON *build = json_member(join, json_string(join, "build"));
    if (build) {
        text_add(&facts, facts.length ? "; holds " : "holds ");
        add_side_name(&facts, build);
        text_add(&facts, " in memory");
    }
    if (json_number(join, "memory", -1) >= 0) {
        text_add(&facts, " (about ");
        add_byte_size(&facts, json_number(join, "memory", 0));
        text_add(&facts, ")");
    }
    if (json_number(join, "rows", -1) >= 0) {
        text_add(&facts, "; gives about ");
        add_count(&facts, json_number(join, "rows", 0));
        text_add(&facts, " rows");
    }
    if (facts.length) add_paragraph(out, "      ", facts.data);
    text_free(&facts);
}

static void add_join(Text *out, const cJSON *join) {
    Text line = {0};
    text_format(&line, "%s  ", json_string(join, "id"));
    add_join_title(&line, join);
    add_indented(out, line.data);
    add_join_facts(out, join);
    add_paragraph(out, "      ", json_string(join, "reason"));
    const cJSON *alternative = NULL;
    cJSON_ArrayForEach (alternative, json_member(join, "alternatives")) {
        text_truncate(&line, 0);
        text_add(&line, json_string(alternative, "label"));
        if (cJSON_IsTrue(json_member(alternative, "allowed")))
            text_format(&line, " (--force %s=%s)", json_string(join, "id"),
                        json_string(alternative, "id"));
        else
            text_add(&line, " (not allowed)");
        text_format(&line, ": %s", json_string(alternative, "reason"));
        add_paragraph(out, "      - ", line.data);
    }
    text_free(&line);
}

void add_report_text(Text *out, const Text *query, const cJSON *report) {
    text_add(out, "PostgreSQL\n");
    add_indented(out, query->data);
    if (*json_string(report, "sql")) {
        text_add(out, "\nClickHouse\n");
        add_indented(out, json_string(report, "sql"));
    }
    const cJSON *item = NULL, *split = json_member(report, "split");
    cJSON_ArrayForEach (item, json_member(split, "fragments")) {
        text_format(out, "\nClickHouse: %s\n", json_string(item, "name"));
        add_indented(out, json_string(item, "sql"));
    }
    if (cJSON_IsObject(split)) {
        text_add(out, "\nFinished in PostgreSQL\n");
        add_indented(out, json_string(split, "postgres"));
    }
    for (item = begin_section(out, "Rewrites", report, "notes"); item; item = item->next)
        add_note(out, query, item);
    for (item = begin_section(out, "Joins", report, "joins"); item; item = item->next)
        add_join(out, item);

    Grid grid = {.alignments = "llll"};
    for (item = begin_section(out, "Parameters", report, "parameters"); item; item = item->next) {
        grid_add(&grid, json_string(item, "placeholder"));
        grid_add(&grid, json_string(item, "type"));
        grid_add(&grid, json_string(item, "clickhouseType"));
        grid_add(&grid, json_string(item, "value"));
    }
    grid_finish(&grid, out);

    grid.alignments = "ll";
    for (item = begin_section(out, "Assumptions", report, "assumptions"); item; item = item->next) {
        grid_add(&grid, json_string(item, "name"));
        grid_add(&grid, json_string(item, "value"));
    }
    grid_finish(&grid, out);
    text_format(out, "\nVerdict: %s\n", json_string(report, "verdict"));
}

void print_json_or(void (*draw)(Text *, const cJSON *), bool as_json, const cJSON *value) {
    Text out = {0};
    (as_json ? text_add_json_value : draw)(&out, value);
    if (as_json) text_add(&out, "\n");
    text_flush(&out, stdout);
}
