/* date_pattern.h: the template language of to_char, to_date and to_timestamp. */
#ifndef PG2CLICK_DATE_PATTERN_H
#define PG2CLICK_DATE_PATTERN_H

#include "functions/function.h"

typedef enum {
    FIELD_LITERAL,
    FIELD_FIXED_MODE,
    /* Numbers of the clock. */
    FIELD_HOUR12,
    FIELD_HOUR24,
    FIELD_MINUTE,
    FIELD_SECOND,
    FIELD_SECOND_OF_DAY,
    FIELD_FRACTION,
    /* Numbers of the calendar. */
    FIELD_YEAR,
    FIELD_YEAR_WITH_COMMA,
    FIELD_ISO_YEAR,
    FIELD_CENTURY,
    FIELD_QUARTER,
    FIELD_MONTH,
    FIELD_WEEK,
    FIELD_WEEK_OF_MONTH,
    FIELD_ISO_WEEK,
    FIELD_DAY,
    FIELD_DAY_OF_YEAR,
    FIELD_ISO_DAY_OF_YEAR,
    FIELD_WEEKDAY,
    FIELD_ISO_WEEKDAY,
    FIELD_JULIAN_DAY,
    FIELD_ZONE_MINUTE,
    /* Words and signed offsets. */
    FIELD_ZONE_HOUR,
    FIELD_ZONE_OFFSET,
    FIELD_ZONE_NAME,
    FIELD_MERIDIEM,
    FIELD_ERA,
    FIELD_MONTH_NAME,
    FIELD_ROMAN_MONTH,
    FIELD_DAY_NAME,
    FIELD_COUNT,
} DateField;

typedef enum { CASE_UPPER, CASE_LOWER, CASE_TITLE } LetterCase;

typedef struct {
    DateField field;
    const char *text; /* the keyword as written, or one literal character */
    int width;        /* in digits or letters */
    LetterCase letter_case;
    bool quoted;
    bool unpadded;       /* FM */
    const char *ordinal; /* "TH" or "th", if it follows */
} DateToken;
typedef VECTOR(DateToken) DateTokens;

static inline bool is_numeric_field(DateField field) {
    return field >= FIELD_HOUR12 && field <= FIELD_ZONE_MINUTE;
}

/* The template is the call's second argument. */
DateTokens date_tokens(Call *call);
_Noreturn void refuse_keyword(Compiler *c, const char *keyword, const char *why);

/* Reads one literal character of a template, with its quotes and escapes, and moves `*at` past
 * it. NULL when there was only a quote mark. */
const char *template_literal(Compiler *c, const char **at, bool *in_quotes);
/* `st`, `nd`, `rd` or `th` for a whole number, in the case of `keyword`. */
Sql *ordinal_suffix(Compiler *c, Sql *number, const char *keyword);

#endif
