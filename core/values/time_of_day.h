/* time_of_day.h: PostgreSQL's `time`. It is stored and shown as its text, which sorts as the times
 * do, and computed as microseconds since midnight. */
#ifndef PG2CLICK_TIME_OF_DAY_H
#define PG2CLICK_TIME_OF_DAY_H

#include "values/family.h"

Sql *time_micros(Compiler *c, Sql *time);
Sql *time_from_micros(Compiler *c, Sql *micros);

#endif
