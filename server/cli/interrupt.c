#include "cli/interrupt.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#include "support/memory.h"

static atomic_bool interrupted;

static void on_signal(int number) {
    (void)number;
    atomic_store(&interrupted, true);
}

const atomic_bool *interrupt_flag(void) {
    static atomic_flag installed = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&installed)) return &interrupted;
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        bool under_nohup = numbers[i] == SIGHUP && inherited.sa_handler == SIG_IGN;
        if (!under_nohup) sigaction(numbers[i], &action, NULL);
    }
    return &interrupted;
}

bool was_interrupted(void *unused) {
    (void)unused;
    return *interrupt_flag();
}
