/* The client's contract with the code that calls it, on the real server. */
#include "clickhouse/insert.h"
#include "engine.h"
#include "native/digits.h"
#include "output/writer.h"
#include "support/clock.h"

#include <pthread.h>

static ChError outcome_of(const ChRequest *request) {
    ChError error = {0};
    ch_perform(engine, request, NULL, &error);
    return error;
}

TEST(parameters_arrive_as_they_were) {
    const char text[] = "a\t'b'\\N\n&c=%+\r";
    Bytes escaped = {0};
    ch_escape_parameter(text, &escaped);
    ChPair parameters[] = {{"text", escaped.data}, {"none", NULL}};
    ChRequest request = {.sql = "SELECT {text:String}, {none:Nullable(Int8)}",
                         .parameters = parameters,
                         .parameter_count = LENGTH_OF(parameters)};
    ChRows rows;
    ChError error = {0};
    assert_true(ch_fetch(engine, &request, &rows, &error));
    assert_string_equal(ch_rows_at(&rows, 0, 0), text);
    assert_null(ch_rows_at(&rows, 0, 1));
    ch_rows_free(&rows);
    bytes_free(&escaped);
}

TEST(final_statistics_count_every_row) {
    ChRequest request = {.sql = "SELECT number FROM numbers(300000)", .final_statistics = true};
    ChStatistics statistics;
    assert_true(ch_perform(engine, &request, &statistics, &(ChError){0}));
    assert_int_equal(statistics.read_rows, 300000);
    assert_true(statistics.elapsed_ns > 0);
}

TEST(an_aggregate_state_is_refused_by_name) {
    ChError error = outcome_of(&(ChRequest){.sql = "SELECT [uniqState(1)] AS u"});
    assert_int_equal(error.kind, CH_ERROR_UNSUPPORTED);
    assert_holds(error.message, "column \"u\": AggregateFunction(uniq, UInt8)");
}

TEST(a_postgres_type_gives_postgres_text) {
    static const OutputColumn columns[] = {{"b", "boolean"},
                                           {"b", "boolean[]"},
                                           {"raw", "bytea"},
                                           {"at", "timestamp with time zone"},
                                           {"local", "timestamp without time zone"},
                                           {"n", "numeric"}};
    ChRequest request = {.sql = "SELECT 1 = 1, [0, NULL], 'a\\xff', toDateTime64(0.5, 6, 'UTC'), "
                                "toDateTime64(0, 6, 'UTC'), toDecimal128(1.5, 10)"};
    static const char *const expected[] = {
        [OUTPUT_CSV] =
            "b,b,raw,at,local,n\n"
            "t,\"{f,NULL}\",\\x61ff,1970-01-01 05:30:00.5+05:30,1970-01-01 00:00:00,1.5\n",
        [OUTPUT_JSONL] =
            "{\"b\":true,\"b_1\":[false,null],\"raw\":\"\\\\x61ff\","
            "\"at\":\"1970-01-01 05:30:00.5+05:30\",\"local\":\"1970-01-01 00:00:00\",\"n\":1.5}\n"};
    for (OutputFormat format = 0; format < LENGTH_OF(expected); format++) {
        if (!expected[format]) continue;
        char *text = NULL;
        size_t length = 0;
        Output output = {format, open_memstream(&text, &length), columns, LENGTH_OF(columns),
                         "Asia/Kolkata"};
        assert_true(output_query(&output, engine, &request, &(ChError){0}));
        assert_int_equal(fclose(output.file), 0);
        assert_string_equal(text, expected[format]);
        free(text);
    }
}

TEST(wide_keys_are_read) {
    ChRows rows;
    ChRequest request = {.sql = "SELECT toLowCardinality(toString(number)) FROM numbers(70000) "
                                "SETTINGS max_block_size = 70000"};
    assert_true(ch_fetch(engine, &request, &rows, &(ChError){0}));
    assert_string_equal(ch_rows_at(&rows, 69999, 0), "69999");
    ch_rows_free(&rows);
}

/* With the server's own check of the connection off, only a KILL stops it. */
static const char endless[] = "SELECT sum(sleepEachRow(0.01)) AS endless FROM system.numbers "
                              "SETTINGS max_block_size = 1, max_execution_time = 600";
static const ChPair no_hang_up_check = {"cancel_http_readonly_queries_on_client_close", "0"};

static void await_no_endless_query(void) {
    ChRequest request = {.sql = "SELECT 1 FROM system.processes WHERE query LIKE 'SELECT sum%' "
                                "AND current_database = currentDatabase()"};
    for (int attempt = 0; attempt < 600; attempt++, sleep_milliseconds(50)) {
        ChRows rows;
        assert_true(ch_fetch(engine, &request, &rows, &(ChError){0}));
        bool gone = rows.row_count == 0;
        ch_rows_free(&rows);
        if (gone) return;
    }
    fail_msg("the query is still running on the server");
}

