/* names.c: takes names, options and text out of a statement. */
#include "catalog/postgres/reader.h"

QualifiedName qualified_name(const List *parts) {
    int count = list_length(parts);
    return (QualifiedName){count > 1 ? strVal(list_nth(parts, count - 2)) : NULL,
                           strVal(llast(parts))};
}

const char *creation_schema(Statement *s, const char *written) {
    Names path = s->b->catalog.search_path;
    return written ? written : path.count ? path.items[0] : "public";
}

Draft *draft_named(Statement *s, const RangeVar *name, bool may_be_missing) {
    Draft *draft = find_draft(s->b, name->schemaname, name->relname);
    if (!draft && !may_be_missing)
        fail(s->c, NO_SPAN, "42P01", "relation \"%s\" does not exist", name->relname);
    return draft;
}

TableColumn *column_named(Statement *s, Draft *draft, const char *name) {
    int position = find_table_column(&draft->table, name);
    if (position < 0)
        fail(s->c, NO_SPAN, "42703", "column \"%s\" of relation \"%s\" does not exist", name,
             draft->table.name);
    return &draft->table.columns.items[position];
}

Names copy_names(Compiler *c, const List *strings) {
    Names names = {0};
    for (int i = 0; i < list_length(strings); i++)
        PUSH(c, names, copy_string(c, strVal(list_nth(strings, i))));
    return names;
}

const char *option_value(Statement *s, const List *options, const char *name) {
    foreach_ptr(DefElem, option, options) {
        if (!same_text(option->defname, name) || !option->arg) continue;
        switch (nodeTag(option->arg)) {
        case T_String: return copy_string(s->c, strVal(option->arg));
        case T_Boolean: return boolVal(option->arg) ? "true" : "false";
        case T_Integer: return integer_text(s->c, intVal(option->arg));
        case T_TypeName: /* how the grammar reads a bare word */
            return copy_string(s->c, qualified_name(((TypeName *)option->arg)->names).name);
        default: break;
        }
    }
    return NULL;
}

const char *quoted(Compiler *c, char quote, const char *text) {
    Text out = {0};
    append_char(c, &out, quote);
    for (; *text; text++) {
        if (*text == quote) append_char(c, &out, quote);
        append_char(c, &out, *text);
    }
    append_char(c, &out, quote);
    return text_string(&out);
}

const char *text_between(Statement *s, uint32_t start, uint32_t end) {
    start = skip_blanks(s->text, start);
    uint32_t last = start;
    for (uint32_t at = start; at < end && s->text[at]; at = skip_blanks(s->text, last))
        last = token_end(s->text, at);
    return copy_bytes(s->c, s->text + start, last - start);
}

const char *bracketed_text(Statement *s, uint32_t at) {
    uint32_t inside = find_token(s->text, at, "(").end;
    return text_between(s, inside, find_token(s->text, inside, ")").start);
}
