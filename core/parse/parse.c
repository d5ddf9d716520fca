#include "parse/parse.h"

#include "base/text.h"

#include "mb/pg_wchar.h"
#include "parser/parser.h"
#include "utils/memutils.h"

/* The parser's contexts are thread-local. Making them for each call takes two mallocs, and leaves
 * nothing behind for a thread's exit to free. */
static void release_all_contexts(void) {
    MemoryContext top = TopMemoryContext;
    MemoryContextDeleteChildren(top);
    top->methods->delete_context(top); /* only moves it to the free list */
    AllocSetDeleteFreeList(top);
    TopMemoryContext = CurrentMemoryContext = ErrorContext = NULL;
}

void with_parser_memory(Compiler *c, void (*step)(Compiler *, void *), void *context) {
    MemoryContext outer = CurrentMemoryContext;
    if (outer) {
        MemoryContextSwitchTo(AllocSetContextCreate(outer, "parse", ALLOCSET_DEFAULT_SIZES));
    } else {
        MemoryContextInit();
        SetDatabaseEncoding(PG_UTF8);
    }
    bool succeeded = attempt(c, step, context);
    if (outer)
        MemoryContextDelete(MemoryContextSwitchTo(outer));
    else
        release_all_contexts();
    if (!succeeded) fail_again(c);
}

/* PostgreSQL counts characters from 1, and gives 0 for no position. */
static Span span_of_error(const char *text, int position) {
    if (position <= 0) return NO_SPAN;
    uint32_t start = 0;
    for (; text[start]; start++)
        if ((text[start] & 0xC0) != 0x80 && !--position) break;
    if (text[start]) return (Span){start, token_end(text, start)};

    Span last = NO_SPAN; /* the input ended early: point at its last token */
    for (uint32_t at = skip_blanks(text, 0); text[at]; at = skip_blanks(text, last.end))
        last = (Span){at, token_end(text, at)};
    return last;
}

static _Noreturn void fail_as_parser(Compiler *c, const char *text, const ErrorData *error) {
    Span span = span_of_error(text, error->cursorpos);
    if (starts_with(error->message, "memory exhausted")) refuse_depth(c, span);
    char sqlstate[6] = {0};
    for (int i = 0; i < 5; i++) sqlstate[i] = (char)PGUNSIXBIT(error->sqlerrcode >> (6 * i));
    if (error->hint) hint(c, "%s", error->hint);
    /* An unclosed quote makes the message repeat the rest of the input. */
    fail(c, span, sqlstate, "%.*s", (int)strcspn(error->message, "\r\n"), error->message);
}

List *parse_statements(Compiler *c, const char *text) {
    MemoryContext context = CurrentMemoryContext;
    List *volatile statements = NIL;
    ErrorData *volatile error = NULL;
    PG_TRY();
    { statements = raw_parser(text, RAW_PARSE_DEFAULT); }
    PG_CATCH();
    {
        MemoryContextSwitchTo(context);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    if (error) fail_as_parser(c, text, error);
    return statements;
}
