/* Raw nodes have a start offset only, so spans are derived from the tokens. */
#include "bind/binder.h"

void find_brackets(Binder *b) {
    Positions open = {0};
    for (uint32_t at = next_bracket(b->text, 0); b->text[at]; at = next_bracket(b->text, at + 1)) {
        if (b->text[at] == '(' || b->text[at] == '[') {
            PUSH(b->c, open, b->brackets.count);
            PUSH(b->c, b->brackets, (Brackets){at, at});
        } else if (open.count) {
            b->brackets.items[open.items[--open.count]].close = at;
        }
    }
}

Span token_span(const Binder *b, int location) {
    if (b->inlining) return b->reference;
    if (location < 0) return NO_SPAN;
    return (Span){(uint32_t)location, token_end(b->text, (uint32_t)location)};
}

Span name_span(const Binder *b, int location, int parts) {
    Span span = token_span(b, location);
    if (b->inlining || location < 0) return span;
    for (int tokens = 2 * (parts - 1); tokens > 0; tokens--)
        span.end = token_from(b->text, span.end).end;
    return span;
}

static int first_brackets_from(const Binder *b, uint32_t offset) {
    int low = 0, high = b->brackets.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (b->brackets.items[middle].open < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span bracketed_span(const Binder *b, int location) {
    Span span = token_span(b, location);
    if (b->inlining || location < 0) return span;
    int low = first_brackets_from(b, span.start);
    if (low < b->brackets.count) span.end = b->brackets.items[low].close + 1;
    return span;
}

Span operand_span(const Binder *b, const Expr *operand) {
    Span span = operand->span;
    while (!b->inlining && span.start) {
        uint32_t before = span.start - 1;
        while (before && is_blank(b->text[before])) before--;
        if (b->text[before] != '(') break;
        uint32_t after = skip_blanks(b->text, span.end);
        if (b->text[after] != ')') break;
        span = (Span){before, after + 1};
    }
    return span;
}

Span span_through(const Binder *b, Span span, const char *word) {
    enum { FURTHEST = 12 };
    if (b->inlining || !span.end) return span;
    Span token = span;
    for (int tokens = 0; tokens < FURTHEST; tokens++) {
        token = token_from(b->text, token.end);
        if (token_is(b->text, token, word)) return (Span){span.start, token.end};
    }
    return span;
}

Span enclosing_span(const Binder *b, int location) {
    if (b->inlining || location < 0) return token_span(b, location);
    for (int i = first_brackets_from(b, (uint32_t)location) - 1; i >= 0; i--)
        if (b->brackets.items[i].close > (uint32_t)location)
            return (Span){b->brackets.items[i].open, b->brackets.items[i].close + 1};
    return token_span(b, location);
}

Span join_span(const Binder *b, Span item) {
    static const char *const keywords[] = {"lateral", "join",  "outer", "left",   "right",
                                           "full",    "inner", "cross", "natural"};
    for (int i = 0; i < COUNT_OF(keywords) && !b->inlining && item.start; i++) {
        Span word = {item.start, item.start};
        while (word.end && is_blank(b->text[word.end - 1])) word.end--;
        for (word.start = word.end; word.start && starts_name(b->text[word.start - 1]);)
            word.start--;
        if (token_is(b->text, word, keywords[i])) item.start = word.start;
    }
    return item;
}
