/* bytea: its bytes and bits, encodings and hashes. Its substrings and trims are with text's. */
#include "functions/positions.h"
#include "functions/rows.h"
#include "values/strings.h"

/* A hash is a FixedString, which would lose the zero bytes at its end in a cast to String. */
static Sql *hash_value(Compiler *c, Sql *hash) {
    Sql *value = typed(c, sql(c, "concat($1, '')", hash), type_of(TYPE_BYTEA));
    value->parts = hash;
    return value;
}

static Sql *lower_hash(Call *call) { return hash_value(call->c, apply_form(call)); }

static const char *hash_name(Call *call, int index) {
    Compiler *c = call->c;
    const char *name = lower_case(c, constant_argument(call, index, "the hash algorithm"));
    if (!is_one_of(name, "md5 sha1 sha224 sha256 sha384 sha512"))
        refuse(c, c->here, "ClickHouse has no hash algorithm \"%s\"", name);
    return name;
}

static Sql *lower_digest(Call *call) {
    const char *name = hash_name(call, 1);
    const char *form =
        *name == 'm' ? "MD5($1)" : format(call->c, "SHA%s($1)", name + strlen("sha"));
    return hash_value(call->c, sql(call->c, form, call->args[0]));
}

static Sql *lower_hmac(Call *call) {
    call->args[2] = sql_string(call->c, hash_name(call, 2));
    return apply_form(call);
}

static _Noreturn void fail_encoding(Compiler *c, const char *encoding) {
    fail(c, c->here, "22023", "unrecognized encoding: \"%s\"", encoding);
}

static Sql *lower_encode(Call *call) {
    Compiler *c = call->c;
    const char *encoding = lower_case(c, constant_argument(call, 1, "the encoding"));
    Sql *bytes = call->args[0];
    if (same_text(encoding, "hex")) {
        note(c, "encode", "ClickHouse's hex is in upper case.");
        return sql(c, "lower(hex($1))", bytes->parts ? bytes->parts : bytes);
    }
    if (same_text(encoding, "base64")) {
        note(c, "encode", "PostgreSQL breaks base64 into lines of 76 characters.");
        return sql(c, "replaceRegexpAll(base64Encode($1), '[^=]{76}', '\\\\0\\n')", bytes);
    }
    if (same_text(encoding, "base64url")) return sql(c, "base64URLEncode($1)", bytes);
    if (!same_text(encoding, "escape")) fail_encoding(c, encoding);
    Sql *escaped =
        sql(c,
            "arrayStringConcat(arrayMap(_b -> multiIf(_b = '\\\\', '\\\\\\\\', "
            "_b = '\\0' OR _b > '\\x7F', printf('\\\\%03o', reinterpretAsUInt8(_b)), _b), "
            "splitByString('', $1)))",
            assume_not_null(c, bytes));
    return null_if(c, null_test(c, bytes), typed(c, escaped, type_of(TYPE_TEXT)));
}

static Sql *lower_decode(Call *call) {
    Compiler *c = call->c;
    const char *encoding = lower_case(c, constant_argument(call, 1, "the encoding"));
    Sql *text = call->args[0];
    if (same_text(encoding, "hex")) return unhex_bytes(c, text);
    if (same_text(encoding, "escape")) return unescape_bytes(c, text);
    if (!is_one_of(encoding, "base64 base64url")) fail_encoding(c, encoding);
    return sql(c, same_text(encoding, "base64") ? "base64Decode($1)" : "base64URLDecode($1)",
               sql(c, "replaceRegexpAll($1, '[ \\t\\n\\r]', '')", text));
}

/* Whether the encoding that an argument names is LATIN1, or else UTF8. */
static bool is_latin1(Call *call, int index) {
    Compiler *c = call->c;
    const char *name = constant_argument(call, index, "the encoding"), *lower = lower_case(c, name);
    if (is_one_of(lower, "utf8 utf-8 unicode")) return false;
    if (!is_one_of(lower, "latin1 iso88591 iso-8859-1 iso_8859_1"))
        refuse(c, c->here, "only UTF8 and LATIN1 convert alike in ClickHouse, and not %s", name);
    return true;
}

