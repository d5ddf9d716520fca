/* Functions of whole strings: lengths, searches, case, replacement, joining and splitting. */
#include "values/strings.h"
#include "base/utf8.h"
#include "clickhouse/versions.h"
#include "functions/positions.h"
#include "functions/rows.h"
#include "lower/aggregate.h"
#include "regex/classes.h"
#include "tree/properties.h"
#include "values/array.h"
#include "values/letter_case.h"

static TextRules rules_of(const Call *call) {
    return text_rules(call->c, input_collation(call->expr));
}

static Sql *lower_lower(Call *call) { return lower_text(call->c, call->args[0], rules_of(call)); }
static Sql *lower_upper(Call *call) { return upper_text(call->c, call->args[0], rules_of(call)); }

static Sql *lower_initcap(Call *call) {
    Compiler *c = call->c;
    TextRules rules = rules_of(call);
    Sql *text = call->args[0];
    if (rules >= RULES_UNICODE)
        refuse(c, c->here, "ClickHouse lacks this collation's title case and word boundaries");
    Sql *word = typed(c, sql_variable(c), type_of(TYPE_TEXT));
    Sql *initial = upper_text(c, sql(c, "leftUTF8($1, 1)", word), rules);
    Sql *capitalised =
        sql(c, "$1 || $2", initial, lower_text(c, sql(c, "substringUTF8($1, 2)", word), rules));
    return sql(c,
               "if(length($1) = lengthUTF8($1), initcap($1), "
               "arrayStringConcat(arrayMap($2 -> $3, extractAll($1, $4))))",
               text, word, capitalised, run_pattern(c, rules, "alnum", "|."));
}

static Sql *lower_casefold(Call *call) {
    Compiler *c = call->c;
    TextRules rules = rules_of(call);
    if (rules == RULES_ASCII || rules == RULES_LIBC) return lower_text(c, call->args[0], rules);
    if (rules != RULES_BUILTIN)
        refuse(c, c->here,
               "ClickHouse's case folding also normalises, and this collation's does not");
    /* Folding is lower case, but for Cherokee and a few variant letters. */
    return map_characters(
        c, call->args[0],
        "multiIf(_c = 'İ', _c, match(_c, '\\\\p{Cherokee}'), upperUTF8(_c), "
        "translateUTF8(lowerUTF8(_c), 'µſ\u0345ςϐϑϕϖϰϱϵᲀᲁᲂᲃᲄᲅᲆᲇᲈẛ\u1FBE\u1FD3\u1FE3ﬅ', "
        "'μsισβθφπκρεвдосттъѣꙋṡι\u0390\u03B0ﬆ'))");
}

static Sql *lower_padded_count(Call *call) {
    call->args[0] = value_text(call->c, call->args[0]);
    return lower_count(call);
}

static Sql *lower_citext_count(Call *call) {
    for (int i = 0; i < 2; i++) call->args[i] = equality_key(call->c, call->args[i]);
    return lower_count(call);
}

static Sql *lower_concatenation(Call *call) {
    Sqls texts = {0};
    for (int i = 0; i < call->count; i++)
        PUSH(call->c, texts, cast_value(call->c, call->args[i], type_of(TYPE_TEXT)));
    return concatenate(call->c, texts);
}

static Sql *lower_concat(Call *call) {
    Compiler *c = call->c;
    Sqls texts = {0};
    for (int i = 0; i < call->count; i++) {
        if (call->args[i]->is_null) continue;
        Sql *text = value_text(c, call->args[i]);
        if (text->nullable) {
            note(c, "concat", "ClickHouse's concat is NULL when an argument is.");
            text = with_nullable(c, sql(c, "ifNull($1, '')", text), false);
        }
        PUSH(c, texts, text);
    }
    return concatenate(c, texts);
}

static Sql *lower_concat_ws(Call *call) {
    Compiler *c = call->c;
    Sqls texts = {0};
    for (int i = 1; i < call->count; i++) PUSH(c, texts, value_text(c, call->args[i]));
    if (call->args[0]->is_null) return constant_value(c, NULL, type_of(TYPE_TEXT));
    return join_texts(c, array_value(c, texts, array_of(type_of(TYPE_TEXT))), call->args[0]);
}

