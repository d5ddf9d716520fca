/* bit and bit varying, held as their text of 0s and 1s, which compares as they do. */
#include "values/number.h"

#include "parse/tokens.h"

#include <ctype.h>

/* An explicit cast cuts to the declared length, and for `bit` pads to it. */
static Sql *fitted(Compiler *c, Sql *bits, Type type) {
    if (!type.has_modifier) return bits;
    return sql(c, is_fixed_bits(type) ? "rightPad($1, $2, '0')" : "left($1, $2)", bits,
               sql_integer(c, type.precision));
}

static Sql *bits_constant(Compiler *c, const char *text, Type type) {
    int prefix = tolower((unsigned char)*text), width = prefix == 'x' ? 4 : 1;
    Text bits = {0};
    for (const char *at = text + (prefix == 'x' || prefix == 'b'); *at; at++) {
        int digit = is_digit(*at)                  ? *at - '0'
                    : isxdigit((unsigned char)*at) ? (*at | 0x20) - 'a' + 10
                                                   : 16;
        if (digit >> width)
            fail(c, c->here, "22P02", "invalid digit in the bit string \"%s\"", text);
        for (int bit = width - 1; bit >= 0; bit--)
            append_char(c, &bits, digit >> bit & 1 ? '1' : '0');
    }
    if (type.has_modifier) {
        size_t length = (size_t)type.precision;
        while (is_fixed_bits(type) && bits.length < length) append_char(c, &bits, '0');
        if (bits.length > length) bits.length = length;
    }
    Sql *value = sql_string(c, text_string(&bits));
    value->constant = text_string(&bits);
    return value;
}

static Sql *bits_from_text(Compiler *c, Sql *text, Type type) {
    Sql *digits = sql(c, "replaceRegexpOne($1, '^[bBxX]', '')", text);
    /* unhex takes two digits at a time. */
    Sql *bits = sql(
        c,
        "if($1 ILIKE 'x%', left(bin(unhex(concat($2, repeat('0', length($2) % 2)))), 4 * length($2)), $2)",
        text, digits);
    return raise_if(c, sql(c, "NOT match($1, '^([bB]?[01]*|[xX][[:xdigit:]]*)$')", text),
                    "invalid digit in a bit string", fitted(c, bits, type));
}

static Sql *bits_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    (void)type;
    return stored->kind == CHT_STRING         ? column
           : stored->kind == CHT_FIXED_STRING ? sql(c, "toString($1)", column)
                                              : NULL;
}

static const char *bits_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *bits_to_text(Compiler *c, Sql *value) {
    (void)c;
    return value;
}

static Sql *convert_bits(Compiler *c, Sql *value, Type to) {
    if (is_bit_string(to)) return fitted(c, value, to);
    if (!is_integer(to)) return NULL;
    int width = integer_bits(to.id);
    Sql *number = sql(c, format(c, "reinterpretAsInt%d(reverse(unbin($1)))", width), value);
    bool fits = value->type.has_modifier && value->type.precision <= width;
    return raise_if(
        c, fits ? NULL : sql(c, "length($1) > $2", value, sql_integer(c, width)),
        "too many bits for an integer",
        shaped(c, number, to.id, integer_shape(SHAPE_SIGNED, width, integer_limit(to.id))));
}

const Family bit_string_family = {
    .constant = bits_constant,
    .from_stored = bits_from_stored,
    .clickhouse_type = bits_type,
    .from_text = bits_from_text,
    .to_text = bits_to_text,
    .convert = convert_bits,
};
