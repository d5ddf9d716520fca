/* The playground's files. They hold nothing private, so they need no token, and pages of any origin
 * may load them for embeds. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "http/request.h"
#include "support/memory.h"

#define POLICY                                                                                     \
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "          \
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; " \
    "connect-src 'self' blob:; form-action 'none'"

static const char *content_type(const char *path) {
    static const struct {
        const char *extension, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".sql", "text/plain; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".wasm", "application/wasm"},
        {".gz", "application/gzip"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/x-icon"},
        {".woff2", "font/woff2"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < LENGTH_OF(types); i++)
        if (!strcmp(extension, types[i].extension)) return types[i].type;
    return "application/octet-stream";
}

/* -1 unless it is a regular file within the site. No part of the path may start with a dot. */
static int open_site_file(const char *site, const char *path, struct stat *status) {
    if (path[0] != '/' || strstr(path, "/.")) return -1;
    char *full = format_string("%s%s", site, path);
    int file = open(full, O_RDONLY | O_CLOEXEC);
    free(full);
    if (file < 0 || (fstat(file, status) == 0 && S_ISREG(status->st_mode))) return file;
    close(file);
    return -1;
}

static Reply reply_file(const Request *request, const char *path) {
    struct stat status;
    int file = open_site_file(request->service->settings.site, path, &status);
    if (file < 0) return reply_error(404, "not-found", "no such file");
    char *tag = format_string("\"%llx-%llx-%llx\"", (long long)status.st_ino,
                              (long long)status.st_mtime, (long long)status.st_size);
    const char *cached = request_header(request, "If-None-Match");
    Reply reply = {cached && strstr(cached, tag) ? 304 : 200,
                   must(MHD_create_response_from_fd64((uint64_t)status.st_size, file))};
    reply_add_header(reply, "ETag", tag);
    free(tag);
    reply_add_header(reply, "Content-Type", content_type(path));
    reply_add_header(reply, "Cache-Control", "no-cache");
    reply_add_header(reply, "Access-Control-Allow-Origin", "*");
    reply_add_header(reply, "Cross-Origin-Resource-Policy", "cross-origin");
    /* These two give the page threads, which ClickHouse in the tab needs for MergeTree. */
    reply_add_header(reply, "Cross-Origin-Opener-Policy", "same-origin");
    reply_add_header(reply, "Cross-Origin-Embedder-Policy", "require-corp");
    reply_add_header(reply, "Content-Security-Policy",
                     strcmp(path, "/frame.html") ? POLICY "; frame-ancestors 'self'" : POLICY);
    return reply;
}

Reply answer_site_request(const Request *request) {
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0) {
        Reply reply = reply_error(405, "method-not-allowed", "files take GET");
        reply_add_header(reply, "Allow", "GET, HEAD");
        return reply;
    }
    if (!request->service->settings.site)
        return reply_error(404, "not-found", "the playground is not built; run `make site`");
    const char *last_slash = strrchr(request->path, '/');
    char *path =
        format_string("%s%s", request->path, last_slash && !last_slash[1] ? "index.html" : "");
    Reply reply = reply_file(request, path);
    free(path);
    return reply;
}
