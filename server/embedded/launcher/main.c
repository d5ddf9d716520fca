/* pg2click-clickhouse LIBCHDB [OPTION...]: runs libchdb's clickhouse-local with those options.
 * It is a program of its own, and never sanitized, because libchdb brings its own allocator. */
#include <dlfcn.h>
#include <stdio.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: pg2click-clickhouse LIBCHDB [OPTION...]\n", stderr);
        return 2;
    }
#ifdef __linux__
    prctl(PR_SET_NAME, "clickhouse");
#endif
    void *library = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
    void *(*run_local)(int, char **) = library ? dlsym(library, "chdb_query_cmdline") : NULL;
    const char *(*error_of)(void *) = run_local ? dlsym(library, "chdb_result_error") : NULL;
    if (!error_of) {
        fprintf(stderr, "cannot load libchdb: %s\n", dlerror());
        return 1;
    }
    argv[1] = "clickhouse";
    void *result = run_local(argc - 1, argv + 1);
    const char *error = result ? error_of(result) : NULL;
    if (error) fprintf(stderr, "%s\n", error);
    return error != NULL;
}
