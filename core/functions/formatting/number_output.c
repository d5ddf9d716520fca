/* to_char of numbers. The digits are zero-padded and grouped as the format lays them out; then the
 * leading zeros go, the sign is put against what is left, and blanks fill the width again. */
#include "functions/formatting/date_pattern.h"
#include "functions/formatting/number_pattern.h"
#include "functions/rows.h"
#include "values/time/count.h"

#include <math.h>

typedef struct {
    Compiler *c;
    NumberPattern pattern;
    int first, last; /* the tokens from the first digit or point to the last */
    Sql *number;     /* shifted and rounded */
    Sql *is_negative;
    Sql *digits; /* its magnitude as text, with the fraction */
    Sql *places; /* how many digits the fraction has, where that may be fewer than the format's */
    Sql *overflows; /* NULL when it cannot */
} Layout;

static bool uses(const Layout *l, NumberMark mark) { return l->pattern.used[mark]; }

static Sql *joined(Compiler *c, Sqls pieces) {
    if (!pieces.count) return sql_string(c, "");
    return pieces.count == 1 ? pieces.items[0] : sql_call(c, "concat", pieces);
}

static Sql *by_sign(const Layout *l, const char *negative, const char *other) {
    return sql(l->c, "if($1, $2, $3)", l->is_negative, sql_string(l->c, negative),
               sql_string(l->c, other));
}

/* ---- The digits ---- */

static Sql *fixed_point(Compiler *c, Sql *value, int places) {
    return sql(c, "printf($1, abs($2))", sql_string(c, format(c, "%%.%df", places)), value);
}

static Sql *finite_float(Compiler *c, Sql *value) {
    return raise_if(c, sql(c, "NOT isFinite($1)", value),
                    "to_char of NaN or infinity is not supported", as_float64(c, value));
}

/* PostgreSQL shortens the fraction to keep within the digits that the type holds. */
static void read_float(Layout *l, Sql *value) {
    Compiler *c = l->c;
    int held = value->type.id == TYPE_FLOAT4 ? 6 : 15, places = l->pattern.fraction_digits;
    l->number = value = finite_float(c, value);
    l->is_negative = sql(c, "reinterpretAsInt64($1) < 0", value);
    l->digits = fixed_point(c, value, places);
    if (!places) return;
    l->places = sql(c, "least(greatest($1 - length($2), 0), $3)", sql_integer(c, held),
                    fixed_point(c, value, 0), sql_integer(c, places));
    Sqls branches = {0};
    for (int fewer = 0; fewer < places && fewer < held; fewer++)
        if (held - fewer <= l->pattern.whole_digits + 1) /* rounding may add a digit */
            PUSH(c, branches,
                 sql_fragment(c, "$1 <= $2, $3", l->places, sql_integer(c, fewer),
                              fixed_point(c, value, fewer)));
    if (branches.count) l->digits = sql(c, "multiIf($1, $2)", sql_list(c, branches), l->digits);
}

static void read_number(Layout *l, Sql *value) {
    Compiler *c = l->c;
    const NumberPattern *p = &l->pattern;
    bool is_inexact = is_float(value->type);
    if (!is_inexact) value = cast_value(c, value, type_of(TYPE_NUMERIC));
    if (p->shift)
        value = multiply_numbers(
            c, value, constant_value(c, format(c, "1%0*d", p->shift, 0), type_of(value->type.id)));
    if (is_inexact) {
        read_float(l, value);
    } else {
        l->number = value = round_numeric(c, value, p->fraction_digits, false);
        l->is_negative = sql(c, "$1 < 0", value);
        const char *form = p->fraction_digits             ? "toDecimalString(abs($1), $2)"
                           : is_whole_shape(value->shape) ? "toString(abs($1))"
                                                          : "toString(abs(toInt256($1)))";
        l->digits = value->shape.kind == SHAPE_FLOAT
                        ? fixed_point(c, finite_float(c, value), p->fraction_digits)
                        : sql(c, form, value, sql_integer(c, p->fraction_digits));
    }
    if (is_inexact || !p->whole_digits || !(value->shape.magnitude < pow(10, p->whole_digits)))
        l->overflows = sql(c, "match($1, $2)", l->digits,
                           sql_string(c, format(c, "^\\d{%d}", p->whole_digits + 1)));
}

/* ---- Their layout ---- */

