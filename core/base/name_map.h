/* name_map.h: a hash table from strings to pointers, in the arena. A zeroed one is empty. */
#ifndef PG2CLICK_NAME_MAP_H
#define PG2CLICK_NAME_MAP_H

#include "base/compiler.h"

typedef struct {
    const char *name;
    void *value;
} NameEntry;

typedef struct {
    NameEntry *entries;
    uint32_t count, capacity;
} NameMap;

/* NULL when the name is absent. */
void *map_get(const NameMap *map, const char *name);
/* The name's value, added as NULL if absent. Valid until the next call; keeps `name` itself. */
void **map_slot(Compiler *c, NameMap *map, const char *name);

/* Makes room for `count` names in all. */
void map_reserve(Compiler *c, NameMap *map, uint32_t count);

#endif
