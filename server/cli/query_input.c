#include "cli/query_input.h"

#include <string.h>
#include <unistd.h>

#include "cli/catalog_loader.h"
#include "report/caret.h"
#include "support/file.h"
#include "support/json.h"

static bool read_query(const char *path, Text *query, Failure *failure) {
    if (!strcmp(path, "-") && isatty(STDIN_FILENO))
        fputs("Type the query, then press Ctrl-D on a new line.\n", stderr);
    if (read_file(path, query, failure)) return true;
    if (strchr(path, ' ') && access(path, F_OK) != 0)
        failed(failure, failure->code,
               "%s\nhint: the argument names a file; give a query's text on standard input",
               failure->message);
    return false;
}

bool query_input_read(QueryInput *input, const Options *options, Failure *failure) {
    const char *path = options->arguments.count ? options->arguments.items[0] : "-";
    *input = (QueryInput){.options = options, .name = strcmp(path, "-") != 0 ? path : "<stdin>"};
    text_add_json_value(&input->translation_options, options->translation);
    return read_query(path, &input->query, failure);
}

void query_input_free(QueryInput *input) {
    text_free(&input->query);
    text_free(&input->translation_options);
}

ExitCode with_query_input(const Options *options, ExitCode (*use)(const QueryInput *input)) {
    QueryInput input;
    Failure failure;
    Pg2clickCatalog *catalog =
        query_input_read(&input, options, &failure) ? load_catalog(options, &failure) : NULL;
    input.catalog = catalog;
    ExitCode code = catalog ? use(&input) : print_failure(&failure);
    if (catalog) pg2click_catalog_free(catalog);
    query_input_free(&input);
    return code;
}

ExitCode print_verdict(const QueryInput *input, const Pg2clickResult *result) {
    if (result->verdict == PG2CLICK_EXACT) return EXIT_DONE;
    Text text = {0};
    add_caret_error(&text, input->name, &input->query, result);
    if (!strcmp(result->error.sqlstate, "42P01") && !names_a_catalog(input->options))
        text_add(&text, "hint: give the tables with --schema FILE or --postgres CONNINFO\n");
    text_flush(&text, stderr);
    return verdict_exit_code(result->verdict);
}
