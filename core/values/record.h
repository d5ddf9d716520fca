/* record.h: row values, held as a Tuple, whose fields the shape describes. */
#ifndef PG2CLICK_RECORD_H
#define PG2CLICK_RECORD_H

#include "values/family.h"

Sql *record_value(Compiler *c, Sqls fields, Type type);
/* The values that it was made of, or else reads of its Tuple. They mean nothing where it is NULL.
 */
Sqls record_fields(Compiler *c, const Sql *record);
/* The row of what `change` makes of each field. */
Sql *map_fields(Compiler *c, Sql *record, Sql *(*change)(Compiler *, Sql *, const void *),
                const void *context);

#endif
