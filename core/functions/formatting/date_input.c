/* to_date and to_timestamp with a format.
 *
 * PostgreSQL reads from left to right without going back, takes any separator for any other, and
 * leaves fields at their defaults when the text ends early. So the format becomes a pattern that
 * always matches, where a field that does not fit takes the rest of the text, and a second pattern
 * checks what the fields took. */
#include "functions/formatting/date_pattern.h"
#include "functions/rows.h"
#include "values/moment.h"
#include "values/time/text_input.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static const char message[] = "date/time field value does not fit the format, or is out of range";

typedef struct {
    Compiler *c;
    Sql *groups;            /* NULL when the text is a constant that was read here */
    int group[FIELD_COUNT]; /* from 1; 0 for a field that the format lacks */
    DateToken token[FIELD_COUNT];
    int64_t known[FIELD_COUNT];
    Sql *invalid;
} Fields;

static bool has(const Fields *f, DateField field) { return f->group[field]; }
static bool has_year(const Fields *f) {
    return has(f, FIELD_YEAR) || has(f, FIELD_ISO_YEAR) || has(f, FIELD_JULIAN_DAY);
}
static Sql *text_of(const Fields *f, DateField field) {
    return text_group(f->c, f->groups, f->group[field]);
}
static void reject(Fields *f, Sql *condition) { f->invalid = sql_or(f->c, f->invalid, condition); }

static Sql *number_of(const Fields *f, DateField field) {
    if (!has(f, field) || !f->groups) return integer_value(f->c, f->known[field]);
    return group_count(f->c, f->groups, f->group[field]);
}

static Sql *at_most(Fields *f, Sql *count, int64_t most) {
    int64_t known;
    if (constant_integer(count, &known) && known <= most) return count;
    reject(f, sql(f->c, "$1 > $2", count, sql_integer(f->c, most)));
    return narrow_count(f->c, count, (double)most);
}

/* A month or a day of 0 counts as left out. */
static Sql *from_one(Compiler *c, Sql *count) {
    if (count->constant) return is_zero(count) ? integer_value(c, 1) : count;
    return narrow_count(c, sql(c, "greatest($1, 1)", count), count->shape.magnitude);
}

/* ---- From the text to fields ---- */

static const char *names_pattern(Compiler *c, const char *const *names, int count, int width) {
    Text pattern = {0};
    for (int i = 0; i < count; i++)
        append_format(c, &pattern, "%s%.*s", i ? "|" : "", width, lower_case(c, names[i]));
    return text_string(&pattern);
}

static bool starts_with_digit(DateToken token) {
    if (token.field == FIELD_LITERAL) return isdigit((unsigned char)*token.text);
    return is_numeric_field(token.field);
}

static const char *field_pattern(Compiler *c, DateToken token, const DateToken *next) {
    bool is_fixed = next && starts_with_digit(*next) && !token.unpadded && !token.ordinal;
    switch (token.field) {
    case FIELD_MONTH_NAME: return names_pattern(c, month_names, 12, token.width);
    case FIELD_DAY_NAME: return names_pattern(c, day_names, 7, token.width);
    case FIELD_ROMAN_MONTH: return "xii|xi|x|ix|viii|vii|vi|v|iv|iii|ii|i";
    case FIELD_MERIDIEM: return token.width == 4 ? "[ap]\\.m\\." : "[ap]m";
    case FIELD_ERA: return token.width == 4 ? "a\\.d\\." : "ad";
    case FIELD_ZONE_HOUR: return is_fixed ? "[-+]?\\d\\d" : "[-+]?\\d+";
    case FIELD_ZONE_OFFSET: return "[-+]?\\d+(?::\\d+)?";
    case FIELD_ZONE_NAME: return "(?:z|utc|gmt)\\b|[-+]?\\d+(?::\\d+)?";
    case FIELD_CENTURY:
    case FIELD_YEAR_WITH_COMMA:
        refuse_keyword(c, token.text, "is not translated for reading; use YYYY");
    default:
        if (!is_fixed) return "\\d+";
        return format(c, "\\d{%d}",
                      token.field == FIELD_SECOND_OF_DAY || token.field == FIELD_JULIAN_DAY
                          ? (int)strlen(token.text)
                          : token.width);
    }
}

