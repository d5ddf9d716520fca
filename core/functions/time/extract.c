/* extract and date_part. */
#include "functions/rows.h"
#include "functions/time/units.h"
#include "values/moment.h"
#include "values/time_of_day.h"

static Sql *unsigned_part(Compiler *c, const char *form, Sql *moment, int bits, double most) {
    Shape shape = integer_shape(SHAPE_UNSIGNED, bits, most);
    shape.not_negative = true;
    return shaped(c, sql(c, form, moment), TYPE_INT4, shape);
}

/* Microseconds as seconds, or as milliseconds with 3 `digits`. */
static Sql *with_fraction(Compiler *c, Sql *micros, int digits) {
    double divisor = digits == 6 ? 1e6 : 1e3, magnitude = micros->shape.magnitude;
    int bits = magnitude * divisor < 1e18 ? 64 : 128;
    Sql *value = sql(c, format(c, "toDecimal%d($1, %d) / %.0f", bits, digits, divisor), micros);
    Shape shape = decimal_shape(bits, digits, magnitude / divisor);
    shape.printed_scale = (int16_t)digits;
    return shaped(c, value, TYPE_NUMERIC, shape);
}

/* A unit up to the hour, of a count of microseconds. */
static Sql *clock_part(Compiler *c, TimeUnit unit, Sql *micros) {
    if (unit == UNIT_HOUR) return count_quotient(c, micros, MICROS_PER_HOUR);
    if (unit == UNIT_MINUTE)
        return count_remainder(c, count_quotient(c, micros, MICROS_PER_MINUTE), 60);
    micros = count_remainder(c, micros, MICROS_PER_MINUTE);
    return unit == UNIT_MICROSECOND ? micros
                                    : with_fraction(c, micros, unit == UNIT_SECOND ? 6 : 3);
}

static Sql *calendar_part(Compiler *c, TimeUnit unit, Sql *local) {
    static const struct {
        const char *form;
        int bits, most;
    } parts[UNIT_COUNT] = {
        [UNIT_DAY] = {"toDayOfMonth($1)", 8, 31},
        [UNIT_WEEK] = {"toISOWeek($1)", 8, 53},
        [UNIT_MONTH] = {"toMonth($1)", 8, 12},
        [UNIT_QUARTER] = {"toQuarter($1)", 8, 4},
        [UNIT_YEAR] = {"toYear($1)", 16, LAST_YEAR},
        [UNIT_DECADE] = {"intDiv(toYear($1), 10)", 16, 999},
        [UNIT_CENTURY] = {"intDiv(toYear($1) + 99, 100)", 32, 100},
        [UNIT_MILLENNIUM] = {"intDiv(toYear($1) + 999, 1000)", 32, 10},
        [UNIT_DOW] = {"toDayOfWeek($1) % 7", 8, 6},
        [UNIT_ISODOW] = {"toDayOfWeek($1)", 8, 7},
        [UNIT_DOY] = {"toDayOfYear($1)", 16, 366},
        [UNIT_ISOYEAR] = {"toISOYear($1)", 16, LAST_YEAR},
    };
    if (!parts[unit].form) return NULL;
    /* toDayOfYear is one short for the Date32 2299-12-31. */
    Sql *source = unit != UNIT_DOY ? calendar_of(local) : wall_clock(c, local);
    if (unit == UNIT_DOW) note(c, "day-of-week", "Sunday is 0 in PostgreSQL, and 7 in ClickHouse.");
    Sql *part = unsigned_part(c, parts[unit].form, source, parts[unit].bits, parts[unit].most);
    part->may_fail = local->may_fail;
    return part;
}

