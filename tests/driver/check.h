/* check.h: cmocka, and what the driver's tests add to it. */
#ifndef TESTS_DRIVER_CHECK_H
#define TESTS_DRIVER_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "native/error.h"
#include "support/memory.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline void assert_holds(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "");
}

static inline void assert_ok(const ChError *error) {
    if (error->kind != CH_OK) fail_msg("%s", error->message);
}

/* The same numbers on every run. */
static inline uint64_t next_random(uint64_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    *seed ^= *seed << 17;
    return *seed;
}

#endif
