/* write.h: what a statement that changes a table does with the rows of its query.
 *
 * A write is bound as an ordinary query, so that every rewrite and mapping applies to it. The query
 * gives the rows to insert, or a row for each one to update or delete. Its outputs are the new
 * values of `columns`, and then a condition for each of `violations`. */
#ifndef PG2CLICK_TREE_WRITE_H
#define PG2CLICK_TREE_WRITE_H

#include "tree/tree.h"

typedef enum { WRITE_INSERT, WRITE_COPY, WRITE_UPDATE, WRITE_DELETE, WRITE_TRUNCATE } WriteKind;

/* How the rows that follow a COPY are spelled. */
typedef struct {
    bool csv, header;
    const char *delimiter, *null, *quote, *escape;
} CopyFormat;

typedef struct Write {
    WriteKind kind;
    Span span; /* of the table's name */
    const Table *table;
    VECTOR(const Table *) emptied; /* by TRUNCATE */
    Source *target;                /* where the query of an UPDATE or DELETE reads the table */
    Positions columns;             /* into Table.columns */
    Names violations;              /* the error that each condition stands for */
    Query *listed_rows;            /* the VALUES of an INSERT, in their columns' types */
    CopyFormat format;
    const Table *copied; /* the scratch table that holds the fields of a COPY, as text */

    /* Set by translate_write. */
    const char *method;
    Names statements;
    Names lacks;       /* what PostgreSQL would give, and ClickHouse does not */
    bool uses_scratch; /* the first statement creates the scratch table, and the last drops it */
} Write;

static inline const char *write_command(WriteKind kind) {
    return (const char *[]){"INSERT", "COPY", "UPDATE", "DELETE", "TRUNCATE"}[kind];
}

#endif