static const char *literal_pattern(DateToken token, const DateToken *previous,
                                   const DateToken *next) {
    unsigned char first = (unsigned char)*token.text;
    bool is_separator = !token.quoted && first < 0x80 && !isalnum(first);
    /* Blanks after a field stand in for the letter that should follow it. */
    if (!is_separator) return previous && previous->field != FIELD_LITERAL ? "(?:\\s+|.?)" : ".?";
    bool sign_follows = next && next->field >= FIELD_ZONE_HOUR && next->field <= FIELD_ZONE_NAME;
    return first == ' ' && sign_follows ? "\\s*" : "\\s*[[:punct:]]?";
}

static void match_text(Fields *f, DateTokens tokens, Sql *text) {
    Compiler *c = f->c;
    Text pattern = {0}, check = {0};
    bool is_exact = false;
    append(c, &pattern, "(?s)^");
    EACH (token, tokens) {
        const DateToken *next =
            token_index + 1 < tokens.count ? &tokens.items[token_index + 1] : NULL;
        is_exact |= token.field == FIELD_FIXED_MODE;
        if (token.field == FIELD_FIXED_MODE) continue;
        if (token.field == FIELD_LITERAL) {
            if (!token_index) append(c, &pattern, "\\s*");
            append(c, &pattern,
                   is_exact
                       ? ".?"
                       : literal_pattern(token, token_index ? &tokens.items[token_index - 1] : NULL,
                                         next));
            continue;
        }
        const char *own = field_pattern(c, token, next);
        append_format(c, &pattern, "%s(%s|.*)%s",
                      is_exact && !is_numeric_field(token.field) ? "" : "\\s*", own,
                      token.ordinal && is_numeric_field(token.field) ? ".{0,2}" : "");
        append_format(c, &check, "%s(%s)?", check.length ? ";" : "^",
                      same_text(own, "\\d+") ? "\\d{1,9}" : own);
    }
    append(c, &check, "$");
    f->groups = text_groups(c, text, "", text_string(&pattern));
    reject(f, sql(c, "NOT match(arrayStringConcat($1, ';'), $2)", f->groups,
                  sql_string(c, text_string(&check))));
}

/* Reads a constant here when it is all numbers, laid out exactly as the format is. */
static bool read_constant(Fields *f, DateTokens tokens, const char *text) {
    EACH (token, tokens) {
        size_t length = token.field == FIELD_LITERAL ? strlen(token.text) : (size_t)token.width;
        if (token.field == FIELD_LITERAL) {
            if (!starts_with(text, token.text) || isdigit((unsigned char)*text)) return false;
        } else {
            bool is_plain = (token.field >= FIELD_HOUR24 && token.field <= FIELD_SECOND) ||
                            token.field == FIELD_MONTH || token.field == FIELD_DAY ||
                            (token.field == FIELD_YEAR && token.width == 4);
            if (!is_plain || token.ordinal || token.unpadded || strspn(text, "0123456789") < length)
                return false;
            f->known[token.field] = strtol(copy_bytes(f->c, text, length), NULL, 10);
        }
        text += length;
    }
    return !*text;
}

/* ---- From fields to a value ---- */

/* A short year is the nearest to 2020 that ends so. */
static Sql *year_of(Fields *f, DateField field) {
    if (!has(f, field)) return integer_value(f->c, YEARLESS_STAND_IN);
    Sql *year = number_of(f, field);
    if (f->token[field].width == 4) return year;
    year = sql(
        f->c,
        "$1 + multiIf(length($2) NOT BETWEEN 1 AND 3, 0, $1 < 70, 2000, $1 < 100, 1900, $1 < 520, 2000, 1000)",
        year, text_of(f, field));
    return wide_count(f->c, year, INT32_MAX);
}

