/* newer_grammar.c: lets PostgreSQL 17's parser read the tables of a PostgreSQL 18 dump. */
#include "catalog/postgres/reader.h"

typedef struct {
    Statement *s;
    Text out;
    uint32_t copied;
} Respelling;

static void replace(Respelling *r, uint32_t start, uint32_t end, const char *replacement) {
    append_bytes(r->s->c, &r->out, r->s->text + r->copied, start - r->copied);
    append(r->s->c, &r->out, replacement);
    r->copied = end;
}

static void remove_as_unproven(Respelling *r, uint32_t start, uint32_t end) {
    replace(r, start, end, " ");
    PUSH(r->s->c, r->s->unproven, (int)r->out.length - 1);
}

/* `before` holds the three tokens before this one, nearest first. */
static bool starts_table_constraint(const char *text, const Span *before) {
    return token_is_one_of(text, before[token_is(text, before[1], "constraint") ? 2 : 0],
                           "( , add");
}

static void respell_token(Respelling *r, Span token, const Span *before) {
    const char *text = r->s->text;
    Span next = token_from(text, token.end), third = token_from(text, next.end);
    if (token_is(text, token, "always") && token_is(text, next, "as") && text[third.start] == '(') {
        uint32_t end = find_token(text, third.end, ")").end;
        Span storage = token_from(text, end);
        if (!token_is(text, storage, "stored"))
            replace(r, end, token_is(text, storage, "virtual") ? storage.end : end, " STORED");
    } else if (token_is(text, token, "not") && token_is(text, next, "enforced")) {
        remove_as_unproven(r, token.start, next.end);
    } else if (token_is(text, token, "enforced") &&
               token_is_one_of(text, before[0], ") deferrable deferred immediate valid")) {
        replace(r, token.start, token.end, "");
    } else if (token_is(text, token, "without") && token_is(text, next, "overlaps")) {
        replace(r, token.start, next.end, ""); /* ranges that do not overlap are distinct */
    } else if (token_is(text, token, "period") && text[before[0].start] == ',' &&
               text[third.start] == ')' &&
               (token_is(text, token_from(text, third.end), "references") ||
                r->s->unproven.count)) {
        remove_as_unproven(r, token.start, token.end);
    } else if (token_is(text, token, "not") && token_is(text, next, "null")) {
        if (starts_table_constraint(text, before))
            replace(r, token.start, third.end,
                    format(r->s->c, "CHECK (" NOT_NULL_MARKER "(%s))",
                           text_between(r->s, third.start, third.end)));
        else if (token_is(text, third, "no"))
            replace(r, third.start, token_from(text, third.end).end, ""); /* NO INHERIT */
    }
}

bool respell_newer_grammar(Statement *s) {
    Respelling r = {.s = s};
    Span before[3] = {{0}};
    for (Span token = token_from(s->text, 0); s->text[token.start];
         token = token_from(s->text, token.end)) {
        if (token.start >= r.copied && strchr("aenpw", s->text[token.start] | 0x20))
            respell_token(&r, token, before);
        before[2] = before[1];
        before[1] = before[0];
        before[0] = token;
    }
    if (!r.copied) return false;
    append(s->c, &r.out, s->text + r.copied);
    s->text = text_string(&r.out);
    return true;
}
