#include "functions/formatting/number_pattern.h"

#include "functions/formatting/date_pattern.h"

static const struct {
    const char *upper, *lower;
    NumberMark mark;
} keywords[] = {
    {"9", "9", MARK_DIGIT},     {"0", "0", MARK_ZERO},           {".", ".", MARK_POINT},
    {",", ",", MARK_COMMA},     {"D", "d", MARK_POINT},          {"G", "g", MARK_COMMA},
    {"MI", "mi", MARK_MINUS},   {"PL", "pl", MARK_PLUS},         {"SG", "sg", MARK_SIGN},
    {"SP", "sp", MARK_IGNORED}, {"S", "s", MARK_ANCHORED},       {"TH", "th", MARK_ORDINAL},
    {"L", "l", MARK_CURRENCY},  {"PR", "pr", MARK_BRACKETS},     {"RN", "rn", MARK_ROMAN},
    {"V", "v", MARK_SHIFT},     {"EEEE", "eeee", MARK_EXPONENT}, {"FM", "fm", MARK_UNPADDED},
    {"B", "b", MARK_IGNORED},   {"C", "c", MARK_IGNORED},
};

static NumberToken read_token(Compiler *c, const char **at, bool *in_quotes) {
    for (int i = 0; i < COUNT_OF(keywords) && !*in_quotes; i++) {
        const char *text =
            starts_with(*at, keywords[i].upper) ? keywords[i].upper : keywords[i].lower;
        if (!starts_with(*at, text)) continue;
        *at += strlen(text);
        return (NumberToken){keywords[i].mark, text};
    }
    return (NumberToken){MARK_LITERAL, template_literal(c, at, in_quotes)};
}

static void check_order(Compiler *c, const NumberPattern *p, NumberToken token) {
    static const NumberMark clashes[][2] = {
        {MARK_POINT, MARK_POINT},       {MARK_POINT, MARK_SHIFT},   {MARK_ANCHORED, MARK_ANCHORED},
        {MARK_ANCHORED, MARK_MINUS},    {MARK_ANCHORED, MARK_PLUS}, {MARK_ANCHORED, MARK_SIGN},
        {MARK_ANCHORED, MARK_BRACKETS}, {MARK_ROMAN, MARK_ROMAN},
    };
    const char *earlier = NULL;
    for (int i = 0; i < COUNT_OF(clashes); i++)
        for (int side = 0; side < 2; side++)
            if (token.mark == clashes[i][side] && p->used[clashes[i][!side]])
                earlier = p->used[clashes[i][!side]];
    if (is_digit_mark(token.mark) && !earlier) earlier = p->used[MARK_BRACKETS];
    if (token.mark != MARK_LITERAL && !earlier) earlier = p->used[MARK_EXPONENT];
    for (NumberMark mark = MARK_MINUS; mark <= MARK_UNPADDED && !earlier; mark++) {
        bool is_sign = mark <= MARK_SIGN;
        if ((token.mark == MARK_BRACKETS && is_sign) ||
            (token.mark == MARK_EXPONENT && (is_sign || mark >= MARK_ANCHORED)))
            earlier = p->used[mark];
    }
    if (earlier)
        fail(c, c->here, "42601", "cannot use \"%s\" after \"%s\" in a format", token.text,
             earlier);
}

NumberPattern number_pattern(Call *call) {
    Compiler *c = call->c;
    NumberPattern p = {0};
    bool in_quotes = false;
    int digits_before_sign = 0;
    for (const char *at = constant_argument(call, 1, "format"); *at;) {
        NumberToken token = read_token(c, &at, &in_quotes);
        if (!token.text) continue;
        check_order(c, &p, token);
        p.used[token.mark] = token.text;
        if (token.mark == MARK_ZERO && p.used[MARK_SHIFT])
            refuse_keyword(c, "0", "is not translated after V; use 9");
        if (is_digit_mark(token.mark)) {
            ++*(p.used[MARK_POINT] ? &p.fraction_digits : &p.whole_digits);
            p.shift += p.used[MARK_SHIFT] != NULL;
        }
        if (token.mark == MARK_ANCHORED) digits_before_sign = p.whole_digits;
        if (token.mark < MARK_ANCHORED) PUSH(c, p.tokens, token);
    }
    p.sign_trails = p.used[MARK_ANCHORED] && digits_before_sign == p.whole_digits;
    enum { MOST_DIGITS = 60 };
    if (p.whole_digits + p.fraction_digits > MOST_DIGITS)
        refuse(c, c->here, "a format of more than %d digits is not translated", MOST_DIGITS);
    return p;
}
