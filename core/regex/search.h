/* search.h: a pattern made ready for finding PostgreSQL's matches, and replacing them. */
#ifndef PG2CLICK_REGEX_SEARCH_H
#define PG2CLICK_REGEX_SEARCH_H

#include "regex/tree.h"

/* RE2 matches `before`, `body` and `after` in turn, and PostgreSQL's match is the body. */
typedef struct {
    Regex *regex;
    Sql *subject;
    bool all;      /* every match is wanted, not only the first */
    bool marked;   /* the subject has NULs at its word edges, which must not reach a result */
    bool by_step;  /* the pattern matches the empty string anywhere */
    bool by_spans; /* RE2 cannot find the matches: see spans.c */
    Node *before, *body, *after; /* `before` and `after` may be NULL */
    Nodes looks;                 /* what they stand for */
} Search;

/* Set `captured` on the groups that are needed first. */
Search prepare_search(Regex *regex, Sql *subject, bool all);
/* Whether ClickHouse's functions for finding and splitting give PostgreSQL's matches. */
bool is_plain_search(const Search *search);
/* Numbers the captures. */
Sql *search_pattern(Search *search);
Sql *without_marks(const Search *search, Sql *text);

/* Whether a look or an anchor is about the text before it. */
bool is_behind(const Node *look);

/* A piece of a replacement: a text, or what a node matched. The body stands for the whole match. */
typedef struct {
    const char *text;
    Node *node;
    Sql *computed; /* in RE2's syntax, with every group under its own number */
} Piece;
typedef VECTOR(Piece) Pieces;

Sql *replace_matches(Search *search, Pieces replacement);
Sql *replace_spans(Search *search, Pieces replacement);
/* In RE2's syntax, once the pattern has been written. */
Sql *re2_replacement(const Search *search, Pieces pieces);

#endif
