/* interval_input.h: reads the text of an interval constant. */
#ifndef PG2CLICK_INTERVAL_INPUT_H
#define PG2CLICK_INTERVAL_INPUT_H

#include "values/interval.h"

/* Fails as PostgreSQL does. */
Interval read_interval(Compiler *c, const char *text);

#endif
