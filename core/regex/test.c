/* Whether a pattern matches at all. Which match wins does not matter here, so a constraint at
 * either end may simply consume what it looks at. */
#include "regex/tree.h"
#include "values/strings.h"

/* `node` without constraints, or NULL when one is not at an end of the pattern. */
static Node *consume_ends(Compiler *c, Node *node, bool at_start, bool at_end) {
    if (!holds_kind(node, CONSTRAINTS)) return node;
    if (node->kind == RE_LOOK)
        return (node->behind ? at_start : at_end) ? consuming_form(c, node) : NULL;
    if (node->kind == RE_WORD_EDGE || (node->kind == RE_REPEAT && node->max > 1)) return NULL;
    Node *copy = copy_node(c, node);
    bool in_turn = node->kind == RE_SEQUENCE;
    EACH (child, node->children) {
        child = consume_ends(c, child, at_start && !(in_turn && child_index),
                             at_end && !(in_turn && child_index < node->children.count - 1));
        if (!child) return NULL;
        copy->children.items[child_index] = child;
    }
    return copy;
}

/* The parts that match in turn, through any groups. */
static void flatten(Compiler *c, Node *node, Nodes *items) {
    if (node->literal || (node->kind != RE_SEQUENCE && node->kind != RE_GROUP))
        PUSH(c, *items, node);
    else
        EACH (child, node->children) flatten(c, child, items);
}

static Sql *test_node(const Regex *regex, Node *node, Sql *subject);

Sql *test_at_position(const Regex *regex, Node *node, bool behind, Sql *side) {
    Compiler *c = regex->c;
    bool is_look = node->kind == RE_LOOK;
    Node *body = is_look ? child_of(node) : node;
    if (is_always_empty_match(node)) return NULL;
    if (behind ? sees_after(body) : sees_before(body))
        refuse_regex(regex, "it has constraints that look past one another");
    Sql *test = test_node(regex,
                          behind ? pair_node(c, RE_SEQUENCE, body, new_node(c, RE_END))
                                 : pair_node(c, RE_SEQUENCE, new_node(c, RE_START), body),
                          side);
    return is_look && node->negated ? sql(c, "NOT $1", test) : test;
}

/* A(?=B)C matches where the text before some position ends with A, and the rest starts with both
 * B and C. */
static Sql *test_around_looks(const Regex *regex, Nodes items, int first, Sql *subject) {
    Compiler *c = regex->c;
    bool at_start = first == 1 && items.items[0]->kind == RE_START && !items.items[0]->at_lines;
    Sql *position = sql_variable(c), *text = assume_not_null(c, subject), *test = NULL;
    Sql *before = at_start ? text_value(c, "") : sql(c, "leftUTF8($1, $2)", text, position);
    Sql *after = at_start ? subject : sql(c, "substringUTF8($1, $2 + 1)", text, position);
    if (!at_start) test = test_at_position(regex, slice_node(c, items, 0, first), true, before);
    for (; first < items.count && items.items[first]->kind == RE_LOOK; first++) {
        Node *look = items.items[first];
        test = sql_and(c, test,
                       test_at_position(regex, look, look->behind, look->behind ? before : after));
    }
    test = sql_and(c, test,
                   test_at_position(regex, slice_node(c, items, first, items.count), false, after));
    note(c, "regex-lookaround", "RE2 has no lookaround, so each part is tested on its own.");
    if (at_start && !sees_before(slice_node(c, items, 1, items.count))) return test;
    if (!at_start)
        test = sql(c, "arrayExists($1 -> $2, range(lengthUTF8($3) + 1))", position, test, text);
    return null_if(c, null_test(c, subject), typed(c, test, type_of(TYPE_BOOL)));
}

/* X in ^((?!X).)*$, the usual way to say that a text does not contain X; or NULL. */
static Node *excluded_pattern(Compiler *c, Nodes items) {
    if (items.count != 3) return NULL;
    Node *start = items.items[0], *loop = items.items[1], *end = items.items[2];
    if (start->kind != RE_START || end->kind != RE_END || start->at_lines || end->at_lines ||
        loop->kind != RE_REPEAT || loop->min || loop->max != UNBOUNDED)
        return NULL;
    Nodes turn = {0};
    flatten(c, child_of(loop), &turn);
    if (turn.count != 2) return NULL;
    const Node *look = turn.items[0];
    const CharacterSet *set = turn.items[1]->set;
    bool is_dot = set && set->negated && !set->ranges.count;
    return is_dot && look->negated && !look->behind && shortest(child_of(look)) ? child_of(look)
                                                                                : NULL;
}

