/* Whole rows: parents before their children, and no key twice. */
#include "sample/sample.h"

#include <stdlib.h>

/* A row is given up after so many draws that break a key. */
enum { MOST_DRAWS = 30 };

/* Each value is PostgreSQL's text, or NULL for NULL. */
typedef const char **Row;
typedef VECTOR(Row) Rows;

typedef struct {
    Dice dice;
    NameMap rows_by_table;
} Generator;

typedef struct {
    const Table *table;
    ValueRequest *requests; /* by column */
    Rows *rows;
    NameMap taken_keys;
} Filling;

/* Each range partition's lower bound and each list's values are sure to fit. */
static void require_partition_bounds(Compiler *c, const Table *table, Mentions *required) {
    bool open = !table->partition_key;
    EACH (partition, table->partitions) open |= starts_with(partition->partition_bound, "DEFAULT");
    EACH (partition, table->partitions) {
        require_partition_bounds(c, partition, required);
        const char *bound = partition->partition_bound, *upper = strstr(bound, ") TO (");
        const char *values = strchr(bound, '(');
        if (open || !values || strstr(bound, " WITH ")) continue;
        int length = (int)(upper ? (size_t)(upper - values) : strlen(values));
        find_literals(c, format(c, "%s = %.*s", table->partition_key, length, values), table, -1,
                      required);
    }
}

static ValueRequest *value_requests(Compiler *c, const Table *table, Names texts, int rows) {
    int count = table->columns.count;
    Mentions *wanted = NEW_ARRAY(c, Mentions, count), *required = NEW_ARRAY(c, Mentions, count);
    EACH (text, texts) find_literals(c, text, table, -1, wanted);
    EACH (check, table->checks) find_literals(c, check, table, -1, required);
    EACH (column, table->columns)
        for (const UserType *domain = column.domain; domain; domain = domain->base_domain)
            EACH (check, domain->checks) find_literals(c, check, table, column_index, required);
    require_partition_bounds(c, table, required);

    ValueRequest *requests = NEW_ARRAY(c, ValueRequest, count);
    EACH (column, table->columns)
        requests[column_index] = (ValueRequest){
            .type = column.type,
            .wanted = wanted[column_index],
            .required = required[column_index],
            /* More keys than rows, so that some values match nothing. */
            .distinct = rows + rows / 4 + 1,
            .avoid_default = column.lost_nulls,
        };
    EACH (key, table->declared_keys)
        if (key.count == 1) requests[key.items[0]].is_key = true;
    return requests;
}

/* ClickHouse has no NULL array, and a replica that lost its NULLs cannot show them. */
static bool may_be_null(const TableColumn *column) {
    return !column->not_null && !is_array(column->type) && !column->lost_nulls;
}

/* Copies a parent's key into the row, in agreement with the columns that are already `settled`. */
static bool refer(Compiler *c, Generator *generator, const Table *table, ForeignKey key, Row row,
                  bool *settled) {
    const Rows *parents = map_get(&generator->rows_by_table, sample_table_name(c, key.parent));
    Rows fitting = {0};
    /* The last quarter of the parents stay childless. */
    for (int i = 0; parents && i < parents->count; i++) {
        bool fits = true;
        EACH (at, key.columns) {
            const char *value = parents->items[i][key.parent_columns.items[at_index]];
            fits &= value && (!settled[at] || same_text(row[at], value));
        }
        if (fits && (!fitting.count || i < parents->count * 3 / 4))
            PUSH(c, fitting, parents->items[i]);
    }
    if (!fitting.count || !roll(&generator->dice, 6)) {
        EACH (at, key.columns) {
            if (settled[at] ? row[at] != NULL : table->columns.items[at].not_null) continue;
            if (fitting.count && !may_be_null(&table->columns.items[at])) continue;
            row[at] = NULL;
            settled[at] = true;
            return true;
        }
    }
    /* The first row of a table that refers to itself is its own parent. */
    if (!fitting.count && key.parent != table) return false;
    Row parent = fitting.count ? fitting.items[roll(&generator->dice, fitting.count)] : row;
    EACH (at, key.columns) {
        row[at] = parent[key.parent_columns.items[at_index]];
        settled[at] = true;
    }
    return true;
}

