/* The two commands that print the catalog itself. */
#include <string.h>

#include "cli/catalog_loader.h"
#include "commands/commands.h"
#include "support/memory.h"

static ExitCode print_catalog(const Options *options, char *(*write)(const Pg2clickCatalog *)) {
    Failure failure;
    if (!names_a_catalog(options)) {
        failed(&failure, EXIT_USAGE, "give the tables with --schema FILE or --postgres CONNINFO");
        return print_failure(&failure);
    }
    Pg2clickCatalog *catalog = load_catalog(options, &failure);
    if (!catalog) return print_failure(&failure);
    char *text = must(write(catalog));
    size_t length = strlen(text);
    printf("%s%s", text, length && text[length - 1] != '\n' ? "\n" : "");
    pg2click_free(text);
    pg2click_catalog_free(catalog);
    return EXIT_DONE;
}

ExitCode command_ddl(const Options *options) {
    return print_catalog(options, pg2click_catalog_ddl);
}

ExitCode command_catalog(const Options *options) {
    return print_catalog(options, pg2click_catalog_snapshot);
}
