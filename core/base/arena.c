#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

/* Having freed one block of this size, glibc stops handing the heap back after every query. */
enum { FIRST_BLOCK = 256 * 1024, LARGEST_BLOCK = 4 * 1024 * 1024 };
/* A call to memset costs more than a small node's bytes do, in WebAssembly most of all. */
enum { ZEROED_AHEAD = 4096 };

struct ArenaBlock {
    _Alignas(ARENA_ALIGNMENT) ArenaBlock *previous;
};

static bool add_block(Arena *arena, size_t needed) {
    size_t size = arena->reserved < FIRST_BLOCK ? FIRST_BLOCK : arena->reserved;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < needed) size = needed;
    if (size > arena->limit - arena->reserved) return false;
    ArenaBlock *block = malloc(sizeof *block + size);
    if (!block) return false;
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->reserved += size;
    arena->next = arena->zeroed = (char *)(block + 1);
    arena->end = arena->next + size;
    return true;
}

bool arena_prepare(Arena *arena, size_t size) {
    if (size > arena->limit) return false;
    size = arena_rounded(size);
    if ((!arena->next || size > (size_t)(arena->end - arena->next)) && !add_block(arena, size))
        return false;
    size_t room = (size_t)(arena->end - arena->next);
    char *until = arena->next + (room - size > ZEROED_AHEAD ? size + ZEROED_AHEAD : room);
    memset(arena->zeroed, 0, (size_t)(until - arena->zeroed));
    arena->zeroed = until;
    return true;
}

void arena_release(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *previous = arena->blocks->previous;
        free(arena->blocks);
        arena->blocks = previous;
    }
    *arena = (Arena){.limit = arena->limit};
}
