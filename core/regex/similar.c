/* SIMILAR TO is a regular expression in other spelling. */
#include "base/utf8.h"
#include "regex/regex.h"

const char *similar_to_regex(Compiler *c, const char *pattern, const char *escape) {
    /* In substring, the text between two escaped quotes is the result, and what comes before it is
     * as short as it can be. */
    static const char *const quotes[] = {"){1,1}?(", "){1,1}(?:"};
    if (character_count(escape) > 1) fail(c, c->here, "22025", "invalid escape string");
    Text regex = {0};
    int quote_count = 0, bracket_depth = 0;
    const char *first_member = NULL; /* where a ] does not yet close its bracket */
    append(c, &regex, "^(?:");
    for (const char *at = pattern; *at;) {
        if (*escape && starts_with(at, escape)) {
            at += strlen(escape);
            if (*at == '"' && !bracket_depth) {
                if (quote_count == COUNT_OF(quotes))
                    fail(c, c->here, "2200C",
                         "SQL regular expression may not contain more than two "
                         "escape-double-quote separators");
                append(c, &regex, quotes[quote_count++]);
                at++;
            } else if (*at) {
                append_char(c, &regex, '\\');
                append_character(c, &regex, next_character(&at));
            }
            continue;
        }
        char mark = *at++;
        if (mark == '[' && !bracket_depth++) first_member = at + (*at == '^');
        if (mark == ']' && bracket_depth && at - 1 != first_member) bracket_depth--;
        if (mark == '\\' || (!bracket_depth && strchr(".^$", mark))) append_char(c, &regex, '\\');
        if (!bracket_depth && strchr("%_(", mark))
            append(c, &regex, mark == '%' ? ".*" : mark == '_' ? "." : "(?:");
        else
            append_char(c, &regex, mark);
    }
    append(c, &regex, ")$");
    return text_string(&regex);
}
