/* Word edges and lookaround, which RE2 lacks: its \b knows only ASCII. */
#include "regex/tree.h"

/* What may stand on one side of a position. The end of the text counts as OTHER. */
enum { WORD = 1, OTHER = 2, EITHER = WORD | OTHER };

typedef struct {
    Compiler *c;
    const CharacterSet *word, *other;
} Words;

static unsigned kinds_in(const Words *words, const CharacterSet *set) {
    const CharacterSet *classes[] = {words->word, words->other};
    CharacterSets sets = {&set, 1};
    return (sets_may_overlap(words->c, sets, (CharacterSets){classes, 1}) ? WORD : 0) |
           (sets_may_overlap(words->c, sets, (CharacterSets){classes + 1, 1}) ? OTHER : 0);
}

/* What one meets on entering `node` from its end, or its start, when `beyond` lies past it. */
static unsigned kinds_met(const Words *words, const Node *node, bool from_end, unsigned beyond) {
    if (node->kind == (from_end ? RE_START : RE_END)) return OTHER;
    CharacterSets sets = {0};
    collect_edge_sets(words->c, node, from_end, &sets);
    unsigned kinds = shortest(node) ? 0 : beyond;
    EACH (set, sets) kinds |= kinds_in(words, set);
    return kinds;
}

static bool edge_holds(char letter, unsigned before, unsigned after) {
    if (letter == 'y' || letter == 'Y') return (before != after) == (letter == 'y');
    return before != after && (after == WORD) == (letter == 'm');
}

static void resolve_edge(const Words *words, Node *edge, unsigned before, unsigned after) {
    if (before == EITHER && after == EITHER) return;
    bool behind = before == EITHER, holds[2];
    for (unsigned kind = WORD; kind <= OTHER; kind++)
        holds[kind - WORD] =
            edge_holds(edge->letter, behind ? kind : before, after == EITHER ? kind : after);
    if (holds[0] == holds[1]) {
        *edge = holds[0] ? (Node){RE_SEQUENCE} : *set_node(words->c, NEW(words->c, CharacterSet));
        return;
    }
    *edge = (Node){RE_LOOK, .behind = behind, .negated = !holds[0],
                   .is_word_edge = edge->letter != 'Y'};
    PUSH(words->c, edge->children, set_node(words->c, words->word));
}

static void resolve(const Words *words, Node *node, unsigned before, unsigned after) {
    if (!holds_kind(node, KIND(RE_WORD_EDGE))) return;
    if (node->kind == RE_WORD_EDGE) {
        resolve_edge(words, node, before, after);
        return;
    }
    if (node->kind == RE_LOOK) before = after = EITHER;
    if (node->kind == RE_REPEAT && node->max > 1) {
        before |= kinds_met(words, child_of(node), true, before);
        after |= kinds_met(words, child_of(node), false, after);
    }
    bool in_turn = node->kind == RE_SEQUENCE;
    unsigned *afters = NEW_ARRAY(words->c, unsigned, node->children.count);
    for (int i = node->children.count - 1; i >= 0; i--) {
        afters[i] = after;
        if (in_turn) after = kinds_met(words, node->children.items[i], false, after);
    }
    EACH (child, node->children) {
        unsigned next = in_turn ? kinds_met(words, child, true, before) : before;
        resolve(words, child, before, afters[child_index]);
        before = next;
    }
}

void resolve_word_edges(Regex *regex) {
    if (!holds_kind(regex->root, KIND(RE_WORD_EDGE))) return;
    const CharacterSet *word = named_class(regex->c, "word", regex->rules);
    resolve(&(Words){regex->c, word, complement(regex->c, word)}, regex->root, EITHER, EITHER);
}

Node *consuming_form(Compiler *c, const Node *look) {
    Node *body = child_of(look);
    if (holds_kind(body, CONSTRAINTS)) return NULL;
    if (!look->negated) return body;
    while (body->kind == RE_SEQUENCE && body->children.count == 1) body = child_of(body);
    if (body->kind != RE_SET) return NULL;
    return pair_node(c, RE_CHOICE, new_node(c, look->behind ? RE_START : RE_END),
                     set_node(c, complement(c, body->set)));
}

/* ---- Word edges as marks in the subject ---- */

static bool is_word_edge(const Node *node) {
    return node->is_word_edge || (node->kind == RE_WORD_EDGE && node->letter == 'y');
}

/* -1 if it has a constraint of another kind, or an edge outside its anchors, where no mark is. */
static int count_word_edges(const Node *node) {
    if (is_word_edge(node)) return 1;
    if (KIND(node->kind) & (CONSTRAINTS | KIND(RE_BACKREFERENCE)) || node->at_lines) return -1;
    int total = 0;
    bool in_turn = node->kind == RE_SEQUENCE, past_end = false;
    EACH (child, node->children) {
        int count = count_word_edges(child);
        if (count < 0 || (count && past_end)) return -1;
        if (in_turn && total && holds_kind(child, KIND(RE_START))) return -1;
        past_end |= in_turn && holds_kind(child, KIND(RE_END));
        total += count;
    }
    bool loops = node->kind == RE_REPEAT && node->max > 1;
    return total && loops && holds_kind(node, KIND(RE_START) | KIND(RE_END)) ? -1 : total;
}

/* An edge takes one mark, and a character or an anchor passes over those that are left. */
static void expect_marks(Compiler *c, Node *node, Node *mark) {
    if (is_word_edge(node)) {
        *node = *mark;
        return;
    }
    EACH (child, node->children) expect_marks(c, child, mark);
    Node *marks = repeat_node(c, mark, 0, UNBOUNDED);
    if (node->kind == RE_SET) {
        CharacterSet *set = complement(c, complement(c, node->set));
        if (set->negated)
            add_range(c, &set->ranges, 0, 0);
        else
            set->ranges = subtract_ranges(c, set->ranges, mark->set->ranges);
        *node = *pair_node(c, RE_SEQUENCE, marks, set_node(c, set));
    } else if (node->kind == RE_END) {
        *node = *pair_node(c, RE_SEQUENCE, marks, new_node(c, RE_END));
    }
}

bool mark_word_edges(Regex *regex, Sql **subject) {
    Compiler *c = regex->c;
    int edges = count_word_edges(regex->root);
    if (edges < 0) return false;
    note(c, "regex-word-edges",
         "RE2 has no word edges beyond ASCII, so NULs mark them in the text that it searches.");
    expect_marks(c, regex->root, set_node(c, range_set(c, 0, 0)));
    /* Enough for every edge of two matches that meet. */
    Text replacement = {0};
    for (int i = 0; i < 4 * edges; i++) {
        if (i == 2 * edges) append(c, &replacement, "\\0");
        append_char(c, &replacement, '\0');
    }
    *subject =
        sql(c, "replaceRegexpAll($1, $2, $3)", *subject, run_pattern(c, regex->rules, "word", ""),
            sql_bytes(c, replacement.bytes, replacement.length));
    return true;
}
