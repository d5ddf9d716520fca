/* The report is written as text, not built as a tree: links make it long, and the page asks for
 * one at every keystroke. */
#include "report/report.h"

#include "plan/plan.h"
#include "report/findings.h"
#include "split/split.h"
#include "tree/properties.h"
#include "tree/walk.h"
#include "tree/write.h"

#include <math.h>

ResultShape describe_result(Compiler *c, Query *query) {
    ResultShape shape = {.ordered = query->order_by.count, .order_is_complete = true};
    EACH (output, query->outputs)
        PUSH(c, shape.columns, (NamedValue){output.name, type_name(c, output.type)});
    EACH (key, query->order_by) {
        int position = find_output(query, key.expr);
        shape.order_is_complete &= position >= 0;
        if (shape.order_is_complete) PUSH(c, shape.order, position);
    }
    if (is_limited(query) && !query->order_by.count) c->findings->varies = true;
    return shape;
}

typedef struct {
    Compiler *c;
    const Translation *translation;
    Text text;
} Writer;

static void put(Writer *w, const char *text) { append(w->c, &w->text, text); }

/* A comma, unless this is the first of its object or array; then `name`, if there is one. */
static void begin(Writer *w, const char *name) {
    enum { LONGEST_NAME = 32 }; /* with its punctuation */
    text_reserve(w->c, &w->text, LONGEST_NAME);
    char *out = w->text.bytes + w->text.length;
    if (out[-1] != '{' && out[-1] != '[') *out++ = ',';
    if (name) {
        for (*out++ = '"'; *name;) *out++ = *name++;
        *out++ = '"';
        *out++ = ':';
    }
    w->text.length = (size_t)(out - w->text.bytes);
}

static void write_raw(Writer *w, const char *name, const char *json) {
    begin(w, name);
    put(w, json);
}

static void write_text(Writer *w, const char *name, const char *text) {
    write_raw(w, name, text ? "\"" : "null");
    if (!text) return;
    for (const char *plain = text, *at = text;; at++) {
        if ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') continue;
        append_bytes(w->c, &w->text, plain, (size_t)(at - plain));
        if (!*at) break;
        put(w, *at == '\n'   ? "\\n"
               : *at == '"'  ? "\\\""
               : *at == '\\' ? "\\\\"
                             : format(w->c, "\\u%04x", *at));
        plain = at + 1;
    }
    put(w, "\"");
}

static void write_flag(Writer *w, const char *name, bool value) {
    write_raw(w, name, value ? "true" : "false");
}

/* null for a negative one. */
static void write_count(Writer *w, const char *name, double count) {
    write_raw(w, name, count >= 0 ? integer_text(w->c, (int64_t)fmin(round(count), 9e15)) : "null");
}

static void write_offsets(Writer *w, const char *name, uint32_t start, uint32_t end) {
    begin(w, name);
    append_format(w->c, &w->text, "{\"start\":%d,\"end\":%d}", (int)start, (int)end);
}

static void write_span(Writer *w, const char *name, Span span) {
    const Placeholders *source = &w->translation->source;
    write_offsets(w, name, source_offset(source, span.start), source_offset(source, span.end));
}

static void write_named(Writer *w, const char *name, NamedValues values, const char *value_name) {
    write_raw(w, name, "[");
    EACH (value, values) {
        write_raw(w, NULL, "{");
        write_text(w, "name", value.name);
        write_text(w, value_name, value.value);
        put(w, "}");
    }
    put(w, "]");
}

static void write_shape(Writer *w, ResultShape shape) {
    write_named(w, "columns", shape.columns, "type");
    write_raw(w, "order", shape.ordered ? "{\"columns\":[" : "null");
    if (!shape.ordered) return;
    EACH (position, shape.order) write_count(w, NULL, position);
    put(w, "]");
    write_flag(w, "complete", shape.order_is_complete);
    put(w, "}");
}

static void write_notes_and_links(Writer *w, const Findings *findings) {
    write_raw(w, "notes", "[");
    EACH (note, findings->notes) {
        write_raw(w, NULL, "{");
        write_text(w, "rule", note.rule);
        write_text(w, "text", note.text);
        write_span(w, "span", note.span);
        put(w, "}");
    }
    put(w, "]");
    write_raw(w, "links", "[");
    EACH (link, findings->links) {
        int explained_by = -1;
        EACH (note, findings->notes)
            if (explained_by < 0 && note.span.start == link.source.start &&
                note.span.end == link.source.end)
                explained_by = note_index;
        write_raw(w, NULL, "{");
        write_span(w, "source", link.source);
        write_offsets(w, "target", link.target.start, link.target.end);
        write_count(w, "note", explained_by);
        put(w, "}");
    }
    put(w, "]");
}

static void write_side(Writer *w, const char *name, JoinSide side) {
    write_raw(w, name, "{");
    write_text(w, "name", side.name);
    write_text(w, "table", side.table ? side.table->name : NULL);
    write_count(w, "rows", side.rows);
    write_text(w, "join", side.join ? side.join->id : NULL);
    put(w, "}");
}

