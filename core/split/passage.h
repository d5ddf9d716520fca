/* passage.h: the text of one query with its raw parse tree, and the edits to make to that text.
 * There is no deparser: what stays in PostgreSQL is the user's own text. Raw nodes have only a
 * start, so where each one ends is found from the tokens. Only inside with_parser_memory. */
#ifndef PG2CLICK_SPLIT_PASSAGE_H
#define PG2CLICK_SPLIT_PASSAGE_H

#include "parse/parse.h"

#include "base/text.h"

/* Tokens, end exclusive. */
typedef struct {
    int first, end;
} Extent;
typedef VECTOR(Extent) Extents;

typedef struct {
    Extent extent;
    const char *text;
} Edit;

/* Where a text stands in the user's query. */
typedef struct {
    Span span;
    bool verbatim; /* otherwise it is a view's, and all of it stands for `span` */
} Origin;

typedef struct {
    Compiler *c;
    const char *text;
    Origin origin;
    SelectStmt *select; /* NULL when the text is not one query */
    VECTOR(Span) tokens;
    Positions partners; /* of each bracket; any other token is its own */
    VECTOR(Edit) edits;
} Passage;

Passage *read_passage(Compiler *c, const char *text, Origin origin);
/* NULL when the text is not one query. */
SelectStmt *parse_query(Compiler *c, const char *text);

static inline bool covers(Extent extent, int token) {
    return token >= extent.first && token < extent.end;
}
static inline Extent all_tokens(const Passage *p) { return (Extent){0, p->tokens.count}; }
/* The token after this one, or after its closing bracket. */
static inline int step_over(const Passage *p, int token) {
    return Max(token, p->partners.items[token]) + 1;
}
static inline Extent inside_brackets(const Passage *p, int open) {
    return (Extent){open + 1, p->partners.items[open]};
}

int token_at(const Passage *p, int location);
/* Whether the token is one of the space-separated `words`, and not a name after a dot or AS. */
bool word_at(const Passage *p, int token, const char *words);
/* The first such word in the extent, outside its brackets; its end when there is none. */
int find_word(const Passage *p, Extent extent, const char *words);
/* From `token` on, the first one that ends an expression or a FROM item. */
int item_end(const Passage *p, int token);
/* Whether the token is a bracket around a query. */
bool opens_query(const Passage *p, int token);

/* Of an expression that is a whole item of a clause, with its parentheses. `label` is the alias
 * that follows it, or NULL. Refuses if the text found is not that expression. */
Extent expression_extent(const Passage *p, Node *node, const char *label);
/* Of an expression anywhere, written in as many tokens as `model` is; empty if it is not. */
Extent extent_like(const Passage *p, Node *node, Extent model);
/* With its WITHIN GROUP and FILTER. */
Extent call_extent(const Passage *p, const FuncCall *call);

const char *original_text(const Passage *p, Extent extent);
Origin origin_of(const Passage *p, Extent extent);

/* An empty extent inserts after the token before it. An edit inside another has no effect. */
void edit(Passage *p, Extent extent, const char *text);
bool is_edited(const Passage *p, int token);
const char *edited_text(const Passage *p, Extent extent);

/* Calls `visit` for the node, and then for its children if that says so. */
typedef bool NodeVisitor(Node *node, void *context);
void visit_nodes(Compiler *c, void *node, NodeVisitor *visit, void *context);
/* The tables and WITH queries that it names without a schema. */
Names relations_named(Compiler *c, void *node);

bool has_name(Names names, const char *name);
const char *joined(Compiler *c, Names parts, const char *separator);
/* As PostgreSQL reads it. */
const char *quoted_name(Compiler *c, const char *name);

#endif
