#include "base/compiler.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

bool attempt(Compiler *c, void (*step)(Compiler *, void *), void *context) {
    jmp_buf here;
    jmp_buf *outer = c->on_failure;
    int depth = c->depth;
    c->on_failure = &here;
    if (setjmp(here)) {
        c->on_failure = outer;
        c->depth = depth;
        return false;
    }
    step(c, context);
    c->on_failure = outer;
    return true;
}

static void record(Compiler *c, Pg2clickVerdict verdict, Span span, const char *sqlstate,
                   const char *format, va_list arguments) {
    Pg2clickError error = {.start = span.start, .end = span.end};
    snprintf(error.sqlstate, sizeof error.sqlstate, "%s", sqlstate);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    snprintf(error.hint, sizeof error.hint, "%s", c->pending_hint ? c->pending_hint : "");
    drop_cut_character(error.message);
    drop_cut_character(error.hint);
    c->verdict = verdict;
    c->error = error;
    c->pending_hint = NULL;
}

void fail(Compiler *c, Span span, const char *sqlstate, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(c, PG2CLICK_INVALID, span, sqlstate, format, arguments);
    va_end(arguments);
    fail_again(c);
}

void refuse(Compiler *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(c, PG2CLICK_REFUSED, span, "0A000", format, arguments);
    va_end(arguments);
    fail_again(c);
}

void hint(Compiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    c->pending_hint = format_list(c, format, arguments);
    va_end(arguments);
}

void fail_again(Compiler *c) { longjmp(*c->on_failure, 1); }

void refuse_effort(Compiler *c) {
    c->refusal_is_final = true;
    refuse(c, NO_SPAN, "the input is too complex: it needs more than %d million steps to translate",
           MAX_STEPS / 1000000);
}

void refuse_depth(Compiler *c, Span span) {
    c->refusal_is_final = true;
    refuse(c, span, "the query is nested more than %d levels deep", MAX_DEPTH);
}

void *allocate(Compiler *c, size_t size) {
    void *memory = arena_take(&c->arena, size);
    if (memory) return memory;
    c->refusal_is_final = true;
    refuse(c, NO_SPAN, "the input needs more than %zu MB to translate", c->arena.limit >> 20);
}
