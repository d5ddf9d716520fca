/* views.c: views, kept as text for the binder to inline.
 * PostgreSQL binds a view when it is created, so later renames, new columns and other search paths
 * do not change it. To match, each table that the text names is pinned here, and respelt at the
 * end. */
#include "catalog/postgres/reader.h"

typedef struct {
    Compiler *c;
    VECTOR(const RangeVar *) tables;
    Names cte_names;
    bool selects_every_column;
} Walk;

static bool collect(Node *node, void *context) {
    Walk *walk = context;
    if (!node) return false;
    if (IsA(node, RangeVar)) PUSH(walk->c, walk->tables, (RangeVar *)node);
    if (IsA(node, CommonTableExpr))
        PUSH(walk->c, walk->cte_names, ((CommonTableExpr *)node)->ctename);
    if ((IsA(node, ColumnRef) && IsA(llast(((ColumnRef *)node)->fields), A_Star)) ||
        (IsA(node, JoinExpr) && ((JoinExpr *)node)->isNatural))
        walk->selects_every_column = true;
    if (IsA(node, LockingClause)) return false; /* FOR UPDATE OF names aliases */
    descend(walk->c, NO_SPAN);
    raw_expression_tree_walker(node, collect, context);
    ascend(walk->c);
    return false;
}

static int compare_places(const void *a, const void *b) {
    return (*(const RangeVar *const *)a)->location - (*(const RangeVar *const *)b)->location;
}

static ViewSource pin_source(Statement *s, const RangeVar *name, Draft *draft, int shift) {
    uint32_t end = token_end(s->text, (uint32_t)name->location);
    for (Span dot; token_is(s->text, dot = token_from(s->text, end), ".");)
        end = token_from(s->text, dot.end).end;
    ViewSource source = {{(uint32_t)(name->location + shift), (uint32_t)((int)end + shift)},
                         draft,
                         .implicit_alias = name->alias ? NULL : draft->table.name};
    EACH (column, draft->table.columns) {
        PUSH(s->c, source.column_names, column.name);
        PUSH(s->c, source.column_ids, column.id);
    }
    return source;
}

static uint32_t query_end(Statement *s, const ViewStmt *create, uint32_t start) {
    if (create->withCheckOption == NO_CHECK_OPTION) return UINT32_MAX;
    uint32_t last_with = start;
    for (Span with = find_token(s->text, start, "with"); with.end > with.start;
         with = find_token(s->text, with.end, "with"))
        last_with = with.start;
    return last_with;
}

void create_view(Statement *s, const ViewStmt *create) {
    Compiler *c = s->c;
    const RangeVar *name = create->view;
    if (is_temporary(name)) return;
    Walk walk = {.c = c};
    collect(create->query, &walk);
    if (walk.tables.count)
        qsort(walk.tables.items, (size_t)walk.tables.count, sizeof(RangeVar *), compare_places);

    uint32_t start = skip_blanks(s->text, find_token(s->text, (uint32_t)name->location, "as").end);
    const char *query = text_between(s, start, query_end(s, create, start)), *head = "";
    if (find_token(s->text, 0, "recursive").start < (uint32_t)name->location) {
        const char *self = quoted(c, '"', name->relname);
        head = format(c, "WITH RECURSIVE %s (%s) AS (", self,
                      bracketed_text(s, (uint32_t)name->location));
        query = format(c, "%s%s) SELECT * FROM %s", head, query, self);
    }

    Draft pinned = {.selects_every_column = walk.selects_every_column};
    EACH (table, walk.tables) {
        bool may_be_cte = !table->schemaname && position_in(walk.cte_names, table->relname) >= 0;
        Draft *source = may_be_cte ? NULL : draft_named(s, table, true);
        if (source)
            PUSH(c, pinned.sources, pin_source(s, table, source, (int)strlen(head) - (int)start));
    }

    Draft *view = define_draft(s->b, creation_schema(s, name->schemaname), name->relname);
    if (s->lost_string) {
        view->columns_unknown = true;
        view->table.stored.absence = "It is a view that holds a password, which was not kept.";
        return;
    }
    pinned.table = view->table;
    *view = pinned;
    view->table.view_query = query;
    view->table.view_column_names = copy_names(c, create->aliases);
}

static const char *name_today(const Table *table, int id) {
    EACH (column, table->columns)
        if (column.id == id) return column.name;
    return NULL;
}

/* The select list that gives the table's columns as the view knew them; NULL if it needs none. */
static const char *columns_as_they_were(Compiler *c, const Draft *view, const ViewSource *source) {
    const Table *table = &source->draft->table;
    int remaining = 0;
    bool renamed = false;
    EACH (id, source->column_ids) {
        const char *name = name_today(table, id);
        remaining += name != NULL;
        renamed |= name && !same_text(name, source->column_names.items[id_index]);
    }
    bool widened = view->selects_every_column && remaining && remaining < table->columns.count;
    if (!renamed && !widened) return NULL;
    Text list = {0};
    EACH (id, source->column_ids)
        if (name_today(table, id))
            append_format(c, &list, "%s%s AS %s", list.length ? ", " : "",
                          quoted(c, '"', name_today(table, id)),
                          quoted(c, '"', source->column_names.items[id_index]));
    return text_string(&list);
}

void finish_view(Builder *b, Draft *view) {
    Compiler *c = b->c;
    const char *query = view->table.view_query;
    Text out = {0};
    uint32_t copied = 0;
    EACH (source, view->sources) {
        const Table *table = &source.draft->table;
        const char *name =
            format(c, "%s.%s", quoted(c, '"', table->schema), quoted(c, '"', table->name));
        const char *columns = columns_as_they_were(c, view, &source);
        append_bytes(c, &out, query + copied, source.span.start - copied);
        append(c, &out, columns ? format(c, "(SELECT %s FROM %s)", columns, name) : name);
        if (source.implicit_alias && (columns || !same_text(source.implicit_alias, table->name)))
            append_format(c, &out, " AS %s", quoted(c, '"', source.implicit_alias));
        copied = source.span.end;
    }
    append(c, &out, query + copied);
    view->table.view_query = text_string(&out);
}