static Sql *lower_translate(Call *call) {
    Compiler *c = call->c;
    const char *from = call->args[1]->constant, *to = call->args[2]->constant;
    if (!from || !to) {
        Sql *mapped = sql(c,
                          "arrayStringConcat(arrayMap(_c -> if(positionUTF8($2, _c) = 0, _c, "
                          "ngrams($3, 1)[positionUTF8($2, _c)]), ngrams($1, 1)))",
                          assume_not_null(c, call->args[0]), assume_not_null(c, call->args[1]),
                          assume_not_null(c, call->args[2]));
        Sql *absent = NULL;
        for (int i = 0; i < 3; i++) absent = sql_or(c, absent, null_test(c, call->args[i]));
        return null_if(c, absent, typed(c, mapped, type_of(TYPE_TEXT)));
    }
    /* Of a repeated character PostgreSQL uses the first mapping, and ClickHouse the last. */
    Text sources = {0}, targets = {0};
    while (*from) {
        const char *source = from;
        next_character(&from);
        uint32_t target = *to ? next_character(&to) : 0;
        source = copy_bytes(c, source, (size_t)(from - source));
        if (strstr(text_string(&sources), source)) continue;
        append(c, &sources, source);
        if (target) append_character(c, &targets, target);
    }
    from = text_string(&sources), to = text_string(&targets);
    if (character_count(to) < character_count(from))
        require_feature(c, c->here, DELETING_TRANSLATE);
    return sql(c, is_ascii(from) && is_ascii(to) ? "translate($1, $2, $3)" : call->function->form,
               call->args[0], sql_string(c, from), sql_string(c, to));
}

static Sql *lower_chr(Call *call) {
    Compiler *c = call->c;
    int64_t code = 0;
    if (constant_integer(call->args[0], &code) && code > 0 && code <= 0x10FFFF &&
        code / 0x800 != 0xD800 / 0x800) {
        Text character = {0};
        append_character(c, &character, (uint32_t)code);
        return text_value(c, text_string(&character));
    }
    return raise_if(
        c, sql(c, "$1 < 1 OR $1 > 0x10FFFF OR ($1 >= 0xD800 AND $1 <= 0xDFFF)", call->args[0]),
        "requested character not valid for encoding",
        typed(c, apply_form(call), type_of(TYPE_TEXT)));
}

static Sql *normal_form(Call *call) {
    const char *form = call->count == 2 ? constant_argument(call, 1, "the normal form") : "NFC";
    Sql *name = upper_text(call->c, text_value(call->c, form), RULES_ASCII);
    if (!is_one_of(name->constant, "NFC NFD NFKC NFKD"))
        fail(call->c, call->c->here, "22023", "invalid normalization form: %s", form);
    return sql(call->c, format(call->c, "normalizeUTF8%s($1)", name->constant), call->args[0]);
}

static Sql *lower_is_normalized(Call *call) {
    return sql(call->c, "$1 = $2", call->args[0], normal_form(call));
}

static Sql *lower_string_to_array(Call *call) {
    Compiler *c = call->c;
    Type type = array_of(type_of(TYPE_TEXT));
    Sql *text = call->args[0], *delimiter = call->args[1];
    Sql *subject = text->nullable ? sql(c, "ifNull($1, '')", text) : assume_not_null(c, text);
    Sql *characters = sql(c, "ngrams($1, 1)", subject), *pieces = characters;
    if (!delimiter->is_null) {
        pieces = sql(c, "if(empty($1), [], $2)", subject,
                     split_text(c, subject, assume_not_null(c, delimiter)));
        if (delimiter->nullable)
            pieces = sql(c, "if($1 IS NULL, $2, $3)", delimiter, characters, pieces);
    }
    bool has_nulls = call->count == 3 && !call->args[2]->is_null;
    if (has_nulls)
        pieces = sql(c, "arrayMap(_p -> if(_p = $2, NULL, _p), $1)", pieces, call->args[2]);
    pieces =
        new_array(c, pieces, type, call->function->flags & RETURNS_SET ? NULL : null_test(c, text));
    return has_nulls ? pieces : without_null_elements(c, pieces);
}

