#include "functions/formatting/date_pattern.h"

#include "base/utf8.h"

#include <ctype.h>

/* A keyword stands before those that it starts with. */
static const struct {
    const char *name;
    DateField field;
    int width;
} keywords[] = {
    {"A.D.", FIELD_ERA, 4},
    {"A.M.", FIELD_MERIDIEM, 4},
    {"AD", FIELD_ERA, 2},
    {"AM", FIELD_MERIDIEM, 2},
    {"B.C.", FIELD_ERA, 4},
    {"BC", FIELD_ERA, 2},
    {"CC", FIELD_CENTURY, 2},
    {"DAY", FIELD_DAY_NAME, 9},
    {"DDD", FIELD_DAY_OF_YEAR, 3},
    {"DD", FIELD_DAY, 2},
    {"DY", FIELD_DAY_NAME, 3},
    {"D", FIELD_WEEKDAY, 1},
    {"FF1", FIELD_FRACTION, 1},
    {"FF2", FIELD_FRACTION, 2},
    {"FF3", FIELD_FRACTION, 3},
    {"FF4", FIELD_FRACTION, 4},
    {"FF5", FIELD_FRACTION, 5},
    {"FF6", FIELD_FRACTION, 6},
    {"FX", FIELD_FIXED_MODE, 0},
    {"HH24", FIELD_HOUR24, 2},
    {"HH12", FIELD_HOUR12, 2},
    {"HH", FIELD_HOUR12, 2},
    {"IDDD", FIELD_ISO_DAY_OF_YEAR, 3},
    {"ID", FIELD_ISO_WEEKDAY, 1},
    {"IW", FIELD_ISO_WEEK, 2},
    {"IYYY", FIELD_ISO_YEAR, 4},
    {"IYY", FIELD_ISO_YEAR, 3},
    {"IY", FIELD_ISO_YEAR, 2},
    {"I", FIELD_ISO_YEAR, 1},
    {"J", FIELD_JULIAN_DAY, 1},
    {"MI", FIELD_MINUTE, 2},
    {"MM", FIELD_MONTH, 2},
    {"MONTH", FIELD_MONTH_NAME, 9},
    {"MON", FIELD_MONTH_NAME, 3},
    {"MS", FIELD_FRACTION, 3},
    {"OF", FIELD_ZONE_OFFSET, 2},
    {"P.M.", FIELD_MERIDIEM, 4},
    {"PM", FIELD_MERIDIEM, 2},
    {"Q", FIELD_QUARTER, 1},
    {"RM", FIELD_ROMAN_MONTH, 4},
    {"SSSSS", FIELD_SECOND_OF_DAY, 1},
    {"SSSS", FIELD_SECOND_OF_DAY, 1},
    {"SS", FIELD_SECOND, 2},
    {"TZH", FIELD_ZONE_HOUR, 2},
    {"TZM", FIELD_ZONE_MINUTE, 2},
    {"TZ", FIELD_ZONE_NAME, 3},
    {"US", FIELD_FRACTION, 6},
    {"WW", FIELD_WEEK, 2},
    {"W", FIELD_WEEK_OF_MONTH, 1},
    {"Y,YYY", FIELD_YEAR_WITH_COMMA, 5},
    {"YYYY", FIELD_YEAR, 4},
    {"YYY", FIELD_YEAR, 3},
    {"YY", FIELD_YEAR, 2},
    {"Y", FIELD_YEAR, 1},
};

static bool is_spelt(const char *text, const char *name, LetterCase letter_case) {
    for (int i = 0; name[i]; i++) {
        bool is_upper = letter_case == CASE_UPPER || (letter_case == CASE_TITLE && i == 0);
        if (text[i] != (is_upper ? name[i] : tolower(name[i]))) return false;
    }
    return true;
}

static bool take(const char **at, const char *name) {
    if (!is_spelt(*at, name, CASE_UPPER) && !is_spelt(*at, name, CASE_LOWER)) return false;
    *at += strlen(name);
    return true;
}

static bool read_keyword(Compiler *c, const char **at, DateToken *token) {
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (toupper((unsigned char)**at) != *keywords[i].name) continue;
        DateField field = keywords[i].field;
        LetterCase last =
            field == FIELD_DAY_NAME || field == FIELD_MONTH_NAME ? CASE_TITLE : CASE_LOWER;
        for (LetterCase letter_case = CASE_UPPER; letter_case <= last; letter_case++) {
            if (!is_spelt(*at, keywords[i].name, letter_case)) continue;
            token->field = field;
            token->width = keywords[i].width;
            token->letter_case = letter_case;
            token->text = copy_bytes(c, *at, strlen(keywords[i].name));
            *at += strlen(keywords[i].name);
            return true;
        }
    }
    return false;
}

const char *template_literal(Compiler *c, const char **at, bool *in_quotes) {
    if (**at == '"') {
        *in_quotes = !*in_quotes;
        ++*at;
        return NULL;
    }
    if (**at == '\\' && (*in_quotes ? (*at)[1] : (*at)[1] == '"')) ++*at;
    size_t size = utf8_character_size(*at, strnlen(*at, 4));
    const char *character = copy_bytes(c, *at, size ? size : 1);
    *at += strlen(character);
    return character;
}

DateTokens date_tokens(Call *call) {
    Compiler *c = call->c;
    DateTokens tokens = {0};
    bool in_quotes = false;
    for (const char *at = constant_argument(call, 1, "format"); *at;) {
        DateToken token = {.quoted = in_quotes, .unpadded = !in_quotes && take(&at, "FM")};
        if (!in_quotes && !token.unpadded && take(&at, "TM"))
            refuse_keyword(c, "TM", "depends on the server's lc_time");
        if (!in_quotes && read_keyword(c, &at, &token)) {
            const char *suffix = at;
            if (take(&at, "TH"))
                token.ordinal = *suffix == 'T' ? "TH" : "th";
            else if (starts_with(at, "SP"))
                at += 2; /* PostgreSQL accepts and ignores it */
        } else if (!*at || !(token.text = template_literal(c, &at, &in_quotes))) {
            continue;
        }
        PUSH(c, tokens, token);
    }
    return tokens;
}

void refuse_keyword(Compiler *c, const char *keyword, const char *why) {
    refuse(c, c->here, "the format pattern %s %s", keyword, why);
}

Sql *ordinal_suffix(Compiler *c, Sql *number, const char *keyword) {
    Sql *suffix = sql(
        c, "transform(if($1 % 100 < 20, $1 % 100, $1 % 10), [1, 2, 3], ['st', 'nd', 'rd'], 'th')",
        number);
    return *keyword == 'T' ? sql(c, "upper($1)", suffix) : suffix;
}
