/* sample.h: made-up rows on which a query can be tried, and the tables to hold them.
 * Takes    a catalog and, optionally, a query: only its tables are filled, and its literals appear
 *          among the values, so that its filters keep some rows.
 * Leaves   INSERT statements that respect NOT NULL, keys, foreign keys, partition bounds and CHECKs
 *          that compare a column with constants. The same seed gives the same bytes everywhere. */
#ifndef PG2CLICK_SAMPLE_H
#define PG2CLICK_SAMPLE_H

#include "base/text.h"
#include "catalog/catalog.h"

/* ---- mentions.c ---- */

typedef VECTOR(const Table *) SampleTables;

/* The tables and views that `query` may read, and those that they refer to, each after the ones
 * that it needs. A partition is stood for by its parent. All of them when `query` is NULL. */
SampleTables mentioned_tables(Compiler *c, const Catalog *catalog, const char *query);

typedef enum { COMPARED_OTHERWISE, COMPARED_EQUAL, COMPARED_ABOVE, COMPARED_BELOW } Compared;

typedef struct {
    const char *text; /* unquoted */
    Compared compared;
} Mention;
typedef VECTOR(Mention) Mentions;

/* Adds each literal of `sql` to the entry, in `by_column`, of the column that was named last.
 * `value_column` is what VALUE stands for in a domain's CHECK, and otherwise -1. */
void find_literals(Compiler *c, const char *sql, const Table *table, int value_column,
                   Mentions *by_column);

/* ---- values.c ---- */

typedef struct {
    uint64_t state;
} Dice;

/* From 0 to `sides` - 1. */
int roll(Dice *dice, int sides);

typedef struct {
    Type type;
    Mentions wanted;   /* by the query */
    Mentions required; /* by constraints */
    int distinct;      /* about how many different values are needed */
    bool is_key;
    bool avoid_default; /* 0 and '' would be taken for NULL on the other side */
} ValueRequest;

/* PostgreSQL's text for a value, or NULL for a type of which none is known. */
const char *sample_value(Compiler *c, Dice *dice, const ValueRequest *request);

/* ---- spelling.c ---- */

const char *sample_name(Compiler *c, const char *name);
const char *sample_table_name(Compiler *c, const Table *table);
const char *sample_string(Compiler *c, const char *value);

#endif
