#include "native/scalar_parse.h"

#include "native/calendar.h"
#include "native/digits.h"
#include "native/scalar_text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

static const char malformed[] = "is not a value of the type";
static const char out_of_range[] = "is out of range";
static const char too_precise[] = "would be rounded";

typedef struct {
    const char *at, *end;
} Cursor;

static bool take(Cursor *cursor, char c) {
    if (cursor->at == cursor->end || *cursor->at != c) return false;
    cursor->at++;
    return true;
}

static Slice take_digits(Cursor *cursor) {
    const char *start = cursor->at;
    while (cursor->at < cursor->end && *cursor->at >= '0' && *cursor->at <= '9') cursor->at++;
    return (Slice){start, (size_t)(cursor->at - start)};
}

static bool take_number(Cursor *cursor, int64_t most, int64_t *value) {
    Slice digits = take_digits(cursor);
    *value = 0;
    for (size_t i = 0; i < digits.length && *value <= most; i++)
        *value = *value * 10 + (digits.data[i] - '0');
    return digits.length && *value <= most;
}

/* The digits after a point, if there is one, without their trailing zeros. */
static Slice take_fraction(Cursor *cursor) {
    Slice digits = take(cursor, '.') ? take_digits(cursor) : (Slice){cursor->at, 0};
    while (digits.length && digits.data[digits.length - 1] == '0') digits.length--;
    return digits;
}

static const char *store(int64_t value, int64_t least, int64_t most, char *out) {
    memcpy(out, &value, sizeof value);
    return value < least || value > most ? out_of_range : NULL;
}

/* For the functions of libc that need a NUL. */
static bool terminate(Slice text, char *copy, size_t room) {
    if (!text.length || text.length >= room || memchr(text.data, 0, text.length)) return false;
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return true;
}

/* ---- Numbers ---- */

static const char *parse_boolean(Slice text, char *out) {
    bool yes = slice_is(text, "t") || slice_is(text, "true") || slice_is(text, "1");
    bool no = slice_is(text, "f") || slice_is(text, "false") || slice_is(text, "0");
    memset(out, 0, CH_MAX_SCALAR_BYTES);
    *out = (char)yes;
    return yes || no ? NULL : malformed;
}

/* Appends `count` digits to a number, with zeros once `digits` runs out. False on overflow. */
static bool append_digits(uint64_t limbs[LIMBS_256], Slice digits, size_t count) {
    for (size_t done = 0; done < count;) {
        size_t step = count - done < 19 ? count - done : 19;
        uint64_t part = 0;
        for (size_t end = done + step; done < end; done++)
            part = part * 10 + (done < digits.length ? (uint64_t)(digits.data[done] - '0') : 0);
        if (limbs_multiply_add(limbs, LIMBS_256, powers_of_ten[step], part)) return false;
    }
    return true;
}

static const char *parse_fixed_point(const ChTypeName *type, Slice text, char *out) {
    Cursor cursor = {text.data, text.data + text.length};
    bool negative = take(&cursor, '-');
    Slice whole = take_digits(&cursor), fraction = take_fraction(&cursor);
    if (!whole.length || cursor.at != cursor.end)
        return type->kind == CHT_DECIMAL ? malformed : parse_boolean(text, out);
    while (whole.length && *whole.data == '0') whole = (Slice){whole.data + 1, whole.length - 1};
    if (fraction.length > type->scale) return too_precise;
    if (type->kind == CHT_DECIMAL && whole.length > type->precision - type->scale)
        return out_of_range;

    uint64_t limbs[LIMBS_256] = {0};
    if (!append_digits(limbs, whole, whole.length) || !append_digits(limbs, fraction, type->scale))
        return out_of_range;
    negative &= whole.length || fraction.length;
    if (negative) limbs_negate(limbs, LIMBS_256);
    memcpy(out, limbs, sizeof limbs);
    /* It fits if the bytes that are dropped only repeat the sign. */
    for (size_t i = type->size; i < sizeof limbs; i++)
        if ((uint8_t)out[i] != (negative ? 0xFF : 0)) return out_of_range;
    bool reads_negative = type->kind != CHT_UINT && (out[type->size - 1] & 0x80);
    return reads_negative == negative ? NULL : out_of_range;
}

