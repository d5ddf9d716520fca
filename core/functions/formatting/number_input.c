/* to_number. Each digit of the format takes one character of the text, whatever it is, and only
 * digits, the point and a sign count. */
#include "functions/formatting/date_pattern.h"
#include "functions/formatting/number_pattern.h"
#include "functions/rows.h"

#include <math.h>

static Sql *matches(Compiler *c, Sql *text, const char *pattern) {
    return sql(c, "match($1, $2)", text, sql_string(c, pattern));
}

/* A pattern whose groups hold the characters that the format reads as the number. */
static const char *reading_pattern(Compiler *c, const NumberPattern *p) {
    Text pattern = {0};
    append(c, &pattern, "(?s)^");
    const char *signs = p->used[MARK_BRACKETS] ? "-+<" : "-+";
    int run = 0;
    for (int i = 0; i <= p->tokens.count; i++) {
        NumberMark mark = i < p->tokens.count ? p->tokens.items[i].mark : MARK_COUNT;
        if (is_digit_mark(mark) || mark == MARK_POINT) {
            run++;
            continue;
        }
        if (run)
            append_format(c, &pattern, "((?: ?[%s]?.){0,%d}%s)", signs, run,
                          p->used[MARK_ANCHORED] ? "(?:\\b[-+])?" : "");
        run = 0;
        if (mark == MARK_LITERAL) append(c, &pattern, ".?");
        if (mark == MARK_COMMA && !p->used[MARK_UNPADDED]) append(c, &pattern, ",?");
        if (mark == MARK_MINUS) append(c, &pattern, "(?:(-)|[^-+.,\\d])?");
        if (mark == MARK_PLUS) append(c, &pattern, "(?:(\\+)|[^-+.,\\d])?");
        if (mark == MARK_SIGN) append(c, &pattern, "(?:([-+])|[^.,\\d])?");
        if (mark == MARK_CURRENCY) append(c, &pattern, "[^-+.,\\d]?");
        if (mark == MARK_ORDINAL && !p->used[MARK_POINT]) append(c, &pattern, "[^-+.,\\d]{0,2}");
    }
    return text_string(&pattern);
}

static Sql *to_number(Call *call) {
    Compiler *c = call->c;
    NumberPattern p = number_pattern(call);
    if (!*call->args[1]->constant) return constant_value(c, NULL, type_of(TYPE_NUMERIC));
    if (p.used[MARK_EXPONENT]) fail(c, c->here, "0A000", "\"EEEE\" not supported for input");
    const char *untranslated = p.used[MARK_ROMAN] ? p.used[MARK_ROMAN] : p.used[MARK_SHIFT];
    if (untranslated) refuse_keyword(c, untranslated, "is not translated for reading");
    if (!p.whole_digits && !p.fraction_digits)
        refuse(c, c->here, "a format without digits reads no number");

    Sql *text = call->args[0], *is_null = null_test(c, text);
    if (text->nullable || text->wrapped)
        text = with_nullable(c, sql(c, "ifNull($1, '')", text), false);
    Sql *read = sql(c, "arrayStringConcat(extractGroups($1, $2))", text,
                    sql_string(c, reading_pattern(c, &p)));
    bool sign_may_trail =
        p.used[MARK_ANCHORED] || p.used[MARK_MINUS] || p.used[MARK_PLUS] || p.used[MARK_SIGN];
    Sql *is_negative = matches(c, read,
                               sign_may_trail          ? "^[^+]*-"
                               : p.used[MARK_BRACKETS] ? "^\\D*[-<]"
                                                       : "^\\D*-");

    Sql *digits = sql(c, "replaceRegexpAll($1, $2, '')", read,
                      sql_string(c, p.used[MARK_POINT] ? "[^\\d.]" : "\\D"));
    if (p.used[MARK_POINT])
        digits = sql(c, "extract($1, $2)", digits,
                     sql_string(c, format(c, "^\\d*(?:[.]\\d{0,%d})?", p.fraction_digits)));
    Sql *invalid = sql(c, "NOT $1 OR $2 OR $3", matches(c, digits, "\\d"),
                       matches(c, digits, format(c, "^0*[1-9]\\d{%d}", p.whole_digits)),
                       matches(c, read, "\\d.*[-+].*\\d|[.].*[.]"));
    if (is_null) invalid = sql(c, "NOT $1 AND $2", is_null, invalid);

    Shape shape = decimal_shape(64, p.fraction_digits, pow(10, p.whole_digits));
    shape.printed_scale = p.fraction_digits ? -1 : 0;
    Sql *number = sql(c,
                      format(c, "toDecimal%dOrZero(concat(if($1, '-0', '0'), $2), %d)", shape.bits,
                             p.fraction_digits),
                      is_negative, digits);
    number = raise_if(c, invalid, "invalid input syntax for type numeric",
                      shaped(c, number, TYPE_NUMERIC, shape));
    return null_if(c, is_null, number);
}

// clang-format off
static const Function rows[] = {
    {"to_number", {TEXT, TEXT}, NUMERIC, "toDecimal64 of the digits that the format reads",
     .lower = to_number, .samples =
         "'12,454.8-';'-1234.567';'$1,234.50';' 42';'<12>';'abc';'';NULL;;'99G999D9S';'9999.99';'L9,999.99';'99PR'"},
};
// clang-format on

FUNCTION_TABLE(number_input_functions, "Data Type Formatting Functions", rows);
