#include "support/gate.h"

#include <pthread.h>
#include <stdlib.h>

#include "support/memory.h"

struct Gate {
    pthread_mutex_t lock;
    pthread_cond_t opened;
    size_t room;
};

Gate *gate_new(size_t capacity) {
    Gate *gate = allocate_zeroed(1, sizeof *gate);
    pthread_mutex_init(&gate->lock, NULL);
    pthread_cond_init(&gate->opened, NULL);
    gate->room = capacity;
    return gate;
}

static bool enter(Gate *gate, bool waits) {
    if (!gate) return true;
    pthread_mutex_lock(&gate->lock);
    while (waits && !gate->room) pthread_cond_wait(&gate->opened, &gate->lock);
    bool entered = gate->room > 0;
    gate->room -= entered;
    pthread_mutex_unlock(&gate->lock);
    return entered;
}

void gate_enter(Gate *gate) { enter(gate, true); }

bool gate_try_enter(Gate *gate) { return enter(gate, false); }

void gate_leave(Gate *gate) {
    if (!gate) return;
    pthread_mutex_lock(&gate->lock);
    gate->room++;
    pthread_cond_signal(&gate->opened);
    pthread_mutex_unlock(&gate->lock);
}

void gate_free(Gate *gate) {
    if (!gate) return;
    pthread_cond_destroy(&gate->opened);
    pthread_mutex_destroy(&gate->lock);
    free(gate);
}