typedef struct {
    Sql *text;
    const char *hashes; /* what stands for the whole digits when they do not fit */
    int width;          /* in characters, with the point and the fraction */
    int forced;         /* the characters that are printed even when they are leading zeros */
} Body;

/* The whole digits, zero-padded, with the commas and literals that stand among them. */
static Body whole_part(const Layout *l, Sql *padded) {
    Compiler *c = l->c;
    Body body = {0};
    Sqls pieces = {0};
    Text hashes = {0};
    int done = 0, run = 0;
    for (int i = l->first; i <= l->last && l->pattern.tokens.items[i].mark != MARK_POINT; i++) {
        NumberToken token = l->pattern.tokens.items[i];
        body.width++;
        if (body.forced || token.mark == MARK_ZERO) body.forced++;
        if (is_digit_mark(token.mark)) {
            append(c, &hashes, "#");
            run++;
            continue;
        }
        bool is_blank = same_text(token.text, " ") && !uses(l, MARK_UNPADDED);
        if (token.mark != MARK_COMMA && (token.mark != MARK_LITERAL || !(body.forced || is_blank)))
            refuse_keyword(c, token.text,
                           "is not translated among digits that may be left out; put 0 before it");
        const char *text = token.mark == MARK_COMMA ? "," : token.text;
        append(c, &hashes, text);
        if (run)
            PUSH(c, pieces,
                 sql(c, "substring($1, $2, $3)", padded, sql_integer(c, done + 1),
                     sql_integer(c, run)));
        PUSH(c, pieces, sql_string(c, text));
        done += run, run = 0;
    }
    PUSH(c, pieces, done ? sql(c, "substring($1, $2)", padded, sql_integer(c, done + 1)) : padded);
    body.text = joined(c, pieces);
    body.hashes = hashes.length ? text_string(&hashes) : "";
    return body;
}

/* How many digits of the fraction stay under FM. */
static int forced_fraction(const Layout *l) {
    int forced = 0, position = -1;
    for (int i = l->first; i <= l->last; i++) {
        NumberToken token = l->pattern.tokens.items[i];
        if (position >= 0 && !is_digit_mark(token.mark))
            refuse_keyword(l->c, token.text, "is not translated among the digits of a fraction");
        if (position >= 0 || token.mark == MARK_POINT) position++;
        if (position > 0 && token.mark == MARK_ZERO) forced = position;
    }
    if (position == 0)
        refuse_keyword(l->c, "for the decimal point", "is not translated without digits after it");
    return forced;
}

static Body body_of(const Layout *l) {
    Compiler *c = l->c;
    int whole = l->pattern.whole_digits, places = l->pattern.fraction_digits,
        kept = forced_fraction(l);
    Sql *width = sql_integer(c, whole + (places ? places + 1 : 0));
    if (l->places)
        width = sql(c, "$1 + length(extract($2, '[.].*'))", sql_integer(c, whole), l->digits);
    Body body = whole_part(l, sql(c, "leftPad($1, $2, '0')", l->digits, width));

    if (body.forced < body.width) {
        int forced = body.forced || places ? body.forced : 1;
        body.text = rewritten_text(c, body.text, format(c, "^[0, ]*([^.]{%d})", forced), "\\1");
    }
    if (places && uses(l, MARK_UNPADDED) && kept < places) {
        body.text = rewritten_text(c, body.text, format(c, "([.]\\d{%d,}?)0*$", kept), "\\1");
        if (!kept && !body.forced) body.text = rewritten_text(c, body.text, "^[.]$", "0.");
    }
    if (l->overflows) {
        Sql *hashes = sql_string(
            c, places ? format(c, "%s.%.*s", body.hashes, l->places ? 0 : places,
                               "############################################################")
                      : body.hashes);
        if (l->places) hashes = sql(c, "concat($1, repeat('#', $2))", hashes, l->places);
        body.text = sql(c, "if($1, $2, $3)", l->overflows, hashes, body.text);
    }
    body.width += places ? places + 1 : 0;
    return body;
}

/* The sign that stands against the first digit; NULL when the format puts it elsewhere. */
static Sql *leading_sign(const Layout *l) {
    const char *blank = uses(l, MARK_UNPADDED) ? "" : " ";
    if (uses(l, MARK_ANCHORED)) return l->pattern.sign_trails ? NULL : by_sign(l, "-", "+");
    if (uses(l, MARK_MINUS) || uses(l, MARK_SIGN)) return NULL;
    return by_sign(l, uses(l, MARK_BRACKETS) ? "<" : "-", blank);
}

