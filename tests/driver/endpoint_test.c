/* URLs are only read here: nothing connects. */
#include "check.h"
#include "clickhouse/endpoint.h"

static const char *or_dash(const char *text) { return text ? text : "-"; }

TEST(urls_work_as_pasted) {
    static const struct {
        const char *url;
        TlsMode tls;
        const char *expected; /* address, user, password, database */
    } cases[] = {
        {"localhost", TLS_AUTO, "http://localhost:8123 default - -"},
        {"localhost", TLS_ON, "https://localhost:8443 default - -"},
        {" http://ann@[::1]:81/shop/\r\n", TLS_AUTO, "http://[::1]:81 ann - shop"},
        {"127.0.0.1:8443", TLS_AUTO, "https://127.0.0.1:8443 default - -"},
        {"db.example:8123/a%20b", TLS_AUTO, "http://db.example:8123 default - a b"},
        {"db.example:7000", TLS_AUTO, "https://db.example:7000 default - -"},
        {"db.example:7000", TLS_OFF, "http://db.example:7000 default - -"},
        {"x.cloud.example", TLS_AUTO, "https://x.cloud.example:8443 default - -"},
        {"https://x.cloud.example", TLS_AUTO, "https://x.cloud.example:443 default - -"},
        {"https://u:p%40%2F@x.cloud.example:8443", TLS_AUTO,
         "https://x.cloud.example:8443 u p@/ -"},
        {"jdbc:clickhouse://x.cloud.example:8443?user=u&password=p&ssl=true", TLS_AUTO,
         "https://x.cloud.example:8443 u p -"},
        {"jdbc:ch:https://x.cloud.example:8443/d", TLS_AUTO,
         "https://x.cloud.example:8443 default - d"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Endpoint endpoint;
        ChError error = {0};
        endpoint_parse(cases[i].url, cases[i].tls, &endpoint, &error);
        assert_ok(&error);
        char *found = format_string("%s %s %s %s", endpoint.address, endpoint.user,
                                    or_dash(endpoint.password), or_dash(endpoint.database));
        assert_string_equal(found, cases[i].expected);
        free(found);
        endpoint_free(&endpoint);
    }
}

TEST(a_bad_url_is_explained_without_its_password) {
    static const char *const cases[][2] = {
        {"", "cannot be read"},
        {"ftp://u:secret@db.example", "not http or https"},
        {"http://u:secret@db.example:9000", "TCP protocol"},
        {"http://u:secret@db.example:port", "cannot be read"},
        {"http://u:12/secret@db.example", "more than a database"},
        {"http://u:12#secret@db.example", "cannot be read"},
        {"http://u:12?secret@db.example", "no value"},
        {"http://db.example?ssl=true&password=secret", "both on and off"},
        {"http://db.example?query=secret", "a parameter other than"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Endpoint endpoint;
        ChError error = {0};
        assert_false(endpoint_parse(cases[i][0], TLS_AUTO, &endpoint, &error));
        assert_holds(error.message, cases[i][1]);
        assert_null(strstr(error.message, "secret"));
        endpoint_free(&endpoint);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(urls_work_as_pasted),
        cmocka_unit_test(a_bad_url_is_explained_without_its_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