static Sql *month_of(Fields *f) {
    Compiler *c = f->c;
    if (has(f, FIELD_MONTH_NAME)) return month_from_name(c, text_of(f, FIELD_MONTH_NAME));
    if (!has(f, FIELD_ROMAN_MONTH)) return number_of(f, FIELD_MONTH);
    return narrow_count(
        c,
        sql(c,
            "indexOf(['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x', 'xi', 'xii'], $1)",
            text_of(f, FIELD_ROMAN_MONTH)),
        12);
}

static Sql *days_before(Fields *f, DateField field, int size, int most) {
    return count_times(
        f->c, count_plus(f->c, from_one(f->c, at_most(f, number_of(f, field), most)), -1), size);
}

static Sql *iso_date(Fields *f, Sql *applies) {
    Compiler *c = f->c;
    Sql *days = has(f, FIELD_ISO_DAY_OF_YEAR) ? days_before(f, FIELD_ISO_DAY_OF_YEAR, 1, 999)
                                              : days_before(f, FIELD_ISO_WEEK, 7, 999);
    if (has(f, FIELD_ISO_WEEKDAY)) /* any number but 1 to 6 is Sunday */
        days = sql(c, "$1 + multiIf(empty($2), 0, $3 BETWEEN 1 AND 6, $3 - 1, 6)", days,
                   text_of(f, FIELD_ISO_WEEKDAY), number_of(f, FIELD_ISO_WEEKDAY));
    Sql *fourth = date_from_fields(c, year_of(f, FIELD_ISO_YEAR), integer_value(c, 1),
                                   integer_value(c, 4), f->invalid, applies, message);
    /* With no week or day, it is the first of January. */
    Sql *count =
        number_of(f, has(f, FIELD_ISO_DAY_OF_YEAR) ? FIELD_ISO_DAY_OF_YEAR : FIELD_ISO_WEEK);
    return typed(c, sql(c, "$1 + if($3 = 0, -3, 1 - toDayOfWeek($1) + $2)", fourth, days, count),
                 type_of(TYPE_DATE));
}

/* Raises for everything in `f->invalid`, so it is built last. */
static Sql *date_of_fields(Fields *f, Sql *applies) {
    Compiler *c = f->c;
    if (has(f, FIELD_ISO_YEAR)) return iso_date(f, applies);
    if (has(f, FIELD_JULIAN_DAY)) {
        Sql *days = count_plus(c, number_of(f, FIELD_JULIAN_DAY), -JULIAN_DAY_OF_1970);
        Sql *epoch = date_constant(c, 0);
        if (applies) days = narrow_count(c, sql(c, "if($1, $2, 0)", applies, days), INT32_MAX);
        return raise_if(c, sql_and(c, applies, f->invalid), message,
                        within_calendar(c, epoch, days, date_plus_days(c, epoch, days)));
    }
    Sql *year = year_of(f, FIELD_YEAR), *one = integer_value(c, 1);
    if (has(f, FIELD_DAY_OF_YEAR) || has(f, FIELD_WEEK)) {
        Sql *days = has(f, FIELD_WEEK) ? days_before(f, FIELD_WEEK, 7, 53)
                                       : days_before(f, FIELD_DAY_OF_YEAR, 1, 366);
        reject(f, sql(c, "$1 = 365 AND NOT ($2 % 4 = 0 AND ($2 % 100 != 0 OR $2 % 400 = 0))", days,
                      year));
        return date_plus_days(c, date_from_fields(c, year, one, one, f->invalid, applies, message),
                              days);
    }
    Sql *day = has(f, FIELD_WEEK_OF_MONTH)
                   ? count_plus(c, days_before(f, FIELD_WEEK_OF_MONTH, 7, 5), 1)
                   : from_one(c, number_of(f, FIELD_DAY));
    return date_from_fields(c, year, from_one(c, month_of(f)), day, f->invalid, applies, message);
}

