/* document.h: reads JSON constants, and writes them as jsonb prints them.
 * cJSON does not serve here: jsonb's numbers are decimals of any length, which keep their scale. */
#ifndef PG2CLICK_JSON_DOCUMENT_H
#define PG2CLICK_JSON_DOCUMENT_H

#include "base/text.h"
#include "base/vector.h"

typedef enum {
    JSON_KIND_NULL,
    JSON_KIND_STRING,
    JSON_KIND_NUMBER,
    JSON_KIND_BOOLEAN,
    JSON_KIND_ARRAY,
    JSON_KIND_OBJECT,
} JsonKind;

typedef struct JsonNode {
    JsonKind kind;
    const char *key;    /* of a member of an object */
    const char *scalar; /* a string's characters, or jsonb's text for another scalar */
    VECTOR(struct JsonNode *) children; /* an object's are unique, and in jsonb's order */
} JsonNode;

/* These fail where PostgreSQL's input functions would. json checks only the syntax. */
const JsonNode *read_jsonb(Compiler *c, const char *text);
void check_json(Compiler *c, const char *text);

const char *jsonb_text(Compiler *c, const JsonNode *node);
/* `string` in quotes, with PostgreSQL's escapes. */
const char *quoted_json(Compiler *c, const char *string);
/* A valid decimal number without its exponent: 1.50e1 is 15.0. */
const char *plain_decimal(Compiler *c, const char *number);
/* Reads the \u escape at `*at`, and its pair if it is a surrogate. False if it is not valid. */
bool read_unicode_escape(Compiler *c, const char **at, Text *into);

#endif
