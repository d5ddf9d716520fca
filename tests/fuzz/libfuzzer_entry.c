/* Built once for each target, whose function FUZZ_FUNCTION names. */
#include <stdint.h>

#include "targets.h"

#ifndef FUZZ_FUNCTION
#define FUZZ_FUNCTION fuzz_query
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_FUNCTION((const char *)data, size);
    return 0;
}
