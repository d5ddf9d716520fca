/* targets.h: one function for each kind of input that we read. Each takes any bytes, and
 * aborts if the reader breaks its contract. libFuzzer and the corpus replay share them. */
#ifndef PG2CLICK_FUZZ_TARGETS_H
#define PG2CLICK_FUZZ_TARGETS_H

#include <stddef.h>

void fuzz_query(const char *text, size_t length);
void fuzz_schema(const char *text, size_t length);
void fuzz_target(const char *text, size_t length);
void fuzz_snapshot(const char *text, size_t length);
void fuzz_native(const char *data, size_t length);
void fuzz_frames(const char *data, size_t length);

#endif
