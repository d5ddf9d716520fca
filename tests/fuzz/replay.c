/* fuzz_replay FILE...: gives each file, and cuts of it, to every fuzz target. Needs no libFuzzer.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets.h"

enum { MAX_INPUT = 1 << 20, CUTS = 64 };

/* The copy has no byte to spare, so that a sanitizer sees a read past its end. */
static void replay(const char *text, size_t length) {
    char *copy = malloc(length ? length : 1);
    if (!copy) abort();
    memcpy(copy, text, length);
    fuzz_query(copy, length);
    fuzz_schema(copy, length);
    fuzz_target(copy, length);
    fuzz_snapshot(copy, length);
    fuzz_native(copy, length);
    fuzz_frames(copy, length);
    free(copy);
}

int main(int argc, char **argv) {
    static char text[MAX_INPUT];
    for (int i = 1; i < argc; i++) {
        (void)fprintf(stderr, "%s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        if (!file) return EXIT_FAILURE;
        size_t length = fread(text, 1, sizeof text, file);
        (void)fclose(file);
        for (size_t cut = 0; cut <= CUTS; cut++) replay(text, length * cut / CUTS);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
