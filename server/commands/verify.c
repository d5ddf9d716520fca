#include "execute/verify.h"

#include "cli/job_command.h"
#include "commands/commands.h"
#include "execute/judge.h"
#include "report/report.h"
#include "support/json.h"

enum { ROWS_TO_SHOW = 20 };

static ExitCode verify(const Options *options, const Job *job, const Translation *translation) {
    Failure failure;
    cJSON *verification = verify_translation(job, translation, ROWS_TO_SHOW, &failure);
    if (!verification) return print_failure(&failure);
    print_json_or(add_verification_text, options->json, verification);
    bool differ = json_is(verification, "outcome", OUTCOME_DIFFERENT);
    cJSON_Delete(verification);
    return differ ? EXIT_ANSWERS_DIFFER : EXIT_DONE;
}

ExitCode command_verify(const Options *options) {
    return with_translation(options, NEEDS_POSTGRES, verify);
}
