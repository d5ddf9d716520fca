#include "bind/bind.h"
#include "bind/binder.h"

enum { MAX_INLINE_DEPTH = 64 };

Binder inline_binder(Binder *b, const char *text, Span reference) {
    if (b->inline_depth == MAX_INLINE_DEPTH)
        refuse(b->c, reference,
               "views and functions are nested more than %d deep, or call themselves",
               MAX_INLINE_DEPTH);
    return (Binder){.c = b->c,
                    .text = text,
                    .inlining = true,
                    .reference = reference,
                    .views = b->views,
                    .variable_level = b->variable_level,
                    .inline_depth = b->inline_depth + 1};
}

static Span statement_span(const Binder *b, const RawStmt *raw) {
    if (b->inlining) return b->reference;
    uint32_t start = (uint32_t)raw->stmt_location;
    uint32_t end = raw->stmt_len ? start + (uint32_t)raw->stmt_len : (uint32_t)strlen(b->text);
    return (Span){skip_blanks(b->text, start), end};
}

Query *bind_query_text(Binder *b) {
    Compiler *c = b->c;
    List *statements = parse_statements(c, b->text);
    if (!statements) fail(c, NO_SPAN, "42601", "there is no statement to translate");
    if (list_length(statements) > 1) {
        hint(
            c,
            "Translate one at a time, or give the file to `pg2click explain` for a readiness report.");
        fail(c, statement_span(b, lsecond(statements)), "42601",
             "there is more than one statement");
    }
    RawStmt *raw = linitial(statements);
    Span span = statement_span(b, raw);
    Node *statement = raw->stmt;
    if (!b->inlining) find_brackets(b);
    if (!b->inlining && is_write(statement)) return bind_write(b, statement, span);
    if (IsA(statement, ExplainStmt)) {
        statement = ((ExplainStmt *)statement)->query;
        note_at(c, token_span(b, (int)span.start), "explain",
                "The query under EXPLAIN is translated.");
    }
    if (!IsA(statement, SelectStmt)) {
        hint(c, "Give CREATE and ALTER statements as the schema.");
        refuse(c, span, "only queries and writes are translated, and only queries under EXPLAIN");
    }
    return bind_query(b, (SelectStmt *)statement, span, false);
}

typedef struct {
    const char *text;
    Query *query;
} Binding;

static void bind_parsed(Compiler *c, void *context) {
    Binding *binding = context;
    Binder b = {.c = c, .text = binding->text, .views = NEW(c, NameMap)};
    binding->query = bind_query_text(&b);
}

Query *bind_statement(Compiler *c, const char *text) {
    Binding binding = {text};
    with_parser_memory(c, bind_parsed, &binding);
    return binding.query;
}
