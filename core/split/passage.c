#include "split/passage.h"

#include "utils/builtins.h"

typedef struct {
    const char *text;
    List *statements;
} Parsing;

static void parse_text(Compiler *c, void *context) {
    Parsing *parsing = context;
    parsing->statements = parse_statements(c, parsing->text);
}

SelectStmt *parse_query(Compiler *c, const char *text) {
    Parsing parsing = {text};
    if (!attempt(c, parse_text, &parsing) || list_length(parsing.statements) != 1) return NULL;
    Node *statement = ((RawStmt *)linitial(parsing.statements))->stmt;
    return IsA(statement, SelectStmt) ? (SelectStmt *)statement : NULL;
}

Passage *read_passage(Compiler *c, const char *text, Origin origin) {
    Passage *p = NEW(c, Passage);
    *p = (Passage){c, text, origin, parse_query(c, text)};
    Positions open = {0};
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end)) {
        char first = text[token.start];
        int index = p->tokens.count, partner = index;
        if (first == ';') continue;
        if (first == '(' || first == '[') PUSH(c, open, index);
        if ((first == ')' || first == ']') && open.count) {
            partner = open.items[--open.count];
            p->partners.items[partner] = index;
        }
        PUSH(c, p->tokens, token);
        PUSH(c, p->partners, partner);
    }
    return p;
}

/* ---- Tokens ---- */

