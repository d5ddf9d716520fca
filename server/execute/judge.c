#include "execute/judge.h"

#include <stdlib.h>

#include "support/json.h"
#include "support/memory.h"

CompareRequest compare_request_new(const Job *job, const cJSON *report, const cJSON *types,
                                   const Answer *actual) {
    size_t count = (size_t)cJSON_GetArraySize(types);
    ColumnRule *rules = allocate_zeroed(count, sizeof *rules);
    ColumnRule *keys = allocate_zeroed(count, sizeof *keys);
    for (int i = 0; i < (int)count; i++)
        rules[i] = column_rule(json_string(cJSON_GetArrayItem(types, i), "type"),
                               json_string(cJSON_GetArrayItem(actual->columns, i), "type"));
    const cJSON *key = NULL;
    cJSON_ArrayForEach (key, json_member(json_member(report, "order"), "columns")) {
        if ((size_t)key->valueint < count) keys[key->valueint] = rules[key->valueint];
    }
    return (CompareRequest){{rules, count}, {keys, count}, .limits = &job->limits};
}

void compare_request_free(CompareRequest *request) {
    free((void *)request->rule.columns);
    free((void *)request->keys.columns);
}

bool is_ordered(const cJSON *report) { return cJSON_IsObject(json_member(report, "order")); }

bool is_deterministic(const cJSON *report) {
    return !cJSON_IsFalse(json_member(report, "deterministic"));
}
