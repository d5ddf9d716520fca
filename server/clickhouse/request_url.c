#include "clickhouse/request_url.h"

#include "native/wire.h"
#include "support/memory.h"

enum { UNKNOWN_SETTING = 115, READONLY = 164, SETTING_CONSTRAINT_VIOLATION = 452 };

/* On loopback, zstd is there for its checksum and its end mark, so it is set to barely compress. */
static const struct {
    const char *name, *value, *value_on_loopback;
} driver_settings[] = {
    {"output_format_native_write_json_as_string", "1", "1"},
    {"output_format_native_use_flattened_dynamic_and_json_serialization", "1", "1"},
    {"cancel_http_readonly_queries_on_client_close", "1", "1"},
    {"enable_http_compression", "1", "1"},
    {"http_zlib_compression_level", "1", "-1000"},
};

static void append_escaped(Bytes *url, const char *text) {
    char *escaped = must(curl_easy_escape(NULL, text, 0));
    bytes_append_text(url, escaped);
    curl_free(escaped);
}

static void add(Bytes *url, const char *prefix, const char *name, const char *value) {
    bytes_format(url, "&%s", prefix);
    append_escaped(url, name);
    bytes_append_char(url, '=');
    append_escaped(url, value);
}

unsigned write_request_url(ChClient *client, const ChRequest *request, const char *query_id,
                           Bytes *url) {
    const Endpoint *endpoint = &client->endpoint;
    bytes_format(url, "%s/?query_id=%s&default_format=Native", endpoint->address, query_id);
    add(url, "", "client_protocol_version", NATIVE_REVISION);
    if (endpoint->database) add(url, "", "database", endpoint->database);
    if (client->compression == COMPRESSION_LZ4) add(url, "", "compress", "1");
    if (client->compression != COMPRESSION_NONE && request->data) add(url, "", "decompress", "1");
    if (request->final_statistics) add(url, "", "wait_end_of_query", "1");

    unsigned sent = ~atomic_load(&client->refused_settings);
    bool as_loopback = endpoint->is_loopback && client->compression == COMPRESSION_AUTO;
    for (size_t i = 0; i < LENGTH_OF(driver_settings); i++)
        if (sent >> i & 1)
            add(url, "", driver_settings[i].name,
                as_loopback ? driver_settings[i].value_on_loopback : driver_settings[i].value);
    for (size_t i = 0; i < request->setting_count; i++)
        add(url, "", request->settings[i].name, request->settings[i].value);
    for (size_t i = 0; i < request->parameter_count; i++) {
        const ChPair *parameter = &request->parameters[i];
        add(url, "param_", parameter->name, parameter->value ? parameter->value : "\\N");
    }
    return sent;
}

bool forget_refused_setting(ChClient *client, unsigned sent, const ChError *error) {
    if (error->kind != CH_ERROR_SERVER ||
        (error->code != UNKNOWN_SETTING && error->code != READONLY &&
         error->code != SETTING_CONSTRAINT_VIOLATION))
        return false;
    for (size_t i = 0; i < LENGTH_OF(driver_settings); i++) {
        if (!(sent >> i & 1) || !strstr(error->message, driver_settings[i].name)) continue;
        atomic_fetch_or(&client->refused_settings, 1U << i);
        return true;
    }
    return false;
}
