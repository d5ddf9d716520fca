/* older_clickhouse LIBCHDB COMMAND...: runs the command with PG2CLICK_TEST_CLICKHOUSE naming that
 * library's engine. libchdb 26.5 has no HTTP server, so this passes the test harness's requests on
 * to it: a statement in the body, and its settings in the URL. */
#include <arpa/inet.h>
#include <dlfcn.h>
#include <microhttpd.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clickhouse/client.h"
#include "support/memory.h"
#include "support/text.h"

static struct {
    void **(*connect)(int, char **);
    void (*close)(void **);
    void *(*query)(void *, const char *, size_t, const char *, size_t);
    const char *(*error)(void *), *(*buffer)(void *);
    size_t (*length)(void *);
    void (*destroy)(void *);
} chdb;

static void **new_session(void) { return must(chdb.connect(1, (char *[]){"clickhouse", NULL})); }

static enum MHD_Result add_setting(void *script, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    if (!strcmp(name, "wait_end_of_query") || !strcmp(name, "default_format")) return MHD_YES;
    if (!strcmp(name, "database")) {
        text_add(script, "USE ");
        ch_quote_name(value, script);
    } else {
        text_format(script, "SET %s = ", name);
        ch_quote_literal(value, script);
    }
    text_add(script, ";");
    return MHD_YES;
}

static enum MHD_Result answer(struct MHD_Connection *connection, const Text *statement) {
    static const char format[] = "TabSeparatedWithNamesAndTypes";
    Text settings = {0};
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_setting, &settings);
    void **session = new_session();
    void *result = chdb.query(*session, settings.data, settings.length, format, strlen(format));
    if (!chdb.error(result)) {
        chdb.destroy(result);
        result = chdb.query(*session, statement->data, statement->length, format, strlen(format));
    }
    const char *error = chdb.error(result);
    struct MHD_Response *response = MHD_create_response_from_buffer_copy(
        error ? strlen(error) : chdb.length(result), error ? error : chdb.buffer(result));
    const char *zone =
        MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "session_timezone");
    if (zone) MHD_add_response_header(response, "X-ClickHouse-Timezone", zone);
    enum MHD_Result queued = MHD_queue_response(connection, error ? 500 : 200, response);
    MHD_destroy_response(response);
    chdb.destroy(result);
    chdb.close(session);
    text_free(&settings);
    return queued;
}

static enum MHD_Result handle(void *unused, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state) {
    (void)unused, (void)url, (void)method, (void)version;
    Text *body = *state;
    if (!body) *state = allocate_zeroed(1, sizeof *body);
    if (!body) return MHD_YES;
    if (*size) {
        text_add_bytes(body, data, *size);
        *size = 0;
        return MHD_YES;
    }
    enum MHD_Result result = answer(connection, body);
    text_free(body);
    free(body);
    return result;
}

int main(int argc, char **argv) {
    void *library = argc > 2 ? dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL) : NULL;
    if (!library) {
        fprintf(stderr, "%s\n",
                argc > 2 ? dlerror() : "usage: older_clickhouse LIBCHDB COMMAND...");
        return 2;
    }
    chdb.connect = must(dlsym(library, "chdb_connect"));
    chdb.close = must(dlsym(library, "chdb_close_conn"));
    chdb.query = must(dlsym(library, "chdb_query_n"));
    chdb.error = must(dlsym(library, "chdb_result_error"));
    chdb.buffer = must(dlsym(library, "chdb_result_buffer"));
    chdb.length = must(dlsym(library, "chdb_result_length"));
    chdb.destroy = must(dlsym(library, "chdb_destroy_query_result"));
    void **keeps_the_tables = new_session();

    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *server = must(MHD_start_daemon(
        MHD_USE_INTERNAL_POLLING_THREAD, 0, NULL, NULL, handle, NULL, MHD_OPTION_SOCK_ADDR,
        &loopback, MHD_OPTION_THREAD_STACK_SIZE, (size_t)16 << 20, MHD_OPTION_END));
    char url[32];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%d",
                   MHD_get_daemon_info(server, MHD_DAEMON_INFO_BIND_PORT)->port);
    setenv("PG2CLICK_TEST_CLICKHOUSE", url, 1);
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ) == 0)
        waitpid(child, &status, 0);
    MHD_stop_daemon(server);
    chdb.close(keeps_the_tables);
    return status != 0;
}
