/* unparsable.c: names the things that people paste which are not SQL. */
#include "parse/placeholders.h"

#include "base/text.h"
#include "parse/tokens.h"

static _Noreturn void explain(Compiler *c, Span span, const char *message, const char *advice) {
    hint(c, "%s", advice);
    fail(c, span, "42601", "%s", message);
}

/* Whether `text` starts like `shape`, in which 9 stands for any digit. */
static bool has_shape(const char *text, const char *shape) {
    for (; *shape; shape++, text++)
        if (*shape == '9' ? !is_digit(*text) : *text != *shape) return false;
    return true;
}

static void explain_whole_text(Compiler *c, const char *text) {
    Span first = token_from(text, 0);
    const char *line = copy_bytes(c, text + first.start, strcspn(text + first.start, "\r\n"));
    Span span = {first.start, first.start + (uint32_t)strlen(line)};
    bool is_query = token_is(text, first, "select") || token_is(text, first, "with") ||
                    token_is(text, first, "create");
    if (is_query) return;
    if ((strstr(text, "-+-") || strstr(text, "\u2500\u253C")) && strstr(text, " Type ") &&
        strstr(text, " Column "))
        explain(c, span, "this is the output of psql's \\d, which is not read",
                "Give the output of pg_dump --schema-only as the schema, or connect with "
                "--postgres.");
    if (strstr(text, "LOG:  ") || strstr(text, "STATEMENT:  "))
        explain(c, span, "this is a PostgreSQL server log, which is not read",
                "Copy one statement out of it, or export pg_stat_statements as CSV for a workload "
                "report.");
    if (strstr(line, "query") && strstr(line, "calls") && strchr(line, ','))
        explain(c, span, "this is a pg_stat_statements export, not one statement",
                "pg2click explain gives its readiness report; or copy one query out of it.");
    if (strstr(line, "=# ") || strstr(line, "=> "))
        explain(c, span, "this is a psql session, with its prompts", "Copy the SQL alone.");
    if (starts_with(line, "```"))
        explain(c, span, "this is a Markdown code block", "Leave out the ``` lines.");
}

static void explain_template(Compiler *c, const char *text, Span token) {
    const char *at = text + token.start;
    Span span = {token.start, token.start + (uint32_t)strcspn(at, " \t\r\n(),;")};
    if (starts_with(at, "$__") || starts_with(at, "${") ||
        (*at == '$' && token.end == token.start + 1 && starts_name(at[1])))
        explain(c, span, "this is a Grafana template, which is not read",
                "Copy the generated SQL from the panel's query inspector.");
    if (starts_with(at, "{%") || starts_with(at, "{{ ref(") || starts_with(at, "{{ source("))
        explain(c, span, "this is a Jinja template, which is not read",
                "Copy the compiled SQL, such as dbt writes under target/compiled.");
    if (starts_with(at, "{{") || (starts_with(at, "[[") && strstr(at, "{{")))
        explain(c, span, "this is a Metabase template, which is not read",
                "Copy the SQL from \"Preview the query\", or write :name for each value.");
}

static void explain_token(Compiler *c, const char *text, Span token, Span previous) {
    const char *at = text + token.start;
    bool from_django = has_shape(at, "9999-99-99 99:") ||
                       (*at == '%' && token_is(text, previous, "like") && starts_name(at[1]));
    if (from_django)
        explain(c, token, "a value has no quotes, as in what Django's str(queryset.query) prints",
                "Use queryset.query.sql_with_params(), and give the values as parameters.");
    if (*at == '$' && is_digit(at[1]) && token_is(text, previous, "in"))
        explain(c, token, "IN needs a list in brackets", "For a list parameter, write = ANY($1).");
    if (*at == '\\')
        explain(c, token, "a backslash command belongs to psql, and is not SQL", "Leave it out.");
    if (*at == '`')
        explain(c, token, "PostgreSQL does not quote names with backticks", "Use double quotes.");
    if (!starts_name(*at) || text[token.end - 1] == '\'') return;
    const char *word = copy_bytes(c, at, token.end - token.start);
    if (strstr(word, "\u00A0"))
        explain(c, token, "this is a non-breaking space, which PostgreSQL reads as a letter",
                "Replace it with an ordinary space.");
    if (strstr(word, "\u2018") || strstr(word, "\u2019") || strstr(word, "\u201C"))
        explain(c, token, "this is a typographic quote", "Use ' for strings and \" for names.");
}

void explain_unparsable(Compiler *c, const char *text) {
    explain_whole_text(c, text);
    Span previous = NO_SPAN;
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end)) {
        explain_template(c, text, token);
        explain_token(c, text, token, previous);
        previous = token;
    }
}
