/* The comparison of answers, with no engine. Rows are written "a|b", and NULL as "~". */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

#include "compare/compare.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/sql_text.h"

static const Limits no_limits;

static void add_row(Answer *answer, const char *row) {
    for (const char *cell = row;; cell++) {
        size_t length = strcspn(cell, "|");
        answer_add_cell(answer, *cell == '~' ? (Slice){0} : (Slice){cell, length});
        if (!*(cell += length)) break;
    }
    answer_end_row(answer);
}

static Answer answer_of(const char *const *rows) {
    Answer answer = answer_new();
    while (*rows) add_row(&answer, *rows++);
    return answer;
}

#define ROWS(...) answer_of((const char *[]){__VA_ARGS__, NULL})

/* Frees the answers. The first column is the sort key. */
static Comparison compare(const char *first_type, const char *second_type, Answer expected,
                          Answer actual) {
    ColumnRule rules[] = {column_rule(first_type, ""),
                          column_rule(second_type ? second_type : "", "")};
    CompareRequest request = {{rules, second_type ? 2 : 1}, {rules, 1}, 10, &no_limits};
    Comparison comparison;
    assert_true(compare_answers(&expected, &actual, &request, &comparison, &(Failure){0}));
    answer_free(&expected);
    answer_free(&actual);
    return comparison;
}

static void values_are_equal_as_promised(void **state) {
    (void)state;
    static const struct {
        const char *type, *expected, *actual;
        bool equal;
    } cases[] = {
        {"integer", "5", "5.00", true},
        {"integer", "100", "1e+2", true},
        {"integer", "10", "1", false},
        {"integer", "-1", "1", false},
        {"integer", "0", "~", false},
        {"bigint", "9007199254740993", "9007199254740992", false},
        {"numeric", "1.50", "1.5", true},
        {"numeric", "0.00", "-0", true},
        {"numeric", "101", "1.01", false},
        {"numeric", "123456789012.34", "123456789012.35", false},
        {"numeric", "55909065222.827692", "55909065222.827693", false},
        {"numeric", "0.33333333333333333333", "0.333333333333", true},
        {"numeric", "0.33333333333333333333", "0.33333333", false},
        {"double precision", "0.3", "0.30000000000000004", true},
        {"double precision", "1", "1.00000001", false},
        {"double precision", "0", "1e-17", true},
        {"double precision", "1e-11", "1.05e-11", false},
        {"double precision", "NaN", "NaN", true},
        {"double precision", "Infinity", "1e+308", false},
        {"real", "0.1", "0.10000000149", true},
        {"real", "0.1", "0.10001", false},
        {"text", "a", "a ", false},
        {"text", "", "~", false},
        {"text", "1.0", "1", false},
        {"character", "a  ", "a", true},
        {"character varying", "a ", "a", false},
        {"boolean", "t", "1", true},
        {"boolean", "t", "f", false},
        {"timestamp without time zone", "2024-02-29 00:00:00", "2024-02-29", true},
        {"timestamp without time zone", "1969-12-31 23:59:59.5", "1969-12-31 23:59:59.500", true},
        {"timestamp without time zone", "2024-01-01 00:00:00.000001", "2024-01-01", false},
        {"timestamp with time zone", "2024-01-01 05:30:00+05:30", "2024-01-01 00:00:00+00", true},
        {"date", "0044-03-15 BC", "0044-03-15", false},
        {"time without time zone", "10:00:00", "10:00:00.000", true},
        {"time without time zone", "10:00:10", "10:00:01", false},
        {"jsonb", "{\"a\": [1.0], \"b\": null}", "{\"b\":null,\"a\":[1]}", true},
        {"jsonb", "[1, 2]", "[2,1]", false},
        {"jsonb", "{\"a\": null}", "{}", false},
        {"jsonb", "null", "~", false},
        {"numeric[]", "{{1.50,NULL}}", "{{1.5,NULL}}", true},
        {"integer[]", "{{1},{2}}", "{1,2}", false},
        {"integer[]", "~", "{}", true},
        {"text[]", "{a,\"b\\\"\"}", "{\"a\",\"b\\\"\"}", true},
        {"text[]", "{NULL}", "{\"NULL\"}", false},
        {"text[]", "{\"a,b\"}", "{a,b}", false},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Comparison result =
            compare(cases[i].type, NULL, ROWS(cases[i].expected), ROWS(cases[i].actual));
        if (result.same_rows != cases[i].equal)
            fail_msg("%s: %s and %s", cases[i].type, cases[i].expected, cases[i].actual);
        comparison_free(&result);
    }
}

