/* What a text mentions, going by its tokens alone. A wrong guess costs a needless table or a less
 * telling value, so this works for queries that do not translate too. */
#include "sample/sample.h"

#include "parse/tokens.h"

static const char *unquoted(Compiler *c, const char *sql, Span token) {
    Text text = {0};
    char quote = sql[token.start];
    append(c, &text, "");
    for (uint32_t at = token.start + 1; at + 1 < token.end; at += sql[at] == quote ? 2 : 1)
        append_char(c, &text, sql[at]);
    return text_string(&text);
}

static const char *spelled(Compiler *c, const char *sql, Span token) {
    if (sql[token.start] == '"' || sql[token.start] == '\'') return unquoted(c, sql, token);
    return lower_case(c, copy_bytes(c, sql + token.start, token.end - token.start));
}

#define EACH_TOKEN(token, sql)                                                                     \
    for (Span token = token_from(sql, 0); (token).start < (token).end;                             \
         (token) = token_from(sql, (token).end))

typedef struct {
    const Catalog *catalog;
    NameMap seen; /* tables by name, and functions by body */
    SampleTables found;
} Search;

static bool first_visit(Compiler *c, Search *search, const char *key) {
    void **slot = map_slot(c, &search->seen, key);
    bool first = !*slot;
    *slot = search;
    return first;
}

static void visit_text(Compiler *c, Search *search, const char *sql);

static void visit_table(Compiler *c, Search *search, const Table *table) {
    if (!table || !first_visit(c, search, sample_table_name(c, table))) return;
    descend(c, NO_SPAN);
    visit_table(c, search, table->partition_of);
    EACH (key, table->declared_foreign_keys) visit_table(c, search, key.parent);
    if (table->view_query) visit_text(c, search, table->view_query);
    PUSH(c, search->found, table);
    ascend(c);
}

static void visit_text(Compiler *c, Search *search, const char *sql) {
    const char *previous = NULL, *schema = NULL;
    descend(c, NO_SPAN);
    EACH_TOKEN(token, sql) {
        if (sql[token.start] == '.') {
            schema = previous;
            continue;
        }
        const char *name = spelled(c, sql, token);
        visit_table(c, search, find_table(search->catalog, schema, name));
        UserFunctions functions = find_user_functions(search->catalog, schema, name);
        EACH (function, functions)
            if (function->body && first_visit(c, search, function->body))
                visit_text(c, search, function->body);
        previous = name;
        schema = NULL;
    }
    ascend(c);
}

SampleTables mentioned_tables(Compiler *c, const Catalog *catalog, const char *query) {
    Search search = {.catalog = catalog};
    if (query)
        visit_text(c, &search, query);
    else
        EACH (table, catalog->tables) visit_table(c, &search, table);
    return search.found;
}

static int column_meant(const Table *table, const char *name, int value_column) {
    if (value_column < 0) return find_table_column(table, name);
    return same_text(name, "value") ? value_column : -1;
}

void find_literals(Compiler *c, const char *sql, const Table *table, int value_column,
                   Mentions *by_column) {
    int column = -1;
    Compared compared = COMPARED_OTHERWISE;
    bool in_between = false, negative = false;
    EACH_TOKEN(token, sql) {
        const char *word = spelled(c, sql, token);
        char first = sql[token.start];
        if (first == '\'' || is_digit(first)) {
            if (negative) word = format(c, "-%s", word);
            if (column >= 0) PUSH(c, by_column[column], (Mention){word, compared});
        } else if (column_meant(table, word, value_column) >= 0) {
            column = column_meant(table, word, value_column);
            compared = COMPARED_OTHERWISE;
        } else if (is_one_of(word, "= in")) {
            compared = COMPARED_EQUAL;
        } else if (is_one_of(word, "> >= between")) {
            compared = COMPARED_ABOVE;
            in_between = first != '>';
        } else if (is_one_of(word, "< <=") || (in_between && same_text(word, "and"))) {
            compared = COMPARED_BELOW;
            in_between = false;
        } else if (is_one_of(word, "and or select from where then else end as by limit offset "
                                   "interval not <> != * / %")) {
            column = -1;
        }
        negative = first == '-' && !word[1];
    }
}
