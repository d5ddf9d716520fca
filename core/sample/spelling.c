/* Names and strings as PostgreSQL reads them. */
#include "sample/sample.h"

#include "parse/parse.h"

#include "common/keywords.h"

static const char *enclosed(Compiler *c, const char *value, char quote) {
    Text text = {0};
    append_char(c, &text, quote);
    for (; *value; value++) {
        if (*value == quote) append_char(c, &text, quote);
        append_char(c, &text, *value);
    }
    append_char(c, &text, quote);
    return text_string(&text);
}

const char *sample_string(Compiler *c, const char *value) { return enclosed(c, value, '\''); }

const char *sample_name(Compiler *c, const char *name) {
    int keyword = ScanKeywordLookup(name, &ScanKeywords);
    bool bare = starts_name(*name) &&
                !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] &&
                (keyword < 0 || ScanKeywordCategories[keyword] == UNRESERVED_KEYWORD);
    return bare ? name : enclosed(c, name, '"');
}

const char *sample_table_name(Compiler *c, const Table *table) {
    return format(c, "%s.%s", sample_name(c, table->schema), sample_name(c, table->name));
}