static const char *parse_float(size_t width, Slice text, char *out) {
    char copy[1024], *end = NULL;
    if (!terminate(text, copy, sizeof copy)) return malformed;
    errno = 0;
    double wide = strtod(copy, &end);
    if (*end) return malformed;
    if (errno == ERANGE && (wide == 0 || isinf(wide))) return out_of_range;
    memcpy(out, &wide, sizeof wide);
    if (width == sizeof wide) return NULL;

    /* A narrow float holds a value if it equals it, or if it prints as it: 0.1 does. */
    float narrow = strtof(copy, NULL);
    if (isinf(narrow) && !isinf(wide)) return out_of_range;
    *put_float(copy, narrow) = '\0';
    if (!isnan(wide) && narrow != wide && strtod(copy, NULL) != wide) return too_precise;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    if (width == 2 && (bits & 0xFFFF)) return too_precise;
    if (width == 2) bits >>= 16;
    memcpy(out, &bits, sizeof bits);
    return NULL;
}

/* ---- Dates and times ---- */

/* Outside 1900 to 2299, ClickHouse stores a date but computes with the nearer end instead. */
enum { FIRST_DAY = -25567, LAST_DAY = 120529, MAX_HOURS = 999 };

static bool take_date(Cursor *cursor, int64_t *days) {
    int64_t year = 0, month = 0, day = 0;
    if (!take_number(cursor, 9999999, &year) || !take(cursor, '-') ||
        !take_number(cursor, 12, &month) || !take(cursor, '-') || !take_number(cursor, 31, &day))
        return false;
    *days = days_from_civil((CivilDate){year, (uint32_t)month, (uint32_t)day});
    CivilDate real = civil_from_days(*days);
    return real.month == month && real.day == day;
}

/* h[:m[:s]] */
static bool take_clock(Cursor *cursor, int64_t most_hours, int64_t *seconds) {
    int64_t hours = 0, minutes = 0;
    *seconds = 0;
    if (!take_number(cursor, most_hours, &hours)) return false;
    if (take(cursor, ':') && !take_number(cursor, 59, &minutes)) return false;
    if (take(cursor, ':') && !take_number(cursor, 59, seconds)) return false;
    *seconds += hours * 3600 + minutes * 60;
    return true;
}

static const char *to_ticks(int64_t seconds, Slice fraction, uint32_t scale, int64_t *ticks) {
    if (fraction.length > scale) return too_precise;
    uint64_t part[LIMBS_256] = {0};
    append_digits(part, fraction, scale);
    if (__builtin_mul_overflow(seconds, (int64_t)powers_of_ten[scale], ticks) ||
        __builtin_add_overflow(*ticks, (int64_t)part[0], ticks))
        return out_of_range;
    return NULL;
}

static bool is_beyond_the_calendar(Slice text) {
    return slice_is(text, "infinity") || slice_is(text, "-infinity") ||
           (text.length > 3 && memcmp(text.data + text.length - 3, " BC", 3) == 0);
}

static const char *parse_date(const ChTypeName *type, Cursor cursor, char *out) {
    int64_t days = 0;
    if (!take_date(&cursor, &days) || cursor.at != cursor.end) return malformed;
    if (type->kind == CHT_DATE) return store(days, 0, UINT16_MAX, out);
    return store(days, FIRST_DAY, LAST_DAY, out);
}

static const char *parse_timestamp(const ChTypeName *type, const TimeZone *zone, Cursor cursor,
                                   char *out) {
    int64_t days = 0, seconds = 0, offset = 0, ticks = 0;
    if (!take_date(&cursor, &days)) return malformed;
    if (take(&cursor, ' ') && !take_clock(&cursor, 23, &seconds)) return malformed;
    Slice fraction = take_fraction(&cursor);
    bool west = take(&cursor, '-'), has_offset = west || take(&cursor, '+');
    if ((has_offset && !take_clock(&cursor, 23, &offset)) || cursor.at != cursor.end)
        return malformed;
    seconds += days * SECONDS_PER_DAY + (west ? offset : -offset);
    if (!has_offset && !time_zone_instant(zone, seconds, &seconds))
        return "is skipped by the clocks of the column's time zone";
    days = floor_divide(seconds + time_zone_offset(zone, seconds), SECONDS_PER_DAY);
    if (days < FIRST_DAY || days > LAST_DAY) return out_of_range;
    const char *problem = to_ticks(seconds, fraction, type->scale, &ticks);
    if (problem) return problem;
    if (type->kind == CHT_DATETIME) return store(ticks, 0, UINT32_MAX, out);
    return store(ticks, INT64_MIN, INT64_MAX, out);
}

