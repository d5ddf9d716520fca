/* rows.h: short names for writing function tables. Include it only in a file of rows. */
#ifndef PG2CLICK_ROWS_H
#define PG2CLICK_ROWS_H

#include "functions/function.h"
#include "values/number.h"

enum {
    BOOL = TYPE_BOOL,
    INT2 = TYPE_INT2,
    INT4 = TYPE_INT4,
    INT8 = TYPE_INT8,
    NUMERIC = TYPE_NUMERIC,
    FLOAT4 = TYPE_FLOAT4,
    FLOAT8 = TYPE_FLOAT8,
    TEXT = TYPE_TEXT,
    VARCHAR = TYPE_VARCHAR,
    BPCHAR = TYPE_BPCHAR,
    CITEXT = TYPE_CITEXT,
    BYTEA = TYPE_BYTEA,
    DATE = TYPE_DATE,
    TIMESTAMP = TYPE_TIMESTAMP,
    TIMESTAMPTZ = TYPE_TIMESTAMPTZ,
    TIME = TYPE_TIME,
    INTERVAL = TYPE_INTERVAL,
    UUID = TYPE_UUID,
    JSON = TYPE_JSON,
    JSONB = TYPE_JSONB,
    JSONPATH = TYPE_JSONPATH,
    RECORD = TYPE_RECORD,
    ANY = TYPE_ANY,
    SAME = TYPE_SAME,
    NONARRAY = TYPE_NONARRAY,
    SAME_ARRAY = ARRAY_OF(TYPE_SAME),
};

#define FUNCTION_TABLE(name, section, rows)                                                        \
    const FunctionTable name = {section, rows, COUNT_OF(rows)}

#endif