static Sql *julian_day(Compiler *c, Sql *local) {
    Sql *day =
        count_plus(c, days_between(c, date_constant(c, 0), date_of(c, local)), JULIAN_DAY_OF_1970);
    if (local->type.id == TYPE_DATE) return day;
    Sql *value = sql(c, "$1 + toDecimal128($2, 20) / 86400000000", day, micros_of_day(c, local));
    Shape shape = decimal_shape(128, WORKING_SCALE, day->shape.magnitude + 1);
    shape.printed_scale = -1;
    return shaped(c, value, TYPE_NUMERIC, shape);
}

static Sql *epoch(Compiler *c, Sql *moment) {
    if (moment->type.id == TYPE_DATE)
        return count_times(c, days_between(c, date_constant(c, 0), moment), 86400);
    note(c, "epoch-fraction",
         "PostgreSQL's epoch keeps the fraction of a second, which toUnixTimestamp drops.");
    Shape shape = decimal_shape(64, 6, 2.6e11);
    shape.printed_scale = 6;
    return shaped(c, sql(c, "toDecimal64($1, 6)", moment), TYPE_NUMERIC, shape);
}

static Sql *zone_part(Compiler *c, TimeUnit unit, Sql *instant) {
    Sql *offset = session_offset(c, instant);
    if (unit == UNIT_TIMEZONE_HOUR) offset = count_quotient(c, offset, 3600);
    if (unit == UNIT_TIMEZONE_MINUTE)
        offset = count_remainder(c, count_quotient(c, offset, 60), 60);
    return offset->constant ? null_if(c, null_test(c, instant), offset) : offset;
}

static Sql *moment_part(Compiler *c, TimeUnit unit, Sql *moment) {
    if (unit <= UNIT_QUARTER && unit != UNIT_WEEK) moment = ignoring_year(moment);
    require_finite(c, moment);
    TypeId type = moment->type.id;
    if (unit == UNIT_EPOCH) return epoch(c, moment);
    if (unit >= UNIT_TIMEZONE) return type == TYPE_TIMESTAMPTZ ? zone_part(c, unit, moment) : NULL;
    Sql *local = type == TYPE_DATE ? moment : wall_clock(c, moment);
    if (unit == UNIT_JULIAN) return julian_day(c, local);
    if (unit > UNIT_HOUR) return calendar_part(c, unit, local);
    if (type == TYPE_DATE) return NULL;
    Sql *zoned = moment_parts(local).zoned;
    if (unit == UNIT_HOUR) return unsigned_part(c, "toHour($1)", zoned ? zoned : local, 8, 23);
    if (unit == UNIT_MINUTE) return unsigned_part(c, "toMinute($1)", local, 8, 59);
    return clock_part(c, unit, count_modulo(c, moment_micros(c, local), MICROS_PER_MINUTE));
}

static Sql *time_part(Compiler *c, TimeUnit unit, Sql *time) {
    if (unit == UNIT_EPOCH) return with_fraction(c, time_micros(c, time), 6);
    return unit <= UNIT_HOUR ? clock_part(c, unit, time_micros(c, time)) : NULL;
}

/* Here a year is 365.25 days, which is 5.25 more than twelve months of 30. */
static Sql *interval_epoch(Compiler *c, IntervalFields f) {
    Sql *micros = interval_span(c, f);
    if (!is_zero(f.months)) {
        Sql *extra = count_times(c, count_quotient(c, f.months, 12), 453600);
        micros = shaped(c, sql(c, "$1 + toInt128($2) * 1000000", micros, extra), TYPE_NUMERIC,
                        integer_shape(SHAPE_SIGNED, 128, micros->shape.magnitude * 1.1));
    }
    return with_fraction(c, micros, 6);
}

static Sql *interval_part(Compiler *c, TimeUnit unit, Sql *interval) {
    IntervalFields f = interval_fields(c, interval);
    if (unit == UNIT_EPOCH) return interval_epoch(c, f);
    if (unit > UNIT_MILLENNIUM) return NULL;
    if (unit <= UNIT_HOUR) return clock_part(c, unit, lone_field(c, f, f.micros));
    if (unit <= UNIT_WEEK) return count_quotient(c, lone_field(c, f, f.days), unit_size(unit));
    Sql *months = lone_field(c, f, f.months), *month = count_remainder(c, months, 12);
    if (unit == UNIT_MONTH) return month;
    if (unit != UNIT_QUARTER) return count_quotient(c, months, unit_size(unit));
    return narrow_count(c, sql(c, "$1 + if($2 < 0, -1, 1)", count_quotient(c, month, 3), months),
                        4);
}

