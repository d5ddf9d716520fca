#include "http/settings.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdlib.h>

#include "support/file.h"
#include "support/installation.h"
#include "support/memory.h"

#define DEFAULT_ADDRESS "127.0.0.1:8432"
enum {
    DEFAULT_MAX_BODY = 1 << 20,
    DEFAULT_MAX_ROWS = 10000,
    DEFAULT_MAX_QUERIES = 8,
    DEFAULT_TIMEOUT_SECONDS = 30,
    SHORTEST_TOKEN = 16,
};

bool is_loopback_address(const char *address) {
    struct in_addr v4;
    struct in6_addr v6;
    if (inet_pton(AF_INET, address, &v4) == 1) return ntohl(v4.s_addr) >> 24 == 127;
    return inet_pton(AF_INET6, address, &v6) == 1 && IN6_IS_ADDR_LOOPBACK(&v6);
}

static bool read_token(Settings *settings, Failure *failure) {
    const char *file = settings->options->token_file, *variable = getenv("PG2CLICK_TOKEN");
    if (!file && !variable) return true;
    settings->token = file ? read_secret(file, failure) : must(strdup(variable));
    if (!settings->token) return false;
    return (strlen(settings->token) >= SHORTEST_TOKEN && !strpbrk(settings->token, " \t\r\n")) ||
           failed(failure, EXIT_USAGE,
                  "the token must have at least %d characters and no spaces; make one with "
                  "`openssl rand -hex 24`",
                  SHORTEST_TOKEN);
}

static bool read_certificate(Settings *settings, Failure *failure) {
    const Options *options = settings->options;
    if (!options->tls_certificate != !options->tls_key)
        return failed(failure, EXIT_USAGE, "give both --tls-certificate and --tls-key");
    return !options->tls_key ||
           (read_file(options->tls_certificate, &settings->certificate, failure) &&
            read_file(options->tls_key, &settings->key, failure));
}

static bool check_allow_lists(const Options *options, Failure *failure) {
    for (size_t i = 0; i < options->allowed_origins.count; i++) {
        const char *origin = options->allowed_origins.items[i], *scheme_end = strstr(origin, "://");
        if (!scheme_end || !scheme_end[3] || strpbrk(scheme_end + 3, "/* ,"))
            return failed(failure, EXIT_USAGE,
                          "--allow-origin takes one origin with no path, such as "
                          "https://docs.example.com, not \"%s\"",
                          origin);
    }
    for (size_t i = 0; i < options->allowed_hosts.count; i++)
        if (strpbrk(options->allowed_hosts.items[i], ":/* ,"))
            return failed(failure, EXIT_USAGE,
                          "--allow-host takes one name with no port, such as sql.example.com");
    return true;
}

static bool find_site(Settings *settings, Failure *failure) {
    const char *given = settings->options->site;
    settings->site = given ? realpath(given, NULL) : find_shipped_file("site");
    return settings->site || !given ||
           failed(failure, EXIT_USAGE, "cannot read %s: %s", given, strerror(errno));
}

static struct addrinfo *resolve(Settings *settings, const char *address, Failure *failure) {
    const char *colon = strrchr(address, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (!digits || colon == address || colon[1 + digits] ||
        strtol(colon + 1, NULL, 10) > UINT16_MAX) {
        failed(failure, EXIT_USAGE, "--listen takes HOST:PORT, such as " DEFAULT_ADDRESS);
        return NULL;
    }
    size_t bracket = address[0] == '[' && colon[-1] == ']';
    settings->host = must(strndup(address + bracket, (size_t)(colon - address) - 2 * bracket));
    struct addrinfo *found = NULL;
    int status = getaddrinfo(settings->host, colon + 1,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status)
        failed(failure, EXIT_USAGE, "cannot listen on %s: %s", address, gai_strerror(status));
    return status ? NULL : found;
}

static bool listen_on(Settings *settings, const char *name, const struct addrinfo *address,
                      Failure *failure) {
    char numeric[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getnameinfo(address->ai_addr, address->ai_addrlen, numeric, sizeof numeric, NULL, 0,
                NI_NUMERICHOST);
    settings->is_loopback = is_loopback_address(numeric);
    /* A server on loopback that goes by another name is behind a proxy, and so within reach too. */
    if (!settings->token && (!settings->is_loopback || settings->options->allowed_hosts.count))
        return failed(failure, EXIT_USAGE,
                      "a server that other machines can reach needs a token; set PG2CLICK_TOKEN "
                      "or give --token-file FILE");

    int listener = settings->socket = socket(address->ai_family, SOCK_STREAM, 0);
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&bound, &size) != 0)
        return failed(failure, EXIT_SERVER_FAILED,
                      "cannot listen on %s: %s\nhint: choose another address with --listen", name,
                      strerror(errno));
    getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    settings->port = (int)strtol(port, NULL, 10);
    return true;
}

static uint64_t given_or(uint64_t given, uint64_t otherwise) { return given ? given : otherwise; }

bool settings_read(Settings *settings, const Options *options, Failure *failure) {
    *settings = (Settings){.options = options,
                           .socket = -1,
                           .max_body = given_or(options->max_body, DEFAULT_MAX_BODY),
                           .max_rows = given_or(options->max_rows, DEFAULT_MAX_ROWS),
                           .max_queries = given_or(options->max_queries, DEFAULT_MAX_QUERIES),
                           .timeout = given_or(options->timeout, DEFAULT_TIMEOUT_SECONDS)};
    const char *name = options->listen ? options->listen : DEFAULT_ADDRESS;
    struct addrinfo *address = NULL;
    bool ok = read_token(settings, failure) && read_certificate(settings, failure) &&
              check_allow_lists(options, failure) && find_site(settings, failure) &&
              (address = resolve(settings, name, failure)) &&
              listen_on(settings, name, address, failure);
    if (address) freeaddrinfo(address);
    return ok;
}

void settings_free(Settings *settings) {
    free(settings->host);
    free(settings->token);
    free(settings->site);
    text_free(&settings->certificate);
    text_free(&settings->key);
}
