#include "base/name_map.h"

#include "base/text.h"

static NameEntry *find_entry(const NameMap *map, const char *name) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *at = name; *at; at++) hash = (hash ^ (unsigned char)*at) * 16777619U;
    for (hash ^= hash >> 15;; hash++) {
        NameEntry *entry = &map->entries[hash & (map->capacity - 1)];
        if (!entry->name || same_text(entry->name, name)) return entry;
    }
}

void *map_get(const NameMap *map, const char *name) {
    return map->count ? find_entry(map, name)->value : NULL;
}

void map_reserve(Compiler *c, NameMap *map, uint32_t count) {
    if (count * 2 < map->capacity) return;
    NameMap grown = {.count = map->count, .capacity = 16};
    while (grown.capacity <= count * 2) grown.capacity *= 2;
    grown.entries = NEW_ARRAY(c, NameEntry, grown.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name) *find_entry(&grown, map->entries[i].name) = map->entries[i];
    *map = grown;
}

void **map_slot(Compiler *c, NameMap *map, const char *name) {
    if (map->count * 2 >= map->capacity) map_reserve(c, map, map->count * 2);
    NameEntry *entry = find_entry(map, name);
    if (!entry->name) map->count++;
    entry->name = name;
    return &entry->value;
}
