/* city_hash.h: the checksum of ClickHouse's compressed frames.
 * It is Pike and Alakuijala's CityHash128 as of version 1.0.2. Later versions, which are the ones
 * that libraries ship, give other values. */
#ifndef PG2CLICK_NATIVE_CITY_HASH_H
#define PG2CLICK_NATIVE_CITY_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} Hash128;

Hash128 city_hash_128(const char *data, size_t length);

#endif
