/* describe.c: the catalog and its problems as JSON. docs/schemas.md lists the fields. */
#include "base/json_result.h"
#include "catalog/builder.h"
#include "catalog/ddl.h"
#include "catalog/snapshot.h"

static void add_column_names(Compiler *c, cJSON *parent, const char *name, const Table *table,
                             Positions positions) {
    Names names = {0};
    EACH (position, positions) PUSH(c, names, table->columns.items[position].name);
    add_json_texts(parent, name, names);
}

static void add_column(Compiler *c, cJSON *json, const TableColumn *column) {
    add_json_text(json, "name", column->name);
    add_json_text(json, "type", declared_type_name(c, column->type));
    cJSON_AddBoolToObject(json, "nullable", !column->not_null);
    cJSON_AddBoolToObject(json, "hidden", column->hidden);
    add_json_text(json, "generatedFrom", column->generated_from);
    if (!column->stored_name) {
        cJSON_AddNullToObject(json, "clickhouse");
        return;
    }
    cJSON *stored = cJSON_AddObjectToObject(json, "clickhouse");
    add_json_text(stored, "name", column->stored_name);
    add_json_text(stored, "type", column->stored_type->text);
    cJSON_AddBoolToObject(stored, "lostNulls", column->lost_nulls);
    cJSON_AddBoolToObject(stored, "recomputed", column->recompute);
}

static void add_keys(Compiler *c, cJSON *json, const Table *table) {
    add_column_names(c, json, "primaryKey", table, table->primary_key);
    cJSON *unique = cJSON_AddArrayToObject(json, "uniqueKeys");
    EACH (key, table->unique_keys) add_column_names(c, unique, NULL, table, key);
    cJSON *foreign = cJSON_AddArrayToObject(json, "foreignKeys");
    EACH (key, table->foreign_keys) {
        cJSON *item = append_json_object(foreign);
        add_column_names(c, item, "columns", table, key.columns);
        add_json_text(item, "schema", key.parent->schema);
        add_json_text(item, "table", key.parent->name);
        add_column_names(c, item, "references", key.parent, key.parent_columns);
    }
}

static void add_stored_table(Compiler *c, cJSON *json, const Table *table) {
    static const char *const layouts[] = {[LAYOUT_FLAT] = "flat",
                                          [LAYOUT_HASHED] = "hashed",
                                          [LAYOUT_COMPLEX_KEY] = "complex-key",
                                          [LAYOUT_RANGE] = "range",
                                          [LAYOUT_OTHER] = "other"};
    const StoredTable *stored = &table->stored;
    add_json_text(json, "database", stored->database);
    add_json_text(json, "name", stored->name);
    add_json_text(json, "engine", stored->engine);
    cJSON_AddBoolToObject(json, "assumed", stored->assumed);
    cJSON_AddBoolToObject(json, "final", stored->needs_final);
    add_json_text(json, "deletedFlag", stored->deleted_flag);
    add_json_text(json, "sign", stored->sign_column);
    add_json_text(json, "cluster", stored->cluster);
    add_column_names(c, json, "sortKey", table, stored->sort_key);
    add_json_texts(json, "ddl", table_statements(c, table));
    cJSON *dictionaries = cJSON_AddArrayToObject(json, "dictionaries");
    EACH (dictionary, stored->dictionaries) {
        cJSON *item = append_json_object(dictionaries);
        add_json_text(item, "name", dictionary.name);
        add_json_text(item, "layout", layouts[dictionary.layout]);
        add_column_names(c, item, "key", table, dictionary.key);
        add_column_names(c, item, "attributes", table, dictionary.attributes);
        add_json_count(item, "lifetime", dictionary.lifetime_seconds);
    }
}

static const char *kind_of(const Table *table) {
    if (table->partition_of && !table->stored.name) return "partition";
    return table->view_query ? "view" : table->is_foreign ? "foreign" : "table";
}

static void add_table(Compiler *c, cJSON *json, const Table *table) {
    add_json_text(json, "schema", table->schema);
    add_json_text(json, "name", table->name);
    add_json_text(json, "kind", kind_of(table));
    add_json_count(json, "rows", table->rows);
    add_json_count(json, "bytes", table->bytes);
    cJSON_AddBoolToObject(json, "rowPolicy", table->has_row_policy);
    add_json_text(json, "query", table->view_query);
    cJSON *columns = cJSON_AddArrayToObject(json, "columns");
    EACH (column, table->columns) add_column(c, append_json_object(columns), &column);
    add_keys(c, json, table);
    add_json_text(json, "absence", table->view_query ? NULL : table->stored.absence);
    if (table->stored.name)
        add_stored_table(c, cJSON_AddObjectToObject(json, "clickhouse"), table);
    else
        cJSON_AddNullToObject(json, "clickhouse");
}

static void write_description(Compiler *c, cJSON *root, const void *subject) {
    const Catalog *catalog = subject;
    add_facts(root, &catalog->facts);
    add_json_texts(root, "searchPath", catalog->search_path);
    cJSON *tables = cJSON_AddArrayToObject(root, "tables");
    EACH (table, catalog->tables) add_table(c, append_json_object(tables), table);
}

char *pg2click_catalog_describe(const Pg2clickCatalog *catalog) {
    return json_result(cJSON_CreateObject(), write_description, catalog_of(catalog));
}

static void write_problems(Compiler *c, cJSON *root, const void *subject) {
    (void)c;
    const Builder *built = subject;
    EACH (problem, built->problems) {
        cJSON *item = append_json_object(root);
        add_json_text(item, "input", problem.input);
        add_json_count(item, "line", problem.line);
        add_json_text(item, "message", problem.message);
        cJSON_AddBoolToObject(item, "fatal", problem.fatal);
    }
}

char *pg2click_catalog_problems(const Pg2clickCatalog *catalog) {
    return json_result(cJSON_CreateArray(), write_problems, &catalog->built);
}
