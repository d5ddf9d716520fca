/* Prints made-up rows for the schema, the same ones that the playground generates. */
#include "cli/catalog_loader.h"
#include "commands/commands.h"
#include "support/file.h"
#include "support/memory.h"

enum { DEFAULT_SEED = 1, DEFAULT_ROWS = 30 };

static bool check_options(const Options *options, Failure *failure) {
    if (!names_a_catalog(options))
        return failed(failure, EXIT_USAGE,
                      "give the tables with --schema FILE or --postgres CONNINFO");
    if (options->sample_count > PG2CLICK_MOST_SAMPLE_ROWS)
        return failed(failure, EXIT_USAGE, "--count is at most %d", PG2CLICK_MOST_SAMPLE_ROWS);
    if (options->seed > UINT32_MAX)
        return failed(failure, EXIT_USAGE, "--seed is at most %u", UINT32_MAX);
    return true;
}

ExitCode command_sample(const Options *options) {
    Failure failure;
    Text query = {0};
    bool ok =
        check_options(options, &failure) &&
        (!options->arguments.count || read_file(options->arguments.items[0], &query, &failure));
    Pg2clickCatalog *catalog = ok ? load_catalog(options, &failure) : NULL;
    if (catalog) {
        uint32_t seed = options->seed ? (uint32_t)options->seed : DEFAULT_SEED;
        uint32_t rows = options->sample_count ? (uint32_t)options->sample_count : DEFAULT_ROWS;
        char *inserts = must(pg2click_catalog_sample_rows(catalog, query.data, seed, rows));
        ok = *inserts || failed(&failure, EXIT_INVALID_INPUT, "there is no table to fill");
        fputs(inserts, stdout);
        pg2click_free(inserts);
        pg2click_catalog_free(catalog);
    }
    text_free(&query);
    return catalog && ok ? EXIT_DONE : print_failure(&failure);
}
