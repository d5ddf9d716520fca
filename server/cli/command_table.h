/* command_table.h: the program's commands, and the help that is made from them. */
#ifndef SERVER_CLI_COMMAND_TABLE_H
#define SERVER_CLI_COMMAND_TABLE_H

#include "cli/options.h"

enum {
    CATALOG = FLAGS_CATALOG | FLAGS_CLICKHOUSE,
    TRANSLATES = CATALOG | FLAGS_TRANSLATION,
    EXPLAINS = TRANSLATES | FLAGS_JSON | FLAGS_EXPLAIN,
};

typedef struct {
    const char *name;
    ExitCode (*run)(const Options *options);
    unsigned flags; /* FlagGroups */
    size_t max_arguments;
    const char *arguments, *summary;
} Command;

const Command *find_command(const char *name);
void describe_program(Text *help);
void describe_command(const Command *command, Text *help);

#endif
