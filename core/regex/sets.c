#include "regex/sets.h"

#include "base/name_map.h"
#include "base/unicode_case.h"

void add_range(Compiler *c, Ranges *ranges, uint32_t first, uint32_t last) {
    int at = ranges->count;
    while (at && ranges->items[at - 1].last + 1 >= first) at--;
    while (at < ranges->count && ranges->items[at].first <= last + 1) {
        Range joined = ranges->items[at];
        if (joined.first < first) first = joined.first;
        if (joined.last > last) last = joined.last;
        REMOVE_AT(*ranges, at);
    }
    PUSH(c, *ranges, (Range){0});
    memmove(ranges->items + at + 1, ranges->items + at,
            sizeof(Range) * (size_t)(ranges->count - 1 - at));
    ranges->items[at] = (Range){first, last};
}

void add_ranges(Compiler *c, Ranges *ranges, Ranges more) {
    EACH (range, more) add_range(c, ranges, range.first, range.last);
}

Ranges subtract_ranges(Compiler *c, Ranges ranges, Ranges removed) {
    Ranges left = {0};
    EACH (range, ranges) {
        EACH (gap, removed) {
            if (gap.last < range.first || gap.first > range.last) continue;
            if (gap.first > range.first) PUSH(c, left, (Range){range.first, gap.first - 1});
            range.first = gap.last + 1;
        }
        if (range.first <= range.last) PUSH(c, left, range);
    }
    return left;
}

bool ranges_hold(Ranges ranges, uint32_t character) {
    EACH (range, ranges)
        if (character <= range.last) return character >= range.first;
    return false;
}

CharacterSet *range_set(Compiler *c, uint32_t first, uint32_t last) {
    CharacterSet *set = NEW(c, CharacterSet);
    add_range(c, &set->ranges, first, last);
    return set;
}

CharacterSet *complement(Compiler *c, const CharacterSet *set) {
    CharacterSet *other = NEW(c, CharacterSet);
    add_ranges(c, &other->ranges, set->ranges);
    other->classes = set->classes;
    other->negated = !set->negated;
    return other;
}

uint32_t only_character(const CharacterSet *set) {
    if (set->negated || set->classes || set->ranges.count != 1) return 0;
    Range range = set->ranges.items[0];
    return range.first == range.last ? range.first : 0;
}

bool set_holds(const CharacterSet *set, Symbol symbol) {
    return (set->classes & symbol.classes || ranges_hold(set->ranges, symbol.character)) !=
           set->negated;
}

enum {
    GRAPHIC = 1 << CLASS_GRAPH,
    LETTER = GRAPHIC | 1 << CLASS_ALPHA,
    UPPER = LETTER | 1 << CLASS_UPPER,
    LOWER = LETTER | 1 << CLASS_LOWER,
};

/* Every combination of classes that some collation has, with those of letters first. */
static const unsigned combinations[] = {
    LETTER,  UPPER, LOWER, UPPER | LOWER, GRAPHIC | 1 << CLASS_DIGIT, GRAPHIC | 1 << CLASS_PUNCT,
    GRAPHIC, 0,
};
enum { LETTER_COMBINATIONS = 4, NO_CLASS = COUNT_OF(combinations) - 1 };

static bool within(Range range, const Range *blocks, int count) {
    for (int i = 0; i < count; i++)
        if (range.first >= blocks[i].first && range.last <= blocks[i].last) return true;
    return false;
}

/* The indexes in `combinations` that the characters of `range` may have. */
static Range possible_combinations(Range range) {
    static const Range letters[] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x2AF},
                                    {0x400, 0x481},   {0x3041, 0x3096}, {0x30A1, 0x30FA},
                                    {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3}};
    /* ASCII's members are listed, and these blanks are in no large class. */
    static const Range classless[] = {{0, 0x9F},        {0x1680, 0x1680}, {0x2000, 0x2006},
                                      {0x2008, 0x200A}, {0x2028, 0x2029}, {0x205F, 0x205F},
                                      {0x3000, 0x3000}};
    static const Range not_letters[] = {{0xA0, 0xA9}, {0x2000, 0x2070}, {0x20A0, 0x20CF}};
    uint32_t first = range.first;
    if (within(range, classless, COUNT_OF(classless))) return (Range){NO_CLASS, NO_CLASS};
    if (within(range, not_letters, COUNT_OF(not_letters)))
        return (Range){LETTER_COMBINATIONS + 1, NO_CLASS};
    bool has_case = first == range.last && first < 0x2160 && first != 0x345 &&
                    unicode_upper(first) != unicode_lower(first);
    bool is_letter = has_case || within(range, letters, COUNT_OF(letters));
    return (Range){0, is_letter ? LETTER_COMBINATIONS - 1 : NO_CLASS};
}

/* The first character after `character` at which some set may change. */
static uint32_t next_boundary(CharacterSets sets, uint32_t character) {
    uint32_t next = character < 0x80 ? 0x80 : LAST_CHARACTER + 1;
    EACH (set, sets) {
        EACH (range, set->ranges) {
            uint32_t edge = range.first > character ? range.first : range.last + 1;
            if (edge > character && edge < next) next = edge;
        }
    }
    return next;
}

Symbols distinct_symbols(Compiler *c, CharacterSets sets) {
    Symbols symbols = {0};
    NameMap seen = {0};
    char *membership = allocate(c, (size_t)sets.count + 1);
    for (uint32_t first = 0, next = 0; first <= LAST_CHARACTER; first = next) {
        next = next_boundary(sets, first);
        Range possible = possible_combinations((Range){first, next - 1});
        for (uint32_t i = possible.first; i <= possible.last; i++) {
            Symbol symbol = {first, combinations[i]};
            EACH (set, sets) membership[set_index] = set_holds(set, symbol) ? 'y' : 'n';
            if (map_get(&seen, membership)) continue;
            *map_slot(c, &seen, copy_string(c, membership)) = membership;
            PUSH(c, symbols, symbol);
        }
    }
    return symbols;
}

static bool any_holds(CharacterSets sets, Symbol symbol) {
    EACH (set, sets)
        if (set_holds(set, symbol)) return true;
    return false;
}

bool sets_may_overlap(Compiler *c, CharacterSets a, CharacterSets b) {
    CharacterSets all = {0};
    EACH (set, a) PUSH(c, all, set);
    EACH (set, b) PUSH(c, all, set);
    Symbols symbols = distinct_symbols(c, all);
    EACH (symbol, symbols)
        if (any_holds(a, symbol) && any_holds(b, symbol)) return true;
    return false;
}
