#include "cli/job_command.h"

#include "cli/catalog_loader.h"
#include "cli/interrupt.h"
#include "cli/query_input.h"
#include "execute/split.h"
#include "support/clock.h"

static ExitCode use_translation(const QueryInput *input, const Session *session, JobNeeds needs,
                                JobCommand *use) {
    Job job = {.session = session,
               .query = {input->query.data, input->query.length},
               .options = input->options->translation,
               .limits = {monotonic_seconds(), (double)input->options->timeout, was_interrupted},
               .may_write = input->options->write};
    Translation translation = job_translate(&job);
    bool may_split = needs != NEEDS_ONE_STATEMENT;
    ExitCode code = may_split && can_execute(&job, &translation)
                        ? EXIT_DONE
                        : print_verdict(input, &translation.result);
    if (may_split && code != EXIT_DONE && translation.result.verdict == PG2CLICK_SPLIT)
        fputs("hint: with --postgres CONNINFO, PostgreSQL does that part\n", stderr);
    if (code == EXIT_DONE) code = use(input->options, &job, &translation);
    translation_free(&translation);
    return code;
}

ExitCode with_translation(const Options *options, JobNeeds needs, JobCommand *use) {
    bool needs_postgres = needs == NEEDS_POSTGRES;
    Failure failure;
    if (!options->data.count && (!options->clickhouse || (needs_postgres && !options->postgres))) {
        failed(&failure, EXIT_USAGE,
               "this command needs %s--clickhouse URL, or --schema FILE and --data FILE to run on "
               "embedded engines",
               needs_postgres ? "--postgres CONNINFO and " : "");
        return print_failure(&failure);
    }
    QueryInput input;
    Session session = {0};
    bool embeds = options->data.count && suits_embedded_engines(options);
    bool ok = query_input_read(&input, options, &failure) &&
              (embeds ? session_open_embedded : session_open)(&session, options, &failure);
    ExitCode code = ok ? use_translation(&input, &session, needs, use) : print_failure(&failure);
    session_close(&session);
    query_input_free(&input);
    return code;
}
