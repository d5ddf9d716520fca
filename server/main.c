/* pg2click-full: every command. Users reach it through front/main.c. */
#include <string.h>

#include "cli/command_table.h"
#include "pg2click.h"
#include "support/file.h"

static ExitCode print_usage_failure(const Failure *failure, const Command *command) {
    print_failure(failure);
    if (failure->code == EXIT_USAGE)
        fprintf(stderr, "Try `pg2click %s%s--help`.\n", command ? command->name : "",
                command ? " " : "");
    return failure->code;
}

static ExitCode print_help(const Command *command, FILE *stream, ExitCode code) {
    Text help = {0};
    if (command)
        describe_command(command, &help);
    else
        describe_program(&help);
    text_flush(&help, stream);
    return code;
}

static ExitCode run_command(const Command *command, char *const *words) {
    Options options;
    Failure failure;
    bool ok = options_parse(&options, command->flags, words, &failure);
    /* The extra word is not quoted back: it is often the tail of an unquoted CONNINFO. */
    if (ok && options.arguments.count > command->max_arguments)
        ok = failed(&failure, EXIT_USAGE,
                    "%s takes %s, but got %zu; put a value that has spaces in quotes",
                    command->name, command->max_arguments ? "one argument" : "no arguments",
                    options.arguments.count);
    ExitCode code = options.help ? print_help(command, stdout, EXIT_DONE)
                    : ok         ? command->run(&options)
                                 : print_usage_failure(&failure, command);
    options_free(&options);
    return code;
}

static ExitCode dispatch(char *const *words) {
    const char *name = words[0];
    if (!name) return print_help(NULL, stderr, EXIT_USAGE);
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help"))
        return print_help(words[1] ? find_command(words[1]) : NULL, stdout, EXIT_DONE);
    if (!strcmp(name, "--version")) {
        printf("pg2click %s\n", pg2click_version());
        return EXIT_DONE;
    }
    const Command *command = find_command(name);
    if (command) return run_command(command, words + 1);
    Failure failure;
    if (name[0] == '-')
        failed(&failure, EXIT_USAGE, "the command comes first, before its options");
    else
        failed(&failure, EXIT_USAGE, "unknown command \"%s\"", name);
    return print_usage_failure(&failure, NULL);
}

int main(int argc, char **argv) { return (int)finish_output(dispatch(argv + (argc > 0))); }
