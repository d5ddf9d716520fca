#include "values/family.h"

#include <ctype.h>

/* 32 hex digits, with a hyphen allowed after any four of them, and perhaps in braces. */
static Sql *uuid_constant(Compiler *c, const char *text, Type type) {
    (void)type;
    Text canonical = {0};
    const char *at = text + (*text == '{');
    int digits = 0;
    while (digits < 32 && isxdigit((unsigned char)*at)) {
        append_char(c, &canonical, (char)tolower((unsigned char)*at++));
        digits++;
        if (digits >= 8 && digits <= 20 && digits % 4 == 0) append_char(c, &canonical, '-');
        if (*at == '-' && digits % 4 == 0 && digits < 32) at++;
    }
    if (digits < 32 || strcmp(at, *text == '{' ? "}" : "") != 0)
        fail(c, c->here, "22P02", "invalid input syntax for type uuid: \"%s\"", text);
    Sql *value = sql(c, "toUUID($1)", sql_string(c, text_string(&canonical)));
    value->constant = text_string(&canonical);
    return value;
}

static Sql *uuid_from_text(Compiler *c, Sql *text, Type type) {
    (void)type;
    Sql *invalid = sql(
        c,
        "NOT match($1, '(?i)^(([0-9a-f]{4}-?){7}[0-9a-f]{4}|\\\\{([0-9a-f]{4}-?){7}[0-9a-f]{4}\\\\})$')",
        text);
    return raise_if(c, invalid, "invalid input syntax for type uuid",
                    sql(c, "toUUIDOrZero(replaceRegexpAll($1, '[-{}]', ''))", text));
}

static Sql *uuid_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    return stored->kind == CHT_UUID     ? column
           : stored->kind == CHT_STRING ? uuid_from_text(c, column, type)
                                        : NULL;
}

static const char *uuid_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "UUID";
}

static Sql *uuid_to_text(Compiler *c, Sql *value) {
    return value->constant ? sql_string(c, value->constant) : sql(c, "toString($1)", value);
}

static Sql *uuid_ordering_key(Compiler *c, Sql *value) {
    note(c, "uuid-order",
         "PostgreSQL orders UUIDs by their bytes. ClickHouse starts with their second half.");
    return uuid_to_text(c, value);
}

const Family uuid_family = {
    .constant = uuid_constant,
    .from_stored = uuid_from_stored,
    .clickhouse_type = uuid_type,
    .from_text = uuid_from_text,
    .to_text = uuid_to_text,
    .ordering_key = uuid_ordering_key,
};
