#include "print/quote.h"

#include "base/utf8.h"

enum { LONGEST_KEYWORD = 10 };

/* By first letter. ClickHouse reserves no word outright: these are the ones that some position
 * takes for syntax or a literal, and those that a reader would. */
static const char *const keywords[26] = {
    ['a' - 'a'] = "all and anti any array as asc asof",
    ['b' - 'a'] = "between both by",
    ['c' - 'a'] = "case cast collate constraint cross cube",
    ['d' - 'a'] = "default desc distinct div",
    ['e' - 'a'] = "else end except exists",
    ['f' - 'a'] = "false fetch final foreign format from full",
    ['g' - 'a'] = "global group grouping",
    ['h' - 'a'] = "having",
    ['i' - 'a'] = "if ilike in index inf infinity inner intersect interval into is",
    ['j' - 'a'] = "join",
    ['l' - 'a'] = "leading left like limit local",
    ['m' - 'a'] = "mod",
    ['n' - 'a'] = "nan natural not null",
    ['o' - 'a'] = "offset on only or order outer over",
    ['p' - 'a'] = "partition paste prewhere primary projection",
    ['q' - 'a'] = "qualify",
    ['r' - 'a'] = "recursive regexp right rollup",
    ['s' - 'a'] = "sample select semi settings some",
    ['t' - 'a'] = "table then top trailing true",
    ['u' - 'a'] = "union using",
    ['v' - 'a'] = "values",
    ['w' - 'a'] = "when where window with",
};

static bool can_stand_bare(const char *name, size_t length) {
    char lower[LONGEST_KEYWORD + 1] = {0};
    bool only_letters = true;
    for (size_t i = 0; i < length; i++) {
        char letter = (char)(name[i] | 0x20);
        if (letter >= 'a' && letter <= 'z') {
            if (i < LONGEST_KEYWORD) lower[i] = letter;
        } else if (name[i] == '_' || (i && name[i] >= '0' && name[i] <= '9')) {
            only_letters = false;
        } else {
            return false;
        }
    }
    if (!only_letters || length > LONGEST_KEYWORD || length < 2) return length > 0;
    const char *candidates = keywords[lower[0] - 'a'];
    return !candidates || !is_one_of(lower, candidates);
}

static void append_quoted(Compiler *c, Text *text, char quote, const char *bytes, size_t length) {
    append_char(c, text, quote);
    size_t copied = 0;
    for (size_t at = 0; at < length;) {
        char byte = bytes[at];
        size_t size = byte & 0x80 ? utf8_character_size(bytes + at, length - at)
                                  : byte >= ' ' && byte != 0x7F && byte != quote && byte != '\\';
        at += size;
        if (size) continue;
        append_bytes(c, text, bytes + copied, at - copied);
        copied = ++at;
        int letter = byte == '\n' ? 'n' : byte == '\t' ? 't' : byte == '\r' ? 'r' : 0;
        if (letter || byte == quote || byte == '\\')
            append_format(c, text, "\\%c", letter ? letter : byte);
        else
            append_format(c, text, "\\x%02X", (unsigned char)byte);
    }
    append_bytes(c, text, bytes + copied, length - copied);
    append_char(c, text, quote);
}

void append_identifier(Compiler *c, Text *text, const char *name) {
    size_t length = strlen(name);
    if (can_stand_bare(name, length))
        append_bytes(c, text, name, length);
    else
        append_quoted(c, text, '`', name, length);
}

void append_string_literal(Compiler *c, Text *text, const char *bytes, size_t length) {
    append_quoted(c, text, '\'', bytes, length);
}
