/* bytea: its bytes in a String. */
#include "clickhouse/type_name.h"
#include "values/number.h"
#include "values/strings.h"

#include <ctype.h>

static int hex_digit(Compiler *c, char digit) {
    if (!digit) fail(c, c->here, "22023", "invalid hexadecimal data: odd number of digits");
    if (!isxdigit((unsigned char)digit)) fail(c, c->here, "22023", "invalid hexadecimal digit");
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

Text bytea_bytes(Compiler *c, const char *text) {
    Text bytes = {0};
    if (starts_with(text, "\\x")) {
        for (const char *at = text + 2; *(at += strspn(at, " \t\n\r")); at += 2) {
            int high = hex_digit(c, at[0]);
            append_char(c, &bytes, (char)(high * 16 + hex_digit(c, at[1])));
        }
        return bytes;
    }
    for (const char *at = text; *at;) {
        if (*at != '\\' || at[1] == '\\') {
            append_char(c, &bytes, *at);
            at += *at == '\\' ? 2 : 1;
            continue;
        }
        if (at[1] > '3' || strspn(at + 1, "01234567") < 3)
            fail(c, c->here, "22P02", "invalid input syntax for type bytea");
        append_char(c, &bytes, (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0')));
        at += 4;
    }
    return bytes;
}

Sql *unhex_bytes(Compiler *c, Sql *text) {
    Sql *invalid = sql(c, "NOT match($1, '^(?:[0-9a-fA-F]{2}|[ \\t\\n\\r])*$')", text);
    Sql *bytes = sql(c, "unhex(replaceRegexpAll($1, '[ \\t\\n\\r]', ''))", text);
    return raise_if(c, invalid, "invalid hexadecimal data", typed(c, bytes, type_of(TYPE_BYTEA)));
}

Sql *unescape_bytes(Compiler *c, Sql *text) {
    const char *token = "\\\\[0-3][0-7]{2}|\\\\\\\\|[^\\\\]+";
    Sql *invalid = sql(c, "NOT match($1, $2)", text, sql_string(c, format(c, "^(?:%s)*$", token)));
    Sql *bytes =
        sql(c,
            "arrayStringConcat(arrayMap(_t -> multiIf(NOT startsWith(_t, '\\\\'), _t, "
            "length(_t) = 2, '\\\\', char(ascii(right(_t, 3)) % 8 * 64 + "
            "ascii(right(_t, 2)) % 8 * 8 + ascii(right(_t, 1)) % 8)), extractAll($1, $2)))",
            assume_not_null(c, text), sql_string(c, token));
    bytes = null_if(c, null_test(c, text), typed(c, bytes, type_of(TYPE_BYTEA)));
    return raise_if(c, invalid, "invalid input syntax for type bytea", bytes);
}

static Sql *bytea_constant(Compiler *c, const char *text, Type type) {
    (void)type;
    Text bytes = bytea_bytes(c, text);
    return sql_bytes(c, text_string(&bytes), bytes.length);
}

static Sql *bytea_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    (void)type;
    if (stored->kind == CHT_STRING) return column;
    if (stored->kind != CHT_FIXED_STRING)
        refuse(c, c->here, "a bytea column cannot be read from ClickHouse's %s", stored->text);
    /* toString would drop the zero bytes at its end. */
    return sql(c, "concat($1, '')", column);
}

static const char *bytea_clickhouse_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *bytea_from_text(Compiler *c, Sql *text, Type type) {
    (void)type;
    return sql(c, "if(startsWith($1, '\\\\x'), $2, $3)", text,
               unhex_bytes(c, sql(c, "if(startsWith($1, '\\\\x'), substring($1, 3), '')", text)),
               unescape_bytes(c, sql(c, "if(startsWith($1, '\\\\x'), '', $1)", text)));
}

static Sql *bytea_to_text(Compiler *c, Sql *value) {
    return sql(c, "'\\\\x' || lower(hex($1))", value);
}

/* Two's complement, the highest byte first. Fewer bytes than the type has are never negative. */
static Sql *convert_bytea(Compiler *c, Sql *value, Type to) {
    if (!is_integer(to)) return NULL;
    int bits = integer_bits(to.id);
    Sql *number = sql(c, format(c, "reinterpretAsInt%d(reverse($1))", bits), value);
    return raise_if(
        c, sql(c, "length($1) > $2", value, sql_integer(c, bits / 8)),
        "too many bytes for an integer",
        shaped(c, number, to.id, integer_shape(SHAPE_SIGNED, bits, integer_limit(to.id))));
}

const Family bytea_family = {
    .convert = convert_bytea,
    .constant = bytea_constant,
    .from_stored = bytea_from_stored,
    .clickhouse_type = bytea_clickhouse_type,
    .from_text = bytea_from_text,
    .to_text = bytea_to_text,
};
