#include "compare/canonical.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "compare/answer.h"
#include "support/json.h"
#include "support/memory.h"

#define DOUBLE_TOLERANCE 1e-9
#define REAL_TOLERANCE 1e-5
/* What cancellation leaves of a zero has no relative error to speak of. */
#define NEGLIGIBLE 1e-12

/* PostgreSQL gives a quotient or an average at least 16 digits, most of them after the point. */
enum { QUOTIENT_DIGITS = 16, QUOTIENT_SCALE = 8 };

typedef struct {
    double value;
    uint64_t digits_hash; /* of the exact value, however it is spelled */
    int digits, scale;    /* as spelled */
    ValueKind kind;
} Number;

ColumnRule column_rule(const char *postgres_type, const char *clickhouse_type) {
    static const struct {
        const char *name;
        ValueKind kind;
    } kinds[] = {
        {"character", VALUE_PADDED_TEXT},
        {"bpchar", VALUE_PADDED_TEXT},
        {"boolean", VALUE_BOOLEAN},
        {"smallint", VALUE_INTEGER},
        {"integer", VALUE_INTEGER},
        {"bigint", VALUE_INTEGER},
        {"numeric", VALUE_NUMERIC},
        {"real", VALUE_REAL},
        {"double precision", VALUE_DOUBLE},
        {"date", VALUE_INSTANT},
        {"timestamp", VALUE_INSTANT},
        {"timestamp without time zone", VALUE_INSTANT},
        {"timestamp with time zone", VALUE_INSTANT},
        {"time", VALUE_TIME},
        {"time without time zone", VALUE_TIME},
        {"json", VALUE_JSON},
        {"jsonb", VALUE_JSON},
    };
    size_t length = strcspn(postgres_type, "([");
    ColumnRule rule = {VALUE_TEXT, strstr(postgres_type, "[]") != NULL};
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        if (strlen(kinds[i].name) == length && !memcmp(kinds[i].name, postgres_type, length))
            rule.kind = kinds[i].kind;
    if (rule.kind == VALUE_NUMERIC && strstr(clickhouse_type, "Float")) rule.kind = VALUE_DOUBLE;
    return rule;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return hash ^ hash >> 29;
}

/* The tag and the length keep neighbouring values from running together. */
static void add_exact(CanonicalRow *row, char tag, const void *bytes, size_t length) {
    text_add_bytes(&row->exact, &tag, 1);
    text_add_bytes(&row->exact, &length, sizeof length);
    text_add_bytes(&row->exact, bytes, length);
}

/* False unless all of the text is a finite decimal number. */
static bool parse_number(const char *text, Number *number) {
    char *end = NULL;
    number->value = strtod(text, &end);
    if (end == text || *end || text[strspn(text, "+-.0123456789eE")]) return false;
    bool after_point = false;
    long trailing_zeros = 0;
    const char *at = text + strspn(text, "+-");
    for (; *at && tolower(*at) != 'e'; at++) {
        number->scale += after_point;
        after_point |= *at == '.';
        if (*at == '.' || (*at == '0' && !number->digits)) continue;
        number->digits++;
        if (*at == '0') {
            trailing_zeros++;
            continue;
        }
        for (; trailing_zeros; trailing_zeros--)
            number->digits_hash = mix(number->digits_hash, '0');
        number->digits_hash = mix(number->digits_hash, (uint64_t)*at);
    }
    long exponent = (*at ? strtol(at + 1, NULL, 10) : 0) + trailing_zeros - number->scale;
    if (number->digits)
        number->digits_hash = mix(mix(number->digits_hash, (uint64_t)exponent), *text == '-');
    return true;
}

static bool add_number(CanonicalRow *row, const char *text, ValueKind kind) {
    Number number = {.kind = kind};
    if (!parse_number(text, &number)) return false;
    if (kind == VALUE_INTEGER) {
        add_exact(row, 'i', &number.digits_hash, sizeof number.digits_hash);
    } else {
        text_add(&row->exact, "#");
        text_add_bytes(&row->numbers, &number, sizeof number);
    }
    return true;
}

/* Reads [HH[:MM[:SS]]] as seconds. */
static int64_t read_clock(char **at) {
    int64_t seconds = 0;
    for (int64_t unit = 3600; unit && isdigit((unsigned char)**at); unit /= 60) {
        seconds += unit * (strtol(*at, at, 10) % 100);
        if (**at == ':') ++*at;
    }
    return seconds;
}

