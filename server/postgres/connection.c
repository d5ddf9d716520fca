#include "postgres/connection.h"

#include <stdlib.h>
#include <string.h>

static const char session_settings[] = "SET DateStyle = ISO; SET IntervalStyle = postgres;"
                                       "SET bytea_output = hex; SET extra_float_digits = 3;"
                                       "SET standard_conforming_strings = on";

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

/* libpq quotes a malformed string back in its error, password and all, so check it first. An
 * unescaped @ or / in a URL's password parses, but leaves part of it in the host or the path. */
static bool is_well_formed(const char *conninfo) {
    const char *scheme_end = strstr(conninfo, "://");
    bool is_url = scheme_end && !memchr(conninfo, '=', (size_t)(scheme_end - conninfo));
    if (!is_url && !strchr(conninfo, '=')) return !strchr(conninfo, '@');
    if (is_url) {
        const char *authority = scheme_end + 3, *stop = authority + strcspn(authority, "@/");
        if (*stop && memchr(stop + 1, '@', strcspn(stop + 1, "?"))) return false;
    }
    PQconninfoOption *parsed = PQconninfoParse(conninfo, NULL);
    bool ok = parsed != NULL;
    PQconninfoFree(parsed);
    return ok;
}

static int trimmed_length(const char *message) {
    size_t length = strlen(message);
    while (length && message[length - 1] == '\n') length--;
    return (int)length;
}

bool postgres_failed(const PGconn *connection, const PGresult *result, Failure *failure) {
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (message && sqlstate)
        return failed(failure, EXIT_SERVER_FAILED, "PostgreSQL: %s (SQLSTATE %s)", message,
                      sqlstate);
    message = PQerrorMessage(connection);
    return failed(failure, EXIT_SERVER_FAILED, "PostgreSQL: %.*s", trimmed_length(message),
                  message);
}

bool postgres_execute(PGconn *connection, const char *sql, Failure *failure) {
    PGresult *result = PQexec(connection, sql);
    ExecStatusType status = PQresultStatus(result);
    bool ok = status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK ||
              status == PGRES_EMPTY_QUERY || postgres_failed(connection, result, failure);
    PQclear(result);
    return ok;
}

PGconn *postgres_connect(const char *conninfo, Failure *failure) {
    if (!is_well_formed(conninfo)) {
        failed(failure, EXIT_USAGE,
               "--postgres is not a connection string. Write 'host=HOST port=PORT user=USER "
               "dbname=NAME' or postgresql://USER@HOST:PORT/NAME, with the password in PGPASSWORD "
               "or ~/.pgpass");
        return NULL;
    }
    /* What comes before dbname is a default that the string may change; what follows it wins. */
    const char *const keywords[] = {"connect_timeout", "fallback_application_name", "dbname",
                                    "client_encoding", NULL};
    const char *const values[] = {getenv("PGCONNECT_TIMEOUT") ? "" : "10", "pg2click", conninfo,
                                  "UTF8", NULL};
    PGconn *connection = PQconnectdbParams(keywords, values, 1);
    if (PQstatus(connection) == CONNECTION_OK) {
        PQsetNoticeProcessor(connection, ignore_notice, NULL);
        if (postgres_execute(connection, session_settings, failure)) return connection;
    } else {
        const char *message = PQerrorMessage(connection);
        failed(failure, EXIT_SERVER_FAILED, "cannot connect to PostgreSQL: %.*s",
               trimmed_length(message), message);
    }
    PQfinish(connection);
    return NULL;
}
