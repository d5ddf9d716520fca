/* Writes a tree in RE2's syntax, as ClickHouse sets it up: the dot matches a newline. */
#include "base/utf8.h"
#include "regex/tree.h"

/* RE2 rejects a pattern whose nested counts multiply to more. */
enum { MOST_REPEATS = 1000 };

typedef enum { IN_CHOICE, IN_SEQUENCE, IN_REPEAT } Place;

typedef struct {
    const Regex *regex;
    PatternText out;
    bool lower_case;
    int captures;
} Writer;

static void write_node(Writer *w, Node *node, Place place, int repeats);

static void write_quantifier(Writer *w, const Node *node) {
    Compiler *c = w->out.c;
    if (node->max == UNBOUNDED)
        write_text(&w->out, node->min > 1 ? format(c, "{%d,}", node->min) : node->min ? "+" : "*");
    else if (node->min == node->max)
        write_text(&w->out, format(c, "{%d}", node->min));
    else
        write_text(&w->out, node->max == 1 ? "?" : format(c, "{%d,%d}", node->min, node->max));
    if (node->lazy && node->min != node->max) write_text(&w->out, "?");
}

static void write_bare(Writer *w, Node *node, int repeats) {
    Compiler *c = w->out.c;
    if (node->literal) {
        write_value(&w->out, sql(c, "regexpQuoteMeta($1)", node->literal));
    } else if (node->kind == RE_SET) {
        CharacterSet set = *node->set;
        if (w->lower_case && !set.classes)
            set.ranges = subtract_ranges(c, set.ranges, range_set(c, 'A', 'Z')->ranges);
        write_set(&w->out, &set);
    } else if (node->kind == RE_START) {
        write_text(&w->out, node->at_lines ? "(?m:^)" : "^");
    } else if (node->kind == RE_END) {
        write_text(&w->out, node->at_lines ? "(?m:$)" : "$");
    } else if (node->kind == RE_REPEAT) {
        int count = node->max == UNBOUNDED ? node->min : node->max;
        if (count) repeats *= count;
        if (repeats > MOST_REPEATS) refuse_regex(w->regex, "its counts multiply to more than 1000");
        write_node(w, child_of(node), IN_REPEAT, repeats);
        write_quantifier(w, node);
    } else {
        EACH (child, node->children) {
            if (child_index && node->kind == RE_CHOICE) write_text(&w->out, "|");
            write_node(w, child, node->kind == RE_SEQUENCE ? IN_SEQUENCE : IN_CHOICE, repeats);
        }
    }
}

static bool only_wraps(const Node *node) {
    if (node->captured || node->literal || node->children.count != 1) return false;
    return node->kind != RE_REPEAT || (node->min == 1 && node->max == 1);
}

static void write_node(Writer *w, Node *node, Place place, int repeats) {
    while (only_wraps(node)) node = child_of(node);
    if (node->captured) node->capture = ++w->captures;
    bool bracketed =
        place == IN_REPEAT ? node->kind != RE_SET : place == IN_SEQUENCE && node->kind == RE_CHOICE;
    /* ClickHouse's optimiser drops a leading ^.* before a group, though it makes the last match
     * win. */
    if (node->captured && !w->out.pieces.count && same_text(text_string(&w->out.text), "^.*")) {
        w->out.text.length = 0;
        write_text(&w->out, "\\A.*");
    }
    write_text(&w->out, node->captured ? "(" : bracketed ? "(?:" : "");
    write_bare(w, node, repeats);
    if (node->captured || bracketed) write_text(&w->out, ")");
}

Sql *re2_pattern(const Regex *regex, Node *node, bool lower_case) {
    Writer w = {regex, {regex->c, regex->rules}, lower_case};
    write_node(&w, node, IN_CHOICE, 1);
    /* ClickHouse takes an empty pattern to match nothing. */
    if (!w.out.text.length && !w.out.pieces.count) write_text(&w.out, "(?:)");
    return finish_pattern(&w.out);
}

static bool append_literal(Compiler *c, Text *text, const Node *node) {
    while (only_wraps(node)) node = child_of(node);
    if (node->kind == RE_SET && only_character(node->set)) {
        append_character(c, text, only_character(node->set));
        return true;
    }
    EACH (child, node->children)
        if (!append_literal(c, text, child)) return false;
    return node->kind == RE_SEQUENCE && !node->captured;
}

const char *literal_text(Compiler *c, const Node *node) {
    Text text = {0};
    return append_literal(c, &text, node) && text.length ? text_string(&text) : NULL;
}