static Sql *decode_text(Compiler *c, Sql *bytes, bool latin1) {
    Sql *invalid = sql(c, "position($1, '\\0') > 0", bytes);
    if (!latin1) invalid = sql(c, "$1 OR NOT isValidUTF8($2)", invalid, bytes);
    Sql *text = latin1 ? sql(c, "convertCharset($1, 'ISO-8859-1', 'UTF-8')", bytes) : bytes;
    return raise_if(c, invalid, "invalid byte sequence for encoding",
                    same_bytes(c, text, TYPE_TEXT));
}

static Sql *encode_text(Compiler *c, Sql *text, bool latin1) {
    if (!latin1) return same_bytes(c, text, TYPE_BYTEA);
    Sql *bytes = sql(c, "convertCharset($1, 'UTF-8', 'ISO-8859-1')", text);
    return raise_if(c, sql(c, "match($1, '[^\\\\x00-\\\\xFF]')", text),
                    "a character has no equivalent in encoding LATIN1",
                    same_bytes(c, bytes, TYPE_BYTEA));
}

static Sql *lower_convert_from(Call *call) {
    return decode_text(call->c, call->args[0], is_latin1(call, 1));
}

static Sql *lower_convert_to(Call *call) {
    return encode_text(call->c, call->args[0], is_latin1(call, 1));
}

static Sql *lower_convert(Call *call) {
    return encode_text(call->c, lower_convert_from(call), is_latin1(call, 2));
}

static Sql *lower_length_in_encoding(Call *call) {
    return as_count(call->c, sql(call->c, "lengthUTF8($1)", lower_convert_from(call)));
}

/* get_byte, set_byte, get_bit and set_bit. */
static Sql *lower_indexed(Call *call) {
    Compiler *c = call->c;
    bool bits = strstr(call->function->name, "bit");
    Sql *bytes = call->args[0], *index = call->args[1], *value = call->args[call->count - 1];
    Sql *offset = bits ? sql(c, "bitShiftRight($1, 3)", index) : index;
    Sql *invalid = sql(c, "$1 < 0 OR $2 >= length($3)", index, offset, bytes);
    if (bits && call->count == 3) invalid = sql(c, "$1 OR $2 < 0 OR $2 > 1", invalid, value);
    Sql *byte = sql(c, "reinterpretAsUInt8(substring($1, abs($2) + 1, 1))", bytes, offset);
    if (bits && call->count == 2) byte = sql(c, "bitTest($1, bitAnd($2, 7))", byte, index);
    if (call->count == 3) {
        if (bits)
            value = sql(c, "bitOr(bitAnd($1, bitNot(bitShiftLeft(1, $2))), bitShiftLeft($3, $2))",
                        byte, sql(c, "bitAnd($1, 7)", index), value);
        byte = sql(c, "overlay($1, char($2), abs($3) + 1)", bytes, value, offset);
    }
    return raise_if(c, invalid, "index or bit out of valid range",
                    typed(c, byte, parameter_type(call->function->result)));
}

#define HASH(name, function)                                                                       \
    { name, {BYTEA}, BYTEA, function "($1)", .lower = lower_hash }
#define MD5_NOTE "ClickHouse's MD5 gives the bytes, not their hexadecimal digits."
#define ENCODINGS "'UTF8';'LATIN1'"
#define INDEXES ";;0;1;9;99"

