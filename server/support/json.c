#include "support/json.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "pg2click.h"
#include "support/memory.h"

cJSON *json_parse(const char *text, size_t length) {
    /* cJSON keeps the position of its last error in a global. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const char *end = NULL;
    pthread_mutex_lock(&lock);
    cJSON *value = cJSON_ParseWithLengthOpts(text, length, &end, false);
    pthread_mutex_unlock(&lock);
    if (!value) return NULL;
    while (end < text + length && *end && strchr(" \t\r\n", *end)) end++;
    if (end == text + length) return value;
    cJSON_Delete(value);
    return NULL;
}

cJSON *json_from_core(char *text) {
    cJSON *value = must(json_parse(text, strlen(must(text))));
    pg2click_free(text);
    return value;
}

cJSON *json_member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *json_string(const cJSON *object, const char *name) {
    const char *string = cJSON_GetStringValue(json_member(object, name));
    return string ? string : "";
}

double json_number(const cJSON *object, const char *name, double otherwise) {
    const cJSON *number = json_member(object, name);
    return cJSON_IsNumber(number) ? number->valuedouble : otherwise;
}

bool json_is(const cJSON *object, const char *name, const char *value) {
    return !strcmp(json_string(object, name), value);
}

void json_set(cJSON *object, const char *name, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    cJSON_AddItemToObject(object, name, must(value));
}

cJSON *json_object_member(cJSON *object, const char *name) {
    if (!cJSON_IsObject(json_member(object, name))) json_set(object, name, cJSON_CreateObject());
    return json_member(object, name);
}

cJSON *json_from_bytes(const char *bytes, size_t length) {
    if (!bytes) return must(cJSON_CreateNull());
    Text quoted = {0};
    text_add_json(&quoted, bytes, length);
    cJSON *value = must(json_parse(quoted.data, quoted.length));
    text_free(&quoted);
    return value;
}

cJSON *json_from_string(const char *string) {
    return json_from_bytes(string, string ? strlen(string) : 0);
}

cJSON *json_from_seconds(double seconds) {
    return must(cJSON_CreateNumber(round(seconds * 1e6) / 1e6));
}

void text_add_json_value(Text *text, const cJSON *value) {
    char *printed = must(cJSON_PrintUnformatted(value));
    text_add(text, printed);
    cJSON_free(printed);
}
