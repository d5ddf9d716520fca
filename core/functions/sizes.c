/* Byte counts for people to read. */
#include "functions/rows.h"

/* Each unit serves up to 10,239 of it, rounded half away from zero. */
static Sql *size_pretty(Call *call) {
    static const char *const units[] = {" kB", " MB", " GB", " TB", " PB"};
    Compiler *c = call->c;
    Sql *size = call->args[0];
    if (!is_whole_shape(size->shape)) {
        hint(c, "Cast it to bigint.");
        refuse(c, c->here, "pg_size_pretty is translated for whole numbers");
    }
    Sqls args = {0};
    PUSH(c, args, sql(c, "abs($1) < 10240", size));
    PUSH(c, args, sql(c, "toString($1) || ' bytes'", size));
    for (int i = 0; i < COUNT_OF(units); i++) {
        Sql *halves = sql(c, "intDiv(abs($1), $2)", size, sql_integer(c, (int64_t)512 << (10 * i)));
        if (i < COUNT_OF(units) - 1) PUSH(c, args, sql(c, "$1 < 20479", halves));
        PUSH(c, args,
             sql(c, "concat(if($1 < 0, '-', ''), toString(intDiv($2 + 1, 2)), $3)", size, halves,
                 sql_string(c, units[i])));
    }
    return sql_call(c, "multiIf", args);
}

#define SIZE_PRETTY(type)                                                                          \
    {                                                                                              \
        "pg_size_pretty", {type}, TEXT, "multiIf(abs($1) < 10240, ...)", GUARD_NULLS,              \
            "ClickHouse's formatReadableSize changes unit at 1,024, and shows decimals.",          \
            size_pretty                                                                            \
    }

static const Function rows[] = {SIZE_PRETTY(INT8), SIZE_PRETTY(NUMERIC)};
FUNCTION_TABLE(size_functions, "System Administration Functions", rows);