static void duplicates_count_and_cells_do_not_run_together(void **state) {
    (void)state;
    Comparison result = compare("text", "text", ROWS("a|", "a|", "b|"), ROWS("a|", "b|", "b|"));
    assert_int_equal(result.unmatched[EXPECTED].count, 1);
    assert_int_equal(result.unmatched[ACTUAL].count, 1);
    comparison_free(&result);
    result = compare("text", "text", ROWS("ab|c"), ROWS("a|bc"));
    assert_false(result.same_rows);
    comparison_free(&result);
}

static void order_is_told_apart_from_rows(void **state) {
    (void)state;
    Comparison result =
        compare("integer", "text", ROWS("1|a", "2|b", "2|c"), ROWS("1|a", "2|c", "2|b"));
    assert_true(result.same_rows && result.same_keys && !result.same_sequence);
    assert_int_equal(result.first_mismatch, 1);
    comparison_free(&result);
    result = compare("integer", "text", ROWS("1|a", "2|b"), ROWS("2|b", "1|a"));
    assert_true(result.same_rows && !result.same_keys);
    comparison_free(&result);
}

/* Enough rows for several sorted runs on disk, and for some near numbers to sort apart. */
static void one_changed_row_is_found_among_many_near_ones(void **state) {
    (void)state;
    enum { COUNT = 300000, CHANGED = 123456 };
    Answer expected = answer_new(), actual = answer_new();
    char row[64];
    for (int i = 0; i < COUNT; i++) {
        snprintf(row, sizeof row, "%d|%.17g", i % 7, i / 3.0);
        add_row(&expected, row);
        int other = COUNT - 1 - i;
        snprintf(row, sizeof row, "%d|%.17g", other % 7,
                 other / 3.0 * (other == CHANGED ? 1 + 1e-8 : 1 + 9e-10));
        add_row(&actual, row);
    }
    assert_true(expected.rows.has_file);
    Comparison result = compare("integer", "double precision", expected, actual);
    assert_int_equal(result.unmatched[EXPECTED].count, 1);
    assert_int_equal(json_number(result.unmatched[EXPECTED].listed->child, "row", -1), CHANGED);
    assert_int_equal(result.unmatched[ACTUAL].first_row, COUNT - 1 - CHANGED);
    comparison_free(&result);
}

static TieCheck ties(Answer ascending, Answer descending, Answer actual) {
    ColumnRule text = column_rule("text", "");
    CompareRequest request = {.rule = {&text, 1}, .limits = &no_limits};
    TieCheck check;
    assert_true(check_ties(&ascending, &descending, &actual, &request, &check, &(Failure){0}));
    answer_free(&ascending);
    answer_free(&descending);
    answer_free(&actual);
    return check;
}

static void rows_may_move_only_within_their_tie(void **state) {
    (void)state;
    assert_true(ties(ROWS("a", "b", "c", "z"), ROWS("c", "b", "a", "z"), ROWS("b", "a", "c", "z"))
                    .respected);
    assert_false(ties(ROWS("a", "b", "c", "z"), ROWS("c", "b", "a", "z"), ROWS("a", "b", "z", "c"))
                     .respected);
    TieCheck cut = ties(ROWS("z", "a"), ROWS("z", "c"), ROWS("z", "b"));
    assert_true(cut.respected);
    assert_int_equal(cut.settled_count, 1);
}

static void the_outermost_order_by_is_found(void **state) {
    (void)state;
    const char *const queries[][2] = {
        {"SELECT a FROM t ORDER BY a DESC", " -- limit\n;"},
        {"SELECT rank() OVER (ORDER BY a) FROM t order by t.limit, f(b, ')')", " LIMIT 1"},
        {"WITH w AS (TABLE t ORDER BY a) (TABLE w ORDER BY b", ") OFFSET 1"},
        {"SELECT a FROM t ORDER BY (SELECT b ORDER BY 1 LIMIT 1)",
         " FETCH FIRST (SELECT 1 ORDER BY 1) ROW ONLY"},
    };
    for (size_t i = 0; i < LENGTH_OF(queries); i++) {
        char *sql = format_string("%s%s", queries[i][0], queries[i][1]);
        assert_int_equal(sql_order_by_end(sql), strlen(queries[i][0]));
        free(sql);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_equal_as_promised),
        cmocka_unit_test(duplicates_count_and_cells_do_not_run_together),
        cmocka_unit_test(order_is_told_apart_from_rows),
        cmocka_unit_test(one_changed_row_is_found_among_many_near_ones),
        cmocka_unit_test(rows_may_move_only_within_their_tie),
        cmocka_unit_test(the_outermost_order_by_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
