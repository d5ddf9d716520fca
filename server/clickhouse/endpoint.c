#include "clickhouse/endpoint.h"

#include "support/memory.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HTTP_PORT = 8123, HTTPS_PORT = 8443, TCP_PORT = 9000, SECURE_TCP_PORT = 9440 };

static bool bad_url(ChError *error, const char *why) {
    return ch_fail(error, CH_ERROR_USAGE,
                   "the ClickHouse URL %s. Write http[s]://[USER@]HOST:PORT/DATABASE, with the "
                   "password in CLICKHOUSE_PASSWORD",
                   why);
}

/* NULL if the part is absent or empty. */
static char *url_part(CURLU *url, CURLUPart part, unsigned flags) {
    char *text = NULL;
    curl_url_get(url, part, &text, flags);
    char *copy = text && *text ? must(strdup(text)) : NULL;
    curl_free(text);
    return copy;
}

static void set_decoded(char **field, const char *encoded) {
    char *decoded = must(curl_easy_unescape(NULL, encoded, 0, NULL));
    free(*field);
    *field = *decoded ? must(strdup(decoded)) : NULL;
    curl_free(decoded);
}

static void decode_in_place(char **field) {
    if (*field) set_decoded(field, *field);
}

static bool require_tls(TlsMode *tls, bool on, ChError *error) {
    if (*tls == (on ? TLS_OFF : TLS_ON))
        return ch_fail(error, CH_ERROR_USAGE,
                       "the ClickHouse URL and its options ask for TLS to be both on and off");
    *tls = on ? TLS_ON : TLS_OFF;
    return true;
}

/* The parameters of the JDBC and Go strings that ClickHouse Cloud hands out. */
static bool read_parameters(char *query, Endpoint *endpoint, TlsMode *tls, ChError *error) {
    while (query) {
        char *value = strsep(&query, "&");
        const char *name = strsep(&value, "=");
        if (!*name) continue;
        if (!value) return bad_url(error, "has a parameter with no value");
        if (!strcmp(name, "user") || !strcmp(name, "username")) {
            set_decoded(&endpoint->user, value);
        } else if (!strcmp(name, "password")) {
            set_decoded(&endpoint->password, value);
        } else if (!strcmp(name, "database")) {
            set_decoded(&endpoint->database, value);
        } else if (!strcmp(name, "ssl") || !strcmp(name, "secure")) {
            bool off = !strcasecmp(value, "false") || !strcmp(value, "0");
            if (!require_tls(tls, !off, error)) return false;
        } else if (strcmp(name, "sslmode") != 0 || strcasecmp(value, "strict") != 0) {
            return bad_url(error, "has a parameter other than user, password, database and ssl");
        }
    }
    return true;
}

static bool read_scheme(const char *scheme, TlsMode *tls, ChError *error) {
    if (!strcmp(scheme, "http")) return require_tls(tls, false, error);
    if (!strcmp(scheme, "https") || !strcmp(scheme, "clickhouses"))
        return require_tls(tls, true, error);
    return !strcmp(scheme, "clickhouse") || bad_url(error, "is not http or https");
}

static bool is_loopback(const char *host) {
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1) return ntohl(address.s_addr) >> 24 == 127;
    return !strcasecmp(host, "localhost") || !strcmp(host, "[::1]");
}

/* `port` is 0 if the URL gives none. */
static bool choose_address(Endpoint *endpoint, const char *host, long port, TlsMode tls,
                           bool says_https, ChError *error) {
    if (port == TCP_PORT || port == SECURE_TCP_PORT)
        return ch_fail(error, CH_ERROR_USAGE,
                       "port %ld is for ClickHouse's TCP protocol; use its HTTP port, usually %d",
                       port, port == TCP_PORT ? HTTP_PORT : HTTPS_PORT);
    endpoint->is_loopback = is_loopback(host);
    bool secure = tls == TLS_ON;
    if (tls == TLS_AUTO) /* a password crosses the network in the clear only when asked to */
        secure = port == HTTPS_PORT || port == 443 ||
                 (!endpoint->is_loopback && port != HTTP_PORT && port != 80);
    if (!port) port = says_https ? 443 : secure ? HTTPS_PORT : HTTP_PORT;
    endpoint->address = format_string("http%s://%s:%ld", secure ? "s" : "", host, port);
    return true;
}

static bool read_path(char *path, Endpoint *endpoint, ChError *error) {
    char *rest = path + 1;
    const char *database = strsep(&rest, "/");
    /* An unescaped "/" in a password leaves the rest of it, and the host, in the path. */
    if (strchr(database, '@') || (rest && *rest))
        return bad_url(error, "has more than a database's name after its host");
    set_decoded(&endpoint->database, database);
    return true;
}

static bool read_parts(CURLU *url, TlsMode tls, Endpoint *endpoint, ChError *error) {
    char *scheme = url_part(url, CURLUPART_SCHEME, 0), *host = url_part(url, CURLUPART_HOST, 0);
    char *port = url_part(url, CURLUPART_PORT, 0), *path = url_part(url, CURLUPART_PATH, 0);
    char *query = url_part(url, CURLUPART_QUERY, 0);
    endpoint->user = url_part(url, CURLUPART_USER, 0);
    endpoint->password = url_part(url, CURLUPART_PASSWORD, 0);
    decode_in_place(&endpoint->user);
    decode_in_place(&endpoint->password);
    bool ok = scheme && host && path
                  ? read_scheme(scheme, &tls, error) && read_path(path, endpoint, error) &&
                        read_parameters(query, endpoint, &tls, error) &&
                        choose_address(endpoint, host, port ? strtol(port, NULL, 10) : 0, tls,
                                       !strcmp(scheme, "https"), error)
                  : bad_url(error, "names no host");
    if (!endpoint->user) endpoint->user = must(strdup("default"));
    free(scheme);
    free(host);
    free(port);
    free(path);
    free(query);
    return ok;
}

/* Gives every form a scheme: "HOST", "jdbc:clickhouse://HOST", "jdbc:ch:https://HOST". */
static char *with_plain_scheme(const char *url) {
    while (isspace((unsigned char)*url)) url++;
    int length = (int)strlen(url);
    while (length && isspace((unsigned char)url[length - 1])) length--;
    const char *start = url;
    if (!strncmp(start, "jdbc:clickhouse:", 16)) start += 16;
    if (!strncmp(start, "jdbc:ch:", 8)) start += 8;
    const char *scheme = strstr(start, "://")       ? ""
                         : !strncmp(start, "//", 2) ? "clickhouse:"
                                                    : "clickhouse://";
    return format_string("%s%.*s", scheme, length - (int)(start - url), start);
}

bool endpoint_parse(const char *url, TlsMode tls, Endpoint *endpoint, ChError *error) {
    *endpoint = (Endpoint){0};
    char *text = with_plain_scheme(url);
    CURLU *parsed = must(curl_url());
    bool ok = !strchr(text, '#') && curl_url_set(parsed, CURLUPART_URL, text,
                                                 CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK
                  ? read_parts(parsed, tls, endpoint, error)
                  : bad_url(error, "cannot be read");
    curl_url_cleanup(parsed);
    free(text);
    return ok;
}

void endpoint_free(Endpoint *endpoint) {
    free(endpoint->address);
    free(endpoint->user);
    free(endpoint->password);
    free(endpoint->database);
}
