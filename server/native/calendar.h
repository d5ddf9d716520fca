/* calendar.h: the Gregorian calendar, in days since 1970-01-01.
 * Counting years from March puts the leap day last, and 400 years always have the same length. */
#ifndef PG2CLICK_NATIVE_CALENDAR_H
#define PG2CLICK_NATIVE_CALENDAR_H

#include <stdint.h>

enum { SECONDS_PER_DAY = 86400, DAYS_PER_400_YEARS = 146097, DAYS_FROM_YEAR_0_MARCH = 719468 };

typedef struct {
    int64_t year;
    uint32_t month, day; /* from 1 */
} CivilDate;

static inline int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline int64_t floor_remainder(int64_t value, int64_t divisor) {
    return value % divisor + (value % divisor < 0 ? divisor : 0);
}

static inline int64_t days_from_civil(CivilDate date) {
    int64_t year = date.year - (date.month <= 2);
    int64_t in_era = floor_remainder(year, 400);
    int64_t in_year = (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 1;
    return floor_divide(year, 400) * DAYS_PER_400_YEARS + in_era * 365 + in_era / 4 - in_era / 100 +
           in_year - DAYS_FROM_YEAR_0_MARCH;
}

/* In quarters of a day, every century is as long as the next, and so is every year within one. */
static inline CivilDate civil_from_days(int64_t days) {
    int64_t quarters = 4 * (days + DAYS_FROM_YEAR_0_MARCH) + 3;
    int64_t century = floor_divide(quarters, DAYS_PER_400_YEARS);
    uint32_t in_century = (uint32_t)(quarters - century * DAYS_PER_400_YEARS) | 3;
    uint32_t year = in_century / 1461, day = in_century % 1461 / 4;
    uint32_t month = (5 * day + 2) / 153;
    return (CivilDate){century * 100 + year + (month >= 10), month < 10 ? month + 3 : month - 9,
                       day - (153 * month + 2) / 5 + 1};
}

#endif