/* A date, a timestamp or one with an offset, as seconds and the digits of their fraction. */
static bool add_instant(CanonicalRow *row, const char *text) {
    struct tm date = {0};
    char *at = strptime(text, "%Y-%m-%d", &date);
    if (!at) return false;
    if (*at == ' ') at++;
    int64_t seconds = (int64_t)timegm(&date) + read_clock(&at);
    const char *fraction = *at == '.' ? ++at : at;
    size_t digits = strspn(fraction, "0123456789");
    at += digits;
    while (digits && fraction[digits - 1] == '0') digits--;
    if (*at == '+' || *at == '-') {
        int sign = *at++ == '+' ? 1 : -1;
        seconds -= sign * read_clock(&at);
    }
    if (*at) return false;
    add_exact(row, 's', &seconds, sizeof seconds);
    add_exact(row, 'f', fraction, digits);
    return true;
}

static int by_member_name(const void *a, const void *b) {
    return strcmp((*(cJSON *const *)a)->string, (*(cJSON *const *)b)->string);
}

static void add_json_value(CanonicalRow *row, const cJSON *value) {
    const char *string = cJSON_IsString(value) ? value->valuestring : "";
    size_t count = (size_t)cJSON_GetArraySize(value), index = 0;
    add_exact(row, 'j', &value->type, sizeof value->type);
    add_exact(row, 'n', &(double){value->valuedouble + 0.0}, sizeof(double));
    add_exact(row, 't', string, strlen(string));
    add_exact(row, 'c', &count, sizeof count);
    if (!count) return;
    const cJSON **items = allocate_zeroed(count, sizeof *items), *item = NULL;
    cJSON_ArrayForEach (item, value) items[index++] = item;
    if (cJSON_IsObject(value)) qsort((void *)items, count, sizeof *items, by_member_name);
    for (index = 0; index < count; index++) {
        const char *name = items[index]->string;
        if (name) add_exact(row, 'k', name, strlen(name));
        add_json_value(row, items[index]);
    }
    free((void *)items);
}

/* Spacing and the order of members do not count. */
static bool add_json(CanonicalRow *row, Slice text) {
    cJSON *value = json_parse(text.data, text.length);
    if (!value) return false;
    add_json_value(row, value);
    cJSON_Delete(value);
    return true;
}

/* Text that does not fit its type is kept as it is, and so equals only itself. */
static void add_scalar(CanonicalRow *row, Slice text, ValueKind kind) {
    switch (kind) {
    case VALUE_INTEGER:
    case VALUE_NUMERIC:
    case VALUE_REAL:
    case VALUE_DOUBLE:
        if (add_number(row, text.data, kind)) return;
        break;
    case VALUE_INSTANT:
        if (add_instant(row, text.data)) return;
        break;
    case VALUE_JSON:
        if (add_json(row, text)) return;
        break;
    case VALUE_BOOLEAN:
        if (!strcmp(text.data, "true") || !strcmp(text.data, "1")) text = (Slice){"t", 1};
        if (!strcmp(text.data, "false") || !strcmp(text.data, "0")) text = (Slice){"f", 1};
        break;
    case VALUE_PADDED_TEXT:
        while (text.length && text.data[text.length - 1] == ' ') text.length--;
        break;
    case VALUE_TIME:
        while (memchr(text.data, '.', text.length) && strchr("0.", text.data[text.length - 1]))
            text.length--;
        break;
    default: break;
    }
    add_exact(row, 't', text.data, text.length);
}

/* Reads one element of an array's text into `row->element`, and returns what follows it. */
static const char *read_element(CanonicalRow *row, const char *at, const char *end) {
    bool quoted = *at == '"';
    text_truncate(&row->element, 0);
    text_add(&row->element, "");
    for (at += quoted; at < end && (quoted ? *at != '"' : *at != ',' && *at != '}'); at++) {
        if (*at == '\\' && at + 1 < end) at++;
        text_add_bytes(&row->element, at, 1);
    }
    return at + quoted;
}

