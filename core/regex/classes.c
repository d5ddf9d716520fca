#include "regex/classes.h"

#include "base/utf8.h"
#include "values/strings.h"

#include <stdlib.h>

#define SPACES "20 A0 1680 2000-200A 202F 205F 3000"
#define SEPARATORS SPACES " 2028-2029" /* RE2's \pZ */
#define PUNCTUATION "21-2F 3A-40 5B-60 7B-7E"
#define UNICODE_PUNCTUATION "21-23 25-2A 2C-2F 3A-3B 3F-40 5B-5D 5F 7B 7D"

static Ranges read_ranges(Compiler *c, const char *list) {
    Ranges ranges = {0};
    for (char *end = NULL; *list; list = end + (*end == ' ')) {
        uint32_t first = (uint32_t)strtoul(list, &end, 16);
        add_range(c, &ranges, first, *end == '-' ? (uint32_t)strtoul(end + 1, &end, 16) : first);
    }
    return ranges;
}

static const char *ascii_members(LargeClass class, TextRules rules) {
    static const char *const lists[] = {"41-5A 61-7A", "41-5A",     "61-7A",
                                        "30-39",       PUNCTUATION, "21-7E"};
    return class == CLASS_PUNCT && rules >= RULES_UNICODE ? UNICODE_PUNCTUATION : lists[class];
}

static void add_class(Compiler *c, CharacterSet *set, LargeClass class, TextRules rules) {
    add_ranges(c, &set->ranges, read_ranges(c, ascii_members(class, rules)));
    if (rules >= (class == CLASS_DIGIT ? RULES_UNICODE : RULES_BUILTIN))
        set->classes |= 1U << class;
}

static const char *listed_members(const char *name, TextRules rules) {
    if (same_text(name, "word")) return "5F";
    if (same_text(name, "blank")) return "9 20";
    if (same_text(name, "ascii")) return "0-7F";
    if (same_text(name, "xdigit")) return "30-39 41-46 61-66";
    if (same_text(name, "cntrl")) return "0-1F 7F-9F";
    if (same_text(name, "print"))
        return rules == RULES_ASCII ? "20" : rules == RULES_ICU ? SEPARATORS : SPACES;
    if (!same_text(name, "space")) return "";
    if (rules == RULES_LIBC) return "9-D 20 1680 2000-2006 2008-200A 2028-2029 205F 3000";
    if (rules == RULES_ASCII) return "9-D 20";
    return rules == RULES_ICU ? "9-D 1C-1F 85 " SEPARATORS : "9-D 85 " SEPARATORS;
}

CharacterSet *named_class(Compiler *c, const char *name, TextRules rules) {
    static const char *const including[] = {
        "alpha alnum word", "upper", "lower", "digit alnum word", "punct", "graph print",
    };
    CharacterSet *set = NEW(c, CharacterSet);
    set->ranges = read_ranges(c, listed_members(name, rules));
    for (LargeClass class = 0; class < CLASS_COUNT; class ++)
        if (is_one_of(name, including[class])) add_class(c, set, class, rules);
    return set->ranges.count ? set : NULL;
}

/* ---- Writing ---- */

typedef struct {
    const char *properties;
    const char *lists[2]; /* routines of class_lists.c */
} Spelling;

#define GRAPHIC "\\pL\\pM\\pN\\pP\\pS"
#define FIXED_BLANKS "\\xA0\\x{2007}\\x{202F}"

static Spelling spelling_of(LargeClass class, TextRules rules) {
    static const Spelling builtin[] = {
        {"", {"pgLetters"}},      {"", {"pgCapitals"}},
        {"", {"pgSmallLetters"}}, {"\\p{Nd}"},
        {"", {"pgPunctuation"}},  {GRAPHIC "\\p{Cf}\\p{Co}", {"pgRecentCharacters"}},
    };
    static const Spelling libc[] = {
        {"", {"pgLetters", "pgOtherDigits"}},
        {"\\p{Lt}", {"pgCapitals"}},
        {"\\x{1C5}\\x{1C8}\\x{1CB}\\x{1F2}", {"pgSmallLetters"}},
        {""},
        {"\\p{No}\\p{Cf}\\p{Co}" FIXED_BLANKS, {"pgPunctuation", "pgOtherMarks"}},
        {GRAPHIC "\\p{Cf}\\p{Co}" FIXED_BLANKS},
    };
    static const char *const icu[] = {"\\pL", "\\p{Lu}", "\\p{Ll}", "\\p{Nd}", "\\pP", GRAPHIC};
    if (rules == RULES_ICU || (rules == RULES_UNICODE && class == CLASS_PUNCT))
        return (Spelling){icu[class]};
    return rules == RULES_LIBC ? libc[class] : builtin[class];
}