static Sql *signed_body(const Layout *l) {
    Compiler *c = l->c;
    Body body = body_of(l);
    Sql *sign = leading_sign(l);
    Sql *text = sign ? sql(c, "concat($1, $2)", sign, body.text) : body.text;
    if (!uses(l, MARK_UNPADDED)) {
        Sql *width = sql_integer(c, body.width + (sign != NULL));
        if (l->places)
            width =
                sql(c, "$1 + length(extract($2, '[.].*'))",
                    sql_integer(c, body.width + (sign != NULL) - l->pattern.fraction_digits - 1),
                    body.text);
        text = sql(c, "leftPadUTF8($1, $2)", text, width);
    }
    return text;
}

/* What follows the digits. Where a float's fraction came out short, PostgreSQL's text ends at the
 * first place that it has nothing for: the point, or a digit that must be printed. */
static void add_ending(const Layout *l, Sqls affixes, Sqls *pieces) {
    Compiler *c = l->c;
    Sql *sign = l->pattern.sign_trails ? by_sign(l, "-", "+") : NULL;
    if (uses(l, MARK_BRACKETS)) sign = by_sign(l, ">", uses(l, MARK_UNPADDED) ? "" : " ");
    Sql *rest = affixes.count ? joined(c, affixes) : NULL;
    if (l->places) {
        Sql *lacks_point = sql(c, "$1 = 0 AND NOT $2", l->places, l->overflows);
        int needed = uses(l, MARK_UNPADDED) ? forced_fraction(l) : l->pattern.fraction_digits;
        if (sign) sign = sql(c, "if($1, '', $2)", lacks_point, sign);
        if (rest)
            rest = sql(c, "if($1 OR $2 < $3, '', $4)", lacks_point, l->places,
                       sql_integer(c, needed), rest);
    }
    if (sign) PUSH(c, *pieces, sign);
    if (rest) PUSH(c, *pieces, rest);
}

/* A token before or after the digits. */
static Sql *affix(const Layout *l, NumberToken token) {
    Compiler *c = l->c;
    const char *blank = uses(l, MARK_UNPADDED) ? "" : " ";
    switch (token.mark) {
    case MARK_LITERAL: return sql_string(c, token.text);
    case MARK_MINUS: return by_sign(l, "-", blank);
    case MARK_PLUS: return by_sign(l, blank, "+");
    case MARK_SIGN: return by_sign(l, "-", "+");
    case MARK_ORDINAL:
        if (uses(l, MARK_POINT)) return sql_string(c, "");
        return sql(c, "if($1, '', $2)", sql_or(c, l->is_negative, l->overflows),
                   ordinal_suffix(c, sql(c, "toUInt8OrZero(right($1, 2))", l->digits), token.text));
    case MARK_CURRENCY:
        hint(c, "Write the symbol itself, as in '$999,999.00'.");
        refuse_keyword(c, token.text, "depends on the server's lc_monetary");
    default: refuse_keyword(c, token.text, "is only translated among digits");
    }
}

/* ---- Other notations ---- */

static Sql *roman(const Layout *l) {
    Compiler *c = l->c;
    if (l->pattern.tokens.count || uses(l, MARK_ANCHORED) || uses(l, MARK_BRACKETS) ||
        uses(l, MARK_SHIFT))
        refuse_keyword(c, "RN", "is only translated alone or with FM");
    Sql *text =
        sql(c,
            "if($1 OR $2 NOT BETWEEN 1 AND 3999, '###############', "
            "concat(repeat('M', intDiv($2, 1000) % 4), "
            "['C', 'CC', 'CCC', 'CD', 'D', 'DC', 'DCC', 'DCCC', 'CM'][intDiv($2, 100) % 10], "
            "['X', 'XX', 'XXX', 'XL', 'L', 'LX', 'LXX', 'LXXX', 'XC'][intDiv($2, 10) % 10], "
            "['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'][$2 % 10]))",
            l->is_negative, sql(c, "if(length($1) > 4, 0, toUInt16OrZero($1))", l->digits));
    if (*l->pattern.used[MARK_ROMAN] == 'r') text = sql(c, "lower($1)", text);
    return uses(l, MARK_UNPADDED) ? text : sql(c, "leftPad($1, 15)", text);
}

