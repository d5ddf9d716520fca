/* Parts of text and of bytea, by position or by content: substring, overlay, the trims, the pads
 * and split_part. ClickHouse counts bytes unless a function's name ends in UTF8. */
#include "base/utf8.h"
#include "clickhouse/versions.h"
#include "functions/positions.h"
#include "functions/rows.h"
#include "values/strings.h"

#define COUNTS_BYTES(name) "ClickHouse's " name " counts bytes, not characters."
#define SUBSTRING_NOTE                                                                             \
    "ClickHouse's substring counts bytes, and counts a negative start from the end; in "           \
    "PostgreSQL substr('abc', 0, 2) is 'a'."

static bool is_bytes(const Sql *value) { return value->type.id == TYPE_BYTEA; }

static Sql *like_subject(Call *call, Sql *result) {
    return typed(call->c, result, type_of(is_bytes(call->args[0]) ? TYPE_BYTEA : TYPE_TEXT));
}

static Sql *from_position(Compiler *c, Sql *subject, Sql *start) {
    return sql(c, is_bytes(subject) ? "substring($1, $2)" : "substringUTF8($1, $2)", subject,
               at_least(c, start, 1));
}

static Sql *lower_substring(Call *call) {
    Compiler *c = call->c;
    Sql *subject = call->args[0], *start = call->args[1];
    if (call->count == 2) return from_position(c, subject, start);
    Sql *length = call->args[2], *first = at_least(c, start, 1);
    /* The positions before the first count towards the length. */
    Sql *kept = first == start ? length : at_least(c, minus(c, plus(c, start, length), first), 0);
    Sql *result = sql(c, is_bytes(subject) ? "substring($1, $2, $3)" : "substringUTF8($1, $2, $3)",
                      subject, first, kept);
    return raise_below(call, length, 0, "negative substring length not allowed",
                       like_subject(call, result));
}

static Sql *lower_overlay(Call *call) {
    Compiler *c = call->c;
    Sql *subject = call->args[0], *insert = call->args[1], *start = call->args[2];
    bool bytes = is_bytes(subject);
    int64_t first = 0, replaced = 0;
    if (constant_integer(start, &first) && first >= 1 && clickhouse_has(c, "overlay") &&
        (call->count == 3 || (constant_integer(call->args[3], &replaced) && replaced >= 0)))
        return sql_call(c, bytes ? "overlay" : "overlayUTF8", (Sqls){call->args, call->count});
    Sql *length = call->count == 4
                      ? call->args[3]
                      : as_count(c, sql(c, bytes ? "length($1)" : "lengthUTF8($1)", insert));
    Sql *before = sql(c, bytes ? "left($1, $2)" : "leftUTF8($1, $2)", subject,
                      minus(c, start, integer_value(c, 1)));
    Sql *result = sql(c, "concat($1, $2, $3)", before, insert,
                      from_position(c, subject, plus(c, start, length)));
    return raise_below(call, start, 1, "negative substring length not allowed",
                       like_subject(call, result));
}

static Sql *lower_pad(Call *call) {
    Compiler *c = call->c;
    bool left = call->function->name[0] == 'l';
    Sql *text = call->args[0], *length = at_least(c, call->args[1], 0);
    if (call->count == 2) return sql(c, call->function->form, text, length);
    Sql *fill = call->args[2];
    if (fill->constant && *fill->constant) return sql(c, call->function->form, text, length, fill);
    Sql *cut = sql(c, "leftUTF8($1, $2)", text, length);
    if (fill->constant) return cut;
    Sql *missing = at_least(c, minus(c, length, sql(c, "lengthUTF8($1)", text)), 0);
    Sql *padding = sql(c, "leftUTF8(repeat($1, $2), $2)", fill, missing);
    return sql(c, "$1 || $2", left ? padding : cut, left ? cut : padding);
}

/* A bracket expression for the characters of `set`. The NUL keeps an empty one valid. */
static Sql *character_class(Compiler *c, Sql *set) {
    if (!set->constant) return sql(c, "concat('[\\\\x00', regexpQuoteMeta($1), ']+')", set);
    Text class = {0};
    for (const char *at = set->constant; *at; at++) {
        if (strchr("\\[]^-", *at)) append_char(c, &class, '\\');
        append_char(c, &class, *at);
    }
    return text_value(c, format(c, "[%s]+", text_string(&class)));
}

static Sql *trim_any_bytes(Compiler *c, char side, Sql *subject, Sql *set) {
    Sql *kept = sql(c, "arrayMap(_b -> position($2, _b) = 0, splitByString('', $1))", subject, set);
    Sql *last = sql(c, "arrayLastIndex(_k -> _k, $1)", kept);
    Sql *rest = side == 'l' ? subject : sql(c, "left($1, $2)", subject, last);
    if (side == 'r') return rest;
    return sql(c, "if(has($2, 1), substring($1, greatest(indexOf($2, 1), 1)), '')", rest, kept);
}

