/* Which of several matches wins.
 *
 * Of the matches that start first, PostgreSQL takes the longest, or the shortest if the pattern's
 * first quantifier is lazy, and then divides it among the pattern's parts by the same rule, from
 * the left. RE2 takes the first that it finds, trying alternatives in order: 'http|https' finds
 * http in 'https', where PostgreSQL finds https. Most patterns leave no room for the difference,
 * and most others lose it when their alternatives are reordered or their quantifiers agree. */
#include "regex/tree.h"

Preference preference_of(const Node *node) {
    if (node->kind == RE_CHOICE) return PREFER_LONGEST;
    if (node->kind == RE_LOOK || (node->kind == RE_REPEAT && !node->max)) return PREFER_NONE;
    if (node->prefers) return node->prefers;
    EACH (child, node->children) {
        Preference first = preference_of(child);
        if (first) return first;
    }
    return PREFER_NONE;
}

/* Every preference within it, as bits. */
static unsigned all_preferences(const Node *node) {
    unsigned found = node->kind == RE_CHOICE ? PREFER_LONGEST : node->prefers;
    EACH (child, node->children) found |= all_preferences(child);
    return found;
}

static bool has_fixed_length(const Node *node) {
    return shortest(node) == longest(node) && longest(node) < UNBOUNDED;
}

/* Whether RE2 tries its lengths in the preferred order, whatever follows. This spares everyday
 * patterns the full proof. */
static bool tries_in_order(const Node *node, Preference preference) {
    if (has_fixed_length(node)) return true;
    if (node->kind == RE_CHOICE) return false;
    if (node->kind == RE_REPEAT && !(node->min == 1 && node->max == 1))
        return has_fixed_length(child_of(node)) && node->lazy == (preference == PREFER_SHORTEST);
    const Node *varying = NULL;
    EACH (child, node->children) {
        if (has_fixed_length(child)) continue;
        if (varying) return false;
        varying = child;
    }
    return varying && tries_in_order(varying, preference);
}

static bool divides_alike(Compiler *c, const Node *left, const Node *right, Preference preference) {
    return has_fixed_length(right) || tries_in_order(left, preference) ||
           splits_alike(c, left, right, preference);
}

static bool groups_agree(Compiler *c, const Node *node);

/* PostgreSQL takes a run of parts that have no group and one preference as a single part. */
static int end_of_part(Nodes items, int first) {
    unsigned preferences = 0;
    int end = first;
    for (; end < items.count; end++) {
        preferences |= all_preferences(items.items[end]);
        if (preferences == (PREFER_LONGEST | PREFER_SHORTEST) ||
            holds_kind(items.items[end], KIND(RE_GROUP)))
            break;
    }
    return end;
}

static bool sequence_agrees(Compiler *c, Nodes items) {
    bool is_run = true;
    for (int first = 0; holds_capture(slice_node(c, items, first, items.count)); is_run = !is_run) {
        int end = is_run ? end_of_part(items, first) : first + 1;
        Node *part = slice_node(c, items, first, end);
        if (!divides_alike(c, part, slice_node(c, items, end, items.count), preference_of(part)))
            return false;
        if (!is_run && !groups_agree(c, items.items[first])) return false;
        first = end;
    }
    return true;
}

/* Whether some captured group within it may take no part in a match. */
static bool may_skip_capture(const Node *node) {
    if (node->kind == RE_CHOICE || (node->kind == RE_REPEAT && !node->min))
        EACH (child, node->children)
            if (holds_capture(child)) return true;
    EACH (child, node->children)
        if (may_skip_capture(child)) return true;
    return false;
}

/* A group in a loop holds its last turn, so the text must divide into turns in only one way, and
 * no turn may leave a group as an earlier one set it. */
static bool turns_agree(Compiler *c, const Node *repeat) {
    Node *body = child_of(repeat), *rest = repeat_node(c, body, 0, UNBOUNDED);
    if (repeat->min == 1 && repeat->max == 1) return true;
    if (repeat->max <= 1)
        return shortest(body) || (!repeat->lazy && repeat->prefers == PREFER_LONGEST &&
                                  preference_of(body) != PREFER_SHORTEST);
    if (!shortest(body) || may_skip_capture(body)) return false;
    return divides_alike(c, body, rest, PREFER_LONGEST) &&
           divides_alike(c, body, rest, PREFER_SHORTEST);
}

/* Given the same text for `node`, whether both give the same to the groups within it. */
static bool groups_agree(Compiler *c, const Node *node) {
    if (!holds_capture(node)) return true;
    if (node->kind == RE_SEQUENCE && node->children.count > 1)
        return sequence_agrees(c, node->children);
    if (node->kind == RE_REPEAT && holds_capture(child_of(node)) && !turns_agree(c, node))
        return false;
    EACH (child, node->children)
        if (!groups_agree(c, child)) return false;
    return true;
}

/* Makes each quantifier lazy or greedy as `preference` says; with none, as the outermost part
 * around it that has one does. */
static void impose(Node *node, Preference preference) {
    if (!preference) preference = node->prefers;
    if (node->kind == RE_REPEAT) node->lazy = preference == PREFER_SHORTEST;
    EACH (child, node->children) impose(child, preference);
}

static bool goes_before(const Node *a, const Node *b, Preference preference) {
    if (preference == PREFER_SHORTEST) return shortest(a) < shortest(b);
    return longest(a) != longest(b) ? longest(a) > longest(b) : shortest(a) > shortest(b);
}

/* The first alternative that fits sets its groups, so those with groups stay as they are. */
static void sort_alternatives(Node *node, Preference preference) {
    EACH (child, node->children) sort_alternatives(child, preference);
    if (node->kind != RE_CHOICE) return;
    EACH (child, node->children)
        if (holds_capture(child)) return;
    Node **items = node->children.items;
    EACH (child, node->children) {
        int at = child_index;
        for (; at && goes_before(child, items[at - 1], preference); at--) items[at] = items[at - 1];
        items[at] = child;
    }
}

bool match_preferences(Regex *regex, Node *body, Node *after) {
    enum { AS_WRITTEN, SORTED, BY_PART, ALL_ALIKE, ATTEMPTS };
    Compiler *c = regex->c;
    Preference preference =
        preference_of(body) == PREFER_SHORTEST ? PREFER_SHORTEST : PREFER_LONGEST;
    Node *rest = pair_node(c, RE_SEQUENCE, after ? after : new_node(c, RE_SEQUENCE), any_text(c));
    for (int attempt = AS_WRITTEN; attempt < ATTEMPTS; attempt++) {
        if (attempt == SORTED) sort_alternatives(body, preference);
        if (attempt >= BY_PART) impose(body, attempt == ALL_ALIKE ? preference : PREFER_NONE);
        if (!divides_alike(c, body, rest, preference) || !groups_agree(c, body)) continue;
        if (attempt != AS_WRITTEN)
            note(
                c, "regex-preference",
                "PostgreSQL takes the longest match, or the shortest for a lazy pattern, and RE2 the "
                "first that it finds, so the pattern is rearranged.");
        return true;
    }
    return false;
}

static void restore_quantifiers(Node *node) {
    if (node->kind == RE_REPEAT) node->lazy = node->prefers == PREFER_SHORTEST;
    EACH (child, node->children) restore_quantifiers(child);
}

bool match_group_preferences(Compiler *c, Node *body) {
    restore_quantifiers(body);
    return groups_agree(c, body);
}
