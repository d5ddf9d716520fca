#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/catalog_loader.h"
#include "cli/interrupt.h"
#include "commands/commands.h"
#include "http/server.h"
#include "support/clock.h"
#include "support/installation.h"

static bool embeds_engines(const Options *options) {
    return !options->no_engines && suits_embedded_engines(options);
}

static bool check_options(const Options *options, Failure *failure) {
    if (options->no_engines && (options->postgres || options->clickhouse))
        return failed(failure, EXIT_USAGE,
                      "--no-engines takes files only; save the servers' tables with "
                      "`pg2click catalog`, and give that as --catalog");
    /* There, no grant stops the file() function from reading this machine's files. */
    if (options->allow_raw_sql && embeds_engines(options))
        return failed(failure, EXIT_USAGE,
                      "--allow-raw-sql is not safe on the embedded ClickHouse; give --clickhouse");
    return true;
}

/* With no tables given, the example shop stands in. */
static bool open_session(Session *session, const Options *options, Failure *failure) {
    Options chosen = *options;
    char *schema = NULL, *data = NULL;
    if (!names_a_catalog(options) && !options->data.count) {
        schema = find_shipped_file("examples/shop/schema.sql");
        data = embeds_engines(options) ? find_shipped_file("examples/shop/data.sql") : NULL;
        if (!schema) print_warning("the example shop is not installed; give --schema FILE");
        chosen.schemas = (StringList){(const char **)&schema, schema != NULL};
        chosen.data = (StringList){(const char **)&data, data != NULL};
    }
    if (embeds_engines(options)) fputs("Starting the embedded PostgreSQL and ClickHouse\n", stderr);
    bool ok =
        (embeds_engines(options) ? session_open_embedded : session_open)(session, &chosen, failure);
    free(schema);
    free(data);
    return ok;
}

static bool serve(HttpServer *server, Session *session, Failure *failure) {
    const atomic_bool *interrupted = interrupt_flag();
    /* Enough to keep the processors busy, with room beside a few long translations. */
    session->translations = gate_new(2 * (size_t)sysconf(_SC_NPROCESSORS_ONLN) + 4);
    if (!http_server_start(server, session, failure)) return false;
    printf("pg2click is ready at %s\n", http_server_url(server));
    fflush(stdout);
    while (!*interrupted) sleep_milliseconds(100);
    return true;
}

ExitCode command_serve(const Options *options) {
    signal(SIGPIPE, SIG_IGN);
    Failure failure;
    Session session = {0};
    HttpServer *server =
        check_options(options, &failure) ? http_server_bind(options, &failure) : NULL;
    bool ok =
        server && open_session(&session, options, &failure) && serve(server, &session, &failure);
    http_server_stop(server);
    session_close(&session);
    return ok ? EXIT_DONE : print_failure(&failure);
}
