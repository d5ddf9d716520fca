/* query_input.h: what every command that translates starts from. */
#ifndef SERVER_CLI_QUERY_INPUT_H
#define SERVER_CLI_QUERY_INPUT_H

#include "cli/options.h"
#include "pg2click.h"

typedef struct {
    const Options *options;
    const Pg2clickCatalog *catalog;
    const char *name; /* of the query's file, for errors */
    Text query;
    Text translation_options; /* JSON */
} QueryInput;

/* Reads the query alone. Free the input on either outcome. */
bool query_input_read(QueryInput *input, const Options *options, Failure *failure);
void query_input_free(QueryInput *input);

/* Reads the query and the catalog, calls `use` and frees them. Prints why if they cannot be read.
 */
ExitCode with_query_input(const Options *options, ExitCode (*use)(const QueryInput *input));

/* Shows a result that is not exact on standard error. Returns the verdict's exit code. */
ExitCode print_verdict(const QueryInput *input, const Pg2clickResult *result);

#endif
