/* What a pattern matches: its groups, its replacement, and the text between its matches.
 * Where ClickHouse's own function would differ, the matches are replaced with separators, which
 * are bytes that no text holds, and the result is split. */
#include "regex/search.h"
#include "values/strings.h"

#define AROUND_MATCH "\xFF"
#define BETWEEN_GROUPS "\xFE"

/* A group, and how to tell that it took no part: RE2 then gives '', and PostgreSQL NULL. */
typedef struct {
    Node *node;    /* NULL for the whole match */
    Node *witness; /* it is '' just when the group took no part; NULL if the group always does */
} Group;
typedef VECTOR(Group) Groups;

/* Finds the innermost part around `group` that a match can skip. */
static bool find_optional_part(Node *node, const Node *group, Node **part) {
    EACH (child, node->children) {
        if (child != group && !find_optional_part(child, group, part)) continue;
        bool skips = node->kind == RE_REPEAT && !node->min &&
                     !(node->max && !node->lazy && is_always_empty_match(child));
        if (!*part && (skips || node->kind == RE_CHOICE)) *part = child;
        return true;
    }
    return false;
}

static Group capture_group(Regex *regex, int number) {
    if (!number) return (Group){0};
    Group group = {regex->groups.items[number - 1]};
    find_optional_part(regex->root, group.node, &group.witness);
    if (group.witness && shortest(group.node)) group.witness = group.node;
    if (group.witness && !shortest(group.witness))
        refuse_regex(regex, "RE2 does not tell an empty group from one that took no part");
    group.node->captured = true;
    if (group.witness) group.witness->captured = true;
    return group;
}

static Groups capture_groups(Regex *regex, int first, int last) {
    Groups groups = {0};
    for (int number = first; number <= last; number++)
        PUSH(regex->c, groups, capture_group(regex, number));
    return groups;
}

static Groups capture_all_groups(Regex *regex) {
    return capture_groups(regex, regex->groups.count > 0, regex->groups.count);
}

/* The group's value, from the `row` of all that RE2 captured. */
static Sql *group_value(Compiler *c, Group group, Sql *row) {
    Sql *value = sql(c, "$1[$2]", row, sql_integer(c, group.node->capture));
    if (!group.witness) return value;
    note(c, "regex-unused-group",
         "RE2 gives '' for a group that took no part, and PostgreSQL NULL.");
    if (group.witness == group.node) return sql(c, "nullIf($1, '')", value);
    return sql(c, "if(empty($1[$2]), NULL, $3)", row, sql_integer(c, group.witness->capture),
               value);
}

static bool is_row_itself(Groups groups) {
    EACH (group, groups)
        if (group.witness) return false;
    return true;
}

static Sql *group_values(Compiler *c, Groups groups, Sql *row) {
    Sqls values = {0};
    EACH (group, groups) PUSH(c, values, group_value(c, group, row));
    return sql(c, "[$1]", sql_list(c, values));
}

static void capture_whole_match(Search *search, Groups groups) {
    if (groups.items[0].node) return;
    groups.items[0].node = search->body;
    search->body->captured = true;
}

static Sql *cut_at_matches(Search *search, Pieces replacement) {
    Compiler *c = search->regex->c;
    Pieces pieces = {0};
    PUSH(c, pieces, (Piece){AROUND_MATCH});
    EACH (piece, replacement) PUSH(c, pieces, piece);
    PUSH(c, pieces, (Piece){AROUND_MATCH});
    return sql(c, "splitByChar('\\xFF', $1)", replace_matches(search, pieces));
}

static Sql *each_replacement(Search *search, Pieces replacement) {
    return sql(search->regex->c, "arrayFilter((_p, _n) -> _n % 2 = 0, $1, arrayEnumerate($1))",
               cut_at_matches(search, replacement));
}

