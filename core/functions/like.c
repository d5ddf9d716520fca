/* LIKE and ILIKE. ClickHouse's patterns are PostgreSQL's, except that a backslash before an
 * ordinary character is itself there, and nothing in PostgreSQL. */
#include "base/utf8.h"
#include "functions/rows.h"
#include "tree/properties.h"
#include "values/letter_case.h"
#include "values/strings.h"

static _Noreturn void refuse_final_escape(Compiler *c) {
    hint(c, "Write the escape character twice to match it.");
    refuse(c, c->here, "LIKE pattern must not end with escape character");
}

static Sql *clickhouse_pattern(Compiler *c, Sql *pattern) {
    if (!pattern->constant) {
        note(c, "like-escapes", "ClickHouse keeps a backslash before an ordinary character.");
        return sql(c, "replaceRegexpAll($1, '(\\\\\\\\[%_\\\\\\\\])|\\\\\\\\(.)', '\\\\1\\\\2')",
                   pattern);
    }
    if (!strchr(pattern->constant, '\\')) return pattern;
    Text text = {0};
    for (const char *at = pattern->constant; *at; at++) {
        if (*at == '\\') {
            if (!*++at) refuse_final_escape(c);
            if (strchr("%_\\", *at)) append_char(c, &text, '\\');
        }
        append_char(c, &text, *at);
    }
    return text_value(c, text_string(&text));
}

/* Whether blanks at the end of the subject can change the answer. */
static bool sees_padding(const char *pattern) {
    if (!pattern) return true;
    size_t whole = strlen(pattern), length = whole;
    while (length && pattern[length - 1] == '%') length--;
    return length == whole || (length && strchr(" _\\", pattern[length - 1]));
}

static Sql *like_form(Call *call, const char *keyword, Sql *subject, Sql *pattern) {
    bool negated = call->function->name[0] == '!';
    return sql(call->c, format(call->c, "$1 %s%s $2", negated ? "NOT " : "", keyword), subject,
               pattern);
}

/* ClickHouse's ILIKE folds case where PostgreSQL lowers it. For an ASCII pattern they differ only
 * on İ, the kelvin sign and ſ, and a plain search for a substring does not fold ſ. */
static Sql *ascii_ilike(Call *call, Sql *subject, Sql *pattern) {
    Compiler *c = call->c;
    const char *lower = lower_case(c, pattern->constant);
    Sql *plain = without_ascii_lookalikes(c, subject, lower);
    if (plain != subject)
        note(c, "ilike",
             "PostgreSQL takes İ for i and the kelvin sign for k; ClickHouse does not.");
    size_t length = strlen(lower);
    bool is_search = length > 2 && lower[0] == '%' && strcspn(lower + 1, "%_\\") == length - 2 &&
                     lower[length - 1] == '%';
    if (is_search || !strchr(lower, 's')) return like_form(call, "ILIKE", plain, pattern);
    return like_form(call, "LIKE", sql(c, "lower($1)", plain), text_value(c, lower));
}

static Sql *lower_like(Call *call) {
    Compiler *c = call->c;
    Sql *subject = call->args[0], *pattern = clickhouse_pattern(c, call->args[1]);
    bool any_case = strchr(call->function->name, '*') || subject->type.id == TYPE_CITEXT;
    if (subject->type.id == TYPE_BPCHAR && sees_padding(pattern->constant))
        subject = value_text(c, subject);
    if (any_case) {
        TextRules rules = text_rules(c, input_collation(call->expr));
        bool simple = rules == RULES_BUILTIN || rules == RULES_LIBC;
        if (simple && pattern->constant && is_ascii(pattern->constant))
            return ascii_ilike(call, subject, pattern);
        subject = lower_text(c, subject, rules);
        pattern = lower_text(c, pattern, rules);
    }
    if (pattern->constant) subject = for_matching(c, subject, pattern->constant);
    return like_form(call, "LIKE", subject, pattern);
}

/* ClickHouse's LIKE reads UTF-8, so bytes are matched by their hexadecimal digits. */
static Sql *lower_bytea_like(Call *call) {
    Compiler *c = call->c;
    Text pattern = bytea_bytes(c, constant_argument(call, 1, "a pattern for bytea")), digits = {0};
    for (size_t at = 0; at < pattern.length; at++) {
        char byte = pattern.bytes[at];
        if (byte == '\\' && ++at == pattern.length) refuse_final_escape(c);
        if (byte == '%' || byte == '_')
            append(c, &digits, byte == '%' ? "(?:..)*" : "..");
        else
            append_format(c, &digits, "%02X", (unsigned char)pattern.bytes[at]);
    }
    return sql(c, call->function->form, call->args[0],
               sql_string(c, format(c, "^%s$", text_string(&digits))));
}

/* The pattern with the backslash as its escape character. */
static Sql *lower_like_escape(Call *call) {
    Compiler *c = call->c;
    const char *escape = constant_argument(call, 1, "the escape character");
    Sql *pattern = call->args[0];
    if (character_count(escape) > 1) fail(c, c->here, "22025", "invalid escape string");
    if (same_text(escape, "\\")) return pattern;
    if (!pattern->constant) {
        if (!*escape) return sql(c, "replaceAll($1, '\\\\', '\\\\\\\\')", pattern);
        Sql *escaped = sql_string(c, format(c, "\\x{%X}(.|$)|(\\\\)", next_character(&escape)));
        return sql(c, call->function->form, pattern, escaped);
    }
    Text text = {0};
    for (const char *at = pattern->constant; *at;) {
        bool escapes = *escape && starts_with(at, escape);
        if (escapes || *at == '\\') append_char(c, &text, '\\');
        if (escapes) at += strlen(escape);
        if (*at) append_character(c, &text, next_character(&at));
    }
    return text_value(c, text_string(&text));
}

#define PATTERNS ";;'';'%';'a%';'%É%';'_';'%\\%%';'\\a%';'%\\\\%';'%i_%';'%S%';'s%';'%k%';'% '"
// clang-format off
#define LIKE(name, keyword)                                                                        \
    {name, {TEXT, TEXT}, BOOL, "$1 " keyword " $2", .lower = lower_like, .samples = PATTERNS},     \
    {name, {BPCHAR, TEXT}, BOOL, "rightPadUTF8($1, n) " keyword " $2", .lower = lower_like,        \
     .samples = PATTERNS},                                                                         \
    {name, {CITEXT, TEXT}, BOOL, "lowerUTF8($1) " keyword " lowerUTF8($2)", .lower = lower_like,   \
     .samples = PATTERNS}
#define BYTE_PATTERNS ";;'%';'_';'a%';'%\\000%'"

static const Function rows[] = {
    LIKE("~~", "LIKE"),
    LIKE("!~~", "NOT LIKE"),
    LIKE("~~*", "ILIKE"),
    LIKE("!~~*", "NOT ILIKE"),
    {"~~", {BYTEA, BYTEA}, BOOL, "match(hex($1), $2)", .lower = lower_bytea_like,
     .samples = BYTE_PATTERNS},
    {"!~~", {BYTEA, BYTEA}, BOOL, "NOT match(hex($1), $2)", .lower = lower_bytea_like,
     .samples = BYTE_PATTERNS},
    {"like_escape", {TEXT, TEXT}, TEXT, "replaceRegexpAll($1, $2, '\\\\\\\\\\\\1\\\\2')",
     .lower = lower_like_escape, .samples = "'a!%';'\\!!';'é_';;'!';'';'\\';'é'"},
};
// clang-format on

FUNCTION_TABLE(like_functions, "Pattern Matching", rows);
