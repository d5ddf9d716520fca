#include "execute/race.h"

#include "cli/job_command.h"
#include "commands/commands.h"
#include "report/report.h"
#include "support/json.h"

static ExitCode race(const Options *options, const Job *job, const Translation *translation) {
    Failure failure;
    uint64_t rounds = options->rounds ? options->rounds : DEFAULT_ROUNDS;
    cJSON *result = race_translation(job, translation, rounds, &failure);
    if (!result) return print_failure(&failure);
    print_json_or(add_race_text, options->json, result);
    bool same = cJSON_IsTrue(json_member(result, "same"));
    cJSON_Delete(result);
    return same ? EXIT_DONE : EXIT_ANSWERS_DIFFER;
}

ExitCode command_race(const Options *options) {
    return with_translation(options, NEEDS_ONE_STATEMENT, race);
}
