#include <stdlib.h>

#include "cli/job_command.h"
#include "commands/clickhouse_client.h"
#include "commands/commands.h"
#include "execute/rows.h"
#include "execute/split.h"
#include "output/status_line.h"
#include "output/writer.h"
#include "support/json.h"
#include "support/memory.h"
#include "write/write.h"

static ExitCode run_split(const Options *options, const Job *job, const cJSON *plan) {
    Output output = {.file = stdout};
    ChError error = {0};
    output_format_named(options->format, &output.format, &error);
    Answer answer = answer_new();
    Failure failure;
    bool ok = split_rows(job, plan, &answer, &failure) &&
              (output_answer(&output, &answer, &error) || statement_failed(job, &error, &failure));
    answer_free(&answer);
    return ok ? EXIT_DONE : print_failure(&failure);
}

static ExitCode write_and_report(const Job *job, const Translation *translation) {
    Text tag = {0};
    Failure failure;
    if (!run_write(job, translation, stdin, &tag, &failure)) return print_failure(&failure);
    text_add(&tag, "\n");
    text_flush(&tag, stdout);
    return EXIT_DONE;
}

static ExitCode run(const Options *options, const Job *job, const Translation *translation) {
    if (write_of(translation)) return write_and_report(job, translation);
    if (translation->result.verdict == PG2CLICK_SPLIT)
        return run_split(options, job, json_member(translation->report, "split"));
    const cJSON *described = json_member(translation->report, "columns"), *column = NULL;
    OutputColumn *columns = allocate_zeroed((size_t)cJSON_GetArraySize(described), sizeof *columns);
    Output output = {.file = stdout, .columns = columns, .time_zone = job_time_zone(job)};
    ChError error = {0};
    output_format_named(options->format, &output.format, &error);
    cJSON_ArrayForEach (column, described) {
        /* The keys of a JSON object must differ, as ClickHouse's names do. */
        const char *name = output.format == OUTPUT_JSONL ? NULL : json_string(column, "name");
        columns[output.column_count++] = (OutputColumn){name, json_string(column, "type")};
    }

    Statement statement;
    Failure failure;
    bool ok =
        statement_prepare(&statement, job, translation->result.sql, translation->report, &failure);
    watch_from_terminal(&statement.request, options);
    ok = ok && (output_query(&output, job->session->clickhouse, &statement.request, &error) ||
                statement_failed(job, &error, &failure));
    status_line_clear();
    statement_free(&statement);
    free(columns);
    return ok ? EXIT_DONE : print_failure(&failure);
}

ExitCode command_run(const Options *options) {
    OutputFormat format;
    ChError error = {0};
    if (output_format_named(options->format, &format, &error))
        return with_translation(options, NEEDS_CLICKHOUSE, run);
    Failure failure;
    fail_clickhouse(&failure, &error);
    return print_failure(&failure);
}
