/* arena.h: memory that is released all at once. */
#ifndef PG2CLICK_ARENA_H
#define PG2CLICK_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next, *zeroed, *end; /* in the newest block, in this order */
    size_t reserved;
    size_t limit; /* the most that may be reserved, in bytes */
} Arena;

enum { ARENA_ALIGNMENT = 8 };
static inline size_t arena_rounded(size_t size) {
    return (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

/* Makes `size` zeroed bytes ready at `next`. False past the limit. */
bool arena_prepare(Arena *arena, size_t size);

/* Zeroed memory, or NULL past the limit. */
static inline void *arena_take(Arena *arena, size_t size) {
    if (size >= (size_t)(arena->zeroed - arena->next) && !arena_prepare(arena, size)) return NULL;
    char *memory = arena->next;
    arena->next += arena_rounded(size);
    return memory;
}

void arena_release(Arena *arena);

#endif
