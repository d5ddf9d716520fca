/* compiler.h: the state of one request: one arena, and one way to fail.
 * Passes own only arena memory, so `fail` may jump over any of them. */
#ifndef PG2CLICK_COMPILER_H
#define PG2CLICK_COMPILER_H

#include "base/arena.h"
#include "pg2click.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Bytes of the source, end exclusive. An empty span stands for no place in it. */
typedef struct {
    uint32_t start, end;
} Span;

#define NO_SPAN ((Span){0, 0})

typedef struct Catalog Catalog;
typedef struct Options Options;
typedef struct Findings Findings;

typedef struct {
    Arena arena;
    jmp_buf *on_failure;
    Pg2clickVerdict verdict; /* of the failure */
    Pg2clickError error;
    bool refusal_is_final; /* a limit, or a matter for the user: no split plan answers it */
    const char *pending_hint;
    int depth;
    int64_t steps; /* spent so far */
    int last_id;
    /* What was ever built, so that a search for anything else need not walk the tree. */
    uint32_t made_kinds; /* a bit for each ExprKind */
    bool made_ctes;

    /* Set while a query is translated; NULL while a catalog is built. */
    const Catalog *catalog;
    const Options *options;
    Findings *findings;
    int clickhouse_version; /* remembered by clickhouse_version() */
    Span here;              /* the expression being lowered */
    struct Block *block;    /* and its query block */
} Compiler;

/* Runs `step`, and returns false if it failed, with the cause in `c->error`. Calls may nest. */
bool attempt(Compiler *c, void (*step)(Compiler *, void *), void *context);

/* PostgreSQL would reject the input too. */
_Noreturn void fail(Compiler *c, Span span, const char *sqlstate, const char *format, ...)
    PRINTF_LIKE(4);
/* The input is valid, but has no faithful form in ClickHouse, or is past a limit. */
_Noreturn void refuse(Compiler *c, Span span, const char *format, ...) PRINTF_LIKE(3);
/* Gives the next failure a hint. Call it just before `fail` or `refuse`. */
void hint(Compiler *c, const char *format, ...) PRINTF_LIKE(2);
/* Passes on the failure that `attempt` caught. */
_Noreturn void fail_again(Compiler *c);

/* Work that can outgrow the input is counted, so that any request ends within seconds, and at the
 * same point on every machine. A step is about one visit to a node. */
enum { MAX_STEPS = 40 * 1000 * 1000 };
_Noreturn void refuse_effort(Compiler *c);
static inline void spend(Compiler *c, int64_t steps) {
    if ((c->steps += steps) > MAX_STEPS) refuse_effort(c);
}

/* Recursive walks count their depth, and are refused before the smallest stack runs out. */
enum { MAX_DEPTH = 1000 };
_Noreturn void refuse_depth(Compiler *c, Span span);
static inline void descend(Compiler *c, Span span) {
    if (++c->depth > MAX_DEPTH) refuse_depth(c, span);
    spend(c, 1);
}
static inline void ascend(Compiler *c) { c->depth--; }

/* Zeroed and never NULL. The arena is capped, so a runaway rewrite ends here too. */
void *allocate(Compiler *c, size_t size);
#define NEW(c, type) ((type *)allocate(c, sizeof(type)))
#define NEW_ARRAY(c, type, count) ((type *)allocate(c, sizeof(type) * (size_t)(count)))

static inline Span span_cover(Span a, Span b) {
    if (a.start == a.end) return b;
    if (b.start == b.end) return a;
    return (Span){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

#endif
