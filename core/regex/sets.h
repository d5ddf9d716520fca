/* sets.h: sets of characters, which are what one step of a regular expression matches. */
#ifndef PG2CLICK_REGEX_SETS_H
#define PG2CLICK_REGEX_SETS_H

#include "values/letter_case.h"

enum { LAST_CHARACTER = 0x10FFFF };

typedef struct {
    uint32_t first, last;
} Range;
typedef VECTOR(Range) Ranges;

/* The classes that are too large to list. RE2 knows them by Unicode's properties. */
typedef enum {
    CLASS_ALPHA,
    CLASS_UPPER,
    CLASS_LOWER,
    CLASS_DIGIT,
    CLASS_PUNCT,
    CLASS_GRAPH,
    CLASS_COUNT,
} LargeClass;

typedef struct {
    Ranges ranges;    /* in order, and apart. They include the ASCII members of `classes` */
    unsigned classes; /* a bit for each LargeClass */
    bool negated;
} CharacterSet;
typedef VECTOR(const CharacterSet *) CharacterSets;

void add_range(Compiler *c, Ranges *ranges, uint32_t first, uint32_t last);
void add_ranges(Compiler *c, Ranges *ranges, Ranges more);
Ranges subtract_ranges(Compiler *c, Ranges ranges, Ranges removed);
bool ranges_hold(Ranges ranges, uint32_t character);

CharacterSet *range_set(Compiler *c, uint32_t first, uint32_t last);
CharacterSet *complement(Compiler *c, const CharacterSet *set);
/* The character of a set that has just one, or else 0. */
uint32_t only_character(const CharacterSet *set);

/* A character as far as sets can tell: we do not know which large classes hold it, so each
 * possibility is a symbol of its own. */
typedef struct {
    uint32_t character;
    unsigned classes;
} Symbol;
typedef VECTOR(Symbol) Symbols;

bool set_holds(const CharacterSet *set, Symbol symbol);
/* One symbol for each way in which a character may belong to some of `sets` and not to others. */
Symbols distinct_symbols(Compiler *c, CharacterSets sets);
/* False only when no character is in one of `a` and in one of `b`. */
bool sets_may_overlap(Compiler *c, CharacterSets a, CharacterSets b);

#endif
