/* Every type, through the real server: written in SQL, read as text, written back from that text.
 * The bytes that the server sends for them then test the decoder alone. */
#include "clickhouse/insert.h"
#include "clickhouse/request_url.h"
#include "clickhouse/transfer.h"
#include "engine.h"
#include "native/cell_text.h"
#include "native/decoder.h"

typedef struct {
    const char *type;
    const char *values; /* ClickHouse's SQL, and */
    const char *texts;  /* our text for the same, each joined by "|" */
    bool read_only;     /* the text does not say enough to write the value back */
} Case;

static const Case cases[] = {
    {"Bool", "true|false", "true|false"},
    {"Int8", "-128|127", "-128|127"},
    {"Int16", "-32768|0", "-32768|0"},
    {"Int32", "-2147483648|2147483647", "-2147483648|2147483647"},
    {"Int64", "-9223372036854775808|10", "-9223372036854775808|10"},
    {"Int128", "bitShiftLeft(1::Int128, 127)|-1", "-170141183460469231731687303715884105728|-1"},
    {"Int256", "bitShiftLeft(1::Int256, 255)",
     "-57896044618658097711785492504343953926634992332820282019728792003956564819968"},
    {"UInt8", "0|255", "0|255"},
    {"UInt16", "65535", "65535"},
    {"UInt32", "4294967295", "4294967295"},
    {"UInt64", "18446744073709551615", "18446744073709551615"},
    {"UInt128", "'100000000000000000000000000000000000001'",
     "100000000000000000000000000000000000001"},
    {"UInt256", "bitNot(0::UInt256)",
     "115792089237316195423570985008687907853269984665640564039457584007913129639935"},
    {"BFloat16", "1.5|-256", "1.5|-256"},
    {"Float32", "0.1|1e6|-inf", "0.1|1e+06|-Infinity"},
    {"Float64", "0.1 + 0.2|-0.|nan|5e-324|123456789012345",
     "0.30000000000000004|-0|NaN|5e-324|123456789012345"},
    {"Decimal(9, 2)", "'-0.05'|'9999999.99'|0", "-0.05|9999999.99|0.00"},
    {"Decimal(18, 18)", "'0.000000000000000001'", "0.000000000000000001"},
    {"Decimal(38, 10)", "'-1234567890123456789012345678.5'",
     "-1234567890123456789012345678.5000000000"},
    {"Decimal(76, 0)", "repeat('9', 76)",
     "9999999999999999999999999999999999999999999999999999999999999999999999999999"},
    {"String", "''|'a\\nb\\\\'|'caf\xc3\xa9 \\xff'", "|a\nb\\|caf\xc3\xa9 \xff"},
    {"FixedString(3)", "'abc'", "abc"},
    {"Date", "'1970-01-01'|'2149-06-06'", "1970-01-01|2149-06-06"},
    {"Date32", "'1900-01-01'|'2000-02-29'|'2299-12-31'", "1900-01-01|2000-02-29|2299-12-31"},
    {"DateTime('Asia/Tokyo')", "0|4294967295", "1970-01-01 09:00:00|2106-02-07 15:28:15"},
    {"DateTime64(6, 'UTC')", "'1969-12-31 23:59:59.999999'", "1969-12-31 23:59:59.999999"},
    {"DateTime64(9, 'America/New_York')", "'2200-07-01 12:00:00.5'|'1950-01-01 00:00:00'",
     "2200-07-01 12:00:00.500000000|1950-01-01 00:00:00.000000000"},
    {"Time", "'-999:59:59'|'01:02:03'", "-999:59:59|01:02:03"},
    {"Time64(3)", "'-00:00:01.25'", "-00:00:01.250"},
    {"IntervalDay", "toIntervalDay(-3)", "-3"},
    {"UUID", "'00112233-4455-6677-8899-aabbccddeeff'", "00112233-4455-6677-8899-aabbccddeeff"},
    {"IPv4", "'192.0.2.1'", "192.0.2.1"},
    {"IPv6", "'2001:db8::1'|'::ffff:192.0.2.1'", "2001:db8::1|::ffff:192.0.2.1"},
    {"Enum8('a\\'b' = -1, 'c,)' = 2)", "-1|2", "a'b|c,)"},
    {"Nullable(Enum16('x' = 1000))", "NULL|'x'", "~|x"},
    {"Nullable(String)", "NULL|''", "~|"},
    {"LowCardinality(String)", "'a'|''|'a'", "a||a"},
    {"LowCardinality(Nullable(String))", "''|NULL|'a'", "|~|a"},
    {"LowCardinality(Nullable(Date))", "NULL|'2020-01-01'", "~|2020-01-01"},
    {"Array(Nullable(String))", "[]|['', 'null', NULL, 'a \"b\\\\', '{,}', 'c']",
     "{}|{\"\",\"null\",NULL,\"a \\\"b\\\\\",\"{,}\",c}"},
    {"Array(Array(Nullable(Int32)))", "[[1, NULL], [], [3]]|[]", "{{1,NULL},{},{3}}|{}"},
    {"Array(DateTime64(6, 'UTC'))", "['2024-02-29 01:02:03.000004']",
     "{\"2024-02-29 01:02:03.000004\"}"},
    {"Array(LowCardinality(String))", "[]|[]", "{}|{}"},
    {"Tuple(Int8, Array(LowCardinality(Nullable(String))))", "(1, ['a', NULL])",
     "(1,\"{a,NULL}\")"},
    {"Tuple(`a b` Nullable(String), c String)", "(NULL, '')|('{', 'y\"\\\\')",
     "(,\"\")|({,\"y\"\"\\\\\")"},
    {"Nullable(Tuple(Int8, String))", "NULL|(1, 'a')", "~|(1,a)"},
    {"Tuple()", "tuple()", "()"},
    {"Nested(a Int8, b String)", "[(1, 'x'), (2, 'y z')]", "{\"(1,x)\",\"(2,\\\"y z\\\")\"}"},
    {"Map(LowCardinality(String), Nullable(Int8))", "map()|map('a=>', 1, '', NULL)",
     "|\"a=>\"=>\"1\", \"\"=>NULL"},
    {"Map(Int8, Array(String))", "map(1, ['a', 'b'])", "\"1\"=>\"{a,b}\""},
    {"SimpleAggregateFunction(sum, Int64)", "7", "7"},
    {"Point", "(1.5, -2)", "(1.5,-2)"},
    {"Polygon", "[[(0, 0), (1, 1)]]", "{{\"(0,0)\",\"(1,1)\"}}"},
    {"Geometry", "(1, 2)::Point|NULL", "(1,2)|~"},
    {"JSON", "'{\"a\": {\"b\": [1, 2]}}'|'{}'", "{\"a\":{\"b\":[1,2]}}|{}"},
    {"Array(Nullable(JSON))", "[NULL, '{\"a\": 1}']", "{NULL,\"{\\\"a\\\":1}\"}"},
    {"Variant(Array(Int8), Float64, Int64, LowCardinality(String))",
     "9007199254740993::Int64|NULL|0.5::Float64|[1]::Array(Int8)|toLowCardinality('x')",
     "9007199254740993|~|0.5|{1}|x"},
    {"Variant(Int8, LowCardinality(String))", "1::Int8", "1"},
    {"Dynamic", "'x'|NULL", "x|~"},
    {"Array(Dynamic(max_types=1))",
     "[1::Int8::Dynamic, 'a'::Dynamic, [0.5]::Array(Float64)::Dynamic, NULL]", "{1,a,{0.5},NULL}",
     true},
    {"QBit(Float32, 9)", "[1, 2, 3, 4, 5, 6, 7, 8, -0.1]", "{1,2,3,4,5,6,7,8,-0.1}", true},
};