static Sql *hour_of(Fields *f) {
    Compiler *c = f->c;
    DateField field = has(f, FIELD_HOUR12) ? FIELD_HOUR12 : FIELD_HOUR24;
    Sql *hour = number_of(f, field);
    if (field == FIELD_HOUR24 && !has(f, FIELD_MERIDIEM)) return at_most(f, hour, 23);
    Sql *is_12_hour =
        sql(c, "notEmpty($1)", text_of(f, field == FIELD_HOUR12 ? field : FIELD_MERIDIEM));
    reject(f, sql(c, "if($1, $2 NOT BETWEEN 1 AND 12, $2 > 23)", is_12_hour, hour));
    hour = sql(c, "if($1, $2 % 12, $2)", is_12_hour, hour);
    if (has(f, FIELD_MERIDIEM))
        hour = sql(c, "$1 + 12 * startsWith($2, 'p')", hour, text_of(f, FIELD_MERIDIEM));
    return narrow_count(c, hour, 23);
}

static Sql *micros_of(Fields *f) {
    Compiler *c = f->c;
    Sql *seconds = count_times(c, hour_of(f), 3600);
    seconds = count_add(c, seconds, count_times(c, at_most(f, number_of(f, FIELD_MINUTE), 59), 60));
    seconds = count_add(c, seconds, at_most(f, number_of(f, FIELD_SECOND), 59));
    seconds = count_add(c, seconds, at_most(f, number_of(f, FIELD_SECOND_OF_DAY), 86399));
    Sql *micros = count_times(c, seconds, MICROS_PER_SECOND);
    if (!has(f, FIELD_FRACTION)) return micros;
    /* Short digits are the start of the fraction; long ones are a count of the field's unit. */
    bool is_millis = toupper((unsigned char)*f->token[FIELD_FRACTION].text) == 'M';
    Sql *fraction = sql(c, "toInt32OrZero(rightPad($1, greatest(length($1), $2), '0'))",
                        text_of(f, FIELD_FRACTION), sql_integer(c, is_millis ? 3 : 6));
    fraction = count_times(c, narrow_count(c, fraction, INT32_MAX), is_millis ? 1000 : 1);
    return count_add(c, micros, at_most(f, fraction, MICROS_PER_SECOND - 1));
}

static DateField zone_field(const Fields *f) {
    for (DateField field = FIELD_ZONE_HOUR; field <= FIELD_ZONE_NAME; field++)
        if (has(f, field)) return field;
    return FIELD_LITERAL;
}

static Sql *instant_of(Fields *f, Sql *local) {
    Compiler *c = f->c;
    Zone zone = session_zone(c);
    DateField field = zone_field(f);
    if (!field) return to_instant(c, local, zone);
    Sql *written = text_of(f, field);
    if (has(f, FIELD_ZONE_MINUTE))
        written =
            sql(c, "concat($1, ':', leftPad($2, 2, '0'))", written, text_of(f, FIELD_ZONE_MINUTE));
    Sql *instant = to_instant(
        c, moment_plus_micros(c, local, count_negate(c, offset_from_text(c, written))), UTC_ZONE);
    if (is_utc(zone)) return instant;
    return choose(c, sql(c, "empty($1)", text_of(f, field)), to_instant(c, local, zone), instant);
}

