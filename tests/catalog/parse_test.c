/* The steps before binding: tokens, statements, placeholders, the parser's errors and quoting. */
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "parse/parse.h"
#include "parse/placeholders.h"
#include "parse/statements.h"
#include "print/quote.h"

#include <cmocka.h>

typedef const char *Reader(Compiler *c, const char *text);

typedef struct {
    Reader *read;
    const char *text, *result;
} Call;

typedef struct {
    const char *text, *expected;
} Example;

static void call_reader(Compiler *c, void *context) {
    Call *call = context;
    call->result = call->read(c, call->text);
}

static void call_with_parser(Compiler *c, void *call) { with_parser_memory(c, call_reader, call); }

/* A failure reads as `SQLSTATE start..end message`. */
static void check(Reader *read, const Example *examples, int count) {
    for (int i = 0; i < count; i++) {
        Compiler c = {.arena.limit = 1 << 24};
        Call call = {read, examples[i].text, NULL};
        if (!attempt(&c, call_with_parser, &call))
            call.result = format(&c, "%s %u..%u %s", c.error.sqlstate, c.error.start, c.error.end,
                                 c.error.message);
        assert_string_equal(call.result, examples[i].expected);
        arena_release(&c.arena);
    }
}

#define CHECK(read, ...)                                                                           \
    do {                                                                                           \
        const Example examples[] = {__VA_ARGS__};                                                  \
        check(read, examples, COUNT_OF(examples));                                                 \
    } while (0)

static void append_piece(Compiler *c, Text *out, const char *text, Span span) {
    append_format(c, out, "<%.*s>", (int)(span.end - span.start), text + span.start);
}

static const char *tokens_of(Compiler *c, const char *text) {
    Text out = {0};
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end))
        append_piece(c, &out, text, token);
    return text_string(&out);
}

static void tokens_end_where_postgres_ends_them(void **state) {
    (void)state;
    CHECK(tokens_of, {"a$1 /* x /* y */ z */ é -- c\n$2", "<a$1><é><$2>"},
          {"'a''b' E'\\'' '\\' U&\"x\"\"\" b'01'", "<'a''b'><E'\\''><'\\'><U&\"x\"\"\"><b'01'>"},
          {"'a' -- c\n 'b' 'c'", "<'a' -- c\n 'b'><'c'>"},
          {"$a$ $$ ; $a$$$'$$", "<$a$ $$ ; $a$><$$'$$>"},
          {"1.5e-3 .5 1..2 0x1F 1_000 2e", "<1.5e-3><.5><1><..><2><0x1F><1_000><2><e>"},
          {"a=-1 b@-1 c<>d*--x\ne::f->>g", "<a><=><-><1><b><@-><1><c><<>><d><*><e><::><f><->>><g>"},
          {"x 'open", "<x><'open>"}, {"x /* open", "<x>"});
}

static const char *statements_of(Compiler *c, const char *text) {
    Text out = {0};
    uint32_t at = 0;
    for (Span span = next_statement(text, &at); span.end > span.start;
         span = next_statement(text, &at))
        append_piece(c, &out, text, span);
    return text_string(&out);
}

static void scripts_split_as_in_psql(void **state) {
    (void)state;
    CHECK(statements_of, {";; a ';' ;; b -- c;", "<a ';'><b>"},
          {"\\restrict x'y\na;\n\\unrestrict z", "<a>"}, {"a \\gset\nb", "<a><b>"},
          {"COPY t FROM stdin;\nit's; data\n\\.\nb", "<COPY t FROM stdin><b>"},
          {"f BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; END; b",
           "<f BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; END><b>"},
          {"r DO ALSO (a; b); c", "<r DO ALSO (a; b)><c>"},
          {"CREATE TABLE a ()\nCREATE TABLE b () ALTER TABLE c",
           "<CREATE TABLE a ()><CREATE TABLE b ()><ALTER TABLE c>"},
          {"GRANT USAGE, CREATE ON x", "<GRANT USAGE, CREATE ON x>"});
}

static const char *rewritten(Compiler *c, const char *text) {
    Placeholders placeholders = rewrite_placeholders(c, text, strlen(text));
    Text out = {0};
    append(c, &out, placeholders.text);
    EACH (parameter, placeholders.parameters) append_format(c, &out, " <%s>", parameter.name);
    return text_string(&out);
}

static void each_style_becomes_numbered(void **state) {
    (void)state;
    CHECK(
        rewritten, {"a=? AND b IN (?,?) LIMIT?", "a=$1 AND b IN ($2,$3) LIMIT $4 <1> <2> <3> <4>"},
        {"?::date < d AND j ?? 'k' AND s = 'a??b'", "$1::date < d AND j ? 'k' AND s = 'a??b' <1>"},
        {"a = ?2 OR b = ?1 OR c = ?2", "a = $1 OR b = $2 OR c = $1 <2> <1>"},
        {"a % :m=:n AND b[1:1] = :m", "a % $1=$2 AND b[1:1] = $1 <m> <n>"},
        {"ARRAY[:a, :b]", "ARRAY[$1, $2] <a> <b>"},
        {"j ? %s AND s LIKE 'a%%' AND n %% 2=%s", "j ? $1 AND s LIKE 'a%' AND n % 2=$2 <1> <2>"},
        {"t AT TIME ZONE %(z)s, %(z)s::text", "t AT TIME ZONE $1, $1::text <z>"},
        {"d > interval '%s days' AND a = %s",
         "42601 14..16 a placeholder cannot stand inside quotes"},
        {"id IN (__[POSTCOMPILE_id])",
         "42601 7..24 __[POSTCOMPILE_...] is a list that SQLAlchemy has not expanded"},
        {"\xEF\xBB\xBFx", "   x"},
        {"caf\xE9", "22021 3..4 the query is not UTF-8: it has the invalid byte 0xe9"},
        {"\xFF\xFES", "22021 0..1 the query is UTF-16, not UTF-8"});
}

