/* with_engines COMMAND [ARGUMENT...]: runs the command beside fresh embedded engines, with their
 * administrators' URLs in PG2CLICK_TEST_POSTGRES and PG2CLICK_TEST_CLICKHOUSE, and exits as it
 * does. If both variables are already set, it starts nothing. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "embedded/embedded.h"

static _Noreturn void become(char **command) {
    execvp(command[0], command);
    perror(command[0]);
    _exit(127);
}

static int run(char **command, const atomic_bool *interrupted) {
    pid_t child = fork();
    if (child < 0) return 127;
    if (child == 0) become(command);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        if (*interrupted) kill(child, SIGTERM);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: with_engines COMMAND [ARGUMENT...]\n", stderr);
        return EXIT_USAGE;
    }
    if (getenv("PG2CLICK_TEST_POSTGRES") && getenv("PG2CLICK_TEST_CLICKHOUSE")) become(argv + 1);
    Failure failure;
    Embedded *engines = embedded_start(PG2CLICK_DEPS, interrupt_flag(), &failure);
    if (!engines) return (int)print_failure(&failure);
    setenv("PG2CLICK_TEST_POSTGRES", embedded_postgres(engines, ROLE_ADMIN), 1);
    setenv("PG2CLICK_TEST_CLICKHOUSE", embedded_clickhouse(engines, ROLE_ADMIN), 1);
    setenv("PG2CLICK_TEST_POSTGRES_READER", embedded_postgres(engines, ROLE_READER), 1);
    setenv("PG2CLICK_TEST_CLICKHOUSE_READER", embedded_clickhouse(engines, ROLE_READER), 1);
    int status = run(argv + 1, interrupt_flag());
    embedded_stop(engines);
    return status;
}