static Sql *lower_string_agg(Call *call) {
    Compiler *c = call->c;
    Sql *value = call->args[0], *separator = call->args[1], *joined = NULL;
    if (separator->is_null) separator = text_value(c, "");
    if (separator->constant) {
        bool ordered = call->expr->call->order_by.count || call->expr->call->distinct;
        Sql *values = ordered ? collect(call, value) : aggregate(call, "@groupArray($1)", value);
        joined = sql(c, "arrayStringConcat($1, $2)", values, separator);
    } else {
        /* Each value but the first brings its own separator. */
        Sql *pairs =
            sql(c, "arrayFilter(_p -> _p.1 IS NOT NULL, $1)",
                collect(call, with_nullable(c, sql(c, "($1, $2)", value, separator), false)));
        joined = sql(c,
                     "arrayStringConcat(arrayMap((_p, _n) -> if(_n = 1, '', ifNull(_p.2, '')) || "
                     "_p.1, $1, arrayEnumerate($1)))",
                     pairs);
    }
    return with_nullable(
        c, sql(c, "if($1 = 0, NULL, $2)", aggregate(call, "@count($1)", value), joined), true);
}

#define LENGTH(name)                                                                               \
    {                                                                                              \
        name, {TEXT}, INT4, "lengthUTF8($1)", 0,                                                   \
            "ClickHouse's length counts bytes, not characters: 2 for 'é'.", lower_count            \
    }
#define POSITION_NOTE "ClickHouse's position counts bytes, not characters."
#define CITEXT_REFUSAL                                                                             \
    "citext matches without regard to case, and ClickHouse does not; cast it to text"
#define SPLIT(name, flags)                                                                         \
    {name,                                                                                         \
     {TEXT, TEXT},                                                                                 \
     ARRAY_OF(TEXT),                                                                               \
     "splitByString($2, $1)",                                                                      \
     ACCEPTS_NULL | (flags),                                                                       \
     "ClickHouse splits '' into one empty piece, and PostgreSQL into none.",                       \
     lower_string_to_array},                                                                       \
    {                                                                                              \
        name, {TEXT, TEXT, TEXT}, ARRAY_OF(TEXT),                                                  \
            "arrayMap(_p -> nullIf(_p, $3), splitByString($2, $1))", ACCEPTS_NULL | (flags),       \
            .lower = lower_string_to_array                                                         \
    }
#define NORMAL_FORMS ";;'NFC';'NFD';'NFKC';'NFKD'"

