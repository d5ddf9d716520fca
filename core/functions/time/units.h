/* units.h: the unit that is the first argument of extract and date_trunc. */
#ifndef PG2CLICK_UNITS_H
#define PG2CLICK_UNITS_H

#include "functions/function.h"
#include "values/time/calendar.h"

/* `type` is that of the value, for PostgreSQL's messages. */
TimeUnit unit_argument(Call *call, Type type);
_Noreturn void unsupported_unit(Call *call, Type type);

#endif
