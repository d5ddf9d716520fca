/* time_zone.h: offsets from UTC, read from the machine's time zone database.
 * libc can do this only for one zone per process, and a result may hold many. */
#ifndef PG2CLICK_NATIVE_TIME_ZONE_H
#define PG2CLICK_NATIVE_TIME_ZONE_H

#include "native/error.h"

#include <stdint.h>

typedef struct TimeZone TimeZone;

/* By its name, such as "Asia/Tokyo". Immutable. NULL on failure; release it with free(). */
TimeZone *time_zone_load(const char *name, ChError *error);

/* Zones by name, each loaded once. Zero it to start. */
typedef struct {
    TimeZone *first;
} TimeZoneCache;

const TimeZone *time_zone_find(TimeZoneCache *cache, const char *name, ChError *error);
void time_zone_cache_free(TimeZoneCache *cache);

/* Seconds east of UTC at an instant. A NULL zone is UTC. */
int32_t time_zone_offset(const TimeZone *zone, int64_t epoch_seconds);

/* The instant at which clocks show `local_seconds`; the later one if they show it twice.
 * False if they skip it. */
bool time_zone_instant(const TimeZone *zone, int64_t local_seconds, int64_t *epoch_seconds);

#endif
