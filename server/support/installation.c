#include "support/installation.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "support/memory.h"

static char *existing(const char *folder, const char *middle, const char *relative) {
    if (!folder || !*folder) return NULL;
    char *path = format_string("%s/%s/%s", folder, middle, relative);
    char *real = realpath(path, NULL);
    free(path);
    return real;
}

static char *program_folder(void) {
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char *path = realpath(link, NULL);
    if (path) *strrchr(path, '/') = '\0';
    return path;
}

/* The program runs from PREFIX/bin, or from the checkout's build folder or one just below it. A
 * folder counts as the checkout only if it holds our sources: engines found there get run. */
static char *find_in_checkout(const char *folder, const char *middle, const char *relative) {
    const char *const parents[] = {"..", "../.."};
    char *found = NULL;
    for (size_t i = 0; i < LENGTH_OF(parents) && !found; i++) {
        char *marker = existing(folder, parents[i], "core/include/pg2click.h");
        char *checkout = marker ? existing(folder, parents[i], ".") : NULL;
        found = existing(checkout, middle, relative);
        free(checkout);
        free(marker);
    }
    return found;
}

char *find_shipped_file(const char *relative) {
    char *folder = program_folder();
    char *found = existing(folder, ".", relative);
    if (!found) found = existing(folder, "../share/pg2click", relative);
    if (!found) found = find_in_checkout(folder, ".", relative);
    free(folder);
    return found;
}

char *find_helper_program(const char *name) {
    char *folder = program_folder();
    char *found = existing(folder, ".", name);
    if (!found) found = existing(folder, "../libexec", name);
    free(folder);
    return found;
}

char *find_engine_file(const char *folder, const char *relative) {
    if (folder) return existing(folder, ".", relative);
    char *program = program_folder();
    char *found = find_in_checkout(program, ".deps", relative);
    if (!found) found = existing(getenv("XDG_DATA_HOME"), "pg2click", relative);
    if (!found) found = existing(getenv("HOME"), ".local/share/pg2click", relative);
    free(program);
    return found;
}
