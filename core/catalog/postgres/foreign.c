/* foreign.c: foreign tables, whose options under pg_clickhouse say where they are stored. */
#include "catalog/postgres/reader.h"

/* Applies an option that is added, set or dropped. */
static void take_option(Statement *s, const List *options, const char *name, const char **value) {
    foreach_ptr(DefElem, option, options) if (same_text(option->defname, name)) *value =
        option_value(s, options, name);
}

/* Of a server's options, only the database is kept: the rest say how to connect. */
static void define_server(Statement *s, const char *name, const List *options) {
    void **slot = map_slot(s->c, &s->b->servers, copy_string(s->c, name));
    if (!*slot) *slot = NEW(s->c, ForeignServer);
    ForeignServer *server = *slot;
    take_option(s, options, "dbname", &server->database);
    s->kept = format(s->c, "CREATE SERVER %s FOREIGN DATA WRAPPER clickhouse_fdw",
                     quoted(s->c, '"', name));
    if (server->database)
        s->kept =
            format(s->c, "%s OPTIONS (dbname %s)", s->kept, quoted(s->c, '\'', server->database));
}

void create_server(Statement *s, const CreateForeignServerStmt *create) {
    s->kept = NULL;
    if (strstr(create->fdwname, "clickhouse"))
        define_server(s, create->servername, create->options);
}

void alter_server(Statement *s, const AlterForeignServerStmt *alter) {
    s->kept = NULL;
    if (map_get(&s->b->servers, alter->servername))
        define_server(s, alter->servername, alter->options);
}

void set_table_options(Statement *s, Draft *draft, const List *options) {
    StoredTable *stored = &draft->table.stored;
    if (!draft->server) {
        s->kept = NULL;
        return;
    }
    take_option(s, options, "database", &stored->database);
    take_option(s, options, "table_name", &stored->name);
    take_option(s, options, "engine", &stored->engine);
}

void set_column_options(Statement *s, TableColumn *column, const List *options) {
    take_option(s, options, "column_name", &column->stored_name);
    const char *aggregate = option_value(s, options, "aggregatefunction");
    if (aggregate)
        column->absence =
            format(s->c, "It holds states of %s, which only ClickHouse's %sMerge can read.",
                   aggregate, aggregate);
}

void create_foreign_table(Statement *s, const CreateForeignTableStmt *create) {
    Draft *draft = create_table(s, &create->base);
    if (!draft) return;
    draft->table.is_foreign = true;
    /* A table pasted without its server still shows pg_clickhouse's own option. */
    if (map_get(&s->b->servers, create->servername) || option_value(s, create->options, "engine")) {
        draft->server = copy_string(s->c, create->servername);
        set_table_options(s, draft, create->options);
        return;
    }
    /* Another wrapper's options may hold a command or a key. */
    Span server = find_token(s->text, (uint32_t)create->base.relation->location + 1, "server");
    s->kept = text_between(s, 0, token_from(s->text, server.end).end);
}

void import_foreign_schema(Statement *s, const ImportForeignSchemaStmt *import) {
    if (!map_get(&s->b->servers, import->server_name)) {
        s->kept = NULL;
        return;
    }
    ForeignImport added = {copy_string(s->c, import->remote_schema),
                           copy_string(s->c, import->local_schema),
                           .excludes_tables = import->list_type != FDW_IMPORT_SCHEMA_LIMIT_TO};
    foreach_ptr(RangeVar, table, import->table_list)
        PUSH(s->c, added.tables, copy_string(s->c, table->relname));
    PUSH(s->c, s->b->imports, added);
}
