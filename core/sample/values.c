/* Values that show up differences: few enough to repeat, with zero, negatives, halves, month ends,
 * empty text, quotes and characters beyond ASCII among them. */
#include "sample/sample.h"

#include "parse/tokens.h"

#include <math.h>
#include <stdlib.h>

/* Knuth's MMIX generator, read from its high bits. */
int roll(Dice *dice, int sides) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice->state >> 33) % (uint64_t)sides);
}

#define ONE_OF(dice, array) ((array)[roll(dice, COUNT_OF(array))])

/* One of the query's literals half of the time, otherwise NULL. */
static const char *wanted_text(Dice *dice, const ValueRequest *request) {
    if (!request->wanted.count || roll(dice, 2)) return NULL;
    return request->wanted.items[roll(dice, request->wanted.count)].text;
}

/* One of the values that a constraint lists, or NULL when none does. */
static const char *listed_text(Compiler *c, Dice *dice, const ValueRequest *request) {
    Names listed = {0};
    EACH (mention, request->required)
        if (mention.compared == COMPARED_EQUAL) PUSH(c, listed, mention.text);
    return listed.count ? listed.items[roll(dice, listed.count)] : NULL;
}

static bool read_number(const char *text, double *number) {
    char *end = NULL;
    if (text) *number = strtod(text, &end);
    return text && end != text && !*end && fabs(*number) < 1e15;
}

static const char *number_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    static const double fractions[] = {0, 0, 0.5, 0.25, 0.1, 0.99, 0.05, 0.3333};
    Type type = request->type;
    bool fixed = type.id == TYPE_NUMERIC && type.has_modifier;
    int scale = is_integer(type) ? 0 : fixed ? (int)fmax(0, fmin(type.scale, 4)) : 4;
    double step = pow(10, -scale);
    double high = type.id == TYPE_INT2   ? INT16_MAX
                  : type.id == TYPE_INT4 ? INT32_MAX
                  : fixed                ? pow(10, fmin(type.precision - type.scale, 11)) - step
                                         : 1e15;
    double low = request->avoid_default ? step : -high, bound;
    EACH (mention, request->required) {
        if (!read_number(mention.text, &bound)) continue;
        if (mention.compared == COMPARED_ABOVE) low = fmax(low, bound + step);
        if (mention.compared == COMPARED_BELOW) high = fmin(high, bound - step);
    }

    double value;
    if (read_number(wanted_text(dice, request), &value)) {
        if (!roll(dice, 2)) value += roll(dice, 2) ? step : -step;
    } else if (request->is_key || roll(dice, 4)) {
        value = 1 + roll(dice, request->distinct);
        if (scale && !request->is_key) value += ONE_OF(dice, fractions);
    } else {
        static const double awkward[] = {0, 0, -1, -7, -2.5, 100, 1000.005, 25000};
        value = ONE_OF(dice, awkward);
    }
    if (value < low || value > high) value = low + fmod(fabs(value), fmax(high - low + step, step));
    value = fmin(round(value / step) * step, high) + 0.0; /* the addition turns -0 into 0 */

    char *text = format(c, "%.*f", scale, value);
    if (scale && !fixed) {
        char *end = text + strlen(text);
        while (end[-1] == '0') end--;
        end[-(end[-1] == '.')] = 0;
    }
    return text;
}

static const char *first_characters(Compiler *c, const char *text, int count) {
    const char *end = text;
    for (; *end; end++)
        if ((*end & 0xC0) != 0x80 && count-- == 0) break;
    return copy_bytes(c, text, (size_t)(end - text));
}

static const char *text_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    static const char *const words[] = {"apple", "Apple", "banana", "cherry pie", "naïve",
                                        "東京",  "it's",  "10",     "9",          "50% a_b"};
    const char *text = wanted_text(dice, request);
    if (text) {
        char *matching = copy_string(c, text); /* of a LIKE pattern, something that it matches */
        for (char *at = matching; (at = strchr(at, '%'));) *at = 'x';
        text = matching;
    } else if (request->is_key || !roll(dice, 4)) {
        /* Other columns take a key's values too, so that joins without a foreign key match. */
        int n = roll(dice, request->distinct);
        text = format(c, "%c%.0d", 'A' + n % 26, n / 26);
    } else {
        text = roll(dice, 8) || request->avoid_default ? ONE_OF(dice, words) : "";
    }
    if (request->type.has_modifier) text = first_characters(c, text, request->type.precision);
    return request->type.id == TYPE_BPCHAR ? trimmed(c, text) : text;
}

/* The year and month of text that starts with a date, as a count of months. */
static bool read_month(const char *text, int *month, int *day) {
    if (!text || strspn(text, "0123456789-") != 10 || text[4] != '-' || text[7] != '-')
        return false;
    long year = strtol(text, NULL, 10);
    *month = (int)(year * 12 + strtol(text + 5, NULL, 10) - 1);
    *day = (int)fmax(1, fmin(28, (double)strtol(text + 8, NULL, 10)));
    return year > 1970 && year < 2100;
}

