/* The extensions that measure how alike two strings are. */
#include "functions/positions.h"
#include "functions/rows.h"

/* In PostgreSQL any other character parts two letters as a vowel does, and a digit also silences
 * the letters that have it for their code. */
static Sql *soundex(Compiler *c, Sql *text) {
    Sql *letters = sql(c,
                       "replaceRegexpAll(replaceRegexpOne(upper($1), '^[^A-Z]+', ''), "
                       "'1[BFPV]+|2[CGJKQSXZ]+|3[DT]+|4L+|5[MN]+|6R+|[^A-Z]', 'A')",
                       text);
    return sql(c, "replaceOne(soundex($1), '0000', '')", letters);
}

static Sql *lower_soundex(Call *call) { return soundex(call->c, call->args[0]); }

static Sql *lower_difference(Call *call) {
    for (int i = 0; i < 2; i++) call->args[i] = soundex(call->c, call->args[i]);
    return apply_form(call);
}

static Sql *lower_levenshtein(Call *call) {
    Compiler *c = call->c;
    Sql *too_long =
        sql(c, "greatest(lengthUTF8($1), lengthUTF8($2)) > 255 AND $1 != '' AND $2 != ''",
            call->args[0], call->args[1]);
    return raise_if(c, too_long, "levenshtein argument exceeds maximum length of 255 characters",
                    lower_count(call));
}

#define NO_METAPHONE "ClickHouse has no Metaphone"

// clang-format off
static const Function fuzzystrmatch[] = {
    {"soundex", {TEXT}, TEXT, "soundex($1)", 0,
     "ClickHouse's soundex ignores what is not a letter: B000 for 'b-b', where PostgreSQL gives "
     "B100.", lower_soundex},
    {"difference", {TEXT, TEXT}, INT4, "4 - byteHammingDistance($1, $2)",
     .lower = lower_difference},
    {"levenshtein", {TEXT, TEXT}, INT4,
     "if(empty($1) OR empty($2), lengthUTF8($1 || $2), editDistanceUTF8($1, $2))", MAY_FAIL,
     "ClickHouse's editDistance counts bytes, and so does editDistanceUTF8 beside an empty text.",
     lower_levenshtein},
    {"levenshtein", {TEXT, TEXT, INT4, INT4, INT4}, INT4,
     .refusal = "ClickHouse's edit distance takes no costs"},
    {"levenshtein_less_equal", {TEXT, TEXT, INT4}, INT4,
     .refusal = "its result above the limit depends on PostgreSQL's algorithm; use levenshtein"},
    {"metaphone", {TEXT, INT4}, TEXT, .refusal = NO_METAPHONE},
    {"dmetaphone", {TEXT}, TEXT, .refusal = NO_METAPHONE},
    {"dmetaphone_alt", {TEXT}, TEXT, .refusal = NO_METAPHONE},
    {"daitch_mokotoff", {TEXT}, ARRAY_OF(TEXT),
     .refusal = "ClickHouse has no Daitch-Mokotoff code"},
};
// clang-format on

FUNCTION_TABLE(fuzzystrmatch_functions, "fuzzystrmatch", fuzzystrmatch);
