/* path.h: PostgreSQL's jsonpath language: its parser, and its evaluation in ClickHouse. */
#ifndef PG2CLICK_JSON_PATH_H
#define PG2CLICK_JSON_PATH_H

#include "values/family.h"

typedef enum {
    PATH_ROOT,
    PATH_CURRENT,
    PATH_LAST,
    PATH_VARIABLE, /* text */
    PATH_LITERAL,  /* text, as jsonb prints it */
    /* Steps from `left`. */
    PATH_KEY, /* text */
    PATH_ANY_KEY,
    PATH_ANY_ELEMENT,
    PATH_SUBSCRIPTS,  /* bounds */
    PATH_DESCENDANTS, /* from first_level to last_level */
    PATH_FILTER,      /* right */
    PATH_METHOD,      /* text */
    PATH_ARITHMETIC,  /* text; `left` is NULL for a sign */
    /* Predicates. */
    PATH_COMPARE,
    PATH_STARTS_WITH,
    PATH_LIKE_REGEX, /* text, flags */
    PATH_EXISTS,
    PATH_AND,
    PATH_OR,
    PATH_NOT,
    PATH_IS_UNKNOWN,
} PathKind;

enum { PATH_DEEPEST = INT32_MAX };

typedef struct PathNode {
    PathKind kind;
    const struct PathNode *left, *right;
    const char *text, *flags;
    Comparison comparison;
    VECTOR(const struct PathNode *) bounds; /* from, to, from, to, ... */
    int first_level, last_level;
} PathNode;

typedef struct {
    const PathNode *root;
    bool strict;
} Path;

static inline bool is_path_predicate(const PathNode *node) { return node->kind >= PATH_COMPARE; }

/* Fails where PostgreSQL would. */
Path read_path(Compiler *c, const char *text);

/* What a path finds. An error does not raise: it takes the place of an item, as the text `error`,
 * since callers differ in which errors they see. */
typedef struct {
    Sql *items; /* Array(String) of jsonb */
    bool may_err;
} PathItems;

/* `variables` is a jsonb object. */
PathItems evaluate_path(Compiler *c, Path path, Sql *jsonb, Sql *variables);
/* Whether there is an item; NULL after an error that PostgreSQL would meet before it knows. */
Sql *path_finds_item(Compiler *c, Path path, PathItems found);

#endif
