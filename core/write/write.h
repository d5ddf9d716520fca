/* write.h: turns a bound write into ClickHouse statements.
 * Takes    the query that the binder made of it, and the Write in the findings.
 * Leaves   one statement, or a few in a row, which are also listed in the Write.
 * Refuses  a table whose engine or owner would not keep the rows as PostgreSQL does. */
#ifndef PG2CLICK_WRITE_H
#define PG2CLICK_WRITE_H

#include "lower/lower.h"
#include "tree/write.h"

const char *translate_write(Compiler *c, Query *query);

/* The rest is shared by the files of this folder. */

typedef struct {
    Compiler *c;
    Write *write;
    Text text; /* the statements so far */
    size_t statement_start;
} Script;

/* script.c */
void begin_statement(Script *script, const char *format, ...) PRINTF_LIKE(2);
/* Adds what the printer has just made, and moves its links, the ones from `first_link` on. */
void add_printed(Script *script, const char *printed, int first_link);
/* Adds the query with the settings that were required so far, which are then forgotten. */
void add_query(Script *script, Statement *statement, Relation *relation);
/* Adds a clause with those settings likewise, if there are any. */
void add_settings(Script *script);
void end_statement(Script *script);
const char *stored_table_name(Compiler *c, const Table *table);
const char *scratch_table_name(const Script *script);
void drop_scratch_table(Script *script);
/* Runs the passes from the rewrite on. The select list is left for the caller to fill. */
Relation *lower_rows(Compiler *c, Query *query, Statement *statement);

/* targets.c */
void check_target(Compiler *c, const Write *write, const Table *table);
void note_what_is_lacking(Compiler *c, Write *write);

/* stored_values.c */
typedef struct {
    Sql *condition;
    const char *message;
} Fault;

/* Values for ClickHouse's columns, which are right unless a fault's condition is true. */
typedef struct {
    Sqls values;
    VECTOR(Fault) faults;
} NewRow;

/* Adds the value of the next of the write's columns. Fails if a constant can never be stored and
 * the row `is_certain` to be written. */
void add_stored_value(Compiler *c, const Write *write, NewRow *row, Sql *value, bool is_certain);
/* From the outputs of the write's query. */
NewRow stored_row(Compiler *c, const Write *write, const Query *query, const Relation *relation);
/* 0 for a row without faults, and an error for any other; NULL if there can be none. */
Sql *raise_faults(Compiler *c, const NewRow *row);
/* The values, of which the first raises the row's faults. */
Sqls checked_values(Compiler *c, const NewRow *row);

/* insert.c and change.c */
void write_insert(Script *script, Query *query);
void write_change(Script *script, Query *query);

#endif