static int fill_tables(void **state) {
    create_database(state);
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Bytes rows = {0};
        char *values = must(strdup(cases[i].values)), *rest = values;
        for (int id = 0; rest; id++)
            bytes_format(&rows, "%sSELECT %d, CAST(%s AS %s)", id ? " UNION ALL " : "", id,
                         strsep(&rest, "|"), cases[i].type);
        perform("CREATE TABLE t%zu (id Int8, v %s) ENGINE = Memory", i, cases[i].type);
        perform("INSERT INTO t%zu %s", i, bytes_text(&rows));
        free(values);
        bytes_free(&rows);
    }
    return 0;
}

static void write_back(ChClient *client, const Case *sample) {
    static const ChInsertColumn columns[] = {{"id"}, {"v"}};
    ChInsertTarget target = {.table = "copy", .columns = columns, .column_count = 2};
    ChError error = {0};
    ChInsert *insert = ch_insert_start(client, &target, &error);
    assert_ok(&error);
    char *texts = must(strdup(sample->texts)), *rest = texts;
    for (char id = '0'; rest; id++) {
        const char *text = strsep(&rest, "|");
        Slice values[] = {{&id, 1}, {strcmp(text, "~") != 0 ? text : NULL, strlen(text)}};
        ch_insert_row(insert, values, &error);
        assert_ok(&error);
    }
    if (!ch_insert_finish(insert, &error)) fail_msg("%s: %s", sample->type, error.message);
    ch_insert_close(insert);
    free(texts);
}

