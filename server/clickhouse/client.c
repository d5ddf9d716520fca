#include "clickhouse/connections.h"

#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { CONNECT_SECONDS = 10, RECEIVE_BUFFER_BYTES = 512 << 10 };
/* Elsewhere, a load balancer may send the question "is my query running?" to another replica. */
enum { LOOPBACK_IDLE_SECONDS = 20, REMOTE_IDLE_SECONDS = 300 };

static void start_curl(void) { curl_global_init(CURL_GLOBAL_DEFAULT); }

/* The position of `value` among `names`; NULL means the first. */
static bool choose(const char *option, const char *value, const char *const *names, int *choice,
                   ChError *error) {
    for (*choice = 0; names[*choice]; ++*choice)
        if (!value || !strcmp(value, names[*choice])) return true;
    Bytes list = {0};
    for (size_t i = 0; names[i]; i++)
        bytes_format(&list, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    ch_fail(error, CH_ERROR_USAGE, "--%s takes %s, not \"%s\"", option, bytes_text(&list), value);
    bytes_free(&list);
    return false;
}

/* libcurl's own default is a path on the machine that built it. */
static const char *system_ca_file(void) {
    const char *const paths[] = {getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt",
                                 "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"};
    for (size_t i = 0; i < LENGTH_OF(paths); i++)
        if (paths[i] && access(paths[i], R_OK) == 0) return paths[i];
    return NULL;
}

static void add_header(ChClient *client, const char *name, const char *value) {
    char *line = format_string("%s: %s", name, value);
    client->headers = must(curl_slist_append(client->headers, line));
    free(line);
}

static bool add_login_header(ChClient *client, const char *name, const char *value,
                             ChError *error) {
    if (!value || !*value) return true;
    if (strpbrk(value, "\r\n"))
        return ch_fail(error, CH_ERROR_USAGE, "the ClickHouse user or password has a line break");
    add_header(client, name, value);
    return true;
}

static bool configure(ChClient *client, const ChConfig *config, ChError *error) {
    static const char *const compressions[] = {"auto", "none", "lz4", "zstd", NULL};
    static const char *const modes[] = {"auto", "on", "off", NULL};
    static const char *const versions[] = {"1.2", "1.3", NULL};
    int compression = 0, tls = 0, version = 0;
    Endpoint *endpoint = &client->endpoint;
    if (!choose("compression", config->compression, compressions, &compression, error) ||
        !choose("tls", config->tls, modes, &tls, error) ||
        !choose("tls-minimum", config->tls_minimum, versions, &version, error) ||
        !endpoint_parse(config->url, (TlsMode)tls, endpoint, error))
        return false;
    if (config->ca_file && access(config->ca_file, R_OK) != 0)
        return ch_fail(error, CH_ERROR_USAGE, "cannot read %s: %s", config->ca_file,
                       strerror(errno));
    const char *ca_file = config->ca_file ? config->ca_file : system_ca_file();
    client->ca_file = ca_file ? must(strdup(ca_file)) : NULL;
    client->compression = (Compression)compression;
    client->tls_minimum = version ? CURL_SSLVERSION_TLSv1_3 : CURL_SSLVERSION_TLSv1_2;
    client->idle_seconds = config->idle_timeout_ms ? (double)config->idle_timeout_ms / 1000
                           : endpoint->is_loopback ? LOOPBACK_IDLE_SECONDS
                                                   : REMOTE_IDLE_SECONDS;

    add_header(client, "Expect", ""); /* removes it */
    add_header(client, "Content-Type", "application/octet-stream");
    if (compression == COMPRESSION_AUTO || compression == COMPRESSION_ZSTD)
        add_header(client, "Accept-Encoding", "zstd");
    return add_login_header(client, "X-ClickHouse-User", endpoint->user, error) &&
           add_login_header(client, "X-ClickHouse-Key",
                            endpoint->password ? endpoint->password : config->password, error);
}

ChClient *ch_client_new(const ChConfig *config, ChError *error) {
    static pthread_once_t curl_started = PTHREAD_ONCE_INIT;
    pthread_once(&curl_started, start_curl);
    ChClient *client = allocate_zeroed(1, sizeof *client);
    pthread_mutex_init(&client->lock, NULL);
    if (configure(client, config, error)) return client;
    ch_client_free(client);
    return NULL;
}

static void connection_close(Connection connection) {
    curl_easy_cleanup(connection.easy);
    curl_multi_cleanup(connection.multi);
}

void ch_client_free(ChClient *client) {
    if (!client) return;
    while (client->idle_count) connection_close(client->idle[--client->idle_count]);
    pthread_mutex_destroy(&client->lock);
    curl_slist_free_all(client->headers);
    endpoint_free(&client->endpoint);
    free(client->ca_file);
    free(client);
}

const char *ch_client_database(const ChClient *client) { return client->endpoint.database; }
const char *ch_client_address(const ChClient *client) { return client->endpoint.address; }

Connection connection_take(ChClient *client) {
    pthread_mutex_lock(&client->lock);
    Connection connection =
        client->idle_count ? client->idle[--client->idle_count] : (Connection){0};
    pthread_mutex_unlock(&client->lock);
    if (!connection.easy)
        connection = (Connection){must(curl_multi_init()), must(curl_easy_init())};

    CURL *easy = connection.easy;
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, client->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "pg2click/" PG2CLICK_VERSION);
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, (long)RECEIVE_BUFFER_BYTES);
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_SSLVERSION, client->tls_minimum);
    if (client->ca_file) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, client->ca_file);
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    }
    /* A proxy from the environment would get the password, and cannot reach this machine anyway. */
    if (client->endpoint.is_loopback) curl_easy_setopt(easy, CURLOPT_PROXY, "");
    return connection;
}

void connection_give_back(ChClient *client, Connection connection) {
    curl_easy_reset(connection.easy);
    pthread_mutex_lock(&client->lock);
    bool kept = client->idle_count < MAX_IDLE_CONNECTIONS;
    if (kept) client->idle[client->idle_count++] = connection;
    pthread_mutex_unlock(&client->lock);
    if (!kept) connection_close(connection);
}
