/* gate.h: lets a limited number of threads do something at once. */
#ifndef SERVER_SUPPORT_GATE_H
#define SERVER_SUPPORT_GATE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Gate Gate;

Gate *gate_new(size_t capacity);
/* A NULL gate is always open. */
void gate_enter(Gate *gate);
bool gate_try_enter(Gate *gate);
void gate_leave(Gate *gate);
void gate_free(Gate *gate);

#endif