#define AS_THE_SERVER_PRINTS "(SELECT arraySort(groupArray(formatRow('TSV', id, v))) FROM "

TEST(every_type_makes_the_round_trip) {
    static const char *const compressions[] = {"auto", "none", "lz4", "zstd"};
    for (size_t c = 0; c < LENGTH_OF(compressions); c++) {
        ChClient *client = connect_with(compressions[c]);
        for (size_t i = 0; i < LENGTH_OF(cases); i++) {
            char *read = format_string("SELECT v FROM t%zu ORDER BY id", i);
            assert_answer(client, read, cases[i].texts);
            free(read);
            if (cases[i].read_only) continue;
            perform("CREATE OR REPLACE TABLE copy AS t%zu", i);
            write_back(client, &cases[i]);
            char *compare = format_string(
                "SELECT " AS_THE_SERVER_PRINTS "copy) = " AS_THE_SERVER_PRINTS "t%zu)", i);
            assert_answer(client, compare, "1");
            free(compare);
        }
        ch_client_free(client);
    }
}

TEST(an_empty_result_keeps_its_columns) {
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        char *sql = format_string("SELECT v AS `a b` FROM t%zu WHERE id < 0; -- none", i);
        ChError error = {0};
        ChQuery *query = ch_query_start(engine, &(ChRequest){.sql = sql}, &error);
        const ChBlock *block = ch_query_next(query, &error);
        assert_ok(&error);
        assert_true(block && block->row_count == 0 && block->column_count == 1);
        assert_string_equal(block->columns[0].name, "a b");
        assert_null(ch_query_next(query, &error));
        assert_ok(&error);
        ch_query_close(query);
        free(sql);
    }
}

/* ---- The decoder alone ---- */

typedef struct {
    ChSource source;
    Slice rest;
    size_t step;
} Replay;

static bool replay(ChSource *source, Bytes *into, ChError *error) {
    (void)error;
    Replay *self = (Replay *)source;
    size_t length = self->step < self->rest.length ? self->step : self->rest.length;
    bytes_append(into, self->rest.data, length);
    self->rest = (Slice){self->rest.data + length, self->rest.length - length};
    return length > 0;
}

static bool wait_on(void *context, ChError *error) {
    (void)context;
    (void)error;
    return true;
}

/* Two rows to a block, so that most streams have several. */
static Bytes record(ChClient *client, size_t table) {
    char *sql =
        format_string("SELECT v, id FROM t%zu ORDER BY id SETTINGS max_block_size = 2", table);
    Bytes url = {0}, body = {0};
    write_request_url(client, &(ChRequest){.sql = sql}, "", &url);
    Transfer transfer;
    Slice statement = {sql, strlen(sql)};
    transfer_open(&transfer, client,
                  (TransferRequest){bytes_text(&url), &statement, 1, .keep_waiting = wait_on});
    ChError error = {0};
    while (transfer.source.read(&transfer.source, &body, &error)) continue;
    assert_ok(&error);
    transfer_close(&transfer);
    bytes_free(&url);
    free(sql);
    return body;
}