static const char *parse_time(const ChTypeName *type, Cursor cursor, char *out) {
    int64_t seconds = 0, ticks = 0;
    bool negative = take(&cursor, '-');
    if (!take_clock(&cursor, MAX_HOURS, &seconds)) return malformed;
    Slice fraction = take_fraction(&cursor);
    if (cursor.at != cursor.end) return malformed;
    const char *problem = to_ticks(seconds, fraction, type->scale, &ticks);
    return problem ? problem : store(negative ? -ticks : ticks, INT64_MIN, INT64_MAX, out);
}

/* ---- The rest ---- */

bool ch_parse_hex(const char *digits, size_t count, char *out) {
    for (size_t i = 0; i < 2 * count; i++) {
        int c = tolower((unsigned char)digits[i]);
        if (!isxdigit(c)) return false;
        int value = c <= '9' ? c - '0' : c - 'a' + 10;
        out[i / 2] = (char)(i % 2 ? out[i / 2] | value : value << 4);
    }
    return true;
}

static const char *parse_uuid(Slice text, char *out) {
    if (text.length != 36) return malformed;
    const char *at = text.data;
    for (size_t i = 0; i < 16; i++, at += 2) {
        if ((i == 4 || i == 6 || i == 8 || i == 10) && *at++ != '-') return malformed;
        if (!ch_parse_hex(at, 1, &out[i ^ 7])) return malformed;
    }
    return NULL;
}

static const char *parse_address(ChTypeKind kind, Slice text, char *out) {
    char copy[INET6_ADDRSTRLEN];
    uint32_t address = 0;
    if (!terminate(text, copy, sizeof copy)) return malformed;
    if (kind == CHT_IPV6) return inet_pton(AF_INET6, copy, out) == 1 ? NULL : malformed;
    if (inet_pton(AF_INET, copy, &address) != 1) return malformed;
    return store(ntohl(address), 0, UINT32_MAX, out);
}

static const char *parse_label(const ChTypeName *type, Slice text, char *out) {
    for (size_t i = 0; i < type->label_count; i++) {
        const ChEnumLabel *label = &type->labels[i];
        if (label->length == text.length && memcmp(label->text, text.data, text.length) == 0)
            return store(label->value, INT16_MIN, INT16_MAX, out);
    }
    return "is not one of the labels";
}

const char *ch_parse_scalar(const ChTypeName *type, const TimeZone *zone, Slice text,
                            char out[CH_MAX_SCALAR_BYTES]) {
    Cursor cursor = {text.data, text.data + text.length};
    switch (type->kind) {
    case CHT_BOOL: return parse_boolean(text, out);
    case CHT_INT:
    case CHT_UINT:
    case CHT_DECIMAL:
    case CHT_INTERVAL: return parse_fixed_point(type, text, out);
    case CHT_FLOAT: return parse_float(type->size, text, out);
    case CHT_DATE:
    case CHT_DATE32:
        return is_beyond_the_calendar(text) ? out_of_range : parse_date(type, cursor, out);
    case CHT_DATETIME:
    case CHT_DATETIME64:
        if (is_beyond_the_calendar(text)) return out_of_range;
        return parse_timestamp(type, zone, cursor, out);
    case CHT_TIME:
    case CHT_TIME64: return parse_time(type, cursor, out);
    case CHT_UUID: return parse_uuid(text, out);
    case CHT_IPV4:
    case CHT_IPV6: return parse_address(type->kind, text, out);
    case CHT_ENUM: return parse_label(type, text, out);
    default: return malformed;
    }
}
