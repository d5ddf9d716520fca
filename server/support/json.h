/* json.h: short ways to read and write cJSON values. A missing member reads as empty. */
#ifndef SERVER_SUPPORT_JSON_H
#define SERVER_SUPPORT_JSON_H

#include <cJSON.h>
#include <stdbool.h>

#include "support/text.h"

/* Safe to call from any thread, which cJSON_Parse is not. NULL unless all of the text is JSON. */
cJSON *json_parse(const char *text, size_t length);
/* Parses and frees a string that the core returned. */
cJSON *json_from_core(char *text);

cJSON *json_member(const cJSON *object, const char *name);
const char *json_string(const cJSON *object, const char *name);
double json_number(const cJSON *object, const char *name, double otherwise);
bool json_is(const cJSON *object, const char *name, const char *value);

/* Adds the member, or replaces the one of that name. The object takes `value`. */
void json_set(cJSON *object, const char *name, cJSON *value);
/* The member, which is first created as an empty object if it is not one. */
cJSON *json_object_member(cJSON *object, const char *name);
/* A string of any bytes, or null for NULL. */
cJSON *json_from_bytes(const char *bytes, size_t length);
cJSON *json_from_string(const char *string);
/* Rounded to the microsecond. */
cJSON *json_from_seconds(double seconds);

void text_add_json_value(Text *text, const cJSON *value);

#endif
