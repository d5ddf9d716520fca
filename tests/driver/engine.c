#include "engine.h"

#include <stdio.h>
#include <unistd.h>

ChClient *engine;
static char database[32];

ChClient *connect_with(const char *compression) {
    const char *server = getenv("PG2CLICK_TEST_CLICKHOUSE");
    assert_non_null(server);
    char *url = format_string("%s?database=%s", server, database);
    ChError error = {0};
    ChClient *client = ch_client_new(&(ChConfig){.url = url, .compression = compression}, &error);
    assert_ok(&error);
    free(url);
    return client;
}

void perform(const char *format, ...) {
    char *sql = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&sql, format, arguments) > 0);
    va_end(arguments);
    static const ChPair settings[] = {{"allow_suspicious_low_cardinality_types", "1"},
                                      {"allow_suspicious_variant_types", "1"},
                                      {"allow_experimental_nullable_tuple_type", "1"},
                                      {"flatten_nested", "0"},
                                      {"async_insert", "0"}};
    ChRequest request = {.sql = sql, .settings = settings, .setting_count = LENGTH_OF(settings)};
    ChError error = {0};
    if (!ch_perform(engine, &request, NULL, &error)) fail_msg("%s: %s", sql, error.message);
    free(sql);
}

void assert_answer(ChClient *client, const char *sql, const char *expected) {
    ChRows rows;
    ChError error = {0};
    if (!ch_fetch(client, &(ChRequest){.sql = sql}, &rows, &error))
        fail_msg("%s: %s", sql, error.message);
    Bytes found = {0};
    for (size_t i = 0; i < rows.row_count * rows.column_count; i++)
        bytes_format(&found, "%s%s", i ? "|" : "", rows.cells[i] ? rows.cells[i] : "~");
    assert_string_equal(bytes_text(&found), expected);
    bytes_free(&found);
    ch_rows_free(&rows);
}

int create_database(void **state) {
    (void)state;
    engine = connect_with(NULL);
    (void)snprintf(database, sizeof database, "driver_test_%d", (int)getpid());
    perform("CREATE DATABASE %s", database);
    ch_client_free(engine);
    engine = connect_with(NULL);
    return 0;
}

int drop_database(void **state) {
    (void)state;
    perform("DROP DATABASE %s SYNC", database);
    ch_client_free(engine);
    return 0;
}