/* For each match, what RE2 captured, or the same in the order of `groups`. */
static Sql *captured_rows(Search *search, Groups groups) {
    Compiler *c = search->regex->c;
    if (is_plain_search(search)) {
        capture_whole_match(search, groups);
        return sql(c, "extractAllGroupsVertical($1, $2)", search->subject, search_pattern(search));
    }
    if (!groups.items[0].node) groups.items[0].node = search->body;
    Pieces pieces = {0};
    EACH (group, groups) {
        if (group.witness && group.witness != group.node)
            refuse_regex(search->regex,
                         "RE2 does not tell an empty group from one that took no part");
        if (group_index) PUSH(c, pieces, (Piece){BETWEEN_GROUPS});
        PUSH(c, pieces, (Piece){.node = group.node});
    }
    Sql *rows =
        sql(c, "arrayMap(_m -> splitByChar('\\xFE', _m), $1)", each_replacement(search, pieces));
    EACH (group, groups) group.node->capture = group_index + 1;
    return rows;
}

/* For each match, an array of the groups' values, or the value of the only group. */
static Sql *each_match(Search *search, Groups groups, bool as_arrays) {
    Compiler *c = search->regex->c;
    bool unchanged = is_row_itself(groups);
    const Node *wanted = groups.items[0].node ? groups.items[0].node : search->body;
    if (is_plain_search(search) && unchanged && !as_arrays && shortest(wanted))
        return sql(c, "extractAll($1, $2)", search->subject, search_pattern(search));
    Sql *rows = captured_rows(search, groups), *row = sql_variable(c);
    if (unchanged && as_arrays) return rows;
    return sql(c, "arrayMap($1 -> $2, $3)", row,
               as_arrays ? group_values(c, groups, row) : group_value(c, groups.items[0], row),
               rows);
}

static Sql *first_row(Search *search, Sql *pattern) {
    Compiler *c = search->regex->c;
    Sql *row = sql(c, "extractGroups($1, $2)", assume_not_null(c, search->subject), pattern);
    return search->marked ? sql(c, "arrayMap(_g -> replaceAll(_g, '\\0', ''), $1)", row) : row;
}

Sql *regex_first(Regex *regex, Sql *subject, int number) {
    Compiler *c = regex->c;
    Groups groups = capture_groups(regex, number, number);
    bool never_empty = shortest(number ? groups.items[0].node : regex->root);
    Search search = prepare_search(regex, subject, false);
    if (search.by_spans) {
        search.subject = assume_not_null(c, subject);
        Sql *found = sql(c, "arrayElementOrNull($1, 1)", each_match(&search, groups, false));
        return null_if(c, null_test(c, subject),
                       with_nullable(c, typed(c, found, type_of(TYPE_TEXT)), true));
    }
    if (search.looks.count) capture_whole_match(&search, groups);
    Group group = groups.items[0];
    Sql *pattern = search_pattern(&search), *value = NULL;
    if (group.witness && group.witness != group.node) {
        value = group_value(c, group, first_row(&search, pattern));
        value = null_if(c, null_test(c, subject), typed(c, value, type_of(TYPE_TEXT)));
    } else {
        value = without_marks(&search, sql(c, "extract($1, $2)", search.subject, pattern));
        value = never_empty ? sql(c, "nullIf($1, '')", value)
                            : sql(c, "if(match($1, $2), $3, NULL)", search.subject, pattern, value);
    }
    return with_nullable(c, value, true);
}

Sql *regex_first_groups(Regex *regex, Sql *subject) {
    Compiler *c = regex->c;
    Groups groups = capture_all_groups(regex);
    Search search = prepare_search(regex, subject, false);
    if (search.by_spans) return sql(c, "arrayFlatten($1)", each_match(&search, groups, true));
    capture_whole_match(&search, groups);
    Sql *row = first_row(&search, search_pattern(&search));
    return is_row_itself(groups)
               ? row
               : sql(c, "if(empty($1), [], $2)", row, group_values(c, groups, row));
}

Sql *regex_each(Regex *regex, Sql *subject, int group) {
    Groups groups = capture_groups(regex, group, group);
    Search search = prepare_search(regex, subject, true);
    return each_match(&search, groups, false);
}

Sql *regex_each_groups(Regex *regex, Sql *subject) {
    Groups groups = capture_all_groups(regex);
    Search search = prepare_search(regex, subject, true);
    return each_match(&search, groups, true);
}

Sql *regex_count(Regex *regex, Sql *subject) {
    Compiler *c = regex->c;
    Search search = prepare_search(regex, subject, true);
    if (is_plain_search(&search))
        return sql(c, "countMatches($1, $2)", subject, search_pattern(&search));
    Piece mark = {AROUND_MATCH};
    return sql(c, "length(splitByChar('\\xFF', $1)) - 1",
               replace_matches(&search, (Pieces){&mark, 1}));
}