static void write_join(Writer *w, const JoinPlan *join) {
    write_raw(w, NULL, "{");
    write_text(w, "id", join->id);
    write_text(w, "kind", join->kind);
    write_text(w, "strictness", join->strictness);
    write_text(w, "algorithm", join->algorithm);
    write_text(w, "reason", join->reason);
    write_raw(w, "alternatives", "[");
    EACH (alternative, join->alternatives) {
        write_raw(w, NULL, "{");
        write_text(w, "id", alternative.id);
        write_text(w, "label", alternative.label);
        write_flag(w, "allowed", alternative.allowed);
        write_text(w, "reason", alternative.reason);
        put(w, "}");
    }
    put(w, "]");
    write_side(w, "left", join->left);
    write_side(w, "right", join->right);
    write_text(w, "cardinality", join->cardinality);
    write_text(w, "build", join->builds_left ? "left" : "right");
    write_flag(w, "global", join->global);
    write_count(w, "rows", join->rows);
    write_count(w, "memory", join->memory);
    write_span(w, "span", join->span);
    put(w, "}");
}

static void write_parameter_list(Writer *w, QueryParameters parameters) {
    write_raw(w, "parameters", "[");
    EACH (parameter, parameters) {
        write_raw(w, NULL, "{");
        write_text(w, "name", parameter.clickhouse_name);
        write_text(w, "placeholder", parameter.placeholder);
        write_text(w, "type", type_name(w->c, parameter.type));
        write_text(w, "clickhouseType", parameter.clickhouse_type);
        /* One that the SQL does not name has a value all the same, so that no client asks again. */
        const char *unsent = parameter.given_text ? parameter.given_text : "\\N";
        write_text(w, "value",
                   parameter.clickhouse_text || !parameter.given ? parameter.clickhouse_text
                                                                 : unsent);
        put(w, "}");
    }
    put(w, "]");
}

static void write_parameters(Writer *w, const Findings *findings) {
    write_parameter_list(w, findings->parameters);
    write_raw(w, "postgres", "{");
    write_text(w, "sql", w->translation->source.text);
    write_raw(w, "values", "[");
    EACH (parameter, findings->parameters) write_text(w, NULL, parameter.given_text);
    put(w, "]}");
}

static void write_split(Writer *w, const SplitPlan *plan) {
    write_raw(w, "split", plan ? "{\"fragments\":[" : "null");
    if (!plan) return;
    EACH (fragment, plan->fragments) {
        write_raw(w, NULL, "{");
        write_text(w, "name", fragment.name);
        write_text(w, "sql", fragment.sql);
        write_span(w, "span", fragment.span);
        write_named(w, "columns", fragment.columns, "type");
        write_parameter_list(w, fragment.parameters);
        put(w, "}");
    }
    put(w, "]");
    write_text(w, "postgres", plan->postgres);
    write_raw(w, "parameters", "[");
    EACH (position, plan->parameters) {
        const QueryParameter *parameter = &w->c->findings->parameters.items[position];
        write_raw(w, NULL, "{");
        write_text(w, "name", parameter->name);
        write_flag(w, "given", parameter->given);
        write_text(w, "value", parameter->given_text);
        put(w, "}");
    }
    put(w, "]");
    write_text(w, "reason", w->c->error.message);
    put(w, "}");
}

static void write_texts(Writer *w, const char *name, Names texts) {
    write_raw(w, name, "[");
    EACH (text, texts) write_text(w, NULL, text);
    put(w, "]");
}

static void write_copy(Writer *w, const Write *write) {
    write_raw(w, "copy", write->copied ? "{" : "null");
    if (!write->copied) return;
    Names columns = {0};
    EACH (column, write->copied->columns) PUSH(w->c, columns, column.stored_name);
    write_text(w, "database", write->copied->stored.database);
    write_text(w, "table", write->copied->stored.name);
    write_texts(w, "columns", columns);
    write_flag(w, "csv", write->format.csv);
    write_flag(w, "header", write->format.header);
    write_text(w, "delimiter", write->format.delimiter);
    write_text(w, "null", write->format.null);
    write_text(w, "quote", write->format.quote);
    write_text(w, "escape", write->format.escape);
    put(w, "}");
}

static void write_write(Writer *w, const Write *write) {
    write_raw(w, "write", write ? "{" : "null");
    if (!write) return;
    write_text(w, "command", write_command(write->kind));
    write_text(w, "table", write->table->name);
    write_text(w, "method", write->method);
    write_texts(w, "statements", write->statements);
    write_flag(w, "usesScratchTable", write->uses_scratch);
    write_texts(w, "lacks", write->lacks);
    write_copy(w, write);
    put(w, "}");
}

static void write_error(Writer *w, const Pg2clickError *error) {
    write_raw(w, "error", "{");
    write_text(w, "message", error->message);
    write_text(w, "hint", *error->hint ? error->hint : NULL);
    write_text(w, "sqlstate", error->sqlstate);
    write_offsets(w, "span", error->start, error->end);
    put(w, "}");
}

const char *write_report(Compiler *c, const Translation *translation) {
    static const char *const verdicts[] = {"exact", "split", "refused", "invalid"};
    const Findings *findings = c->findings;
    Writer w = {c, translation};
    text_reserve(c, &w.text, 4096);
    put(&w, "{");
    write_text(&w, "verdict", verdicts[translation->verdict]);
    write_text(&w, "sql", translation->sql);
    write_shape(&w, translation->shape);
    write_flag(&w, "deterministic", !findings->varies);
    write_notes_and_links(&w, findings);
    write_raw(&w, "joins", "[");
    EACH (join, findings->joins) write_join(&w, join);
    put(&w, "]");
    write_named(&w, "assumptions", findings->assumptions, "value");
    write_parameters(&w, findings);
    write_write(&w, translation->sql ? findings->write : NULL);
    write_split(&w, translation->split);
    if (translation->verdict == PG2CLICK_EXACT)
        write_raw(&w, "error", "null");
    else
        write_error(&w, &c->error);
    put(&w, "}");
    return text_string(&w.text);
}
