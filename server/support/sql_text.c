#include "support/sql_text.h"

#include <limits.h>
#include <stdlib.h>

#include "parse/placeholders.h"
#include "parse/tokens.h"
#include "support/memory.h"

enum { MAX_PARAMETERS = 65535 }; /* the protocol's */

#define EACH_TOKEN(token, sql, from)                                                               \
    for (Span token = token_from(sql, from); token.end > token.start;                              \
         token = token_from(sql, token.end))

static bool is_among(const char *sql, Span token, const char *const *words) {
    for (; *words; words++)
        if (token_is(sql, token, *words)) return true;
    return false;
}

static int depth_change(const char *sql, Span token) {
    return (sql[token.start] == '(') - (sql[token.start] == ')');
}

bool sql_starts_with(const char *sql, const char *const *words) {
    EACH_TOKEN(token, sql, 0)
    if (sql[token.start] != '(' && sql[token.start] != ';') return is_among(sql, token, words);
    return false;
}

bool sql_has_word(const char *sql, const char *word) {
    EACH_TOKEN(token, sql, 0)
    if (token_is(sql, token, word)) return true;
    return false;
}

typedef struct {
    const char *query;
    size_t length;
    Placeholders result;
} Rewrite;

static void rewrite(Compiler *c, void *context) {
    Rewrite *job = context;
    job->result = rewrite_placeholders(c, job->query, job->length);
}

static void add_numbered_names(const char *sql, cJSON *names) {
    long highest = 0;
    EACH_TOKEN(token, sql, 0) {
        long number = sql[token.start] == '$' ? strtol(sql + token.start + 1, NULL, 10) : 0;
        if (number > highest && number <= MAX_PARAMETERS) highest = number;
    }
    for (long number = 1; number <= highest; number++) {
        char *name = format_string("%ld", number);
        cJSON_AddItemToArray(names, must(cJSON_CreateString(name)));
        free(name);
    }
}

char *sql_for_postgres(const char *query, size_t length, cJSON *names) {
    Compiler compiler = {.arena.limit = SIZE_MAX};
    Rewrite job = {query, length};
    char *sql = must(attempt(&compiler, rewrite, &job) ? strdup(job.result.text) : NULL);
    for (int i = 0; i < job.result.parameters.count; i++)
        cJSON_AddItemToArray(names, must(cJSON_CreateString(job.result.parameters.items[i].name)));
    if (!job.result.parameters.count) add_numbered_names(sql, names);
    arena_release(&compiler.arena);
    return sql;
}

size_t sql_order_by_end(const char *sql) {
    static const char *const next_clauses[] = {"limit", "offset", "fetch", "for", ";", NULL};
    size_t end = 0;
    int depth = 0, clause_depth = INT_MAX;
    bool inside = false, after_dot = false;
    /* Those of subqueries and windows are deeper, or else come earlier. */
    EACH_TOKEN(token, sql, 0) {
        depth += depth_change(sql, token);
        if (depth <= clause_depth && token_is(sql, token, "order") &&
            token_is(sql, token_from(sql, token.end), "by")) {
            clause_depth = depth;
            inside = true;
        }
        if (depth < clause_depth ||
            (depth == clause_depth && !after_dot && is_among(sql, token, next_clauses)))
            inside = false;
        if (inside) end = token.end;
        after_dot = sql[token.start] == '.';
    }
    return end;
}

char *sql_next_statement(const char *script, size_t *at, size_t *start) {
    uint32_t first = skip_blanks(script, (uint32_t)*at), end = 0;
    while (script[first] == '\\' || script[first] == ';')
        first =
            skip_blanks(script, first + (script[first] == ';' ? 1 : strcspn(script + first, "\n")));
    if (!script[first]) return NULL;
    int depth = 0, atomic_depth = 0; /* a rule's brackets and BEGIN ATOMIC hold semicolons */
    EACH_TOKEN(token, script, first) {
        end = token.end;
        depth += depth_change(script, token);
        if (atomic_depth)
            atomic_depth += token_is(script, token, "case") - token_is(script, token, "end");
        else if (token_is(script, token, "begin"))
            atomic_depth = token_is(script, token_from(script, token.end), "atomic");
        if (script[token.start] == ';' && depth <= 0 && !atomic_depth) break;
    }
    *start = first;
    *at = end;
    return must(strndup(script + first, end - first));
}

size_t sql_before_copy_rows(const char *sql, size_t length) {
    if (!length || !sql_starts_with(sql, (const char *[]){"copy", NULL})) return length;
    Span semicolon = find_token(sql, 0, ";");
    const char *line_end = strchr(sql + semicolon.end, '\n');
    return line_end ? (size_t)(line_end + 1 - sql) : length;
}
