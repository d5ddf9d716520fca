/* classes.h: what [[:alpha:]], \w and their kin hold under each kind of collation, and how RE2,
 * whose classes of those names are ASCII only, is told the same. */
#ifndef PG2CLICK_REGEX_CLASSES_H
#define PG2CLICK_REGEX_CLASSES_H

#include "regex/sets.h"

/* The class `alpha`, `word` and so on. NULL when PostgreSQL has none of that name. */
CharacterSet *named_class(Compiler *c, const char *name, TextRules rules);

/* The text of an RE2 pattern, among which long lists of characters stand by name. */
typedef struct {
    Compiler *c;
    TextRules rules;
    Text text; /* since the last piece */
    Sqls pieces;
} PatternText;

void write_text(PatternText *out, const char *text);
/* As one atom. */
void write_set(PatternText *out, const CharacterSet *set);
/* Ends the piece so far, and adds one that is computed. */
void write_value(PatternText *out, Sql *value);
Sql *finish_pattern(PatternText *out);

/* The pattern for a run of the class `name`, followed by `rest`. */
Sql *run_pattern(Compiler *c, TextRules rules, const char *name, const char *rest);

#endif
