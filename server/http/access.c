/* Who may ask. A web page can send requests to any address, loopback too: the Origin check stops a
 * page on another site, and the Host check one that points its own name at this address. */
#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#include "http/request.h"
#include "support/memory.h"

static bool is_listed(StringList list, const char *item) {
    for (size_t i = 0; i < list.count; i++)
        if (!strcasecmp(list.items[i], item)) return true;
    return false;
}

static bool is_our_name(const Settings *settings, const char *name) {
    struct in6_addr address;
    if (inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1)
        return !settings->is_loopback || is_loopback_address(name);
    return !strcasecmp(name, "localhost") || !strcasecmp(name, settings->host);
}

Reply check_host(const Request *request) {
    const Settings *settings = &request->service->settings;
    const char *host = request_header(request, "Host");
    if (!host) return reply_error(400, "bad-request", "the request has no Host header");
    char *name = must(host[0] == '[' ? strndup(host + 1, strcspn(host + 1, "]"))
                                     : strndup(host, strcspn(host, ":")));
    bool allowed = is_our_name(settings, name) || is_listed(settings->options->allowed_hosts, name);
    free(name);
    if (allowed) return (Reply){0};
    return reply_error(403, "forbidden",
                       "this server does not go by that name; its operator can add --allow-host");
}

const char *allowed_foreign_origin(const Request *request) {
    const char *origin = request_header(request, "Origin");
    bool allowed = origin && is_listed(request->service->settings.options->allowed_origins, origin);
    return allowed ? origin : NULL;
}

Reply check_origin(const Request *request) {
    const char *origin = request_header(request, "Origin");
    if (!origin || allowed_foreign_origin(request)) return (Reply){0};
    /* Either scheme: a proxy in front may be the one that speaks TLS. */
    const char *scheme_end = strstr(origin, "://");
    if (scheme_end && !strcasecmp(scheme_end + 3, request_header(request, "Host")))
        return (Reply){0};
    return reply_error(403, "forbidden",
                       "pages of that origin may not call this server; its operator can add "
                       "--allow-origin");
}

/* Takes the same time wherever the two differ. */
static bool is_the_secret(const char *given, const char *secret) {
    size_t given_length = strlen(given), length = strlen(secret);
    volatile unsigned char difference = given_length != length;
    for (size_t i = 0; i < given_length; i++) difference |= given[i] ^ secret[i % length];
    return !difference;
}

Reply check_token(const Request *request) {
    static const char scheme[] = "Bearer ";
    const char *token = request->service->settings.token;
    const char *header = request_header(request, "Authorization");
    if (!token || (header && !strncasecmp(header, scheme, strlen(scheme)) &&
                   is_the_secret(header + strlen(scheme), token)))
        return (Reply){0};
    Reply reply = reply_error(401, "token-required",
                              "send this server's token as `Authorization: Bearer TOKEN`");
    reply_add_header(reply, "WWW-Authenticate", "Bearer");
    return reply;
}