static void note_rows(void *rows, const ChStatistics *so_far) {
    *(uint64_t *)rows = so_far->read_rows;
}

static bool has_read_rows(void *rows) { return *(uint64_t *)rows > 0; }

TEST(progress_is_reported_and_cancelling_stops_the_server) {
    uint64_t rows = 0;
    ChRequest request = {.sql = endless,
                         .settings = &no_hang_up_check,
                         .setting_count = 1,
                         .progress = note_rows,
                         .cancelled = has_read_rows,
                         .context = &rows};
    assert_int_equal(outcome_of(&request).kind, CH_ERROR_CANCELLED);
    await_no_endless_query();
}

TEST(a_timeout_stops_the_server) {
    ChRequest request = {
        .sql = endless, .settings = &no_hang_up_check, .setting_count = 1, .timeout_ms = 300};
    assert_int_equal(outcome_of(&request).kind, CH_ERROR_TIMEOUT);
    await_no_endless_query();
}

/* Returns NULL if every answer was this thread's own. */
static void *ask_many_times(void *number) {
    char *sql = format_string("SELECT %d FROM numbers(500)", *(int *)number);
    bool right = true;
    for (int i = 0; i < 10 && right; i++) {
        ChRows rows;
        right = ch_fetch(engine, &(ChRequest){.sql = sql}, &rows, &(ChError){0}) &&
                rows.row_count == 500 &&
                strtol(ch_rows_at(&rows, 499, 0), NULL, 10) == *(int *)number;
        ch_rows_free(&rows);
    }
    free(sql);
    return right ? NULL : number;
}

TEST(threads_share_a_client) {
    pthread_t threads[40];
    int numbers[LENGTH_OF(threads)];
    for (size_t i = 0; i < LENGTH_OF(threads); i++) {
        numbers[i] = (int)i;
        assert_int_equal(pthread_create(&threads[i], NULL, ask_many_times, &numbers[i]), 0);
    }
    for (size_t i = 0; i < LENGTH_OF(threads); i++) {
        void *wrong = NULL;
        pthread_join(threads[i], &wrong);
        assert_null(wrong);
    }
}

TEST(a_failed_insert_counts_its_confirmed_rows) {
    perform("CREATE TABLE bounded (n Int64, CONSTRAINT small CHECK n < 250) ENGINE = Memory");
    ChInsertTarget target = {.table = "bounded",
                             .columns = &(ChInsertColumn){"n"},
                             .column_count = 1,
                             .batch_bytes = 100 * sizeof(int64_t)};
    ChError error = {0};
    ChInsert *insert = ch_insert_start(engine, &target, &error);
    for (uint64_t n = 0; error.kind == CH_OK; n++) {
        char text[40];
        ch_insert_row(insert, &(Slice){text, (size_t)(put_unsigned(text, n) - text)}, &error);
    }
    assert_holds(error.message, "VIOLATED_CONSTRAINT");
    assert_int_equal(ch_insert_written(insert), 200);
    assert_answer(engine, "SELECT count() FROM bounded", "200");
    ch_insert_close(insert);
}

/* The server checks the checksum of each frame. Lengths vary, as its code path does with them. */
TEST(frames_of_every_size_pass_the_servers_checksum) {
    perform("CREATE TABLE blobs (s String) ENGINE = Memory");
    ChInsertTarget target = {
        .table = "blobs", .columns = &(ChInsertColumn){"s"}, .column_count = 1, .batch_bytes = 1};
    ChError error = {0};
    ChInsert *insert = ch_insert_start(engine, &target, &error);
    Bytes noise = {0};
    for (uint64_t seed = 1; noise.length < 2500000;)
        bytes_append(&noise, &(uint64_t){next_random(&seed)}, sizeof seed);
    for (size_t length = 0; length <= 300; length++) {
        ch_insert_row(insert, &(Slice){noise.data, length < 300 ? length : noise.length}, &error);
        assert_ok(&error);
    }
    assert_answer(engine, "SELECT count(), max(length(s)) FROM blobs", "301|2500000");
    ch_insert_close(insert);
    bytes_free(&noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_arrive_as_they_were),
        cmocka_unit_test(final_statistics_count_every_row),
        cmocka_unit_test(an_aggregate_state_is_refused_by_name),
        cmocka_unit_test(a_postgres_type_gives_postgres_text),
        cmocka_unit_test(wide_keys_are_read),
        cmocka_unit_test(progress_is_reported_and_cancelling_stops_the_server),
        cmocka_unit_test(a_timeout_stops_the_server),
        cmocka_unit_test(threads_share_a_client),
        cmocka_unit_test(a_failed_insert_counts_its_confirmed_rows),
        cmocka_unit_test(frames_of_every_size_pass_the_servers_checksum),
    };
    return cmocka_run_group_tests(tests, create_database, drop_database);
}
