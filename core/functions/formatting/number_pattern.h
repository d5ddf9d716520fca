/* number_pattern.h: the template language of to_char and to_number for numbers.
 * D and G are read as `.` and `,`, which is what lc_numeric gives in C and in English. */
#ifndef PG2CLICK_NUMBER_PATTERN_H
#define PG2CLICK_NUMBER_PATTERN_H

#include "functions/function.h"

typedef enum {
    MARK_LITERAL,
    MARK_DIGIT,
    MARK_ZERO,
    MARK_POINT,
    MARK_COMMA,
    MARK_MINUS,    /* MI */
    MARK_PLUS,     /* PL */
    MARK_SIGN,     /* SG */
    MARK_ORDINAL,  /* TH */
    MARK_CURRENCY, /* L */
    /* The rest change the whole number, and take no place of their own. */
    MARK_ANCHORED, /* S */
    MARK_BRACKETS, /* PR */
    MARK_ROMAN,    /* RN */
    MARK_SHIFT,    /* V */
    MARK_EXPONENT, /* EEEE */
    MARK_UNPADDED, /* FM */
    MARK_IGNORED,  /* B, C and SP */
    MARK_COUNT,
} NumberMark;

typedef struct {
    NumberMark mark;
    const char *text;
} NumberToken;

typedef struct {
    VECTOR(NumberToken) tokens;   /* those that take a place */
    const char *used[MARK_COUNT]; /* each mark's keyword as written, if it occurs */
    int whole_digits, fraction_digits;
    int shift;        /* the whole digits that come after V */
    bool sign_trails; /* S stands after the digits */
} NumberPattern;

static inline bool is_digit_mark(NumberMark mark) {
    return mark == MARK_DIGIT || mark == MARK_ZERO;
}

/* The template is the call's second argument. Fails where PostgreSQL would. */
NumberPattern number_pattern(Call *call);

#endif
