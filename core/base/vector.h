/* vector.h: growable arrays in the arena. A zeroed vector is empty. */
#ifndef PG2CLICK_VECTOR_H
#define PG2CLICK_VECTOR_H

#include "base/compiler.h"

#include <string.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

typedef VECTOR(const char *) Names;
typedef VECTOR(int) Positions;

typedef struct {
    const char *name, *value;
} NamedValue;
typedef VECTOR(NamedValue) NamedValues;

void *vector_grow(Compiler *c, const void *items, int count, int *capacity, size_t item_size);

/* The value is computed first, since computing it may push to the same vector. */
#define PUSH(c, vector, ...)                                                                       \
    do {                                                                                           \
        __typeof__(*(vector).items) pushed_ = (__VA_ARGS__);                                       \
        if ((vector).count >= (vector).capacity)                                                   \
            (vector).items = vector_grow(c, (vector).items, (vector).count, &(vector).capacity,    \
                                         sizeof(__typeof__(pushed_)));                             \
        (vector).items[(vector).count++] = pushed_;                                                \
    } while (0)

#define REMOVE_AT(vector, index)                                                                   \
    ((vector).count--, memmove((vector).items + (index), (vector).items + (index) + 1,             \
                               sizeof(__typeof__(*(vector).items)) * ((vector).count - (index))))

#define LAST(vector) ((vector).items[(vector).count - 1])

/* EACH (item, vector) visits a copy of each item. `break` and `continue` work as usual, and
 * `item_index` holds the position. */
#define EACH(item, vector)                                                                         \
    for (int item##_index = 0, item##_done = 0; !item##_done; item##_done = 1)                     \
        for (__typeof__(*(vector).items) item;                                                     \
             item##_index < (vector).count &&                                                      \
             (item = (vector).items[item##_index], (void)item, 1);                                 \
             item##_index++)

static inline bool has_position(Positions positions, int wanted) {
    EACH (position, positions)
        if (position == wanted) return true;
    return false;
}

#endif