/* Returns every cell as text and as JSON, for the caller to free. */
static char *decode(Slice stream, size_t step, bool framed, ChError *error) {
    Replay bytes = {{replay}, stream, step};
    FrameReader frames = frame_reader(&bytes.source);
    ChDecoder decoder = {.source = framed ? &frames.source : &bytes.source};
    Bytes out = {0};
    for (const ChBlock *block; (block = ch_decoder_next(&decoder, error));) {
        for (size_t i = 0; i < block->row_count * block->column_count; i++) {
            ChCell cell =
                ch_cell(&block->columns[i % block->column_count], i / block->column_count);
            ch_cell_text(cell, &(ChStyle){0}, &out);
            ch_cell_json(cell, &(ChStyle){0}, &out);
        }
    }
    ch_decoder_free(&decoder);
    bytes_free(&frames.input);
    bytes_text(&out);
    return out.data;
}

static void for_each_stream(void (*check)(Bytes *stream, bool framed, const char *whole)) {
    for (int framed = 0; framed <= 1; framed++) {
        ChClient *client = connect_with(framed ? "lz4" : "none");
        for (size_t i = 0; i < LENGTH_OF(cases); i++) {
            Bytes stream = record(client, i);
            ChError error = {0};
            char *whole = decode(bytes_slice(&stream), SIZE_MAX, framed, &error);
            assert_ok(&error);
            assert_true(*whole);
            check(&stream, framed, whole);
            free(whole);
            bytes_free(&stream);
        }
        ch_client_free(client);
    }
}

static void check_splits(Bytes *stream, bool framed, const char *whole) {
    for (size_t step = 1; step < stream->length; step++) {
        ChError error = {0};
        char *split = decode(bytes_slice(stream), step, framed, &error);
        assert_ok(&error);
        assert_string_equal(split, whole);
        free(split);
    }
}

/* A cut between blocks is for the transport to notice. */
static void check_cuts(Bytes *stream, bool framed, const char *whole) {
    size_t unnoticed = 0;
    for (size_t length = 1; length < stream->length; length++) {
        ChError error = {0};
        char *part = decode((Slice){stream->data, length}, 7, framed, &error);
        assert_memory_equal(part, whole, strlen(part));
        unnoticed += error.kind == CH_OK;
        free(part);
    }
    assert_true(unnoticed <= 2); /* no table here fills more than three blocks */
}

/* Without a checksum a changed value cannot be seen, but the sanitizers must see nothing either. */
static void check_damage(Bytes *stream, bool framed, const char *whole) {
    static const uint8_t flips[] = {0x01, 0x10, 0x80, 0xFF};
    (void)whole;
    for (size_t i = 0; i < stream->length * LENGTH_OF(flips); i++) {
        uint8_t *byte = (uint8_t *)&stream->data[i / LENGTH_OF(flips)];
        *byte ^= flips[i % LENGTH_OF(flips)];
        ChError error = {0};
        free(decode(bytes_slice(stream), 16, framed, &error));
        assert_true(!framed || error.kind == CH_ERROR_DAMAGED);
        *byte ^= flips[i % LENGTH_OF(flips)];
    }
}

TEST(rows_are_the_same_however_the_bytes_are_split) { for_each_stream(check_splits); }
TEST(a_cut_inside_a_block_is_an_error) { for_each_stream(check_cuts); }
TEST(a_damaged_frame_is_an_error) { for_each_stream(check_damage); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_makes_the_round_trip),
        cmocka_unit_test(an_empty_result_keeps_its_columns),
        cmocka_unit_test(rows_are_the_same_however_the_bytes_are_split),
        cmocka_unit_test(a_cut_inside_a_block_is_an_error),
        cmocka_unit_test(a_damaged_frame_is_an_error),
    };
    return cmocka_run_group_tests(tests, fill_tables, drop_database);
}
