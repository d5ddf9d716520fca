#include "native/scalar_text.h"

#include "native/calendar.h"
#include "native/digits.h"

#include <arpa/inet.h>

static char *put_signed(char *out, int64_t value) {
    uint64_t magnitude = 0;
    out = put_sign(out, value, &magnitude);
    return put_unsigned(out, magnitude);
}

/* These put any integer or decimal: an integer's digits, with a point `scale` from their end. */

static inline char *put_narrow_number(char *out, ChCell cell) {
    const ChColumn *column = cell.column;
    uint64_t magnitude = ch_unsigned_at(column, cell.row);
    if (column->type->kind != CHT_UINT)
        out = put_sign(out, ch_signed_at(column, cell.row), &magnitude);
    size_t scale = column->type->scale;
    if (!scale) return put_unsigned(out, magnitude);
    out = put_unsigned(out, magnitude / powers_of_ten[scale]);
    *out = '.';
    return put_digits(out + 1, magnitude % powers_of_ten[scale], scale);
}

static char *put_wide_number(char *out, ChCell cell) {
    Slice bytes = ch_cell_bytes(cell);
    bool negative = cell.column->type->kind != CHT_UINT && (bytes.data[bytes.length - 1] & 0x80);
    uint64_t limbs[LIMBS_256] = {0};
    memcpy(limbs, bytes.data, bytes.length);
    if (negative) limbs_negate(limbs, bytes.length / sizeof *limbs);
    *out = '-';
    char *end = put_unsigned_256(out + negative, limbs);
    size_t scale = cell.column->type->scale;
    if (!scale) return end;
    char *digits = out + negative;
    size_t count = (size_t)(end - digits);
    if (count <= scale) {
        size_t zeros = scale + 1 - count;
        memmove(digits + zeros, digits, count);
        memset(digits, '0', zeros);
        end += zeros;
    }
    memmove(end - scale + 1, end - scale, scale);
    *(end - scale) = '.';
    return end + 1;
}

static inline char *put_fixed_point(char *out, ChCell cell) {
    return cell.column->width <= sizeof(uint64_t) ? put_narrow_number(out, cell)
                                                  : put_wide_number(out, cell);
}

/* The text must have a decimal point. */
static char *trim_fraction(char *end) {
    while (end[-1] == '0') end--;
    return end[-1] == '.' ? end - 1 : end;
}

char *put_float_bits(char *out, uint64_t bits, size_t width) {
    double wide = 0;
    float narrow = 0;
    uint32_t narrow_bits = (uint32_t)(width == 2 ? bits << 16 : bits);
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    return width == sizeof wide ? put_double(out, wide) : put_float(out, narrow);
}

static inline char *put_pair(char *out, uint32_t value) {
    out[0] = (char)('0' + value / 10);
    out[1] = (char)('0' + value % 10);
    return out + 2;
}

static inline char *put_pair_after(char *out, char separator, uint32_t value) {
    *out = separator;
    return put_pair(out + 1, value);
}

static char *put_date(char *out, int64_t days) {
    CivilDate date = civil_from_days(days);
    if (date.year >= 0 && date.year <= 9999)
        out = put_pair(put_pair(out, (uint32_t)date.year / 100), (uint32_t)date.year % 100);
    else
        out = put_signed(out, date.year);
    return put_pair_after(put_pair_after(out, '-', date.month), '-', date.day);
}

static char *put_clock(char *out, uint64_t seconds) {
    uint64_t hours = seconds / 3600;
    uint32_t in_hour = (uint32_t)(seconds % 3600);
    out = hours < 100 ? put_pair(out, (uint32_t)hours) : put_unsigned(out, hours);
    return put_pair_after(put_pair_after(out, ':', in_hour / 60), ':', in_hour % 60);
}

static char *put_subseconds(char *out, uint64_t ticks, uint32_t scale, const ChStyle *style) {
    if (!scale) return out;
    *out = '.';
    out = put_digits(out + 1, ticks, scale);
    return style->meaning == CH_AS_CLICKHOUSE ? out : trim_fraction(out);
}

