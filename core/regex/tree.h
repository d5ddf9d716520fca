/* tree.h: a parsed regular expression, and what can be read off it.
 *
 * parse.c builds it from PostgreSQL's syntax. constraints.c rewrites the tests that RE2 lacks,
 * preference.c makes RE2 choose the match that PostgreSQL would, and re2.c writes it. test.c and
 * matches.c put the ClickHouse functions around it. */
#ifndef PG2CLICK_REGEX_TREE_H
#define PG2CLICK_REGEX_TREE_H

#include "regex/classes.h"
#include "regex/regex.h"

typedef enum {
    RE_SET,      /* one character of `set` */
    RE_SEQUENCE, /* its children in turn; with none, the empty string */
    RE_CHOICE,
    RE_REPEAT,
    RE_GROUP,     /* capturing group `number`; 0 for one of our own */
    RE_START,     /* ^ */
    RE_END,       /* $ */
    RE_WORD_EDGE, /* \m, \M, \y or \Y, by `letter` */
    RE_LOOK,      /* lookahead or lookbehind */
    RE_BACKREFERENCE,
} NodeKind;

typedef enum { PREFER_NONE, PREFER_LONGEST, PREFER_SHORTEST } Preference;

enum { UNBOUNDED = 1 << 20 };

typedef struct Node Node;
typedef VECTOR(Node *) Nodes;

struct Node {
    NodeKind kind;
    Nodes children;
    const CharacterSet *set;
    int min, max;
    Preference prefers; /* what a repeat's quantifier means in PostgreSQL */
    bool lazy;          /* and how it is written for RE2 */
    int number;
    const Node *referent; /* what a back-reference can match, or NULL for anything */
    char letter;
    bool at_lines; /* an anchor that also holds beside a newline */
    bool behind, negated;
    bool is_word_edge; /* a look that means \y where it stands */
    Sql *literal;      /* the text that a group or a back-reference is taken to match */
    bool captured;     /* RE2 must capture it, */
    int capture;       /* and does so under this number */
};

struct Regex {
    Compiler *c;
    TextRules rules;
    Node *root;
    Nodes groups; /* group 1 first */
    bool ignores_case;
};

_Noreturn void refuse_regex(const Regex *regex, const char *reason);

Node *new_node(Compiler *c, NodeKind kind);
Node *set_node(Compiler *c, const CharacterSet *set);
Node *parent_node(Compiler *c, NodeKind kind, Node *child);
Node *pair_node(Compiler *c, NodeKind kind, Node *first, Node *second);
/* Without a preference of its own. */
Node *repeat_node(Compiler *c, Node *child, int min, int max);
Node *any_text(Compiler *c);
/* The pattern for a text that `body` matches whole. */
Node *whole_text(Compiler *c, Node *body);
/* `min` or more of the characters that `node` can match. */
Node *run_of_members(Compiler *c, const Node *node, int min);
/* A copy that shares the children, but not the list of them. */
Node *copy_node(Compiler *c, const Node *node);
/* The sequence of `items` from `first` up to `end`. */
Node *slice_node(Compiler *c, Nodes items, int first, int end);
/* A sequence's children, or else the node alone. */
Nodes items_of(Compiler *c, Node *node);
static inline Node *child_of(const Node *node) { return node->children.items[0]; }

#define KIND(kind) (1U << (kind))
enum { CONSTRAINTS = KIND(RE_WORD_EDGE) | KIND(RE_LOOK) };
/* Whether it or a node below it is of one of `kinds`. */
bool holds_kind(const Node *node, unsigned kinds);
bool holds_capture(const Node *node);
/* Whether a match depends on the text before it, or after it. */
bool sees_before(const Node *node);
bool sees_after(const Node *node);

/* In characters. `longest` is UNBOUNDED if there is no limit. */
int shortest(const Node *node);
int longest(const Node *node);
/* Whether it matches the empty string wherever it stands. */
bool is_always_empty_match(const Node *node);
/* Adds the sets that can match its first, or its last, character. */
void collect_edge_sets(Compiler *c, const Node *node, bool last, CharacterSets *sets);
void collect_sets(Compiler *c, const Node *node, CharacterSets *sets);

/* ---- constraints.c ---- */

/* Turns each word edge whose one side the pattern fixes into a look at the other side. */
void resolve_word_edges(Regex *regex);
/* A pattern that consumes what `look` looks at, and matches where it holds; or NULL. */
Node *consuming_form(Compiler *c, const Node *look);
/* Rewrites `regex` and `*subject` so that each word edge is a NUL in both. False, with nothing
 * changed, when there is some other constraint. */
bool mark_word_edges(Regex *regex, Sql **subject);

/* ---- preference.c and automaton.c ---- */

/* Adjusts `body` until RE2, with `after` to follow it, gives it and its captured groups the same
 * text as PostgreSQL. False when it cannot. */
bool match_preferences(Regex *regex, Node *body, Node *after);
/* The same for the groups alone, in a text that `body` matches whole. */
bool match_group_preferences(Compiler *c, Node *body);
Preference preference_of(const Node *node);
/* Whether, in any text that `left` and then `right` match whole, RE2 gives `left` the longest
 * part that it could have, or the shortest. False too when that is too hard to tell. */
bool splits_alike(Compiler *c, const Node *left, const Node *right, Preference preference);

/* ---- test.c ---- */

/* Whether `side`, the text `behind` a position or after it, touches the position with a match of
 * `node`, or satisfies `node` if that is a look. NULL when it always does. */
Sql *test_at_position(const Regex *regex, Node *node, bool behind, Sql *side);

/* ---- re2.c ---- */

/* Numbers the captured groups as it writes them. With `lower_case`, for a subject that has no
 * ASCII capitals. */
Sql *re2_pattern(const Regex *regex, Node *node, bool lower_case);
/* The one string that it matches anywhere, or NULL. */
const char *literal_text(Compiler *c, const Node *node);

#endif