static void postgres_own_syntax_is_left_alone(void **state) {
    (void)state;
    static const char *const queries[] = {
        "a %s, a%s, (a)%s, 2 %(b)s",
        "j ? 'k', j ?| k, j @? p, zone ? 'k', t.limit ? k",
        "a::date, b[lo:hi], b[:hi], 'HH24:MI', json_object('a':b)",
        "s LIKE '%s%%' -- why?",
        "a = $1 AND j ?? b",
    };
    for (int i = 0; i < COUNT_OF(queries); i++) CHECK(rewritten, {queries[i], queries[i]});
}

static const char *source_tokens(Compiler *c, const char *source) {
    Placeholders placeholders = rewrite_placeholders(c, source, strlen(source));
    const char *text = placeholders.text;
    Text out = {0};
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end))
        append_piece(c, &out, source,
                     (Span){source_offset(&placeholders, token.start),
                            source_offset(&placeholders, token.end)});
    return text_string(&out);
}

static void spans_map_back_to_the_source(void **state) {
    (void)state;
    CHECK(source_tokens,
          {"%(long)s+a %% '%%' LIMIT %(n)s", "<%(long)s><+><a><%%><'%%'><LIMIT><%(n)s>"},
          {"?,? FROM t", "<?><,><?><FROM><t>"});
}

static const char *parsed(Compiler *c, const char *text) {
    return integer_text(c, list_length(parse_statements(c, text)));
}

static void syntax_errors_point_at_bytes(void **state) {
    (void)state;
    CHECK(parsed, {"SELECT 1; SELECT 2", "2"},
          {"SELECT 'é' FROM WHERE", "42601 17..22 syntax error at or near \"WHERE\""},
          {"SELECT 1 + -- c", "42601 9..10 syntax error at end of input"});
}

static const char *parsed_deep(Compiler *c, const char *opener) {
    Text text = {0};
    append(c, &text, "SELECT ");
    for (int i = 0; i < 100000; i++) append(c, &text, opener);
    return parsed(c, text_string(&text));
}

static void deep_input_is_refused(void **state) {
    (void)state;
    CHECK(parsed_deep, {"(", "0A000 10003..10004 the query is nested more than 1000 levels deep"});
}

static void *parse_repeatedly(void *failures) {
    for (int i = 0; i < 200; i++) {
        Compiler c = {.arena.limit = 1 << 20};
        Call call = {parsed, i % 2 ? "SELECT 1" : "SELECT FROM FROM", NULL};
        *(int *)failures += !attempt(&c, call_with_parser, &call);
        arena_release(&c.arena);
    }
    return NULL;
}

/* The sanitizer builds check that a thread leaves no memory behind. */
static void threads_parse_apart(void **state) {
    (void)state;
    pthread_t threads[4];
    int failures[4] = {0};
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, parse_repeatedly, &failures[i]);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(failures[i], 100);
    }
}

static const char *explained(Compiler *c, const char *text) {
    explain_unparsable(c, text);
    return "";
}

static void other_formats_are_named(void **state) {
    (void)state;
    CHECK(explained,
          {"SELECT $__timeFilter(t)", "42601 7..20 this is a Grafana template, which is not read"},
          {"SELECT a [[AND {{b}}]]", "42601 9..14 this is a Metabase template, which is not read"},
          {"12:00 UTC LOG:  statement: SELECT 1",
           "42601 0..35 this is a PostgreSQL server log, which is not read"},
          {"SELECT t >= 2026-03-01 00:00:00",
           "42601 12..16 a value has no quotes, as in what Django's str(queryset.query) prints"},
          {"SELECT\u00A01",
           "42601 0..9 this is a non-breaking space, which PostgreSQL reads as a letter"},
          {"SELECT '{{a}}', ARRAY[[1]], 'LOG:  ' FROM", ""});
}

static const char *quoted_both_ways(Compiler *c, const char *text) {
    Text out = {0};
    append_identifier(c, &out, text);
    append_char(c, &out, ' ');
    append_string_literal(c, &out, text, strlen(text));
    return text_string(&out);
}

static void names_and_strings_are_quoted(void **state) {
    (void)state;
    CHECK(quoted_both_ways, {"Total_1", "Total_1 'Total_1'"}, {"NaN", "`NaN` 'NaN'"},
          {"1a", "`1a` '1a'"}, {"", "`` ''"}, {"é", "`é` 'é'"},
          {"a`'\\\n\x01\xFF", "`a\\`'\\\\\\n\\x01\\xFF` 'a`\\'\\\\\\n\\x01\\xFF'"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_end_where_postgres_ends_them),
        cmocka_unit_test(scripts_split_as_in_psql),
        cmocka_unit_test(each_style_becomes_numbered),
        cmocka_unit_test(postgres_own_syntax_is_left_alone),
        cmocka_unit_test(spans_map_back_to_the_source),
        cmocka_unit_test(syntax_errors_point_at_bytes),
        cmocka_unit_test(deep_input_is_refused),
        cmocka_unit_test(threads_parse_apart),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(names_and_strings_are_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
