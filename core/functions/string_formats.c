/* format, the quoting functions, and integers in other bases. */
#include "functions/rows.h"
#include "values/strings.h"

#include <ctype.h>

#include "postgres.h"

#include "common/keywords.h"

static bool is_reserved(int keyword) {
    return ScanKeywordCategories[keyword] != UNRESERVED_KEYWORD;
}

static Sql *quote_identifier(Compiler *c, Sql *name) {
    Sql *quoted = sql(c, "concat('\"', replaceAll($1, '\"', '\"\"'), '\"')", name);
    const char *known = name->constant;
    if (known) {
        int keyword = ScanKeywordLookup(known, &ScanKeywords);
        bool bare = *known && !isdigit((unsigned char)*known) &&
                    !known[strspn(known, "abcdefghijklmnopqrstuvwxyz_0123456789")];
        return bare && (keyword < 0 || !is_reserved(keyword)) ? name : quoted;
    }
    Text reserved = {0};
    for (int keyword = 0; keyword < ScanKeywords.num_keywords; keyword++)
        if (is_reserved(keyword))
            append_format(c, &reserved, "%s%s", reserved.length ? "|" : "",
                          GetScanKeyword(keyword, &ScanKeywords));
    return sql(c, "if(match($1, '^[a-z_][a-z0-9_]*$') AND NOT match($1, $3), $1, $2)", name, quoted,
               sql_string(c, format(c, "^(?:%s)$", text_string(&reserved))));
}

static Sql *quote_literal(Compiler *c, Sql *text) {
    return sql(c,
               "concat(if(position($1, '\\\\') > 0, 'E\\'', '\\''), "
               "replaceAll(replaceAll($1, '\\\\', '\\\\\\\\'), '\\'', '\\'\\''), '\\'')",
               text);
}

static Sql *or_else(Compiler *c, Sql *text, const char *otherwise) {
    if (!text->nullable) return text;
    return with_nullable(c, sql(c, "ifNull($1, $2)", text, sql_string(c, otherwise)), false);
}

static Sql *quote_nullable(Compiler *c, Sql *text) {
    return text->is_null ? text_value(c, "NULL") : or_else(c, quote_literal(c, text), "NULL");
}

static Sql *text_argument(Call *call) {
    return cast_value(call->c, call->args[0], type_of(TYPE_TEXT));
}
static Sql *lower_quote_ident(Call *call) { return quote_identifier(call->c, call->args[0]); }
static Sql *lower_quote_literal(Call *call) { return quote_literal(call->c, text_argument(call)); }
static Sql *lower_quote_nullable(Call *call) {
    return quote_nullable(call->c, text_argument(call));
}

/* ---- format: each specifier is %[position$][-][width]type ---- */

typedef struct {
    Call *call;
    const char *at;
    int next; /* the argument that a specifier without a position takes */
} Formatter;

/* -1 when there are no digits. */
static int64_t read_number(Formatter *f) {
    int64_t number = -1;
    for (; isdigit((unsigned char)*f->at); f->at++) {
        number = (number < 0 ? 0 : number * 10) + (*f->at - '0');
        if (number > INT32_MAX)
            fail(f->call->c, f->call->c->here, "22003", "number is out of range");
    }
    return number;
}

/* Reads `n$`, or nothing and gives 0. */
static int64_t read_position(Formatter *f) {
    if (f->at[strspn(f->at, "0123456789")] != '$' || *f->at == '$') return 0;
    int64_t position = read_number(f);
    f->at++;
    if (!position)
        fail(f->call->c, f->call->c->here, "22023",
             "format specifies argument 0, but arguments are numbered from 1");
    return position;
}

static Sql *take_argument(Formatter *f, int64_t position) {
    if (!position) position = f->next;
    if (position >= f->call->count)
        fail(f->call->c, f->call->c->here, "22023", "too few arguments for format()");
    f->next = (int)position + 1;
    return f->call->args[position];
}

static Sql *convert_argument(Compiler *c, char type, Sql *text) {
    if (type == 'L') return quote_nullable(c, text);
    if (type == 's') return text->is_null ? text_value(c, "") : or_else(c, text, "");
    Sql *name = typed(c, quote_identifier(c, or_else(c, text, "")), type_of(TYPE_TEXT));
    return raise_if(c, null_test(c, text), "null values cannot be formatted as an SQL identifier",
                    name);
}