static Sql *part_of(Call *call, Sql *value, TypeId result) {
    Compiler *c = call->c;
    TimeUnit unit = unit_argument(call, value->type);
    Sql *part = value->type.id == TYPE_INTERVAL ? interval_part(c, unit, value)
                : value->type.id == TYPE_TIME   ? time_part(c, unit, value)
                                                : moment_part(c, unit, value);
    if (!part) unsupported_unit(call, value->type);
    return cast_value(c, part, type_of(result));
}

static Sql *extract(Call *call) { return part_of(call, call->args[1], TYPE_NUMERIC); }

static Sql *date_part(Call *call) {
    Sql *value = call->args[1];
    if (value->type.id == TYPE_DATE) value = cast_value(call->c, value, type_of(TYPE_TIMESTAMP));
    return part_of(call, value, TYPE_FLOAT8);
}

#define CLOCK_UNITS "'microseconds';'milliseconds';'second';'minute';'hour';'epoch'"
#define LONG_UNITS "'day';'week';'month';'quarter';'year';'decade';'century';'millennium'"
#define DATE_UNITS LONG_UNITS ";'dow';'isodow';'doy';'isoyear';'julian'"
#define ZONE_UNITS "'timezone';'timezone_hour';'timezone_minute'"
#define BY_UNIT "toYear($2), toMonth($2), toISOWeek($2), ..."
#define BY_DIVISION "intDiv and % of its fields"

// clang-format off
static const Function rows[] = {
    {"extract", {TEXT, DATE}, NUMERIC, BY_UNIT, .lower = extract,
     .samples = DATE_UNITS ";'epoch';;"},
    {"extract", {TEXT, TIMESTAMP}, NUMERIC, BY_UNIT, .lower = extract,
     .samples = CLOCK_UNITS ";" DATE_UNITS ";;"},
    {"extract", {TEXT, TIMESTAMPTZ}, NUMERIC, BY_UNIT, .lower = extract,
     .samples = CLOCK_UNITS ";" DATE_UNITS ";" ZONE_UNITS ";;"},
    {"extract", {TEXT, TIME}, NUMERIC, BY_DIVISION, .lower = extract, .samples = CLOCK_UNITS ";;"},
    {"extract", {TEXT, INTERVAL}, NUMERIC, BY_DIVISION, .lower = extract,
     .samples = CLOCK_UNITS ";" LONG_UNITS ";;"},
    {"date_part", {TEXT, DATE}, FLOAT8, BY_UNIT, .lower = date_part,
     .samples = CLOCK_UNITS ";" DATE_UNITS ";;"},
    {"date_part", {TEXT, TIMESTAMP}, FLOAT8, BY_UNIT, .lower = date_part,
     .samples = CLOCK_UNITS ";" DATE_UNITS ";;"},
    {"date_part", {TEXT, TIMESTAMPTZ}, FLOAT8, BY_UNIT, .lower = date_part,
     .samples = CLOCK_UNITS ";" DATE_UNITS ";" ZONE_UNITS ";;"},
    {"date_part", {TEXT, TIME}, FLOAT8, BY_DIVISION, .lower = date_part,
     .samples = CLOCK_UNITS ";;"},
    {"date_part", {TEXT, INTERVAL}, FLOAT8, BY_DIVISION, .lower = date_part,
     .samples = CLOCK_UNITS ";" LONG_UNITS ";;"},
};
// clang-format on

FUNCTION_TABLE(extract_functions, "Date/Time Functions and Operators", rows);
