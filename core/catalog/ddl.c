#include "catalog/ddl.h"

#include "catalog/builder.h"
#include "catalog/stored_types.h"
#include "print/quote.h"

#include <stdlib.h>

enum { MEMORY_MB = 1024 };

/* A user's name must not end the comment that it stands in. */
static void append_comment(Compiler *c, Text *text, const char *comment) {
    append(c, text, "-- ");
    for (; *comment; comment++)
        append_char(c, text,
                    (char)((unsigned char)*comment < ' ' || *comment == ';' ? ' ' : *comment));
}

static void append_columns(Compiler *c, Text *text, const Table *table) {
    int last = 0;
    EACH (column, table->columns)
        if (column.stored_name) last = column_index;
    EACH (column, table->columns) {
        if (!column.stored_name) continue;
        append(c, text, "    ");
        append_identifier(c, text, column.stored_name);
        append_format(c, text, " %s%s", column.stored_type->text, column_index < last ? "," : "");
        const char *limit = assumed_type_limit(c, &column);
        if (limit) {
            append_char(c, text, ' ');
            append_comment(c, text, format(c, "%s: %s", declared_type_name(c, column.type), limit));
        }
        append_char(c, text, '\n');
    }
}

static void append_sort_key(Compiler *c, Text *text, const Table *table) {
    Positions key = table->stored.sort_key;
    append(c, text, key.count == 1 ? "" : key.count ? "(" : "tuple(");
    EACH (position, key) {
        if (position_index) append(c, text, ", ");
        append_identifier(c, text, table->columns.items[position].stored_name);
    }
    append(c, text, key.count == 1 ? "" : ")");
}

Names table_statements(Compiler *c, const Table *table) {
    const StoredTable *stored = &table->stored;
    Names statements = {0};
    if (!stored->assumed) return statements;
    Text create = {0};
    if (table->has_row_policy) {
        append_comment(c, &create, "PostgreSQL's row policies on this table do not carry over.");
        append_char(c, &create, '\n');
    }
    append(c, &create, "CREATE TABLE ");
    if (stored->database) { /* other connections share it, so it may be there already */
        Text database = {0};
        append_identifier(c, &database, stored->database);
        PUSH(c, statements, format(c, "CREATE DATABASE IF NOT EXISTS %s", text_string(&database)));
        append_format(c, &create, "IF NOT EXISTS %s.", text_string(&database));
    }
    append_identifier(c, &create, stored->name);
    append(c, &create, "\n(\n");
    append_columns(c, &create, table);
    append(c, &create, ")\nENGINE = MergeTree\nORDER BY ");
    append_sort_key(c, &create, table);
    PUSH(c, statements, text_string(&create));
    return statements;
}

typedef struct {
    const Catalog *catalog;
    Text text;
} Script;

static void write_script(Compiler *c, void *context) {
    Script *script = context;
    NameMap written = {0};
    EACH (table, script->catalog->tables)
        EACH (statement, table_statements(c, table)) {
            void **seen = map_slot(c, &written, statement);
            if (!*seen)
                append_format(c, &script->text, "%s%s;\n", script->text.length ? "\n" : "",
                              statement);
            *seen = table;
        }
}

char *pg2click_catalog_ddl(const Pg2clickCatalog *catalog) {
    Compiler c = {.arena.limit = (size_t)MEMORY_MB << 20};
    Script script = {.catalog = catalog_of(catalog)};
    char *ddl = attempt(&c, write_script, &script) ? strdup(text_string(&script.text)) : NULL;
    arena_release(&c.arena);
    return ddl;
}
