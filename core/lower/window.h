/* window.h: puts a ClickHouse window function over the window of the call being lowered. */
#ifndef PG2CLICK_WINDOW_H
#define PG2CLICK_WINDOW_H

#include "functions/function.h"

Sql *over(Call *call, Sql *function);
/* With the window's order, and a frame of every row. */
Sql *over_whole_partition(Call *call, Sql *function);
/* If not, only lower/aggregate.h sees the right rows. */
bool has_native_frame(const Call *call);

#endif
