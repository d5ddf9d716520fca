/* Values without a server: floats and time zones against libc, and what the encoder refuses. */
#include "check.h"
#include "native/digits.h"
#include "native/encoder.h"
#include "native/time_zone.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

TEST(floats_read_back_as_themselves) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        /* First every power of two, where the gap below is narrower than the gap above. */
        uint64_t bits = i < 2047 ? (uint64_t)i << 52 : next_random(&seed);
        uint32_t narrow_bits = i < 255 ? (uint32_t)i << 23 : (uint32_t)bits;
        double wide = 0;
        float narrow = 0;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        char text[48];
        *put_double(text, wide) = '\0';
        assert_true(isnan(wide) || strtod(text, NULL) == wide);
        *put_float(text, narrow) = '\0';
        assert_true(isnan(narrow) || strtof(text, NULL) == narrow);
    }
}

TEST(time_zones_agree_with_libc) {
    static const char *const names[] = {"America/New_York", "Australia/Lord_Howe", "Europe/Dublin",
                                        "Asia/Kathmandu",   "America/Nuuk",        "Etc/GMT+5"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        ChError error = {0};
        TimeZone *zone = time_zone_load(names[i], &error);
        assert_ok(&error);
        setenv("TZ", names[i], 1);
        tzset();
        /* From 1900 to 2300 coarsely, and through 2100 by half hours. */
        for (time_t at = -2208988800; at < 10413792000;
             at += at >= 4102444800 && at < 4133980800 ? 1800 : 1800 * 331) {
            struct tm local;
            assert_int_equal(time_zone_offset(zone, at), localtime_r(&at, &local)->tm_gmtoff);
        }
        free(zone);
    }
    ChError error = {0};
    assert_null(time_zone_load("../zoneinfo/Asia/Tokyo", &error));
    assert_holds(error.message, "not in this machine's database");
}

TEST(what_a_column_cannot_hold_is_refused) {
    static const char *const cases[][3] = {
        {"Int8", "128", "out of range"},
        {"Int8", "-129", "out of range"},
        {"UInt8", "-1", "out of range"},
        {"UInt64", "18446744073709551616", "out of range"},
        {"UInt256", "-1", "out of range"},
        {"Int256", "57896044618658097711785492504343953926634992332820282019728792003956564819968",
         "out of range"},
        {"Int32", "1.5", "rounded"},
        {"Int32", "", "not a value"},
        {"Int32", NULL, "NULL cannot be stored"},
        {"Decimal(9, 2)", "1.239", "rounded"},
        {"Decimal(3, 2)", "10", "out of range"},
        {"Decimal(9, 2)", "NaN", "not a value"},
        {"Float32", "1e39", "out of range"},
        {"Float32", "0.123456789012", "rounded"},
        {"Float64", "1e-999", "out of range"},
        {"Date", "1969-12-31", "out of range"},
        {"Date", "2023-02-30", "not a value"},
        {"Date32", "1899-12-31", "out of range"},
        {"Date32", "2300-01-01", "out of range"},
        {"Date32", "2000-01-01 BC", "out of range"},
        {"DateTime", "2106-02-07 06:28:16", "out of range"},
        {"DateTime", "2020-01-01 00:00:00.5", "rounded"},
        {"DateTime64(6)", "infinity", "out of range"},
        {"DateTime64(9)", "2263-01-01 00:00:00", "out of range"},
        {"DateTime('Europe/Berlin')", "2024-03-31 02:30:00", "skipped"},
        {"Enum8('a' = 1)", "b", "not one of the labels"},
        {"FixedString(2)", "abc", "too long"},
        {"IPv4", "10.0.0.0/8", "not a value"},
        {"Array(Int8)", NULL, "no NULL array"},
        {"Array(Int8)", "{1,NULL}", "NULL cannot be stored"},
        {"Array(Int8)", "[0:1]={1,2}", "first index"},
        {"Array(String)", "{{a},{b}}", "more dimensions"},
        {"Array(Array(Int8))", "{1}", "not an array"},
        {"Array(String)", "{\"a}", "not closed"},
        {"Tuple(Int8, Int8)", "(1)", "too few"},
        {"Tuple(Int8)", "(1,2)", "too many"},
        {"Variant(Date, Int8)", "x", "none of the types"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        ChError error = {0};
        ChEncoderColumn column = {"c", cases[i][0], false};
        ChEncoder *encoder = ch_encoder_new(&(ChEncoderOptions){&column, 1}, &error);
        assert_ok(&error);
        Slice value = {cases[i][1], cases[i][1] ? strlen(cases[i][1]) : 0};
        if (ch_encoder_add_row(encoder, &value, &error))
            fail_msg("%s took %s", cases[i][0], cases[i][1]);
        assert_int_equal(error.kind, CH_ERROR_VALUE);
        assert_holds(error.message, "column \"c\"");
        assert_holds(error.message, cases[i][2]);
        ch_encoder_free(encoder);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_read_back_as_themselves),
        cmocka_unit_test(time_zones_agree_with_libc),
        cmocka_unit_test(what_a_column_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
