#include "base/json_result.h"

enum { MEMORY_MB = 1024 };

typedef struct {
    cJSON *root;
    JsonWriter *write;
    const void *subject;
} Writing;

static void run_writer(Compiler *c, void *context) {
    Writing *writing = context;
    writing->write(c, writing->root, writing->subject);
}

char *json_result(cJSON *root, JsonWriter *write, const void *subject) {
    Compiler c = {.arena.limit = (size_t)MEMORY_MB << 20};
    bool written = root && attempt(&c, run_writer, &(Writing){root, write, subject});
    char *json = written ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    arena_release(&c.arena);
    return json;
}

static cJSON *attach(cJSON *parent, const char *name, cJSON *item) {
    if (name ? cJSON_AddItemToObject(parent, name, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    return NULL;
}

void add_json_text(cJSON *parent, const char *name, const char *text) {
    attach(parent, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void add_json_count(cJSON *object, const char *name, double count) {
    attach(object, name, count >= 0 ? cJSON_CreateNumber(count) : cJSON_CreateNull());
}

void add_json_texts(cJSON *object, const char *name, Names texts) {
    cJSON *array = attach(object, name, cJSON_CreateArray());
    EACH (text, texts) add_json_text(array, NULL, text);
}

cJSON *append_json_object(cJSON *array) { return attach(array, NULL, cJSON_CreateObject()); }