/* A float's tie goes to the even digit, as printf has it, but an exact number's goes away from
 * zero. A nudge far below its last printed digit sees to that. */
static Sql *scientific(const Layout *l, Sql *value) {
    Compiler *c = l->c;
    enum { MOST_PLACES = 8 };
    bool is_exact = !is_float(value->type) && value->type.id != TYPE_INT4;
    if (is_exact && (l->pattern.fraction_digits > MOST_PLACES ||
                     !(value->shape.magnitude *
                           pow(10, value->shape.kind == SHAPE_DECIMAL ? value->shape.scale : 0) <
                       1e14)))
        refuse_keyword(c, "EEEE",
                       "is only translated for floats, and for exact numbers of up to 14 digits");
    if (!is_exact)
        return sql(c, "printf($1, $2)",
                   sql_string(c, format(c, "%% .%de", l->pattern.fraction_digits)),
                   finite_float(c, value));
    /* PostgreSQL takes the exponent before it rounds, so 999.9 is 10.0e+02. */
    value = as_float64(c, value);
    return sql(c, "printf($1, $2 * (1 + 1e-15) / pow(10, $3), $3)",
               sql_string(c, format(c, "%% .%dfe%%+03d", l->pattern.fraction_digits)), value,
               sql(c, "toInt32OrZero(extract(printf('%.14e', $1), 'e(.*)'))", value));
}

static Sql *number_to_char(Call *call) {
    Compiler *c = call->c;
    Sql *value = call->args[0];
    Layout l = {.c = c, .pattern = number_pattern(call), .first = -1, .last = -1};
    if (uses(&l, MARK_EXPONENT)) return scientific(&l, value);
    EACH (token, l.pattern.tokens) {
        if (!is_digit_mark(token.mark) && token.mark != MARK_POINT) continue;
        if (l.first < 0) l.first = token_index;
        l.last = token_index;
    }
    read_number(&l, value);
    Sqls pieces = {0}, after = {0};
    if (uses(&l, MARK_ROMAN)) PUSH(c, pieces, roman(&l));
    EACH (token, l.pattern.tokens) {
        if (token_index == l.first) PUSH(c, pieces, signed_body(&l));
        if (token_index < l.first || l.first < 0)
            PUSH(c, pieces, affix(&l, token));
        else if (token_index > l.last)
            PUSH(c, after, affix(&l, token));
    }
    if (l.first >= 0) add_ending(&l, after, &pieces);
    Sql *text = typed(c, with_nullable(c, joined(c, pieces), false), type_of(TYPE_TEXT));
    return null_if(c, null_test(c, value), text);
}

#define FORM "leftPad(toDecimalString($1, places), ...), grouped and signed"
#define FORMATS                                                                                    \
    "'999,999.99';'FM999,990.00';'FM9999.999';'0000';'S99.9';'999S';'$9G999D9MI';'9999PR';"        \
    "'SG000-0000';'FM999th';'FMRN'"
#define FLOATS "0;0.5;2.5;-0.004;0.125;-12.345;999.995;1234.5;123456.78;;"

static const char number_note[] =
    "ClickHouse has no number formats, so the digits are laid out as text.";

// clang-format off
static const Function rows[] = {
    {"to_char", {INT4, TEXT}, TEXT, FORM, .note = number_note, .lower = number_to_char,
     .samples = ";;" FORMATS},
    {"to_char", {INT8, TEXT}, TEXT, FORM, .note = number_note, .lower = number_to_char,
     .samples = ";;" FORMATS},
    {"to_char", {NUMERIC, TEXT}, TEXT, FORM, .note = number_note, .lower = number_to_char,
     .samples = ";;" FORMATS},
    {"to_char", {FLOAT4, TEXT}, TEXT, FORM, .note = number_note, .lower = number_to_char,
     .samples = FLOATS "'999,999.99';'FM9990.099';'9.99EEEE'"},
    {"to_char", {FLOAT8, TEXT}, TEXT, FORM, .note = number_note, .lower = number_to_char,
     .samples = FLOATS FORMATS ";'9.99EEEE'"},
};
// clang-format on

FUNCTION_TABLE(number_output_functions, "Data Type Formatting Functions", rows);
