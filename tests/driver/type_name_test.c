#include "check.h"
#include "native/pool.h"

static MemoryPool memory;

static const ChTypeName *parse(const char *text) {
    ChError error = {0};
    const ChTypeName *type = pool_parse_type(&memory, (Slice){text, strlen(text)}, &error);
    assert_ok(&error);
    return type;
}

TEST(wrappers_become_flags) {
    const ChTypeName *type = parse("Array(LowCardinality( Nullable(FixedString(3)) ))")->children;
    assert_true(type->kind == CHT_FIXED_STRING && type->nullable && type->low_cardinality);
    assert_int_equal(type->size, 3);
    assert_string_equal(type->text, "LowCardinality( Nullable(FixedString(3)) )");
    type = parse("SimpleAggregateFunction(groupArrayArray(5), Array(UInt8))");
    assert_true(type->kind == CHT_ARRAY && type->simple_aggregate);
}

TEST(aliases_take_their_family_and_size) {
    static const struct {
        const char *text, *family;
        uint32_t size, precision, scale;
    } cases[] = {
        {"BIGINT", "Int64", 8, 0, 0},
        {"int(11) unsigned", "UInt32", 4, 0, 0},
        {"DOUBLE PRECISION", "Float64", 8, 0, 0},
        {"national char varying(20)", "String", 0, 0, 0},
        {"BINARY(4)", "FixedString", 4, 0, 0},
        {"Decimal", "Decimal", 8, 10, 0},
        {"NUMERIC(39, 2)", "Decimal", 32, 39, 2},
        {"Decimal32(4)", "Decimal", 4, 9, 4},
        {"DateTime(3, 'UTC')", "DateTime64", 8, 0, 3},
        {"DateTime64", "DateTime64", 8, 0, 3},
        {"Enum('a' = 200, 'b')", "Enum16", 2, 0, 0},
        {"JSON(a.b UInt8, SKIP REGEXP 'x)')", "JSON", 0, 0, 0},
        {"Novel(1, (2))", "Novel", 0, 0, 0},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const ChTypeName *type = parse(cases[i].text);
        assert_string_equal(type->family, cases[i].family);
        assert_int_equal(type->size, cases[i].size);
        assert_int_equal(type->precision, cases[i].precision);
        assert_int_equal(type->scale, cases[i].scale);
    }
}

TEST(quotes_hide_punctuation) {
    const ChTypeName *type = parse("Enum8('c,)' = 2, 'a\\'b''\\n\\x41' = -1)");
    assert_int_equal(type->label_count, 2);
    assert_string_equal(type->labels[0].text, "a'b'\nA");
    assert_string_equal(type->labels[1].text, "c,)");
    type = parse("Tuple(`a, b` Date, -- why\n String DateTime('Asia/Tokyo'), DOUBLE PRECISION)");
    assert_string_equal(type->children[0].field, "a, b");
    assert_string_equal(type->children[1].field, "String");
    assert_string_equal(type->children[1].time_zone, "Asia/Tokyo");
    assert_null(type->children[2].field);
}

static void *allocate(void *pool, size_t size) { return pool_take(pool, 1, size, &(ChError){0}); }

TEST(a_prefix_ends_with_its_type) {
    const char text[] = "Nullable(INT) DEFAULT 1";
    ChTypeNameResult result =
        ch_type_name_parse_prefix(text, strlen(text), (ChAllocator){allocate, &memory});
    assert_string_equal(text + result.end, " DEFAULT 1");
}

TEST(faults_are_named) {
    Bytes deep = {0};
    for (int i = 0; i < 100000; i++) bytes_append_text(&deep, "Array(");
    const char *const cases[][2] = {
        {"", "expected a type's name"},    {"Array(Int8", "expected \")\""},
        {"Map(Int8)", "two types"},        {"Decimal(77, 1)", "out of range"},
        {"Decimal(3, 4)", "out of range"}, {"Enum8('a' = 128)", "out of range"},
        {"Enum8('a\\", "not closed"},      {"Int8 x", "unexpected text"},
        {bytes_text(&deep), "too deeply"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        ChError error = {0};
        assert_null(pool_parse_type(&memory, (Slice){cases[i][0], strlen(cases[i][0])}, &error));
        assert_holds(error.message, cases[i][1]);
    }
    bytes_free(&deep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrappers_become_flags),
        cmocka_unit_test(aliases_take_their_family_and_size),
        cmocka_unit_test(quotes_hide_punctuation),
        cmocka_unit_test(a_prefix_ends_with_its_type),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
