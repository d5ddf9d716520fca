#include "regex/tree.h"

void refuse_regex(const Regex *regex, const char *reason) {
    refuse(regex->c, regex->c->here, "this regular expression has no exact form in RE2: %s",
           reason);
}

Node *new_node(Compiler *c, NodeKind kind) {
    Node *node = NEW(c, Node);
    node->kind = kind;
    return node;
}

Node *set_node(Compiler *c, const CharacterSet *set) {
    Node *node = new_node(c, RE_SET);
    node->set = set;
    return node;
}

Node *parent_node(Compiler *c, NodeKind kind, Node *child) {
    Node *node = new_node(c, kind);
    PUSH(c, node->children, child);
    return node;
}

Node *pair_node(Compiler *c, NodeKind kind, Node *first, Node *second) {
    Node *node = parent_node(c, kind, first);
    PUSH(c, node->children, second);
    return node;
}

Node *repeat_node(Compiler *c, Node *child, int min, int max) {
    Node *node = parent_node(c, RE_REPEAT, child);
    node->min = min;
    node->max = max;
    return node;
}

Node *any_text(Compiler *c) {
    return repeat_node(c, set_node(c, complement(c, &(CharacterSet){0})), 0, UNBOUNDED);
}

Node *whole_text(Compiler *c, Node *body) {
    Node *whole = pair_node(c, RE_SEQUENCE, new_node(c, RE_START), body);
    PUSH(c, whole->children, new_node(c, RE_END));
    return whole;
}

Node *run_of_members(Compiler *c, const Node *node, int min) {
    CharacterSets sets = {0};
    Node *member = new_node(c, RE_CHOICE);
    collect_sets(c, node, &sets);
    EACH (set, sets) PUSH(c, member->children, set_node(c, set));
    return repeat_node(c, member, min, UNBOUNDED);
}

Node *copy_node(Compiler *c, const Node *node) {
    Node *copy = NEW(c, Node);
    *copy = *node;
    copy->children = slice_node(c, node->children, 0, node->children.count)->children;
    return copy;
}

Node *slice_node(Compiler *c, Nodes items, int first, int end) {
    Node *node = new_node(c, RE_SEQUENCE);
    for (int i = first; i < end; i++) PUSH(c, node->children, items.items[i]);
    return node;
}

Nodes items_of(Compiler *c, Node *node) {
    return (node->kind == RE_SEQUENCE ? node : parent_node(c, RE_SEQUENCE, node))->children;
}

bool holds_kind(const Node *node, unsigned kinds) {
    EACH (child, node->children)
        if (holds_kind(child, kinds)) return true;
    return KIND(node->kind) & kinds;
}

bool holds_capture(const Node *node) {
    EACH (child, node->children)
        if (holds_capture(child)) return true;
    return node->captured;
}

static bool sees(const Node *node, bool behind) {
    EACH (child, node->children)
        if (sees(child, behind)) return true;
    return node->kind == (behind ? RE_START : RE_END) || node->kind == RE_WORD_EDGE ||
           (node->kind == RE_LOOK && node->behind == behind);
}

bool sees_before(const Node *node) { return sees(node, true); }
bool sees_after(const Node *node) { return sees(node, false); }

static int extreme_length(const Node *node, bool most) {
    int64_t length = 0;
    switch (node->kind) {
    case RE_SET: return 1;
    case RE_BACKREFERENCE:
        return node->referent ? extreme_length(node->referent, most) : most * UNBOUNDED;
    case RE_GROUP: return extreme_length(child_of(node), most);
    case RE_REPEAT:
        length = (int64_t)extreme_length(child_of(node), most) * (most ? node->max : node->min);
        break;
    case RE_SEQUENCE:
        EACH (child, node->children) length += extreme_length(child, most);
        break;
    case RE_CHOICE:
        EACH (child, node->children) {
            int own = extreme_length(child, most);
            if (!child_index || (most ? own > length : own < length)) length = own;
        }
        break;
    default: break;
    }
    return length < UNBOUNDED ? (int)length : UNBOUNDED;
}

int shortest(const Node *node) { return extreme_length(node, false); }
int longest(const Node *node) { return extreme_length(node, true); }

bool is_always_empty_match(const Node *node) {
    int count = 0;
    EACH (child, node->children) count += is_always_empty_match(child);
    switch (node->kind) {
    case RE_SEQUENCE: return count == node->children.count;
    case RE_REPEAT: return count || !node->min;
    case RE_CHOICE:
    case RE_GROUP: return count;
    default: return false;
    }
}

void collect_edge_sets(Compiler *c, const Node *node, bool last, CharacterSets *sets) {
    if (node->kind == RE_SET) PUSH(c, *sets, node->set);
    if (node->kind == RE_BACKREFERENCE)
        collect_edge_sets(c, node->referent ? node->referent : any_text(c), last, sets);
    if (node->kind == RE_LOOK) return;
    for (int i = 0, count = node->children.count; i < count; i++) {
        const Node *child = node->children.items[last ? count - 1 - i : i];
        collect_edge_sets(c, child, last, sets);
        if (node->kind == RE_SEQUENCE && shortest(child)) break;
    }
}

void collect_sets(Compiler *c, const Node *node, CharacterSets *sets) {
    if (node->kind == RE_SET) PUSH(c, *sets, node->set);
    EACH (child, node->children) collect_sets(c, child, sets);
}

int regex_group_count(const Regex *regex) { return regex->groups.count; }

bool regex_can_start_anywhere(const Regex *regex) {
    return !sees_before(regex->root) && shortest(regex->root);
}
