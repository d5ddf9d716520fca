#include "commands/clickhouse_client.h"

#include <stdlib.h>

#include "cli/interrupt.h"
#include "output/status_line.h"
#include "support/file.h"
#include "support/memory.h"

bool fail_clickhouse(Failure *failure, const ChError *error) {
    ExitCode code = EXIT_SERVER_FAILED;
    if (error->kind == CH_ERROR_USAGE) code = EXIT_USAGE;
    if (error->kind == CH_ERROR_CANCELLED) code = EXIT_INTERRUPTED;
    if (error->kind == CH_ERROR_VALUE || error->kind == CH_ERROR_UNSUPPORTED ||
        error->kind == CH_ERROR_SYSTEM)
        code = EXIT_INVALID_INPUT;
    return failed(failure, code, "%s", error->message);
}

ChClient *open_clickhouse(const Options *options, Failure *failure) {
    if (!options->clickhouse) {
        failed(failure, EXIT_USAGE, "name a ClickHouse server with --clickhouse URL");
        return NULL;
    }
    char *secret = NULL;
    if (options->clickhouse_password_file) {
        secret = read_secret(options->clickhouse_password_file, failure);
        if (!secret) return NULL;
    }
    ChConfig config = {.url = options->clickhouse,
                       .password = secret ? secret : getenv("CLICKHOUSE_PASSWORD"),
                       .compression = options->compression,
                       .tls = options->tls,
                       .ca_file = options->ca_file,
                       .tls_minimum = options->tls_minimum,
                       .idle_timeout_ms = (int64_t)options->idle_timeout * 1000};
    ChError error = {0};
    ChClient *client = ch_client_new(&config, &error);
    if (!client) fail_clickhouse(failure, &error);
    free(secret);
    return client;
}

static void show_progress(void *context, const ChStatistics *so_far) {
    (void)context;
    status_line_show("Reading", so_far->read_rows, so_far->total_rows_to_read);
}

void watch_from_terminal(ChRequest *request, const Options *options) {
    interrupt_flag();
    request->cancelled = was_interrupted;
    request->timeout_ms = (int64_t)options->timeout * 1000;
    if (status_line_is_visible()) request->progress = show_progress;
}

static bool read_sql(const Options *options, Text *sql, Failure *failure) {
    const char *argument = options->arguments.count ? options->arguments.items[0] : "-";
    if (strcmp(argument, "-") != 0)
        text_add(sql, argument);
    else if (!read_file("-", sql, failure))
        return false;
    const char *text = bytes_text(sql);
    if (strlen(text) != sql->length)
        return failed(failure, EXIT_INVALID_INPUT, "the SQL holds a NUL byte; save it as UTF-8");
    return text[strspn(text, " \t\r\n")] || failed(failure, EXIT_USAGE, "there is no SQL to run");
}

/* Each name is a copy of NAME=VALUE, cut in two. */
static bool read_settings(const StringList *words, ChPair *settings, Failure *failure) {
    for (size_t i = 0; i < words->count; i++) {
        char *value = must(strdup(words->items[i]));
        settings[i].name = strsep(&value, "=");
        settings[i].value = value;
        if (!value || !*settings[i].name)
            return failed(failure, EXIT_USAGE, "--set takes NAME=VALUE, not \"%s\"",
                          words->items[i]);
    }
    return true;
}

ExitCode with_clickhouse_sql(const Options *options, const char *sql,
                             bool (*use)(const Options *, ChClient *, const ChRequest *,
                                         ChError *)) {
    Failure failure;
    Text given = {0};
    size_t count = options->settings.count;
    ChPair *settings = allocate_zeroed(count + 1, sizeof *settings);
    ChClient *client = open_clickhouse(options, &failure);
    bool ok = client && read_settings(&options->settings, settings, &failure) &&
              (sql || read_sql(options, &given, &failure));
    if (ok) {
        ChRequest request = {
            .sql = sql ? sql : given.data, .settings = settings, .setting_count = count};
        watch_from_terminal(&request, options);
        ChError error = {0};
        ok = use(options, client, &request, &error) || fail_clickhouse(&failure, &error);
        status_line_clear();
    }
    for (size_t i = 0; i < count; i++) free((void *)settings[i].name);
    free(settings);
    text_free(&given);
    ch_client_free(client);
    return ok ? EXIT_DONE : print_failure(&failure);
}