/* Claims all of the row's keys, or none when one is taken. */
static bool claim_keys(Compiler *c, Filling *filling, Row row) {
    Names claims = {0};
    EACH (key, filling->table->declared_keys) {
        const char *claim = integer_text(c, key_index);
        EACH (at, key) {
            bool folds = filling->table->columns.items[at].type.id == TYPE_CITEXT;
            claim = claim && row[at]
                        ? format(c, "%s\n%s", claim, folds ? lower_case(c, row[at]) : row[at])
                        : NULL;
        }
        if (claim && map_get(&filling->taken_keys, claim)) return false;
        if (claim) PUSH(c, claims, claim);
    }
    EACH (claim, claims) *map_slot(c, &filling->taken_keys, claim) = filling;
    return true;
}

static Row draw_row(Compiler *c, Generator *generator, Filling *filling) {
    const Table *table = filling->table;
    Row row = NEW_ARRAY(c, const char *, table->columns.count);
    EACH (column, table->columns) {
        if (column.generated_from || (may_be_null(&column) && !roll(&generator->dice, 5))) continue;
        row[column_index] = sample_value(c, &generator->dice, &filling->requests[column_index]);
    }
    /* Wide keys go first: a narrow one often repeats a part of them. */
    bool *settled = NEW_ARRAY(c, bool, table->columns.count);
    for (int width = table->columns.count; width > 0; width--)
        EACH (key, table->declared_foreign_keys)
            if (key.columns.count == width && !refer(c, generator, table, key, row, settled))
                return NULL;
    return claim_keys(c, filling, row) ? row : NULL;
}

static void append_insert(Compiler *c, Text *out, const Table *table, Row row) {
    Text names = {0}, values = {0};
    bool overrides = false;
    EACH (column, table->columns) {
        if (column.generated_from) continue;
        const char *value = row[column_index], *comma = names.length ? ", " : "";
        bool bare = value && is_number(column.type) && !value[strspn(value, "-.0123456789")];
        if (!value)
            value = column.not_null ? "DEFAULT" : "NULL";
        else if (!bare)
            value = sample_string(c, value);
        append_format(c, &names, "%s%s", comma, sample_name(c, column.name));
        append_format(c, &values, "%s%s", comma, value);
        overrides |= column.from_sequence;
    }
    if (!names.length) return;
    append_format(c, out, "INSERT INTO %s (%s)%s VALUES (%s);\n", sample_table_name(c, table),
                  text_string(&names), overrides ? " OVERRIDING SYSTEM VALUE" : "",
                  text_string(&values));
}

static const char *sample_rows(Compiler *c, const Catalog *catalog, const char *query,
                               uint32_t seed, int rows) {
    SampleTables tables = mentioned_tables(c, catalog, query);
    Names texts = {0};
    if (query) {
        PUSH(c, texts, query);
        EACH (table, tables)
            if (table->view_query) PUSH(c, texts, table->view_query);
    }

    Generator generator = {.dice = {seed}};
    Text out = {0};
    append(c, &out, "");
    EACH (table, tables) {
        if (table->view_query || table->partition_of) continue;
        Filling filling = {table, value_requests(c, table, texts, rows), NEW(c, Rows), {0}};
        *map_slot(c, &generator.rows_by_table, sample_table_name(c, table)) = filling.rows;
        if (out.length) append_char(c, &out, '\n');
        for (int i = 0; i < rows; i++) {
            bool repeats = i % 7 == 6 && filling.rows->count && !table->declared_keys.count;
            Row row = repeats ? LAST(*filling.rows) : NULL;
            for (int draw = 0; !row && draw < MOST_DRAWS; draw++)
                row = draw_row(c, &generator, &filling);
            if (!row) continue;
            PUSH(c, *filling.rows, row);
            append_insert(c, &out, table, row);
        }
    }
    return text_string(&out);
}

typedef struct {
    const Catalog *catalog;
    const char *query;
    uint32_t seed, rows;
    char *inserts;
} Request;

static void write_rows(Compiler *c, void *context) {
    Request *request = context;
    int rows =
        request->rows < PG2CLICK_MOST_SAMPLE_ROWS ? (int)request->rows : PG2CLICK_MOST_SAMPLE_ROWS;
    request->inserts =
        strdup(sample_rows(c, request->catalog, request->query, request->seed, rows));
}

char *pg2click_catalog_sample_rows(const Pg2clickCatalog *catalog, const char *query, uint32_t seed,
                                   uint32_t rows) {
    Request request = {catalog_of(catalog), query, seed, rows, NULL};
    Compiler c = {.arena = {.limit = (size_t)1 << 30}};
    attempt(&c, write_rows, &request);
    arena_release(&c.arena);
    return request.inserts;
}