static void add_array(CanonicalRow *row, Slice text, ValueKind kind) {
    const char *end = text.data + text.length;
    const char *bounds_end = *text.data == '[' ? strchr(text.data, '=') : NULL; /* [0:1]={a,b} */
    for (const char *at = bounds_end ? bounds_end + 1 : text.data; at < end;) {
        if (*at == '{' || *at == '}' || *at == ',') {
            text_add_bytes(&row->exact, at++, 1);
            continue;
        }
        bool quoted = *at == '"';
        at = read_element(row, at, end);
        if (!quoted && !strcmp(row->element.data, "NULL"))
            text_add(&row->exact, "-");
        else
            add_scalar(row, (Slice){row->element.data, row->element.length}, kind);
    }
}

void canonicalise(CanonicalRow *canonical, Slice row, RowRule rule) {
    text_truncate(&canonical->exact, 0);
    text_truncate(&canonical->numbers, 0);
    text_add(&canonical->exact, "");
    for (const ColumnRule *column = rule.columns; column < rule.columns + rule.count; column++) {
        Slice cell = take_cell(&row);
        if (column->kind == VALUE_IGNORED) continue;
        if (column->is_array) /* ClickHouse has no NULL array */
            add_array(canonical, cell.data ? cell : (Slice){"{}", 2}, column->kind);
        else if (cell.data)
            add_scalar(canonical, cell, column->kind);
        else
            text_add(&canonical->exact, "-");
    }
}

static size_t number_count(const CanonicalRow *row) { return row->numbers.length / sizeof(Number); }

static const Number *number_at(const CanonicalRow *row, size_t index) {
    return (const Number *)(const void *)row->numbers.data + index;
}

static bool numbers_agree(const Number *expected, const Number *actual) {
    if (expected->digits_hash == actual->digits_hash) return true;
    bool is_long = expected->digits >= QUOTIENT_DIGITS &&
                   (expected->scale >= QUOTIENT_SCALE || expected->scale != actual->scale);
    if (expected->kind == VALUE_NUMERIC && !is_long && expected->scale < QUOTIENT_DIGITS)
        return false;
    double gap = fabs(expected->value - actual->value);
    double tolerance = expected->kind == VALUE_REAL ? REAL_TOLERANCE : DOUBLE_TOLERANCE;
    bool both_zero = fabs(expected->value) < NEGLIGIBLE && fabs(actual->value) < NEGLIGIBLE;
    return both_zero || (isfinite(gap) && gap <= tolerance * fabs(expected->value));
}

bool canonical_equal(const CanonicalRow *expected, const CanonicalRow *actual) {
    if (expected->exact.length != actual->exact.length ||
        memcmp(expected->exact.data, actual->exact.data, expected->exact.length) != 0)
        return false;
    for (size_t i = 0; i < number_count(expected); i++)
        if (!numbers_agree(number_at(expected, i), number_at(actual, i))) return false;
    return true;
}

/* Grows with the number, as an unsigned integer. */
static uint64_t ordered_bits(const Number *number) {
    double value = fabs(number->value) < NEGLIGIBLE ? 0 : number->value;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

uint64_t canonical_hash(const CanonicalRow *canonical) {
    uint64_t hash = 0;
    for (size_t i = 0; i < canonical->exact.length; i++)
        hash = mix(hash, (unsigned char)canonical->exact.data[i]);
    for (size_t i = 0; i < number_count(canonical); i++) {
        const Number *number = number_at(canonical, i);
        /* Keep 8 or 16 bits of the mantissa. The odd offset keeps round numbers off the edges. */
        int dropped = number->kind == VALUE_REAL ? 44 : 36;
        uint64_t offset = UINT64_C(0x6A09E667F3BCC909) >> (64 - dropped);
        hash = mix(hash, (ordered_bits(number) + offset) >> dropped);
    }
    return mix(hash, 0);
}

static void add_big_endian(Text *key, uint64_t value) {
    value = __builtin_bswap64(value);
    text_add_bytes(key, &value, sizeof value);
}

void add_sort_key(Text *key, const CanonicalRow *canonical) {
    add_big_endian(key, canonical_hash(canonical));
    uint64_t beyond_a_double = 0;
    for (size_t i = 0; i < number_count(canonical); i++) {
        add_big_endian(key, ordered_bits(number_at(canonical, i)));
        beyond_a_double = mix(beyond_a_double, number_at(canonical, i)->digits_hash);
    }
    add_big_endian(key, beyond_a_double);
}

void canonical_free(CanonicalRow *canonical) {
    text_free(&canonical->exact);
    text_free(&canonical->numbers);
    text_free(&canonical->element);
}
