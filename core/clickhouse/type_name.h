/* type_name.h: reads a ClickHouse type name, such as "Array(Nullable(Decimal(9, 2)))", into a tree.
 *
 * Shared by the catalog, which meets type names in DDL, and the driver, which meets them on the
 * wire. No I/O and no globals. All memory comes from the caller's allocator and is never released
 * here; the parser holds nothing else, so the allocator may longjmp. */
#ifndef PG2CLICK_CLICKHOUSE_TYPE_NAME_H
#define PG2CLICK_CLICKHOUSE_TYPE_NAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CH_TYPE_NAME_MAX_DEPTH = 64 };

typedef enum {
    CHT_NOTHING,
    CHT_BOOL,
    CHT_INT,     /* `size` is 1 to 32 */
    CHT_UINT,    /* likewise */
    CHT_FLOAT,   /* `size` is 2 (BFloat16), 4 or 8 */
    CHT_DECIMAL, /* `precision` and `scale` */
    CHT_STRING,
    CHT_FIXED_STRING,
    CHT_DATE,
    CHT_DATE32,
    CHT_DATETIME,   /* `time_zone` */
    CHT_DATETIME64, /* `scale` and `time_zone` */
    CHT_TIME,
    CHT_TIME64,   /* `scale` */
    CHT_INTERVAL, /* the unit is in `family`: "IntervalDay" */
    CHT_UUID,
    CHT_IPV4,
    CHT_IPV6,
    CHT_ENUM,    /* `labels` */
    CHT_ARRAY,   /* one child. Also Nested (its child is a tuple), Ring, Polygon and the like */
    CHT_MAP,     /* two children: key, value */
    CHT_TUPLE,   /* any number of children. Also Point */
    CHT_VARIANT, /* children as written. Also Geometry */
    CHT_DYNAMIC,
    CHT_JSON,
    CHT_QBIT,            /* one child; `precision` is the number of elements */
    CHT_AGGREGATE_STATE, /* AggregateFunction(...) */
    CHT_UNKNOWN,         /* well formed, but of a family that is not known here */
} ChTypeKind;

typedef struct {
    const char *text; /* unescaped and NUL-terminated; may hold NULs too */
    size_t length;
    int16_t value;
} ChEnumLabel;

/* Nullable, LowCardinality and SimpleAggregateFunction are flags on the type that they wrap. */
typedef struct ChTypeName {
    ChTypeKind kind;
    const char *text;   /* the whole type as it was written, wrappers included */
    const char *family; /* ClickHouse's own name, bare: "Int64" for BIGINT, "Decimal", "Nested" */
    const char *field;  /* the name of this element in its tuple, unquoted; otherwise NULL */
    bool nullable, low_cardinality, simple_aggregate;
    uint32_t size; /* bytes per value; 0 when they vary */
    uint32_t precision, scale;
    const char *time_zone;     /* NULL when the type names none */
    const ChEnumLabel *labels; /* ordered by value */
    size_t label_count;
    const struct ChTypeName *children;
    size_t child_count;
} ChTypeName;

typedef struct {
    void *(*allocate)(void *context, size_t size); /* aligned for any type; NULL when exhausted */
    void *context;
} ChAllocator;

typedef struct {
    const ChTypeName *type; /* NULL on failure */
    size_t end;             /* the offset just past the type, or of the fault */
    const char *error;      /* a static message on failure */
} ChTypeNameResult;

/* Reads `text`, which must hold one type and nothing else. SQL's aliases (BIGINT, VARCHAR(20),
 * DOUBLE PRECISION) are understood, and white space and comments are skipped. */
ChTypeNameResult ch_type_name_parse(const char *text, size_t length, ChAllocator allocator);

/* Reads the type that `text` starts with, as in the column definition "UInt8 DEFAULT 1, ...". */
ChTypeNameResult ch_type_name_parse_prefix(const char *text, size_t length, ChAllocator allocator);

#endif
