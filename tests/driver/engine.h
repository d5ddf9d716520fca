/* engine.h: the real ClickHouse that with_engines provides, and a database of the test's own. */
#ifndef TESTS_DRIVER_ENGINE_H
#define TESTS_DRIVER_ENGINE_H

#include "check.h"
#include "clickhouse/client.h"

/* A client of the test's database, with the default options. */
extern ChClient *engine;

int create_database(void **state);
int drop_database(void **state);
ChClient *connect_with(const char *compression);

/* These fail the test if the statement fails. */
__attribute__((format(printf, 1, 2))) void perform(const char *format, ...);
/* Cells are joined by "|", and NULL is "~". */
void assert_answer(ChClient *client, const char *sql, const char *expected);

#endif