static const char *time_value(Dice *dice) {
    static const char *const times[] = {"00:00:00", "00:00:00",     "09:30:00",
                                        "12:00:00", "17:45:10.125", "23:59:59"};
    return ONE_OF(dice, times);
}

static const char *moment_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    static const char *const edges[] = {"2023-12-31", "2024-01-01", "2024-01-31",
                                        "2024-02-29", "2024-03-31", "2024-12-30"};
    int month = 2024 * 12 + roll(dice, 12), day = 1 + roll(dice, 28);
    const char *date = NULL;
    int near_month, near_day;
    if (read_month(wanted_text(dice, request), &near_month, &near_day)) {
        static const int shifts[] = {-12, -1, 0, 0, 1, 6};
        int shift = ONE_OF(dice, shifts);
        month = near_month + shift;
        if (!shift && roll(dice, 2)) day = near_day;
    } else if (!request->is_key && !roll(dice, 3)) {
        date = ONE_OF(dice, edges);
    }
    if (!date) date = format(c, "%d-%02d-%02d", month / 12, month % 12 + 1, day);
    if (request->type.id == TYPE_DATE) return date;
    return format(c, "%s %s%s", date, time_value(dice),
                  request->type.id == TYPE_TIMESTAMPTZ ? "+00" : "");
}

/* A query's `->> 'key' = 'value'` mentions the two one after the other. */
static const char *json_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    static const char *const documents[] = {"{}", "[1, \"two\", null]", "{\"a\": null}",
                                            "{\"a\": 1, \"b\": {\"c\": \"é\"}}"};
    Mentions wanted = request->wanted;
    if (!wanted.count || !roll(dice, 3)) return ONE_OF(dice, documents);
    int at = roll(dice, wanted.count);
    const char *key = wanted.items[at].text;
    const char *value = at + 1 < wanted.count && roll(dice, 4) ? wanted.items[at + 1].text : "7";
    for (const char *byte = format(c, "%s%s", key, value); *byte; byte++)
        if (*byte == '"' || *byte == '\\' || (unsigned char)*byte < ' ') return "{}";
    return format(c, "{\"%s\": \"%s\"}", key, value);
}

static const char *opaque_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    const char *name = type_name(c, request->type);
    int n = 1 + roll(dice, request->distinct);
    if (is_one_of(name, "inet cidr")) return format(c, "10.0.%d.%d", n / 256, n % 256);
    if (is_one_of(name, "money oid xml tsvector ltree name")) return integer_text(c, n);
    if (is_one_of(name, "int4range int8range numrange")) return format(c, "[0,%d)", n);
    if (is_one_of(name, "daterange tsrange tstzrange"))
        return format(c, "[2000-01-01,%d-01-01)", 2000 + n);
    return same_text(name, "point") ? format(c, "(0,%d)", n) : NULL;
}

static const char *array_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    ValueRequest element = {.type = request->type, .wanted = request->wanted, .distinct = 5};
    element.type.dimensions = 0;
    int count = roll(dice, 4), levels = count ? (int)request->type.dimensions : 1;
    Text text = {0};
    for (int level = 0; level < levels; level++) append_char(c, &text, '{');
    for (int i = 0; i < count; i++) {
        const char *value = sample_value(c, dice, &element);
        if (!value) return "{}";
        append(c, &text, i ? ",\"" : "\"");
        for (; *value; value++) {
            if (*value == '"' || *value == '\\') append_char(c, &text, '\\');
            append_char(c, &text, *value);
        }
        append_char(c, &text, '"');
    }
    for (int level = 0; level < levels; level++) append_char(c, &text, '}');
    return text_string(&text);
}

const char *sample_value(Compiler *c, Dice *dice, const ValueRequest *request) {
    static const char *const intervals[] = {"00:00:00", "01:30:00", "1 day", "1 mon 2 days",
                                            "-3 days"};
    Type type = request->type;
    if (is_array(type)) return array_value(c, dice, request);
    const char *listed = listed_text(c, dice, request);
    if (listed && type.id != TYPE_JSON && type.id != TYPE_JSONB) return listed;
    if (is_number(type)) return number_value(c, dice, request);
    if (is_string(type)) return text_value(c, dice, request);
    if (is_moment(type)) return moment_value(c, dice, request);
    switch (type.id) {
    case TYPE_BOOL: return request->avoid_default || roll(dice, 2) ? "true" : "false";
    case TYPE_TIME: return time_value(dice);
    case TYPE_INTERVAL: return ONE_OF(dice, intervals);
    case TYPE_BYTEA: return format(c, "b%d", roll(dice, request->distinct));
    case TYPE_JSON:
    case TYPE_JSONB: return json_value(c, dice, request);
    case TYPE_UUID: {
        /* The halves sort in opposite orders, as the two engines compare them. */
        unsigned n = 1 + (unsigned)roll(dice, request->distinct);
        return format(c, "%08x-0000-4000-8000-%012x", n, ~n);
    }
    case TYPE_ENUM: {
        Names labels = type.detail->labels;
        return labels.count ? labels.items[roll(dice, labels.count)] : NULL;
    }
    default: return opaque_value(c, dice, request);
    }
}
