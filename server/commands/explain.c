#include <string.h>

#include "cli/query_input.h"
#include "commands/commands.h"
#include "report/report.h"
#include "support/json.h"
#include "support/memory.h"

/* The readiness report if the input is a workload, or if one was asked for; otherwise NULL. */
static cJSON *read_workload(const QueryInput *input) {
    cJSON *workload = json_from_core(pg2click_workload(
        input->catalog, input->query.data, input->query.length, input->translation_options.data));
    int count = cJSON_GetArraySize(json_member(workload, "queries"));
    if (count > 1 || input->options->workload || !json_is(workload, "format", "sql"))
        return workload;
    cJSON_Delete(workload);
    return NULL;
}

static ExitCode print_workload(const Options *options, const cJSON *workload) {
    Failure failure;
    const cJSON *error = json_member(workload, "error");
    if (cJSON_IsObject(error)) {
        const char *hint = json_string(error, "hint");
        failed(&failure, EXIT_INVALID_INPUT, "%s%s%s", json_string(error, "message"),
               *hint ? "\nhint: " : "", hint);
        return print_failure(&failure);
    }
    if (options->html) {
        failed(&failure, EXIT_USAGE, "--html shows one query, and the input is a workload");
        return print_failure(&failure);
    }
    print_json_or(add_workload_text, options->json, workload);
    return EXIT_DONE;
}

static ExitCode print_report(const QueryInput *input, const Pg2clickResult *result) {
    const char *json = must(result->report);
    if (input->options->json) {
        puts(json);
    } else if (input->options->html || result->verdict != PG2CLICK_INVALID) {
        cJSON *report = must(json_parse(json, strlen(json)));
        Text out = {0};
        (input->options->html ? add_report_html : add_report_text)(&out, &input->query, report);
        text_flush(&out, stdout);
        cJSON_Delete(report);
    }
    fflush(stdout);
    return print_verdict(input, result);
}

static ExitCode explain(const QueryInput *input) {
    Pg2clickResult result = pg2click_explain(input->catalog, input->query.data, input->query.length,
                                             input->translation_options.data);
    /* Several statements are never one exact query. */
    bool may_be_workload = input->options->workload || result.verdict != PG2CLICK_EXACT;
    cJSON *workload = may_be_workload ? read_workload(input) : NULL;
    ExitCode code =
        workload ? print_workload(input->options, workload) : print_report(input, &result);
    cJSON_Delete(workload);
    pg2click_result_free(&result);
    return code;
}

ExitCode command_explain(const Options *options) {
    if (!options->json || !options->html) return with_query_input(options, explain);
    Failure failure;
    failed(&failure, EXIT_USAGE, "choose one of --json and --html");
    return print_failure(&failure);
}