/* PostgreSQL has rules for fields that say the same thing twice. They are not translated. */
static void check_fields(const Fields *f) {
    static const DateField rivals[][8] = {
        {FIELD_HOUR12, FIELD_HOUR24, FIELD_SECOND_OF_DAY},
        {FIELD_MINUTE, FIELD_SECOND_OF_DAY},
        {FIELD_SECOND, FIELD_SECOND_OF_DAY},
        {FIELD_MERIDIEM, FIELD_SECOND_OF_DAY},
        {FIELD_YEAR, FIELD_ISO_YEAR, FIELD_JULIAN_DAY},
        {FIELD_YEAR, FIELD_ISO_WEEK, FIELD_ISO_DAY_OF_YEAR, FIELD_JULIAN_DAY},
        {FIELD_YEAR, FIELD_ISO_WEEKDAY, FIELD_ISO_DAY_OF_YEAR},
        {FIELD_ISO_YEAR, FIELD_WEEKDAY},
        {FIELD_ISO_YEAR, FIELD_DAY_NAME},
        {FIELD_MONTH, FIELD_MONTH_NAME, FIELD_ROMAN_MONTH, FIELD_WEEK, FIELD_DAY_OF_YEAR,
         FIELD_ISO_YEAR, FIELD_JULIAN_DAY},
        {FIELD_DAY, FIELD_WEEK_OF_MONTH, FIELD_WEEK, FIELD_DAY_OF_YEAR, FIELD_ISO_YEAR,
         FIELD_JULIAN_DAY},
        {FIELD_ZONE_HOUR, FIELD_ZONE_OFFSET, FIELD_ZONE_NAME},
        {FIELD_ZONE_MINUTE, FIELD_ZONE_OFFSET, FIELD_ZONE_NAME},
    };
    Compiler *c = f->c;
    for (int i = 0; i < COUNT_OF(rivals); i++) {
        const char *first = NULL;
        for (const DateField *field = rivals[i]; *field; field++) {
            if (!has(f, *field)) continue;
            if (first)
                refuse_keyword(c, f->token[*field].text,
                               format(c, "is not translated together with %s", first));
            first = f->token[*field].text;
        }
    }
    if (has(f, FIELD_ISO_YEAR) && !has(f, FIELD_ISO_WEEK) && !has(f, FIELD_ISO_DAY_OF_YEAR))
        refuse_keyword(c, f->token[FIELD_ISO_YEAR].text, "needs IW or IDDD");
    if (has(f, FIELD_ZONE_MINUTE) && !has(f, FIELD_ZONE_HOUR))
        refuse_keyword(c, "TZM", "needs TZH");
    if (!has_year(f) && (zone_field(f) || has(f, FIELD_ISO_WEEK) || has(f, FIELD_ISO_WEEKDAY) ||
                         has(f, FIELD_ISO_DAY_OF_YEAR)))
        refuse(c, c->here, "a format with a zone or an ISO week is not translated without a year");
}

static Sql *parse(Call *call) {
    Compiler *c = call->c;
    DateTokens tokens = date_tokens(call);
    Fields f = {.c = c};
    int groups = 0;
    EACH (token, tokens) {
        if (token.field == FIELD_LITERAL || token.field == FIELD_FIXED_MODE) continue;
        if (has(&f, token.field))
            refuse_keyword(c, token.text, "is not translated when it repeats");
        f.group[token.field] = ++groups;
        f.token[token.field] = token;
    }
    check_fields(&f);
    Sql *text = call->args[0], *is_null = null_test(c, text);
    if (!text->constant || !read_constant(&f, tokens, text->constant)) match_text(&f, tokens, text);

    Sql *micros = micros_of(&f);
    Sql *value = date_of_fields(&f, is_null ? sql(c, "$1 IS NOT NULL", text) : NULL);
    TypeId type = call->function->result;
    if (type == TYPE_TIMESTAMPTZ) {
        value = moment_plus_micros(c, midnight_of(c, value), micros);
        if (has_year(&f)) value = instant_of(&f, value);
        DateToken fraction = f.token[FIELD_FRACTION];
        if (has(&f, FIELD_FRACTION) && toupper((unsigned char)*fraction.text) == 'F')
            value = cast_value(
                c, value,
                (Type){.id = value->type.id, .has_modifier = true, .precision = fraction.width});
    }
    value = null_if(c, is_null, value);
    return has_year(&f) ? value : yearless_moment(c, value, type);
}

#define SAMPLES                                                                                    \
    "'2024-02-29';' 2024/2/9 13:05:07.25';'2023-02-29';'1969';'2024-xx';'20240229';NULL;;"         \
    "'YYYY-MM-DD';'YYYY-MM-DD HH24:MI:SS.MS';'YYYY DDD';'IYYY-IW-ID'"

static const char parse_note[] =
    "parseDateTime wants the exact layout, where PostgreSQL takes any separator and short fields.";

// clang-format off
static const Function rows[] = {
    {"to_date", {TEXT, TEXT}, DATE, "extractGroups($1, ...), then the date of those fields",
     .note = parse_note, .lower = parse, .samples = SAMPLES},
    {"to_timestamp", {TEXT, TEXT}, TIMESTAMPTZ,
     "extractGroups($1, ...), then the instant of those fields", .note = parse_note, .lower = parse,
     .samples = SAMPLES},
};
// clang-format on

FUNCTION_TABLE(date_input_functions, "Data Type Formatting Functions", rows);