Sql *regex_split(Regex *regex, Sql *subject) {
    Compiler *c = regex->c;
    Search search = prepare_search(regex, subject, true);
    const char *literal = is_plain_search(&search) ? literal_text(c, search.body) : NULL;
    if (literal) return split_text(c, subject, text_value(c, literal));
    if (!longest(search.body) && search.by_step)
        return sql(c, "if(empty($1), [''], ngrams($1, 1))", subject);
    if (is_plain_search(&search) && !sees_before(search.body))
        return sql(c, "splitByRegexp($2, $1)", subject, search_pattern(&search));
    if (shortest(search.body)) {
        Piece mark = {AROUND_MATCH};
        return sql(c, "splitByChar('\\xFF', $1)", replace_matches(&search, (Pieces){&mark, 1}));
    }
    /* An empty match does not split at either end of the text, or just after another match. */
    Piece match = {.node = search.body};
    Sql *pieces = cut_at_matches(&search, (Pieces){&match, 1});
    return sql(
        c,
        "splitByChar('\\xFF', arrayStringConcat(arrayMap((_p, _n, _before, _left) -> "
        "multiIf(_n % 2 = 1, _p, empty(_p) AND (empty(_before) OR _left = length($2)), '', '\\xFF'), "
        "$1, arrayEnumerate($1), arrayShiftRight($1, 1), arrayCumSum(_p -> length(_p), $1))))",
        pieces, subject);
}

/* ---- Replacements: \1 to \9 are groups, \& is the match, and any other backslash is itself ----
 */

static Pieces computed_replacement(Regex *regex, Sql *replacement) {
    Compiler *c = regex->c;
    int count = regex->groups.count;
    EACH (group, regex->groups) group->captured = true;
    /* A NUL stands for a plain backslash meanwhile. */
    Sql *text = sql(c, "replaceRegexpAll($1, '\\\\\\\\\\\\\\\\|\\\\\\\\([^1-9&]|$)', '\\0\\\\1')",
                    replacement);
    if (count < 9)
        text = sql(c, "replaceRegexpAll($1, $2, '')", text,
                   sql_string(c, format(c, "\\\\[%d-9]", count + 1)));
    Pieces pieces = {0};
    PUSH(c, pieces,
         (Piece){.computed = sql(
                     c, "replaceAll(replaceAll($1, '\\\\&', '\\\\0'), '\\0', '\\\\\\\\')", text)});
    return pieces;
}

/* The whole match is a piece with neither text nor node, until the search is prepared. */
static Pieces read_replacement(Regex *regex, Sql *replacement) {
    Compiler *c = regex->c;
    if (!replacement->constant) return computed_replacement(regex, replacement);
    Pieces pieces = {0};
    for (const char *at = replacement->constant; *at;) {
        char escaped = *at == '\\' ? at[1] : '\0';
        size_t length = 2;
        if (escaped == '&' || escaped == '\\') {
            PUSH(c, pieces, (Piece){escaped == '&' ? NULL : "\\"});
        } else if (escaped < '1' || escaped > '9') {
            length = 1 + strcspn(at + 1, "\\");
            PUSH(c, pieces, (Piece){copy_bytes(c, at, length)});
        } else if (escaped - '0' <= regex->groups.count) {
            PUSH(c, pieces, (Piece){.node = regex->groups.items[escaped - '1']});
            LAST(pieces).node->captured = true;
        }
        at += length;
    }
    return pieces;
}

static Pieces with_whole_match(const Search *search, Pieces pieces) {
    EACH (piece, pieces)
        if (!piece.text && !piece.node && !piece.computed)
            pieces.items[piece_index].node = search->body;
    return pieces;
}

Sql *regex_replace(Regex *regex, Sql *subject, Sql *replacement, bool all) {
    Pieces pieces = read_replacement(regex, replacement);
    Search search = prepare_search(regex, subject, all);
    return replace_matches(&search, with_whole_match(&search, pieces));
}

Sql *regex_pieces(Regex *regex, Sql *subject, Sql *replacement) {
    Pieces pieces = read_replacement(regex, replacement);
    Search search = prepare_search(regex, subject, true);
    return cut_at_matches(&search, with_whole_match(&search, pieces));
}
