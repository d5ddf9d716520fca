#include "cli/command_table.h"

#include <string.h>

#include "commands/commands.h"
#include "support/memory.h"

enum {
    EXECUTES = TRANSLATES | FLAGS_TIMEOUT | FLAGS_EMBEDDED,
    UNTRANSLATED = FLAGS_CLICKHOUSE | FLAGS_TIMEOUT | FLAGS_SETTINGS,
};

static const Command commands[] = {
    {"translate", command_translate, TRANSLATES, 1, "[FILE|-]",
     "Print a PostgreSQL query as ClickHouse SQL"},
    {"explain", command_explain, EXPLAINS, 1, "[FILE|-]",
     "Show both sides, the rewrites and the join plan; or a workload's readiness"},
    {"ddl", command_ddl, CATALOG, 0, "", "Print ClickHouse tables for the PostgreSQL schema"},
    {"catalog", command_catalog, CATALOG, 0, "", "Print a JSON snapshot for --catalog"},
    {"run", command_run, EXECUTES | FLAGS_SPLIT | FLAGS_FORMAT | FLAGS_WRITE, 1, "[FILE|-]",
     "Translate a query, run it on ClickHouse and print its rows"},
    {"verify", command_verify, EXECUTES | FLAGS_SPLIT | FLAGS_JSON, 1, "[FILE|-]",
     "Run a query on both engines and compare the answers"},
    {"race", command_race, EXECUTES | FLAGS_JSON | FLAGS_RACE, 1, "[FILE|-]",
     "Time a query's join strategies against each other"},
    {"serve", command_serve, EXECUTES | FLAGS_SPLIT | FLAGS_SERVE, 0, "",
     "Serve the playground and the HTTP API; with no servers given, on embedded ones"},
    {"load", command_load, CATALOG | FLAGS_LOAD, SIZE_MAX, "[TABLE...]",
     "Copy tables from PostgreSQL to ClickHouse"},
    {"sample", command_sample, CATALOG | FLAGS_SAMPLE, 1, "[FILE|-]",
     "Print INSERTs of awkward rows for the schema, or for one query's tables"},
    {"query", command_query, UNTRANSLATED | FLAGS_FORMAT, 1, "[SQL|-]",
     "Run ClickHouse's own SQL and print its rows"},
    {"perform", command_perform, UNTRANSLATED, 1, "[SQL|-]",
     "Run a statement of ClickHouse's own SQL"},
    {"server-version", command_server_version, FLAGS_CLICKHOUSE | FLAGS_TIMEOUT, 0, "",
     "Print the ClickHouse server's version"},
};

const Command *find_command(const char *name) {
    for (size_t i = 0; i < LENGTH_OF(commands); i++)
        if (!strcmp(commands[i].name, name)) return &commands[i];
    return NULL;
}

void describe_program(Text *help) {
    text_add(help, "pg2click turns PostgreSQL SQL into ClickHouse SQL that gives the same answer.\n"
                   "\nUsage: pg2click COMMAND [OPTIONS]\n\nCommands:\n");
    for (size_t i = 0; i < LENGTH_OF(commands); i++)
        text_format(help, "  %-15s %s\n", commands[i].name, commands[i].summary);
    text_add(help, "\nExample:\n"
                   "  echo 'SELECT id / 2 FROM orders' | pg2click translate --schema schema.sql\n"
                   "\n`pg2click COMMAND --help` lists a command's options, and `pg2click --version`"
                   " the version.\n"
                   "\nExit status: 0 done, 1 invalid input, 2 usage, 3 cannot be translated whole,"
                   "\n             4 a server failed, 5 the answers differ.\n");
}

void describe_command(const Command *command, Text *help) {
    text_format(help, "%s.\n\nUsage: pg2click %s [OPTIONS]%s%s\n\nOptions:\n", command->summary,
                command->name, *command->arguments ? " " : "", command->arguments);
    options_describe(command->flags, help);
}
