/* memory.h: allocation that does not return NULL. What the program holds is bounded by its limits,
 * so running out of memory ends it with a message. Release with free(). */
#ifndef SERVER_SUPPORT_MEMORY_H
#define SERVER_SUPPORT_MEMORY_H

#include <stddef.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns `memory`, the result of any allocating call, unless it is NULL. */
void *must(void *memory) __attribute__((returns_nonnull));
void *allocate_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
char *format_string(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#endif