static Sql *lower_trim(Call *call) {
    Compiler *c = call->c;
    Sql *subject = call->args[0], *set = call->args[1];
    char side = call->function->name[0];
    if (set->constant && (is_bytes(subject) || is_ascii(set->constant)) &&
        clickhouse_has(c, TRIMMING_A_SET))
        return apply_form(call);
    if (is_bytes(subject)) return trim_any_bytes(c, side, subject, set);
    note(c, "trim-characters", "ClickHouse trims single bytes, and only constant ones.");
    Sql *class = character_class(c, set);
    Sqls pieces = {0};
    if (side != 'r') PUSH(c, pieces, text_value(c, "^"));
    PUSH(c, pieces, class);
    if (side == 'b') PUSH(c, pieces, text_value(c, "|"));
    if (side == 'b') PUSH(c, pieces, class);
    if (side != 'l') PUSH(c, pieces, text_value(c, "$"));
    return sql(c, "replaceRegexpAll($1, $2, '')", subject, concatenate(c, pieces));
}

static Sql *lower_split_part(Call *call) {
    Compiler *c = call->c;
    Sql *field = call->args[2];
    int64_t known = 0;
    if (constant_integer(field, &known) && !known)
        fail(c, c->here, "22023", "field position must not be zero");
    Sql *text = call->args[0], *delimiter = call->args[1];
    if ((known == 1 || known == -1) && delimiter->constant && strlen(delimiter->constant) == 1)
        return sql(c, "substringIndex($1, $2, $3)", text, delimiter, field);
    Sql *pieces = split_text(c, assume_not_null(c, text), assume_not_null(c, delimiter));
    Sql *part =
        raise_if(c, known ? NULL : sql(c, "$1 = 0", field), "field position must not be zero",
                 like_subject(call, sql(c, "$1[$2]", pieces, field)));
    return null_if(c, sql_or(c, null_test(c, text), null_test(c, delimiter)), part);
}

#define SUBSTRING(name, type, utf8)                                                                \
    {name, {type, INT4}, type, "substring" utf8 "($1, $2)", 0, SUBSTRING_NOTE, lower_substring}, { \
        name, {type, INT4, INT4}, type, "substring" utf8 "($1, $2, $3)", 0, SUBSTRING_NOTE,        \
            lower_substring                                                                        \
    }
#define OVERLAY(type, utf8)                                                                        \
    {"overlay",                                                                                    \
     {type, type, INT4},                                                                           \
     type,                                                                                         \
     "concat(left" utf8 "($1, $3 - 1), $2, ...)",                                                  \
     .lower = lower_overlay,                                                                       \
     .samples = ";;;;1;2;9"},                                                                      \
    {                                                                                              \
        "overlay", {type, type, INT4, INT4}, type,                                                 \
            "concat(left" utf8 "($1, $3 - 1), $2, substring" utf8 "($1, $3 + $4))",                \
            .lower = lower_overlay, .samples = ";;;;1;2;9;;-2;0;2;9"                               \
    }
#define PAD(name, function)                                                                        \
    {name, {TEXT, INT4},           TEXT,      function "UTF8($1, $2)",                             \
     0,    COUNTS_BYTES(function), lower_pad, .samples = ";;-1;0;2;12"},                           \
    {                                                                                              \
        name, {TEXT, INT4, TEXT}, TEXT, function "UTF8($1, $2, $3)", 0, COUNTS_BYTES(function),    \
            lower_pad, .samples = ";;-1;0;2;12;;"                                                  \
    }
#define TRIM(name, function)                                                                       \
    {name, {TEXT}, TEXT, function "($1)"},                                                         \
        {name, {TEXT, TEXT}, TEXT, function "($1, $2)", .lower = lower_trim}, {                    \
        name, {BYTEA, BYTEA}, BYTEA, function "($1, $2)", GUARD_NULLS, .lower = lower_trim         \
    }

static const Function rows[] = {
    SUBSTRING("substring", TEXT, "UTF8"),
    SUBSTRING("substr", TEXT, "UTF8"),
    SUBSTRING("substring", BYTEA, ""),
    SUBSTRING("substr", BYTEA, ""),
    OVERLAY(TEXT, "UTF8"),
    OVERLAY(BYTEA, ""),
    {"left", {TEXT, INT4}, TEXT, "leftUTF8($1, $2)", .note = COUNTS_BYTES("left")},
    {"right",
     {TEXT, INT4},
     TEXT,
     "rightUTF8($1, $2)",
     .note = COUNTS_BYTES("right"),
     .samples = ";;-99;-2;0;1;3;99"},
    PAD("lpad", "leftPad"),
    PAD("rpad", "rightPad"),
    TRIM("btrim", "trimBoth"),
    TRIM("ltrim", "trimLeft"),
    TRIM("rtrim", "trimRight"),
    {"split_part",
     {TEXT, TEXT, INT4},
     TEXT,
     "splitByString($2, $1)[$3]",
     .lower = lower_split_part,
     .samples = ";;;;-9;-1;1;2;9"},
};

FUNCTION_TABLE(substring_functions, "String Functions and Operators", rows);