static Sql *format_specifier(Formatter *f) {
    Compiler *c = f->call->c;
    int64_t position = read_position(f);
    bool left = *f->at == '-';
    f->at += strspn(f->at, "-");
    Sql *width = NULL;
    if (*f->at == '*') {
        f->at++;
        width = cast_value(c, take_argument(f, read_position(f)), type_of(TYPE_INT4));
        width = with_nullable(c, sql(c, "ifNull($1, 0)", width), false);
    } else if (isdigit((unsigned char)*f->at)) {
        width = integer_value(c, read_number(f));
    }
    char type = *f->at++;
    if (!type) fail(c, c->here, "22023", "unterminated format() type specifier");
    if (!strchr("sIL", type)) {
        hint(c, "For a single \"%%\" use \"%%%%\".");
        fail(c, c->here, "22023", "unrecognized format() type specifier");
    }
    Sql *text = convert_argument(c, type, value_text(c, take_argument(f, position)));
    if (!width) return text;
    Sql *length = sql(
        c, width->constant ? "greatest(lengthUTF8($1), $2)" : "greatest(lengthUTF8($1), abs($2))",
        text, width);
    return sql(c,
               left              ? "rightPadUTF8($1, $2)"
               : width->constant ? "leftPadUTF8($1, $2)"
                                 : "if($3 < 0, rightPadUTF8($1, $2), leftPadUTF8($1, $2))",
               text, length, width);
}

static Sql *lower_format(Call *call) {
    Compiler *c = call->c;
    if (call->args[0]->is_null) return constant_value(c, NULL, type_of(TYPE_TEXT));
    Formatter f = {call, constant_argument(call, 0, "the format"), 1};
    Sqls pieces = {0};
    while (*f.at) {
        size_t plain = strcspn(f.at, "%");
        bool percent = f.at[plain] && f.at[plain + 1] == '%';
        PUSH(c, pieces, text_value(c, copy_bytes(c, f.at, plain + percent)));
        f.at += plain + percent;
        if (*f.at) f.at++;
        if (!percent && f.at[-1] == '%') PUSH(c, pieces, format_specifier(&f));
    }
    return concatenate(c, pieces);
}

// clang-format off
#define IN_BASES(type, unsigned)                                                                   \
    {"to_hex", {type}, TEXT, "replaceRegexpOne(lower(hex(" unsigned "($1))), '^0', '')",           \
     .note = "ClickHouse's hex gives whole bytes, in upper case: 0A for 10."},                     \
    {"to_bin", {type}, TEXT, "replaceRegexpOne(bin(" unsigned "($1)), '^0{1,7}', '')"},            \
    {"to_oct", {type}, TEXT, "printf('%o', " unsigned "($1))", GUARD_NULLS}

static const Function rows[] = {
    {"format", {TEXT}, TEXT, "concat(...)", ACCEPTS_NULL, .lower = lower_format,
     .samples = "'';'100%%';'%s'"},
    {"format", {TEXT, ANY}, TEXT, "concat(...)", VARIADIC | ACCEPTS_NULL, .lower = lower_format,
     .samples = "'<%s>';'%L%%';'%I';'%1$5s|%1$-5s|';;"},
    {"quote_ident", {TEXT}, TEXT, "concat('\"', replaceAll($1, '\"', '\"\"'), '\"')",
     .lower = lower_quote_ident},
    {"quote_literal", {TEXT}, TEXT, "concat('\\'', ..., '\\'')", .lower = lower_quote_literal},
    {"quote_literal", {ANY}, TEXT, "concat('\\'', ..., '\\'')", .lower = lower_quote_literal},
    {"quote_nullable", {TEXT}, TEXT, "ifNull(concat('\\'', ..., '\\''), 'NULL')",
     ACCEPTS_NULL | NEVER_NULL, .lower = lower_quote_nullable},
    {"quote_nullable", {ANY}, TEXT, "ifNull(concat('\\'', ..., '\\''), 'NULL')",
     ACCEPTS_NULL | NEVER_NULL, .lower = lower_quote_nullable},
    IN_BASES(INT4, "toUInt32"),
    IN_BASES(INT8, "toUInt64"),
};
// clang-format on

FUNCTION_TABLE(string_format_functions, "String Functions and Operators", rows);
