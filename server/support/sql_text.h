/* sql_text.h: the little that running a query needs to know about its text, read with the core's
 * tokenizer. Strings that come back are the caller's to free. */
#ifndef SERVER_SUPPORT_SQL_TEXT_H
#define SERVER_SUPPORT_SQL_TEXT_H

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>

/* Whether the first word, past comments and opening brackets, is one of the lower-case `words`. */
bool sql_starts_with(const char *sql, const char *const *words);
/* Whether the lower-case word stands anywhere outside quotes and comments. */
bool sql_has_word(const char *sql, const char *word);

/* The query as PostgreSQL takes it, with $1 for any other style of placeholder. Adds the name of
 * each parameter, in order, to the array `names`. The query is one that the core has accepted. */
char *sql_for_postgres(const char *query, size_t length, cJSON *names);

/* Where more keys could be added to the outermost ORDER BY; 0 if there is none. */
size_t sql_order_by_end(const char *sql);

/* The next statement of a script, from `*at`, which moves past it. Comments and psql's backslash
 * commands before it are passed over, and `*start` is where it begins. NULL at the end. */
char *sql_next_statement(const char *script, size_t *at, size_t *start);

/* The length of a COPY ... FROM STDIN, to the end of its line, where its rows may follow. For any
 * other text, which also ends in a NUL, `length`. */
size_t sql_before_copy_rows(const char *sql, size_t length);

#endif
