/* placeholders.h: turns the placeholders of drivers and ORMs into PostgreSQL's own.
 * Takes    a query as the user gave it.
 * Leaves   text for the parser, in which `?`, `:name`, `%s` and `%(name)s` are `$n`, and the `%%`
 *          and `??` of those styles are `%` and `?`. Other text is unchanged.
 * Refuses  text that is not UTF-8. */
#ifndef PG2CLICK_PLACEHOLDERS_H
#define PG2CLICK_PLACEHOLDERS_H

#include "base/vector.h"

typedef struct {
    const char *name;        /* `since` for `:since`; its number, as text, for a positional one */
    const char *placeholder; /* as written: `:since`, `?` */
} Placeholder;

/* From `parsed` on, offsets of the parser's text run parallel to the source's from `source`. */
typedef struct {
    uint32_t parsed, source;
} Shift;

typedef struct {
    const char *text;
    VECTOR(Placeholder) parameters; /* of $1, $2 and so on; empty if the query had no other style */
    VECTOR(Shift) shifts;
} Placeholders;

Placeholders rewrite_placeholders(Compiler *c, const char *text, size_t length);
/* Where the start or end of a token of `placeholders->text` is in the user's text. */
uint32_t source_offset(const Placeholders *placeholders, uint32_t parsed_offset);

/* Call after a syntax error in `text`. If the text is something other than SQL that people paste
 * (psql's \d, a server log, a template), fails with a message that names it. Otherwise returns,
 * and `c->error` is untouched. */
void explain_unparsable(Compiler *c, const char *text);

#endif