static Sql *plain_test(const Regex *regex, Node *node, Sql *subject) {
    Compiler *c = regex->c;
    /* RE2's (?i) would also take ſ for s. */
    if (regex->ignores_case) subject = sql(c, "lower($1)", subject);
    return sql(c, "match($1, $2)", subject, re2_pattern(regex, node, regex->ignores_case));
}

static Sql *test_node(const Regex *regex, Node *node, Sql *subject) {
    Compiler *c = regex->c;
    Node *consuming = consume_ends(c, node, true, true);
    if (consuming) return plain_test(regex, consuming, subject);
    Nodes items = {0};
    flatten(c, node, &items);
    Node *excluded = excluded_pattern(c, items);
    if (excluded) return sql(c, "NOT $1", test_node(regex, excluded, subject));
    Sql *test = NULL;
    descend(c, c->here);
    if (items.count == 1 && items.items[0]->kind == RE_CHOICE)
        EACH (choice, items.items[0]->children)
            test = sql_or(c, test, test_node(regex, choice, subject));
    EACH (item, items)
        if (!test && item->kind == RE_LOOK)
            test = test_around_looks(regex, items, item_index, subject);
    ascend(c);
    if (!test) refuse_regex(regex, "it has a constraint inside a repeat or an alternative");
    return test;
}

/* ---- Back-references ---- */

static bool bind_references(Node *node, int number, Sql *literal) {
    bool found = node->kind == RE_BACKREFERENCE && node->number == number;
    if (found) node->literal = literal;
    EACH (child, node->children) found |= bind_references(child, number, literal);
    return found;
}

/* Whether each match passes through `group` exactly once. */
static bool passes_once(const Node *node, const Node *group) {
    if (node->kind == RE_SEQUENCE || node->kind == RE_GROUP)
        EACH (child, node->children)
            if (child == group || passes_once(child, group)) return true;
    return false;
}

/* Each part of `text` that `body` matches, once. */
static Sql *candidates(const Regex *regex, Node *body, Sql *text) {
    Compiler *c = regex->c;
    Sql *parts = sql(c, "ngrams($1, $2)", text, sql_integer(c, longest(body)));
    if (shortest(body) != longest(body) || !longest(body)) {
        parts = sql(c,
                    "arrayFlatten([[[['']]], arrayMap(_r -> arrayMap(_i -> arrayMap(_n -> "
                    "substringUTF8(_r, _i + 1, _n + 1), range(lengthUTF8(_r) - _i)), "
                    "range(lengthUTF8(_r))), extractAll($1, $2))])",
                    text, re2_pattern(regex, run_of_members(c, body, 1), false));
    }
    return sql(c, "arrayFilter(_g -> match(_g, $2), arrayDistinct($1))", parts,
               re2_pattern(regex, whole_text(c, body), false));
}

/* (G)\1 matches where gg does, for some part g of the text that G matches. */
static Sql *test_with_references(Regex *regex, int number, Sql *text) {
    Compiler *c = regex->c;
    Sql *literal = sql_variable(c);
    while (number <= regex->groups.count && !bind_references(regex->root, number, literal))
        number++;
    if (number > regex->groups.count) return test_node(regex, regex->root, text);
    Node *group = regex->groups.items[number - 1], *body = child_of(group);
    unsigned needs_context =
        CONSTRAINTS | KIND(RE_START) | KIND(RE_END) | KIND(RE_BACKREFERENCE) | KIND(RE_GROUP);
    if (regex->ignores_case || number > 9 || !passes_once(regex->root, group) ||
        holds_kind(body, needs_context))
        refuse_regex(regex, "it refers back to a group that repeats, is optional, or ignores case");
    group->literal = literal;
    return sql(c, "arrayExists($1 -> $2, $3)", literal,
               test_with_references(regex, number + 1, text), candidates(regex, body, text));
}

Sql *regex_test(Regex *regex, Sql *subject) {
    Compiler *c = regex->c;
    if (holds_kind(regex->root, KIND(RE_BACKREFERENCE))) {
        note(c, "regex-backreference",
             "RE2 has no back-references, so each text that the group "
             "could match is tried in its place.");
        Sql *test = test_with_references(regex, 1, assume_not_null(c, subject));
        return null_if(c, null_test(c, subject), typed(c, test, type_of(TYPE_BOOL)));
    }
    if (!consume_ends(c, regex->root, true, true)) mark_word_edges(regex, &subject);
    return test_node(regex, regex->root, subject);
}
