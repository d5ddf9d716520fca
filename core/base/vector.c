#include "base/vector.h"

void *vector_grow(Compiler *c, const void *items, int count, int *capacity, size_t item_size) {
    *capacity = count < 2 ? 4 : count * 2;
    void *grown = allocate(c, item_size * (size_t)*capacity);
    return count ? memcpy(grown, items, item_size * (size_t)count) : grown;
}
