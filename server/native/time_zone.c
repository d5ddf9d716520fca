#include "native/time_zone.h"

#include "native/bytes.h"
#include "native/calendar.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* A zone file (RFC 8536) lists past changes, then a POSIX rule for all later ones. */

typedef struct {
    uint32_t month, week, weekday; /* week 5 is the last; weekday 0 is Sunday */
    int32_t seconds;               /* after local midnight */
} YearlyChange;

typedef struct {
    int64_t at;
    int32_t offset;
} Change;

struct TimeZone {
    TimeZone *next; /* in its cache */
    char name[64];
    int32_t first_offset;
    bool has_summer;
    int32_t winter_offset, summer_offset;
    YearlyChange summer_start, summer_end;
    size_t change_count;
    Change changes[];
};

enum { HEADER_BYTES = 44, TYPE_BYTES = 6, MAX_FILE_BYTES = 1 << 16 };

static int64_t big_endian(const char *at, size_t width) {
    uint64_t value = *at & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < width; i++) value = value << 8 | (uint8_t)at[i];
    return (int64_t)value;
}

static uint32_t take_number(const char **at) {
    uint32_t value = 0;
    for (int i = 0; i < 3 && isdigit((unsigned char)**at); i++)
        value = value * 10 + (uint32_t)(*(*at)++ - '0');
    return value;
}

static bool take(const char **at, char c) {
    if (**at != c) return false;
    ++*at;
    return true;
}

/* [+-]h[:m[:s]] */
static int32_t take_seconds(const char **at) {
    int32_t sign = !take(at, '+') && take(at, '-') ? -1 : 1;
    uint32_t seconds = take_number(at) * 3600;
    if (take(at, ':')) seconds += take_number(at) * 60;
    if (take(at, ':')) seconds += take_number(at);
    return sign * (int32_t)seconds;
}

static bool take_abbreviation(const char **at) {
    const char *start = *at;
    if (take(at, '<')) {
        *at += strcspn(*at, ">");
        return take(at, '>');
    }
    while (isalpha((unsigned char)**at)) ++*at;
    return *at > start;
}

/* ,Mm.w.d[/time] */
static bool take_change(const char **at, YearlyChange *change) {
    if (!take(at, ',') || !take(at, 'M')) return false;
    change->month = take_number(at);
    change->week = take(at, '.') ? take_number(at) : 0;
    change->weekday = take(at, '.') ? take_number(at) : 0;
    change->seconds = take(at, '/') ? take_seconds(at) : 2 * 3600;
    return change->month >= 1 && change->month <= 12 && change->week >= 1;
}

/* Such as "CET-1CEST,M3.5.0,M10.5.0/3". Without summer time, the last change lasts for ever. */
static bool read_rule(const char *at, TimeZone *zone) {
    if (!take_abbreviation(&at)) return true;
    zone->winter_offset = -take_seconds(&at);
    zone->has_summer = take_abbreviation(&at);
    if (!zone->has_summer) return true;
    zone->summer_offset = *at == ',' ? zone->winter_offset + 3600 : -take_seconds(&at);
    return take_change(&at, &zone->summer_start) && take_change(&at, &zone->summer_end);
}

typedef struct {
    size_t changes, types, bytes;
} Section;

static bool read_section(Slice file, size_t time_width, Section *section) {
    if (file.length < HEADER_BYTES || memcmp(file.data, "TZif", 4) != 0) return false;
    const size_t item_bytes[] = {1, 1, time_width + 4, time_width + 1, TYPE_BYTES, 1};
    size_t counts[6];
    section->bytes = HEADER_BYTES;
    for (size_t i = 0; i < 6; i++) {
        counts[i] = (uint32_t)big_endian(file.data + 20 + 4 * i, 4);
        section->bytes += counts[i] * item_bytes[i];
    }
    section->changes = counts[3];
    section->types = counts[4];
    return section->types && section->bytes < file.length;
}

/* `file` ends in a NUL. Its first section has 32-bit times, and only the second is used. */
static TimeZone *parse_file(Slice file) {
    Section section;
    if (!read_section(file, 4, &section)) return NULL;
    file = (Slice){file.data + section.bytes, file.length - section.bytes};
    if (!read_section(file, 8, &section)) return NULL;
    const char *times = file.data + HEADER_BYTES, *indexes = times + 8 * section.changes;
    const char *types = indexes + section.changes;
    TimeZone *zone = calloc(1, sizeof *zone + section.changes * sizeof(Change));
    if (!zone) return NULL;
    zone->first_offset = (int32_t)big_endian(types, 4);
    for (size_t i = 0; i < section.changes && (uint8_t)indexes[i] < section.types; i++)
        zone->changes[zone->change_count++] =
            (Change){big_endian(times + 8 * i, 8),
                     (int32_t)big_endian(types + (size_t)TYPE_BYTES * (uint8_t)indexes[i], 4)};
    if (zone->change_count == section.changes && read_rule(file.data + section.bytes + 1, zone))
        return zone;
    free(zone);
    return NULL;
}

