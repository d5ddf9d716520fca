/* settings.h: the operator's choices for the server, checked and with their defaults filled in. */
#ifndef SERVER_HTTP_SETTINGS_H
#define SERVER_HTTP_SETTINGS_H

#include "cli/options.h"

typedef struct {
    const Options *options;
    char *host; /* as given, without brackets */
    int socket, port;
    bool is_loopback;
    char *token; /* NULL when none is needed */
    char *site;  /* NULL when the playground is not built */
    Text certificate, key;
    uint64_t max_body, max_rows, max_queries, timeout;
} Settings;

/* Leaves `socket` listening. Free the settings on either outcome; that does not close it. */
bool settings_read(Settings *settings, const Options *options, Failure *failure);
void settings_free(Settings *settings);

/* "127.0.0.1", "::1" and the like, in numbers. */
bool is_loopback_address(const char *address);

#endif
