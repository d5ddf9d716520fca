/* pg2click: the program that users run. Loading the network libraries takes several times as long
 * as a translation, so this one links none. It translates from files by itself, and for anything
 * else, help and usage errors included, it becomes pg2click-full. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/catalog_inputs.h"
#include "cli/command_table.h"
#include "commands/commands.h"
#include "support/file.h"
#include "support/installation.h"
#include "support/memory.h"

static const Command own_commands[] = {
    {"translate", command_translate, TRANSLATES, 1},
    {"explain", command_explain, EXPLAINS, 1},
    {"ddl", command_ddl, CATALOG, 0},
};

static _Noreturn void hand_over(char **words) {
    char *program = find_helper_program("pg2click-full");
    if (program) execv(program, words);
    Failure failure;
    failed(&failure, EXIT_USAGE, "cannot run pg2click-full, which comes with this program: %s",
           strerror(program ? errno : ENOENT));
    _exit((int)print_failure(&failure));
}

/* No server is named by the time these are called. */
bool add_live_postgres(Inputs *inputs, const Options *options, Failure *failure) {
    (void)inputs, (void)failure;
    return !options->postgres;
}

bool add_live_clickhouse(Inputs *inputs, const Options *options, Failure *failure) {
    (void)inputs, (void)failure;
    return !options->clickhouse;
}

/* A config file may be a pipe, which can be read only once, so it is left to the other program. */
static bool names_a_config(char *const *words) {
    for (; *words; words++)
        if (!strncmp(*words, "--config", strlen("--config"))) return true;
    return getenv("PG2CLICK_CONFIG") != NULL;
}

int main(int argc, char **argv) {
    const Command *command = NULL;
    for (size_t i = 0; argc > 1 && i < LENGTH_OF(own_commands); i++)
        if (!strcmp(argv[1], own_commands[i].name)) command = &own_commands[i];
    if (!command || names_a_config(argv)) hand_over(argv);

    Options options;
    Failure failure;
    if (!options_parse(&options, command->flags, argv + 2, &failure) || options.help ||
        options.arguments.count > command->max_arguments || options.postgres || options.clickhouse)
        hand_over(argv);
    ExitCode code = command->run(&options);
    options_free(&options);
    return (int)finish_output(code);
}
