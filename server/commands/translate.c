#include <string.h>

#include "cli/query_input.h"
#include "commands/commands.h"

static ExitCode translate(const QueryInput *input) {
    Pg2clickResult result = pg2click_translate(
        input->catalog, input->query.data, input->query.length, input->translation_options.data);
    if (result.sql) {
        size_t length = strlen(result.sql);
        printf("%s%s", result.sql, length && result.sql[length - 1] == '\n' ? "" : "\n");
    }
    ExitCode code = print_verdict(input, &result);
    pg2click_result_free(&result);
    return code;
}

ExitCode command_translate(const Options *options) { return with_query_input(options, translate); }