int token_at(const Passage *p, int location) {
    int low = 0, high = p->tokens.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (p->tokens.items[middle].start <= (uint32_t)location)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool spells(const Passage *p, int token, const char *words) {
    return covers(all_tokens(p), token) && token_is_one_of(p->text, p->tokens.items[token], words);
}

bool word_at(const Passage *p, int token, const char *words) {
    if (!spells(p, token, words)) return false;
    return !starts_name(p->text[p->tokens.items[token].start]) || !spells(p, token - 1, ". as");
}

int find_word(const Passage *p, Extent extent, const char *words) {
    int token = extent.first;
    while (token < extent.end && !word_at(p, token, words)) token = step_over(p, token);
    return Min(token, extent.end);
}

static bool ends_item(const Passage *p, int token) {
    if (word_at(p, token, "from")) return !word_at(p, token - 1, "distinct");
    if (word_at(p, token, "group")) return !word_at(p, token - 1, "within");
    if (word_at(p, token, "left right")) return !word_at(p, token + 1, "(");
    return word_at(p, token,
                   ", ) ] and or where having window order limit offset fetch union intersect "
                   "except join inner full cross natural on using asc desc nulls");
}

int item_end(const Passage *p, int token) {
    while (token < p->tokens.count && !ends_item(p, token)) token = step_over(p, token);
    return token;
}

bool opens_query(const Passage *p, int token) {
    int first = token;
    while (word_at(p, first, "(")) first++;
    return first > token && word_at(p, first, "select with values table") &&
           parse_query(p->c, original_text(p, inside_brackets(p, token)));
}

/* ---- Nodes ---- */

typedef struct {
    Compiler *c;
    NodeVisitor *visit;
    void *context;
} Visit;

static bool visit_node(Node *node, void *context) {
    Visit *visit = context;
    if (!node || !visit->visit(node, visit->context)) return false;
    descend(visit->c, NO_SPAN);
    raw_expression_tree_walker(node, visit_node, visit);
    ascend(visit->c);
    return false;
}

void visit_nodes(Compiler *c, void *node, NodeVisitor *visit, void *context) {
    visit_node(node, &(Visit){c, visit, context});
}

typedef struct {
    Compiler *c;
    Names names;
} NameList;

static bool add_relation(Node *node, void *context) {
    NameList *list = context;
    if (IsA(node, RangeVar) && !((RangeVar *)node)->schemaname)
        PUSH(list->c, list->names, ((RangeVar *)node)->relname);
    return true;
}

Names relations_named(Compiler *c, void *node) {
    NameList list = {c};
    visit_nodes(c, node, add_relation, &list);
    return list.names;
}

/* ---- Extents ---- */

typedef struct {
    int lowest, highest;
} Locations;

static bool add_location(Node *node, void *context) {
    Locations *found = context;
    if (IsA(node, SelectStmt)) return false;
    /* These stand after their operands, which is where exprLocation points. */
    int own = IsA(node, SubLink)         ? ((SubLink *)node)->location
              : IsA(node, NullTest)      ? ((NullTest *)node)->location
              : IsA(node, BooleanTest)   ? ((BooleanTest *)node)->location
              : IsA(node, CollateClause) ? ((CollateClause *)node)->location
                                         : -1;
    int leftmost = exprLocation(node);
    if (leftmost >= 0) found->lowest = Min(found->lowest, leftmost);
    found->highest = Max(found->highest, Max(own, leftmost));
    return true;
}

/* From the first token that a node of the expression points at to the last, brackets closed. */
static Extent located_extent(const Passage *p, Node *node) {
    Locations found = {INT32_MAX, 0};
    visit_nodes(p->c, node, add_location, &found);
    Extent extent = {token_at(p, found.lowest), token_at(p, found.highest) + 1};
    for (int token = extent.first; token < extent.end; token++) {
        extent.first = Min(extent.first, p->partners.items[token]);
        extent.end = Max(extent.end, p->partners.items[token] + 1);
    }
    return extent;
}

static bool is_written_at(const Passage *p, Node *node, Extent extent) {
    if (extent.first < 0 || extent.first >= extent.end || extent.end > p->tokens.count)
        return false;
    SelectStmt *select = parse_query(p->c, format(p->c, "SELECT (%s)", original_text(p, extent)));
    return select && list_length(select->targetList) == 1 &&
           equal(((ResTarget *)linitial(select->targetList))->val, node);
}

static bool is_bracketed(const Passage *p, Extent extent) {
    return word_at(p, extent.first - 1, "(") && p->partners.items[extent.first - 1] == extent.end;
}

Extent expression_extent(const Passage *p, Node *node, const char *label) {
    Extent extent = located_extent(p, node);
    extent.end = item_end(p, extent.end);
    while (is_bracketed(p, extent) && !word_at(p, extent.first - 2, "rollup cube sets on"))
        extent = (Extent){extent.first - 1, item_end(p, extent.end + 1)};
    if (label && !is_written_at(p, node, extent))
        extent.end -= word_at(p, extent.end - 2, "as") ? 2 : 1;
    if (!is_written_at(p, node, extent))
        refuse(p->c, NO_SPAN, "an expression's text was not found");
    return extent;
}

Extent extent_like(const Passage *p, Node *node, Extent model) {
    while (is_bracketed(p, (Extent){model.first + 1, model.end - 1}) &&
           !opens_query(p, model.first))
        model = (Extent){model.first + 1, model.end - 1};
    for (int first = located_extent(p, node).first;; first--) {
        Extent extent = {first, first + model.end - model.first};
        if (is_written_at(p, node, extent)) return extent;
        if (!word_at(p, first - 1, "(")) return (Extent){0};
    }
}

Extent call_extent(const Passage *p, const FuncCall *call) {
    int first = token_at(p, call->location);
    int end = step_over(p, find_word(p, (Extent){first, p->tokens.count}, "("));
    if (call->agg_within_group) end = step_over(p, end + 2);
    if (call->agg_filter) end = step_over(p, end + 1);
    return (Extent){first, end};
}

/* ---- Text ---- */

static Span bytes_of(const Passage *p, Extent extent) {
    uint32_t end = extent.end ? p->tokens.items[extent.end - 1].end : 0;
    return (Span){extent.first < extent.end ? p->tokens.items[extent.first].start : end, end};
}

const char *original_text(const Passage *p, Extent extent) {
    Span bytes = bytes_of(p, extent);
    return copy_bytes(p->c, p->text + bytes.start, bytes.end - bytes.start);
}

Origin origin_of(const Passage *p, Extent extent) {
    if (!p->origin.verbatim) return p->origin;
    Span bytes = bytes_of(p, extent);
    return (Origin){{p->origin.span.start + bytes.start, p->origin.span.start + bytes.end}, true};
}

static bool comes_before(Extent a, Extent b) {
    if (a.first != b.first) return a.first < b.first;
    return b.first != b.end && (a.first == a.end || a.end > b.end);
}

void edit(Passage *p, Extent extent, const char *text) {
    PUSH(p->c, p->edits, (Edit){0});
    int at = p->edits.count - 1;
    for (; at && comes_before(extent, p->edits.items[at - 1].extent); at--)
        p->edits.items[at] = p->edits.items[at - 1];
    p->edits.items[at] = (Edit){extent, text};
}

bool is_edited(const Passage *p, int token) {
    EACH (made, p->edits)
        if (covers(made.extent, token)) return true;
    return false;
}

const char *edited_text(const Passage *p, Extent extent) {
    Text text = {0};
    Span rest = bytes_of(p, extent);
    int next = extent.first;
    EACH (made, p->edits) {
        if (made.extent.first < next || made.extent.end > extent.end) continue;
        Span bytes = bytes_of(p, made.extent);
        /* What is removed takes the blanks before it along. */
        if (!*made.text) bytes.start = bytes_of(p, (Extent){0, made.extent.first}).end;
        if (bytes.start > rest.start)
            append_bytes(p->c, &text, p->text + rest.start, bytes.start - rest.start);
        /* `FROM(...)x` needs no blanks, and what replaces a part of it may. */
        if (*made.text && text.length && !strchr("( \t\n", text.bytes[text.length - 1]) &&
            !strchr(", ", *made.text))
            append_char(p->c, &text, ' ');
        append(p->c, &text, made.text);
        if (starts_name(p->text[bytes.end]) || p->text[bytes.end] == '"')
            append_char(p->c, &text, ' ');
        rest.start = Max(rest.start, bytes.end);
        next = made.extent.end;
    }
    append_bytes(p->c, &text, p->text + rest.start, rest.end - rest.start);
    return text_string(&text);
}

bool has_name(Names names, const char *name) {
    EACH (known, names)
        if (same_text(known, name)) return true;
    return false;
}

const char *joined(Compiler *c, Names parts, const char *separator) {
    Text text = {0};
    EACH (part, parts) append_format(c, &text, "%s%s", part_index ? separator : "", part);
    return parts.count ? text_string(&text) : "";
}

const char *quoted_name(Compiler *c, const char *name) {
    return copy_string(c, quote_identifier(name));
}