static const Function rows[] = {
    {"||", {TEXT, TEXT}, TEXT, "$1 || $2", .lower = lower_concatenation},
    {"||", {TEXT, NONARRAY}, TEXT, "$1 || toString($2)", .lower = lower_concatenation},
    {"||", {NONARRAY, TEXT}, TEXT, "toString($1) || $2", .lower = lower_concatenation},
    {"concat",
     {ANY},
     TEXT,
     "concat(ifNull($1, ''), ...)",
     VARIADIC | ACCEPTS_NULL | NEVER_NULL,
     .lower = lower_concat},
    {"concat_ws",
     {TEXT, ANY},
     TEXT,
     "arrayStringConcat([$2, ...], $1)",
     VARIADIC | ACCEPTS_NULL,
     "ClickHouse's concat_ws is NULL when an argument is; PostgreSQL skips those.",
     lower_concat_ws},

    LENGTH("length"),
    LENGTH("char_length"),
    LENGTH("character_length"),
    {"octet_length", {TEXT}, INT4, "length($1)", .lower = lower_count},
    {"octet_length", {BPCHAR}, INT4, "length($1)", .lower = lower_padded_count},
    {"bit_length", {TEXT}, INT4, "length($1) * 8"},
    {"strpos", {TEXT, TEXT}, INT4, "positionUTF8($1, $2)", 0, POSITION_NOTE, lower_count},
    {"position", {TEXT, TEXT}, INT4, "positionUTF8($1, $2)", 0, POSITION_NOTE, lower_count},
    {"strpos", {CITEXT, CITEXT}, INT4, "positionUTF8($1, $2)", .lower = lower_citext_count},
    {"starts_with", {TEXT, TEXT}, BOOL, "startsWith($1, $2)"},
    {"^@", {TEXT, TEXT}, BOOL, "startsWith($1, $2)"},

    {"lower", {TEXT}, TEXT, "lowerUTF8($1)", .lower = lower_lower},
    {"upper", {TEXT}, TEXT, "upperUTF8($1)", .lower = lower_upper},
    {"initcap",
     {TEXT},
     TEXT,
     "initcap($1)",
     GUARD_NULLS,
     "ClickHouse's initcap knows only ASCII, so other text goes word by word.",
     lower_initcap},
    {"casefold", {TEXT}, TEXT, "lowerUTF8($1)", .lower = lower_casefold},
    {"normalize", {TEXT}, TEXT, "normalizeUTF8NFC($1)"},
    {"normalize",
     {TEXT, TEXT},
     TEXT,
     "normalizeUTF8NFC($1)",
     .lower = normal_form,
     .samples = NORMAL_FORMS},
    {"is_normalized", {TEXT}, BOOL, "$1 = normalizeUTF8NFC($1)"},
    {"is_normalized",
     {TEXT, TEXT},
     BOOL,
     "$1 = normalizeUTF8NFC($1)",
     .lower = lower_is_normalized,
     .samples = NORMAL_FORMS},
    {"unicode_assigned",
     {TEXT},
     BOOL,
     "NOT match($1, '[^\\\\pL\\\\pM\\\\pN\\\\pP\\\\pS\\\\pZ\\\\pC]')"},

    {"replace", {TEXT, TEXT, TEXT}, TEXT, "replaceAll($1, $2, $3)"},
    {"translate", {TEXT, TEXT, TEXT}, TEXT, "translateUTF8($1, $2, $3)", .lower = lower_translate},
    {"translate", {CITEXT, CITEXT, TEXT}, TEXT, .refusal = CITEXT_REFUSAL},
    {"repeat", {TEXT, INT4}, TEXT, "repeat($1, $2)", .samples = ";;-1;0;1;3"},
    {"reverse", {TEXT}, TEXT, "reverseUTF8($1)", .note = "ClickHouse's reverse reverses bytes."},
    {"ascii",
     {TEXT},
     INT4,
     "reinterpretAsUInt32(convertCharset(leftUTF8($1, 1), 'UTF-8', 'UTF-32LE'))",
     .note = "ClickHouse's ascii gives the first byte, not the code point."},
    {"chr",
     {INT4},
     TEXT,
     "convertCharset(char($1, bitShiftRight(toInt32($1), 8), bitShiftRight(toInt32($1), 16), 0), "
     "'UTF-32LE', 'UTF-8')",
     MAY_FAIL,
     "ClickHouse's char gives one byte, not a character.",
     lower_chr,
     .samples = "-1;0;65;233;256;55296;128578;1114112"},

    SPLIT("string_to_array", 0),
    SPLIT("string_to_table", RETURNS_SET),

    {"to_ascii", {TEXT}, TEXT, .refusal = "PostgreSQL itself does not support it in UTF-8"},
    {"unistr", {TEXT}, TEXT, .refusal = "ClickHouse does not read Unicode escapes; write U&'...'"},
    {"parse_ident",
     {TEXT},
     ARRAY_OF(TEXT),
     .refusal = "ClickHouse cannot parse PostgreSQL's names"},
};

FUNCTION_TABLE(string_functions, "String Functions and Operators", rows);

#define STRING_AGG(type)                                                                           \
    {                                                                                              \
        "string_agg", {type, type}, type, "arrayStringConcat(@groupArray($1), $2)",                \
            AGGREGATE | ORDER_MATTERS | ACCEPTS_NULL,                                              \
            "ClickHouse joins no values into '', where PostgreSQL gives NULL.", lower_string_agg   \
    }

static const Function aggregates[] = {STRING_AGG(TEXT), STRING_AGG(BYTEA)};

FUNCTION_TABLE(string_aggregates, "Aggregate Functions", aggregates);
