/* array.h: array values.
 *
 * An array is a ClickHouse Array, one level a dimension, whose lower bounds are all 1. ClickHouse
 * has no NULL array, so one that can be NULL is [] there and carries a `null_test`. */
#ifndef PG2CLICK_ARRAY_H
#define PG2CLICK_ARRAY_H

#include "values/family.h"

/* [values], which are of one type and may be arrays themselves. */
Sql *array_value(Compiler *c, Sqls values, Type type);
/* For ARRAY[rows]: raises unless they have one length, and is empty where they are. */
Sql *checked_rows(Compiler *c, Sql *array, Sqls rows);
/* The values of an array of one dimension that `array_value` made; none for any other. */
Sqls written_elements(const Sql *array);
/* `value` as an array of `type`, in the default shape, which is NULL where `null_test` holds. */
Sql *new_array(Compiler *c, Sql *value, Type type, Sql *null_test);
/* `value` as an array that is never NULL, of elements like those of `model`. */
Sql *array_like(Compiler *c, Sql *value, const Sql *model);
/* A copy that is known to have no NULL among its elements. `array` has its type already. */
Sql *without_null_elements(Compiler *c, Sql *array);
bool may_hold_nulls(const Sql *array);

/* `value` in a ClickHouse type that its shape names exactly. */
Sql *fit_for_array(Compiler *c, Sql *value);
/* `value` as one element of `array`: of its type, and in its shape. */
Sql *as_element(Compiler *c, Sql *value, const Sql *array);
/* A fresh lambda variable for the elements of `array`. */
Sql *element_variable(Compiler *c, const Sql *array);
/* The array of `body`, which reads `variable`, for each element. It keeps the dimensions and the
 * `null_test`, and has the type of `body`. */
Sql *map_elements(Compiler *c, Sql *array, Sql *variable, Sql *body);
/* Brings `values[0]`, an array, and the other values to one shape, in place, and gives it. */
Shape unify_with_elements(Compiler *c, Sql **values, int count);
/* All the elements, in one dimension. */
Sql *flat_elements(Compiler *c, Sql *array);

/* The array of keys that ClickHouse's has and indexOf find equal when PostgreSQL does the
 * elements, and such a key for one value. */
Sql *search_keys(Compiler *c, Sql *array);
Sql *search_key(Compiler *c, Sql *value);
/* A key that sorts in PostgreSQL's ascending order, NULL last, whatever the direction of NULLs. */
Sql *total_order_key(Compiler *c, Sql *value);

/* array_text.c: the family's hooks that read and write PostgreSQL's syntax. */
Sql *array_constant(Compiler *c, const char *text, Type type);
Sql *array_from_text(Compiler *c, Sql *text, Type type);
Sql *array_to_text(Compiler *c, Sql *array);

#endif
