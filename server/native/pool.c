#include "native/pool.h"

#include <stdlib.h>

typedef struct PoolItem {
    struct PoolItem *previous;
    max_align_t data[];
} PoolItem;

static void *allocate(void *context, size_t size) {
    MemoryPool *pool = context;
    PoolItem *item = calloc(1, sizeof *item + size);
    if (!item) return NULL;
    item->previous = pool->last;
    pool->last = item;
    return item->data;
}

void *pool_take(MemoryPool *pool, size_t count, size_t size, ChError *error) {
    void *memory = count <= SIZE_MAX / 2 / size ? allocate(pool, count * size) : NULL;
    if (!memory) ch_fail_memory(error);
    return memory;
}

const char *pool_copy(MemoryPool *pool, Slice text, ChError *error) {
    char *copy = pool_take(pool, text.length + 1, 1, error);
    return copy ? memcpy(copy, text.data, text.length) : NULL;
}

const ChTypeName *pool_parse_type(MemoryPool *pool, Slice name, ChError *error) {
    ChTypeNameResult parsed =
        ch_type_name_parse(name.data, name.length, (ChAllocator){allocate, pool});
    if (!parsed.type)
        ch_fail(error, CH_ERROR_DAMAGED, "cannot read the type name \"%.*s\": %s",
                (int)(name.length < 200 ? name.length : 200), name.data, parsed.error);
    return parsed.type;
}

void pool_clear(MemoryPool *pool) {
    while (pool->last) {
        PoolItem *item = pool->last;
        pool->last = item->previous;
        free(item);
    }
}
