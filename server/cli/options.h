/* options.h: what the user asked for, from the command line, then the environment, then the
 * --config file. The first of them to give a single-valued option wins. */
#ifndef SERVER_CLI_OPTIONS_H
#define SERVER_CLI_OPTIONS_H

#include <cJSON.h>
#include <stdint.h>

#include "support/failure.h"
#include "support/text.h"

typedef struct {
    const char **items;
    size_t count;
} StringList;

/* A command accepts the flags of the groups that it names. */
typedef enum {
    FLAGS_CATALOG = 1 << 0,
    FLAGS_CLICKHOUSE = 1 << 1,
    FLAGS_TRANSLATION = 1 << 2,
    FLAGS_FORMAT = 1 << 3,
    FLAGS_TIMEOUT = 1 << 4,
    FLAGS_JSON = 1 << 5,
    FLAGS_EXPLAIN = 1 << 6,
    FLAGS_RACE = 1 << 7,
    FLAGS_EMBEDDED = 1 << 8,
    FLAGS_SERVE = 1 << 9,
    FLAGS_LOAD = 1 << 10,
    FLAGS_COMMON = 1 << 11,
    FLAGS_SPLIT = 1 << 13,
    FLAGS_SETTINGS = 1 << 15,
    FLAGS_WRITE = 1 << 12,
    FLAGS_SAMPLE = 1 << 16,
} FlagGroup;

/* An option that was not given is NULL, 0 or false. */
typedef struct {
    StringList arguments; /* the words that are not flags */
    bool help;
    const char *config;

    StringList schemas, targets, snapshots;
    const char *postgres, *clickhouse;

    const char *clickhouse_password_file, *compression, *tls, *ca_file, *tls_minimum;
    uint64_t idle_timeout; /* seconds */
    StringList settings;
    bool replace, null_arrays_as_empty;

    cJSON *translation; /* the options of docs/report.md; never NULL */

    const char *format;
    uint64_t timeout; /* seconds */
    bool json, html, workload, write;
    uint64_t rounds, max_moved_rows;
    uint64_t seed, sample_count;

    StringList data;
    const char *engines;

    const char *listen, *token_file, *tls_certificate, *tls_key, *site;
    StringList allowed_origins, allowed_hosts;
    uint64_t max_body, max_rows, max_queries;
    bool allow_raw_sql, allow_writes, no_engines, quiet;

    Text config_text; /* owns the values that came from the file */
} Options;

/* `words` follow the command's name, and must outlive the options. Free them on either outcome. */
bool options_parse(Options *options, unsigned groups, char *const *words, Failure *failure);
void options_free(Options *options);
/* Adds one line of help for each flag of the groups. */
void options_describe(unsigned groups, Text *help);

#endif