static TimeZone *read_file(const char *name) {
    const char *folder = getenv("TZDIR");
    Bytes path = {0}, content = {0};
    bytes_format(&path, "%s/%s", folder ? folder : "/usr/share/zoneinfo", name);
    FILE *file = strchr(name, '.') ? NULL : fopen(bytes_text(&path), "rbe");
    TimeZone *zone = NULL;
    if (file && bytes_reserve(&content, MAX_FILE_BYTES)) {
        content.length = fread(content.data, 1, MAX_FILE_BYTES, file);
        zone = parse_file((Slice){bytes_text(&content), content.length});
    }
    if (file) (void)fclose(file);
    bytes_free(&path);
    bytes_free(&content);
    return zone;
}

TimeZone *time_zone_load(const char *name, ChError *error) {
    static const char fixed[] = "Fixed/UTC"; /* ClickHouse's "Fixed/UTC+05:30:00" */
    bool is_fixed = strncmp(name, fixed, sizeof fixed - 1) == 0;
    bool is_utc = strcmp(name, "UTC") == 0 || strcmp(name, "Etc/UTC") == 0;
    TimeZone *zone = is_fixed || is_utc ? calloc(1, sizeof *zone) : read_file(name);
    if (!zone) {
        ch_fail(error, CH_ERROR_SYSTEM,
                "the time zone \"%s\" is not in this machine's database: install or update tzdata",
                name);
        return NULL;
    }
    (void)snprintf(zone->name, sizeof zone->name, "%s", name);
    if (is_fixed) zone->first_offset = take_seconds(&(const char *){name + sizeof fixed - 1});
    return zone;
}

const TimeZone *time_zone_find(TimeZoneCache *cache, const char *name, ChError *error) {
    TimeZone *zone = cache->first;
    while (zone && strcmp(zone->name, name) != 0) zone = zone->next;
    if (!zone && (zone = time_zone_load(name, error))) {
        zone->next = cache->first;
        cache->first = zone;
    }
    return zone;
}

void time_zone_cache_free(TimeZoneCache *cache) {
    while (cache->first) {
        TimeZone *zone = cache->first;
        cache->first = zone->next;
        free(zone);
    }
}

static int64_t local_time_of(YearlyChange change, int64_t year) {
    enum { THURSDAY = 4 }; /* 1970-01-01 */
    int64_t day = days_from_civil((CivilDate){year, change.month, 1});
    day += floor_remainder(change.weekday - (day + THURSDAY), 7) + 7 * (int64_t)(change.week - 1);
    if (civil_from_days(day).month != change.month) day -= 7;
    return day * SECONDS_PER_DAY + change.seconds;
}

static int32_t offset_by_rule(const TimeZone *zone, int64_t at) {
    at = floor_remainder(at, (int64_t)DAYS_PER_400_YEARS * SECONDS_PER_DAY);
    int64_t year = civil_from_days(at / SECONDS_PER_DAY).year;
    int64_t start = local_time_of(zone->summer_start, year) - zone->winter_offset;
    int64_t end = local_time_of(zone->summer_end, year) - zone->summer_offset;
    bool summer = start < end ? at >= start && at < end : at >= start || at < end;
    return summer ? zone->summer_offset : zone->winter_offset;
}

int32_t time_zone_offset(const TimeZone *zone, int64_t epoch_seconds) {
    if (!zone) return 0;
    size_t passed = 0, later = zone->change_count;
    while (passed < later) {
        size_t middle = (passed + later) / 2;
        if (zone->changes[middle].at <= epoch_seconds)
            passed = middle + 1;
        else
            later = middle;
    }
    if (passed == zone->change_count && zone->has_summer)
        return offset_by_rule(zone, epoch_seconds);
    return passed ? zone->changes[passed - 1].offset : zone->first_offset;
}

bool time_zone_instant(const TimeZone *zone, int64_t local_seconds, int64_t *epoch_seconds) {
    for (int64_t shift = SECONDS_PER_DAY; shift >= -SECONDS_PER_DAY; shift -= SECONDS_PER_DAY) {
        int32_t offset = time_zone_offset(zone, local_seconds + shift);
        *epoch_seconds = local_seconds - offset;
        if (time_zone_offset(zone, *epoch_seconds) == offset) return true;
    }
    return false;
}
