/* job_command.h: what every command that runs a translated query starts from. */
#ifndef SERVER_CLI_JOB_COMMAND_H
#define SERVER_CLI_JOB_COMMAND_H

#include "execute/job.h"

typedef ExitCode JobCommand(const Options *options, const Job *job, const Translation *translation);

/* With NEEDS_ONE_STATEMENT, a split plan will not do. */
typedef enum { NEEDS_CLICKHOUSE, NEEDS_POSTGRES, NEEDS_ONE_STATEMENT } JobNeeds;

/* Reads the query, opens the engines and calls `use` if the translation can be run; otherwise
 * prints why not. With --data the engines are embedded ones. */
ExitCode with_translation(const Options *options, JobNeeds needs, JobCommand *use);

#endif
