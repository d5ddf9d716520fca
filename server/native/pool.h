/* pool.h: allocations that are released together. Zero it to start. */
#ifndef PG2CLICK_NATIVE_POOL_H
#define PG2CLICK_NATIVE_POOL_H

#include "../../core/clickhouse/type_name.h"
#include "native/bytes.h"
#include "native/error.h"

typedef struct {
    struct PoolItem *last;
} MemoryPool;

/* Zeroed; NULL on failure. */
void *pool_take(MemoryPool *pool, size_t count, size_t size, ChError *error);
const char *pool_copy(MemoryPool *pool, Slice text, ChError *error);
const ChTypeName *pool_parse_type(MemoryPool *pool, Slice name, ChError *error);
void pool_clear(MemoryPool *pool);

#endif
