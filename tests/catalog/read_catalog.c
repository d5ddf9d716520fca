/* read_catalog [schema|target|snapshot FILE]...: prints what the library says of that catalog, as
 * JSON with the members `problems`, `description` and `snapshot`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pg2click.h"

static Pg2clickInput read_input(const char *kind, const char *path) {
    FILE *file = fopen(path, "rb");
    long length = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
    char *text = length >= 0 && !fseek(file, 0, SEEK_SET) ? malloc((size_t)length + 1) : NULL;
    if (!text || fread(text, 1, (size_t)length, file) != (size_t)length || fclose(file)) abort();
    return (Pg2clickInput){!strcmp(kind, "schema")   ? PG2CLICK_SCHEMA
                           : !strcmp(kind, "target") ? PG2CLICK_TARGET
                                                     : PG2CLICK_SNAPSHOT,
                           kind, text, (size_t)length};
}

static void print_member(const char *prefix, char *json) {
    printf("%s%s", prefix, json);
    pg2click_free(json);
}

int main(int argc, char **argv) {
    size_t count = (size_t)argc / 2;
    Pg2clickInput *inputs = calloc(count + 1, sizeof *inputs);
    if (!inputs) abort();
    for (size_t i = 0; i < count; i++) inputs[i] = read_input(argv[2 * i + 1], argv[2 * i + 2]);
    Pg2clickCatalog *catalog = pg2click_catalog_new(inputs, count);
    for (size_t i = 0; i < count; i++) free((void *)inputs[i].text);
    free(inputs);
    if (!catalog) abort();
    print_member("{\"problems\":", pg2click_catalog_problems(catalog));
    print_member(",\"description\":", pg2click_catalog_describe(catalog));
    print_member(",\"snapshot\":", pg2click_catalog_snapshot(catalog));
    puts("}");
    pg2click_catalog_free(catalog);
    return 0;
}
