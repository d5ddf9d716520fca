/* Making UUIDs, and reading their fields. */
#include "functions/rows.h"
#include "values/moment.h"

/* ClickHouse computes equal calls once, so each gets an argument of its own. */
static Sql *generated(Call *call) {
    bool by_time = same_text(call->function->name, "uuidv7");
    return sql(call->c, by_time ? "generateUUIDv7($1)" : "generateUUIDv4($1)",
               sql_integer(call->c, call->expr->number));
}

/* Version 7 starts with milliseconds since 1970. Version 1 has tenths of a microsecond since 1582,
 * in three groups, the lowest first. */
static Sql *time_of_uuid(Call *call) {
    Compiler *c = call->c;
    Sql *text = sql(c, "toString($1)", call->args[0]);
    Sql *digits = sql(
        c,
        "replaceRegexpOne($1, '^(?:(.{8})-(.{4})-7|(.{8})-(.{4})-.(.{3})).*', '\\\\1\\\\2\\\\5\\\\4\\\\3')",
        text);
    Sql *ticks = sql(c, "reinterpretAsInt64(reverse(unhex($1)))", digits);
    Sql *micros = sql(
        c,
        "multiIf(NOT match($1, '^.{14}[17].{4}[89ab]'), NULL, substring($1, 15, 1) = '7', $2 * 1000, intDiv($2, 10) - 12219292800000000)",
        text, ticks);
    micros =
        shaped(c, with_nullable(c, micros, true), TYPE_INT8, integer_shape(SHAPE_SIGNED, 64, 3e17));
    micros = raise_if(c, sql(c, "$1 < -2208988800000000 OR $1 >= 10413792000000000", micros),
                      "the time in this UUID is outside the years 1900 to 2299", micros);
    return timestamp_from_micros(c, micros, TYPE_TIMESTAMPTZ);
}

static const Function rows[] = {
    {"gen_random_uuid", {0}, UUID, "generateUUIDv4()", VOLATILE, .lower = generated},
    {"uuidv4", {0}, UUID, "generateUUIDv4()", VOLATILE, .lower = generated},
    {"uuid_generate_v4", {0}, UUID, "generateUUIDv4()", VOLATILE, .lower = generated},
    {"uuidv7", {0}, UUID, "generateUUIDv7()", VOLATILE, .lower = generated},
    {"uuidv7", {INTERVAL}, UUID, .refusal = "ClickHouse's UUIDs hold the present time only."},
    {"uuid_nil", {0}, UUID, "toUUID('00000000-0000-0000-0000-000000000000')"},
    {"uuid_extract_version",
     {UUID},
     INT2,
     "if(match(toString($1), '^.{19}[89ab]'), position('123456789abcdef', substring(toString($1), 15, 1)), NULL)",
     MAY_BE_NULL},
    {"uuid_extract_timestamp",
     {UUID},
     TIMESTAMPTZ,
     "the time in its first digits",
     MAY_BE_NULL,
     .lower = time_of_uuid},
};
FUNCTION_TABLE(uuid_functions, "UUID Functions", rows);
