/* canonical.h: when two rows count as equal. One value has many spellings (1.50 and 1.5, a date
 * and its midnight), and floats and quotients need only be close. So a row is taken apart into the
 * bytes that must match and the numbers that may be near. */
#ifndef SERVER_COMPARE_CANONICAL_H
#define SERVER_COMPARE_CANONICAL_H

#include "support/text.h"

typedef enum {
    VALUE_IGNORED,
    VALUE_TEXT,
    VALUE_PADDED_TEXT,
    VALUE_BOOLEAN,
    VALUE_INTEGER,
    VALUE_NUMERIC,
    VALUE_REAL,
    VALUE_DOUBLE,
    VALUE_INSTANT,
    VALUE_TIME,
    VALUE_JSON,
} ValueKind;

typedef struct {
    ValueKind kind;
    bool is_array;
} ColumnRule;

typedef struct {
    const ColumnRule *columns;
    size_t count;
} RowRule;

/* From PostgreSQL's name for the column's type, and ClickHouse's. */
ColumnRule column_rule(const char *postgres_type, const char *clickhouse_type);

/* Zero it to start; it can be filled again and again. */
typedef struct {
    Text exact, numbers, element;
} CanonicalRow;

void canonicalise(CanonicalRow *canonical, Slice row, RowRule rule);
/* `expected` is the reference's row: its digits tell which numerics are quotients. */
bool canonical_equal(const CanonicalRow *expected, const CanonicalRow *actual);
/* Equal rows share it, unless two near numbers fall on either side of a coarse boundary. */
uint64_t canonical_hash(const CanonicalRow *canonical);
/* Adds bytes that sort equal rows together, with the same exception. */
void add_sort_key(Text *key, const CanonicalRow *canonical);
void canonical_free(CanonicalRow *canonical);

#endif