void write_text(PatternText *out, const char *text) { append(out->c, &out->text, text); }

void write_value(PatternText *out, Sql *value) {
    PUSH(out->c, out->pieces, text_value(out->c, text_string(&out->text)));
    PUSH(out->c, out->pieces, value);
    out->text = (Text){0};
}

Sql *finish_pattern(PatternText *out) {
    write_value(out, text_value(out->c, ""));
    return concatenate(out->c, out->pieces);
}

static void write_character(PatternText *out, uint32_t character, const char *special) {
    bool is_plain_letter = character >= 0xC0 && (upper_character(character, RULES_BUILTIN) !=
                                                     lower_character(character, RULES_BUILTIN) ||
                                                 (character > 0x3040 && character < 0xD7A4));
    if (character == '\n' || character == '\t' || character == '\r')
        write_text(out, character == '\n' ? "\\n" : character == '\t' ? "\\t" : "\\r");
    else if (character < ' ' || (character > '~' && !is_plain_letter))
        append_format(out->c, &out->text, "\\x{%X}", character);
    else if (character <= '~' && strchr(special, (int)character))
        append_format(out->c, &out->text, "\\%c", (char)character);
    else
        append_character(out->c, &out->text, character);
}

static void write_ranges(PatternText *out, Ranges ranges) {
    const char *special = "\\[]^-";
    EACH (range, ranges) {
        write_character(out, range.first, special);
        if (range.last > range.first + 1) write_text(out, "-");
        if (range.last > range.first) write_character(out, range.last, special);
    }
}

static void write_class(PatternText *out, LargeClass class) {
    Spelling spelling = spelling_of(class, out->rules);
    write_text(out, spelling.properties);
    for (int i = 0; i < COUNT_OF(spelling.lists) && spelling.lists[i]; i++)
        write_value(out, sql_atom(out->c, spelling.lists[i]));
    note(out->c, "regex-classes",
         "RE2's classes know only ASCII, so PostgreSQL's are spelt out: its \\w matches é.");
}

/* Writes `escape` in place of the characters of `list`, if `ranges` has them all. */
static void abbreviate(PatternText *out, Ranges *ranges, const char *list, const char *escape) {
    Ranges members = read_ranges(out->c, list);
    if (subtract_ranges(out->c, members, *ranges).count) return;
    write_text(out, escape);
    *ranges = subtract_ranges(out->c, *ranges, members);
}

void write_set(PatternText *out, const CharacterSet *set) {
    Compiler *c = out->c;
    Ranges ranges = set->ranges;
    if (only_character(set)) {
        write_character(out, only_character(set), "\\.+*?()|[]{}^$");
    } else if (!ranges.count) {
        write_text(out, set->negated ? "." : "[^\\s\\S]");
    } else if (ranges.count == 1 && ranges.items[0].first == '0' && ranges.items[0].last == '9' &&
               !set->classes) {
        write_text(out, set->negated ? "\\D" : "\\d");
    } else {
        write_text(out, set->negated ? "[^" : "[");
        for (LargeClass class = 0; class < CLASS_COUNT; class ++) {
            if (!(set->classes & 1U << class)) continue;
            write_class(out, class);
            ranges = subtract_ranges(c, ranges, read_ranges(c, ascii_members(class, out->rules)));
        }
        abbreviate(out, &ranges, "9-D 85 " SEPARATORS, "\\s\\v\\x85\\pZ");
        abbreviate(out, &ranges, "9-D 20", "\\s\\v");
        write_ranges(out, ranges);
        write_text(out, "]");
    }
}

Sql *run_pattern(Compiler *c, TextRules rules, const char *name, const char *rest) {
    PatternText out = {c, rules};
    write_set(&out, named_class(c, name, rules));
    write_text(&out, "+");
    write_text(&out, rest);
    return finish_pattern(&out);
}
