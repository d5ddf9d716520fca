/* json_result.h: runs a step that writes JSON, for a public function that returns it. */
#ifndef PG2CLICK_JSON_RESULT_H
#define PG2CLICK_JSON_RESULT_H

#include "base/vector.h"

#include <cJSON.h>

typedef void JsonWriter(Compiler *c, cJSON *root, const void *subject);

/* Fills and prints `root`, and deletes it. NULL when out of memory. Attach each item to the tree
 * as soon as it is made, so that a failure leaks none. */
char *json_result(cJSON *root, JsonWriter *write, const void *subject);

/* Adds null for NULL. A NULL `name` appends to an array. */
void add_json_text(cJSON *parent, const char *name, const char *text);
/* Adds null for a negative number. */
void add_json_count(cJSON *object, const char *name, double count);
void add_json_texts(cJSON *object, const char *name, Names texts);
cJSON *append_json_object(cJSON *array);

#endif