static char *put_offset(char *out, int32_t offset) {
    uint64_t seconds = (uint64_t)(offset < 0 ? -offset : offset);
    *out = offset < 0 ? '-' : '+';
    out = put_clock(out + 1, seconds);
    if (seconds % 60) return out;
    return out - (seconds % 3600 ? strlen(":00") : strlen(":00:00"));
}

static char *put_timestamp(char *out, ChCell cell, int64_t ticks, const ChStyle *style) {
    uint32_t scale = cell.column->type->scale;
    int64_t per_second = (int64_t)powers_of_ten[scale], seconds = floor_divide(ticks, per_second);
    bool zoned = style->meaning == CH_AS_TIMESTAMPTZ;
    int32_t offset = time_zone_offset(zoned ? style->zone : cell.column->zone, seconds);
    int64_t clock = seconds % SECONDS_PER_DAY + offset;
    out = put_date(out, seconds / SECONDS_PER_DAY + floor_divide(clock, SECONDS_PER_DAY));
    *out = ' ';
    out = put_clock(out + 1, (uint64_t)floor_remainder(clock, SECONDS_PER_DAY));
    out = put_subseconds(out, (uint64_t)floor_remainder(ticks, per_second), scale, style);
    return zoned ? put_offset(out, offset) : out;
}

static char *put_time(char *out, int64_t signed_ticks, uint32_t scale, const ChStyle *style) {
    uint64_t ticks = 0;
    out = put_sign(out, signed_ticks, &ticks);
    out = put_clock(out, ticks / powers_of_ten[scale]);
    return put_subseconds(out, ticks % powers_of_ten[scale], scale, style);
}

char *put_hex(char *out, const char *bytes, size_t count) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < count; i++) {
        *out++ = digits[(uint8_t)bytes[i] >> 4];
        *out++ = digits[bytes[i] & 15];
    }
    return out;
}

/* Stored as two little-endian halves. */
static char *put_uuid(char *out, const char *bytes) {
    for (size_t i = 0; i < 16; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10) *out++ = '-';
        out = put_hex(out, &bytes[i ^ 7], 1);
    }
    return out;
}

static char *put_address(char *out, int family, const void *address) {
    inet_ntop(family, address, out, INET6_ADDRSTRLEN);
    return out + strlen(out);
}

/* numeric with no declared scale is stored with this many places, most of them padding. */
enum { PADDED_SCALE = 10 };

char *put_scalar(char *out, ChCell cell, const ChStyle *style) {
    const ChColumn *column = cell.column;
    const ChTypeName *type = column->type;
    bool as_postgres = style->meaning != CH_AS_CLICKHOUSE;
    if (ch_is_boolean(type->kind, style)) {
        char *end = stpcpy(out, ch_unsigned_at(column, cell.row) ? "true" : "false");
        return as_postgres ? out + 1 : end;
    }
    switch (type->kind) {
    case CHT_DECIMAL:
        out = put_fixed_point(out, cell);
        return as_postgres && type->scale >= PADDED_SCALE ? trim_fraction(out) : out;
    case CHT_FLOAT: return put_float_bits(out, ch_unsigned_at(column, cell.row), column->width);
    case CHT_DATE: return put_date(out, (int64_t)ch_unsigned_at(column, cell.row));
    case CHT_DATE32: return put_date(out, ch_signed_at(column, cell.row));
    case CHT_DATETIME:
        return put_timestamp(out, cell, (int64_t)ch_unsigned_at(column, cell.row), style);
    case CHT_DATETIME64: return put_timestamp(out, cell, ch_signed_at(column, cell.row), style);
    case CHT_TIME:
    case CHT_TIME64: return put_time(out, ch_signed_at(column, cell.row), type->scale, style);
    case CHT_UUID: return put_uuid(out, ch_cell_bytes(cell).data);
    case CHT_IPV4:
        return put_address(out, AF_INET,
                           &(uint32_t){htonl((uint32_t)ch_unsigned_at(column, cell.row))});
    case CHT_IPV6: return put_address(out, AF_INET6, ch_cell_bytes(cell).data);
    default: return put_fixed_point(out, cell);
    }
}
