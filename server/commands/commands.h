/* commands.h: one function for each command. Each prints its own errors. */
#ifndef SERVER_COMMANDS_COMMANDS_H
#define SERVER_COMMANDS_COMMANDS_H

#include "cli/options.h"

ExitCode command_translate(const Options *options);
ExitCode command_explain(const Options *options);
ExitCode command_ddl(const Options *options);
ExitCode command_catalog(const Options *options);
ExitCode command_run(const Options *options);
ExitCode command_verify(const Options *options);
ExitCode command_race(const Options *options);
ExitCode command_serve(const Options *options);
ExitCode command_load(const Options *options);
ExitCode command_sample(const Options *options);
ExitCode command_query(const Options *options);
ExitCode command_perform(const Options *options);
ExitCode command_server_version(const Options *options);

#endif
