#include "catalog/partitions.h"

#include "catalog/postgres/reader.h"

static const char *first_brackets(Compiler *c, const char *text, uint32_t at) {
    return bracketed_text(&(Statement){.c = c, .text = text}, at);
}

static const char *range_condition(Compiler *c, const char *key, const char *bound) {
    const char *from = first_brackets(c, bound, 0);
    const char *to = first_brackets(c, bound, find_token(bound, 0, "to").end);
    Text condition = {0};
    append_format(c, &condition, "%s IS NOT NULL", key);
    if (!token_is(from, token_from(from, 0), "minvalue"))
        append_format(c, &condition, " AND %s >= (%s)", key, from);
    if (!token_is(to, token_from(to, 0), "maxvalue"))
        append_format(c, &condition, " AND %s < (%s)", key, to);
    return text_string(&condition);
}

/* True or false, never NULL, so that the default partition can negate it. */
static const char *bound_condition(Compiler *c, const char *key, const char *bound) {
    if (starts_with(bound, "FOR VALUES FROM")) return range_condition(c, key, bound);
    const char *values = first_brackets(c, bound, 0);
    Span null = find_token(values, 0, "null");
    return format(c, "(%s IN (%s)) IS TRUE%s", key, values,
                  null.end > null.start ? format(c, " OR %s IS NULL", key) : "");
}

const char *partition_query(Compiler *c, const Table *partition) {
    const Table *parent = partition->partition_of;
    if (!parent->partition_key || starts_with(parent->partition_key, "HASH")) return NULL;
    const char *key = first_brackets(c, parent->partition_key, 0);
    if (key[find_token(key, 0, ",").start]) return NULL;
    key = format(c, "(%s)", key);

    Text query = {0};
    EACH (column, partition->columns)
        append_format(c, &query, "%s%s", column_index ? ", " : "SELECT ",
                      quoted(c, '"', column.name));
    append_format(c, &query, " FROM %s.%s", quoted(c, '"', parent->schema),
                  quoted(c, '"', parent->name));
    if (!same_text(partition->partition_bound, "DEFAULT")) {
        append_format(c, &query, " WHERE %s", bound_condition(c, key, partition->partition_bound));
        return text_string(&query);
    }
    const char *joiner = "WHERE";
    EACH (sibling, parent->partitions) {
        if (sibling == partition) continue;
        append_format(c, &query, " %s NOT (%s)", joiner,
                      bound_condition(c, key, sibling->partition_bound));
        joiner = "AND";
    }
    return text_string(&query);
}

bool has_stored_partition(const Table *table) {
    EACH (partition, table->partitions)
        if (partition->stored.name || has_stored_partition(partition)) return true;
    return false;
}
