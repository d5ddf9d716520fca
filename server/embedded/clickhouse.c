/* The embedded ClickHouse: libchdb's clickhouse-local, listening for HTTP. The library is loaded
 * only in its own process, so the program works without it and survives its crashes. */
#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "embedded/engine.h"
#include "support/file.h"
#include "support/installation.h"
#include "support/memory.h"

/* clickhouse-local logs in as `default`, which therefore can have no password; so do dictionaries
 * that read a local table. The one HTTP handler keeps that user out. It keeps web pages out too,
 * since a browser cannot send the header to another origin. */
#define CONFIGURATION                                                                              \
    "<clickhouse>\n"                                                                               \
    "  <users_config>config.xml</users_config>\n"                                                  \
    "  <http_handlers><rule>\n"                                                                    \
    "    <headers><X-ClickHouse-User>regex:^(admin|reader)$</X-ClickHouse-User></headers>\n"       \
    "    <handler><type>dynamic_query_handler</type></handler>\n"                                  \
    "  </rule></http_handlers>\n"                                                                  \
    "  <profiles><default/><reading>\n"                                                            \
    "    <readonly>2</readonly><max_memory_usage>4000000000</max_memory_usage>\n"                  \
    "    <constraints><max_memory_usage>\n"                                                        \
    "      <min>1</min><max>4000000000</max>\n"                                                    \
    "    </max_memory_usage></constraints>\n"                                                      \
    "  </reading></profiles>\n"                                                                    \
    "  <users>\n"                                                                                  \
    "    <default><password/><grants>\n"                                                           \
    "      <query>GRANT SYSTEM LISTEN, SELECT, dictGet ON *.*</query>\n"                           \
    "    </grants></default>\n"                                                                    \
    "    <admin><password>%s</password></admin>\n"                                                 \
    "    <reader><password>%s</password><profile>reading</profile><grants>\n"                      \
    "      <query>GRANT SELECT, dictGet ON *.*</query>\n"                                          \
    "      <query>REVOKE SELECT ON system.*</query>\n"                                             \
    "      <query>GRANT SELECT ON system.processes</query>\n"                                      \
    "      <query>GRANT SELECT ON system.numbers</query>\n"                                        \
    "    </grants></reader>\n"                                                                     \
    "  </users>\n"                                                                                 \
    "</clickhouse>\n"

static void initialise(const Engine *engine, Failure *failure) {
    char *configuration =
        format_string(CONFIGURATION, engine->passwords[ROLE_ADMIN], engine->passwords[ROLE_READER]);
    bool ok = write_private_file("config.xml", configuration, failure) &&
              write_private_file("listen.sql", "SYSTEM START LISTEN HTTP", failure);
    free(configuration);
    if (ok) _exit(0);
}

static void run(const Engine *engine, Failure *failure) {
    /* It waits for more queries on a pipe that never has any, and so serves until it is stopped. */
    int idle[2];
    if (pipe(idle) != 0 || dup2(idle[0], STDIN_FILENO) < 0) {
        failed(failure, EXIT_SERVER_FAILED, "cannot make a pipe: %s", strerror(errno));
        return;
    }
    char *launcher = find_helper_program("pg2click-clickhouse");
    if (!launcher) {
        failed(failure, EXIT_SERVER_FAILED, "pg2click-clickhouse is missing from the installation");
        return;
    }
    char *port = format_string("--http_port=%d", engine->port);
    char *configuration = format_string("--config-file=%s/config.xml", engine->folder);
    char *path = format_string("--path=%s/data", engine->folder);
    execute_engine(engine,
                   (const char *[]){launcher, engine->program, configuration, path,
                                    "--listen_host=127.0.0.1", port, "--queries-file=listen.sql",
                                    "--queries-file=/dev/stdin", NULL},
                   failure);
    free(path);
    free(configuration);
    free(port);
    free(launcher);
}

/* It opens the port last, once it can run queries. */
static bool finish_starting(const Engine *engine, Failure *failure) {
    (void)failure;
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)engine->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0) return false;
    bool listening = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return listening;
}

const EngineKind clickhouse_engine = {"ClickHouse", SIGKILL, initialise, run, finish_starting};