static const Function rows[] = {
    {"||", {BYTEA, BYTEA}, BYTEA, "$1 || $2"},
    {"length", {BYTEA}, INT4, "length($1)", .lower = lower_count},
    {"octet_length", {BYTEA}, INT4, "length($1)", .lower = lower_count},
    {"bit_length", {BYTEA}, INT4, "length($1) * 8"},
    {"length",
     {BYTEA, TEXT},
     INT4,
     "lengthUTF8($1)",
     MAY_FAIL,
     .lower = lower_length_in_encoding,
     .samples = ";;" ENCODINGS},
    {"position", {BYTEA, BYTEA}, INT4, "position($1, $2)", .lower = lower_count},
    {"reverse", {BYTEA}, BYTEA, "reverse($1)"},
    {"bit_count", {BYTEA}, INT8, "bitCount($1)"},
    {"get_byte",
     {BYTEA, INT4},
     INT4,
     "reinterpretAsUInt8(substring($1, $2 + 1, 1))",
     GUARD_NULLS | MAY_FAIL,
     .lower = lower_indexed},
    {"get_bit",
     {BYTEA, INT8},
     INT4,
     "bitTest(...)",
     GUARD_NULLS | MAY_FAIL,
     .lower = lower_indexed,
     .samples = INDEXES},
    {"set_byte",
     {BYTEA, INT4, INT4},
     BYTEA,
     "overlay($1, char($3), $2 + 1)",
     GUARD_NULLS | MAY_FAIL,
     .lower = lower_indexed,
     .samples = INDEXES ";;-1;65;256"},
    {"set_bit",
     {BYTEA, INT8, INT4},
     BYTEA,
     "overlay($1, char(...), ...)",
     GUARD_NULLS | MAY_FAIL,
     .lower = lower_indexed,
     .samples = INDEXES ";;0;1"},

    {"encode",
     {BYTEA, TEXT},
     TEXT,
     "lower(hex($1))",
     .lower = lower_encode,
     .samples = ";;'hex';'base64';'escape'"},
    {"decode",
     {TEXT, TEXT},
     BYTEA,
     "unhex($1)",
     MAY_FAIL,
     .lower = lower_decode,
     .samples = "'';'00fF';'0a 1b';'abc';'YQ==';'a\\\\b\\001';'\\9';;'hex';'base64';'escape'"},
    {"convert_from",
     {BYTEA, TEXT},
     TEXT,
     "$1",
     MAY_FAIL,
     .lower = lower_convert_from,
     .samples = ";;" ENCODINGS},
    {"convert_to", {TEXT, TEXT}, BYTEA, "$1", .lower = lower_convert_to, .samples = ";;" ENCODINGS},
    {"convert",
     {BYTEA, TEXT, TEXT},
     BYTEA,
     "convertCharset($1, $2, $3)",
     MAY_FAIL,
     .lower = lower_convert,
     .samples = ";;" ENCODINGS ";;" ENCODINGS},

    {"md5", {TEXT}, TEXT, "lower(hex(MD5($1)))", .note = MD5_NOTE},
    {"md5", {BYTEA}, TEXT, "lower(hex(MD5($1)))", .note = MD5_NOTE},
    HASH("sha224", "SHA224"),
    HASH("sha256", "SHA256"),
    HASH("sha384", "SHA384"),
    HASH("sha512", "SHA512"),
    {"crc32", {BYTEA}, INT8, "CRC32($1)"},
    {"crc32c", {BYTEA}, INT8, .refusal = "ClickHouse has no CRC-32C of bytes"},
};

FUNCTION_TABLE(binary_string_functions, "Binary String Functions and Operators", rows);

#define ALGORITHMS "'md5';'sha1';'sha224';'SHA256';'sha384';'sha512'"
#define DIGESTS(type)                                                                              \
    {"digest",     {type, TEXT},          BYTEA,                                                   \
     "SHA256($1)", .lower = lower_digest, .samples = ";;" ALGORITHMS},                             \
    {                                                                                              \
        "hmac", {type, type, TEXT}, BYTEA, "HMAC($3, $1, $2)", .lower = lower_hmac,                \
                                                               .samples = ";;;;" ALGORITHMS        \
    }

static const Function pgcrypto[] = {DIGESTS(TEXT), DIGESTS(BYTEA)};

FUNCTION_TABLE(pgcrypto_functions, "pgcrypto", pgcrypto);
