#include "cli/catalog_loader.h"

#include <stdlib.h>

#include "cli/catalog_inputs.h"
#include "support/file.h"
#include "support/json.h"
#include "support/memory.h"

enum { MAX_WARNINGS = 10 };

void add_input(Inputs *inputs, Pg2clickInputKind kind, const char *name, Text text) {
    inputs->items = must(realloc(inputs->items, (inputs->count + 1) * sizeof *inputs->items));
    inputs->items[inputs->count++] = (Pg2clickInput){kind, name, text.data, text.length};
}

static bool add_files(Inputs *inputs, Pg2clickInputKind kind, StringList paths, Failure *failure) {
    for (size_t i = 0; i < paths.count; i++) {
        Text text = {0};
        if (!read_file(paths.items[i], &text, failure)) return false;
        add_input(inputs, kind, paths.items[i], text);
    }
    return true;
}

static char *describe_problem(const cJSON *problem) {
    const char *input = json_string(problem, "input"), *message = json_string(problem, "message");
    double line = json_number(problem, "line", 0);
    return line > 0 ? format_string("%s:%.0f: %s", input, line, message)
                    : format_string("%s%s%s", input, *input ? ": " : "", message);
}

static bool report_problems(const Pg2clickCatalog *catalog, Failure *failure) {
    cJSON *problems = json_from_core(pg2click_catalog_problems(catalog));
    Text warnings = {0};
    int count = 0;
    bool ok = true;
    const cJSON *problem = NULL;
    cJSON_ArrayForEach (problem, problems) {
        char *description = describe_problem(problem);
        if (cJSON_IsTrue(json_member(problem, "fatal"))) {
            if (ok) ok = failed(failure, EXIT_INVALID_INPUT, "%s", description);
        } else if (count++ < MAX_WARNINGS) {
            text_add(&warnings, "warning: ");
            text_add_printable(&warnings, description);
            text_add(&warnings, "\n");
        }
        free(description);
    }
    if (count > MAX_WARNINGS)
        text_format(&warnings, "warning: and %d more\n", count - MAX_WARNINGS);
    text_flush(&warnings, stderr);
    cJSON_Delete(problems);
    return ok;
}

Pg2clickCatalog *load_catalog(const Options *options, Failure *failure) {
    Inputs inputs = {0};
    Pg2clickCatalog *catalog = NULL;
    if (add_live_postgres(&inputs, options, failure) &&
        add_files(&inputs, PG2CLICK_SNAPSHOT, options->snapshots, failure) &&
        add_files(&inputs, PG2CLICK_SCHEMA, options->schemas, failure) &&
        add_files(&inputs, PG2CLICK_TARGET, options->targets, failure) &&
        add_live_clickhouse(&inputs, options, failure))
        catalog = must(pg2click_catalog_new(inputs.items, inputs.count));
    for (size_t i = 0; i < inputs.count; i++) free((void *)inputs.items[i].text);
    free(inputs.items);
    if (!catalog || report_problems(catalog, failure)) return catalog;
    pg2click_catalog_free(catalog);
    return NULL;
}

bool suits_embedded_engines(const Options *options) {
    return !options->targets.count && !options->snapshots.count && !options->postgres &&
           !options->clickhouse;
}

bool names_a_catalog(const Options *options) {
    return options->schemas.count || !suits_embedded_engines(options);
}
