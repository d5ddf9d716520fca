#include "type_name.h"

#include <stdlib.h>
#include <string.h>

/* What a family takes between its brackets. */
typedef enum {
    TAKES_IGNORED, /* nothing that changes the values: VARCHAR(20), JSON(max_dynamic_paths = 8) */
    TAKES_WRAPPED,
    TAKES_FUNCTION_AND_TYPE,
    TAKES_TYPES,
    TAKES_FIELDS,
    TAKES_NESTED_FIELDS,
    TAKES_LENGTH,
    TAKES_DIGITS,
    TAKES_SCALE_AND_ZONE,
    TAKES_LABELS,
    TAKES_TYPE_AND_COUNT,
} Arguments;

typedef struct {
    const char *name;
    ChTypeKind kind;
    uint32_t size;
    Arguments arguments;
    const char *aliases;    /* each ends in "|" */
    const char *definition; /* for a family that only names another type */
} Family;

static const Family families[] = {
    {"Int8", CHT_INT, 1, TAKES_IGNORED, "TINYINT|INT1|BYTE|", NULL},
    {"Int16", CHT_INT, 2, TAKES_IGNORED, "SMALLINT|", NULL},
    {"Int32", CHT_INT, 4, TAKES_IGNORED, "INT|INTEGER|MEDIUMINT|", NULL},
    {"Int64", CHT_INT, 8, TAKES_IGNORED, "BIGINT|SIGNED|", NULL},
    {"Int128", CHT_INT, 16, TAKES_IGNORED, "", NULL},
    {"Int256", CHT_INT, 32, TAKES_IGNORED, "", NULL},
    {"UInt8", CHT_UINT, 1, TAKES_IGNORED, "", NULL},
    {"UInt16", CHT_UINT, 2, TAKES_IGNORED, "YEAR|", NULL},
    {"UInt32", CHT_UINT, 4, TAKES_IGNORED, "", NULL},
    {"UInt64", CHT_UINT, 8, TAKES_IGNORED, "UNSIGNED|BIT|SET|", NULL},
    {"UInt128", CHT_UINT, 16, TAKES_IGNORED, "", NULL},
    {"UInt256", CHT_UINT, 32, TAKES_IGNORED, "", NULL},
    {"Nullable", CHT_UNKNOWN, 0, TAKES_WRAPPED, "", NULL},
    {"LowCardinality", CHT_UNKNOWN, 0, TAKES_WRAPPED, "", NULL},
    {"SimpleAggregateFunction", CHT_UNKNOWN, 0, TAKES_FUNCTION_AND_TYPE, "", NULL},
    {"String", CHT_STRING, 0, TAKES_IGNORED,
     "TEXT|TINYTEXT|MEDIUMTEXT|LONGTEXT|CHAR|CHARACTER|NCHAR|NATIONAL|VARCHAR|VARCHAR2|NVARCHAR|"
     "CLOB|BLOB|TINYBLOB|MEDIUMBLOB|LONGBLOB|BYTEA|VARBINARY|",
     NULL},
    {"FixedString", CHT_FIXED_STRING, 0, TAKES_LENGTH, "BINARY|", NULL},
    {"Bool", CHT_BOOL, 1, TAKES_IGNORED, "BOOLEAN|", NULL},
    {"BFloat16", CHT_FLOAT, 2, TAKES_IGNORED, "", NULL},
    {"Float32", CHT_FLOAT, 4, TAKES_IGNORED, "FLOAT|REAL|SINGLE|", NULL},
    {"Float64", CHT_FLOAT, 8, TAKES_IGNORED, "DOUBLE|", NULL},
    {"Decimal", CHT_DECIMAL, 0, TAKES_DIGITS, "DEC|NUMERIC|FIXED|", NULL},
    {"Decimal32", CHT_DECIMAL, 4, TAKES_DIGITS, "", NULL},
    {"Decimal64", CHT_DECIMAL, 8, TAKES_DIGITS, "", NULL},
    {"Decimal128", CHT_DECIMAL, 16, TAKES_DIGITS, "", NULL},
    {"Decimal256", CHT_DECIMAL, 32, TAKES_DIGITS, "", NULL},
    {"Date", CHT_DATE, 2, TAKES_IGNORED, "", NULL},
    {"Date32", CHT_DATE32, 4, TAKES_IGNORED, "", NULL},
    {"DateTime", CHT_DATETIME, 4, TAKES_SCALE_AND_ZONE, "DateTime32|TIMESTAMP|", NULL},
    {"DateTime64", CHT_DATETIME64, 8, TAKES_SCALE_AND_ZONE, "", NULL},
    {"Time", CHT_TIME, 4, TAKES_SCALE_AND_ZONE, "", NULL},
    {"Time64", CHT_TIME64, 8, TAKES_SCALE_AND_ZONE, "", NULL},
    {"UUID", CHT_UUID, 16, TAKES_IGNORED, "", NULL},
    {"IPv4", CHT_IPV4, 4, TAKES_IGNORED, "INET4|", NULL},
    {"IPv6", CHT_IPV6, 16, TAKES_IGNORED, "INET6|", NULL},
    {"Enum", CHT_ENUM, 0, TAKES_LABELS, "", NULL},
    {"Enum8", CHT_ENUM, 1, TAKES_LABELS, "", NULL},
    {"Enum16", CHT_ENUM, 2, TAKES_LABELS, "", NULL},
    {"Array", CHT_ARRAY, 0, TAKES_TYPES, "", NULL},
    {"Map", CHT_MAP, 0, TAKES_TYPES, "", NULL},
    {"Variant", CHT_VARIANT, 0, TAKES_TYPES, "", NULL},
    {"Tuple", CHT_TUPLE, 0, TAKES_FIELDS, "", NULL},
    {"Nested", CHT_ARRAY, 0, TAKES_NESTED_FIELDS, "", NULL},
    {"Nothing", CHT_NOTHING, 1, TAKES_IGNORED, "", NULL},
    {"Dynamic", CHT_DYNAMIC, 0, TAKES_IGNORED, "", NULL},
    {"JSON", CHT_JSON, 0, TAKES_IGNORED, "", NULL},
    {"QBit", CHT_QBIT, 0, TAKES_TYPE_AND_COUNT, "", NULL},
    {"AggregateFunction", CHT_AGGREGATE_STATE, 0, TAKES_IGNORED, "", NULL},
    {"IntervalNanosecond", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalMicrosecond", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalMillisecond", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalSecond", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalMinute", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalHour", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalDay", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalWeek", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalMonth", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalQuarter", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"IntervalYear", CHT_INTERVAL, 8, TAKES_IGNORED, "", NULL},
    {"Point", CHT_TUPLE, 0, TAKES_IGNORED, "", "Tuple(Float64, Float64)"},
    {"Ring", CHT_ARRAY, 0, TAKES_IGNORED, "", "Array(Point)"},
    {"LineString", CHT_ARRAY, 0, TAKES_IGNORED, "", "Array(Point)"},
    {"MultiLineString", CHT_ARRAY, 0, TAKES_IGNORED, "", "Array(LineString)"},
    {"Polygon", CHT_ARRAY, 0, TAKES_IGNORED, "", "Array(Ring)"},
    {"MultiPolygon", CHT_ARRAY, 0, TAKES_IGNORED, "", "Array(Polygon)"},
    {"Geometry", CHT_VARIANT, 0, TAKES_IGNORED, "",
     "Variant(LineString, MultiLineString, MultiPolygon, Point, Polygon, Ring)"},
};
static const Family *const families_end = families + sizeof families / sizeof *families;

enum { MAX_DECIMAL_DIGITS = 76, MAX_TIME_SCALE = 9, MAX_LENGTH = 0xFFFFFF };

typedef struct {
    const char *text;
    size_t length;
    size_t at; /* just past the last token taken, so a type's text has no trailing space */
    int depth;
    ChAllocator allocator;
    const char *error;
} Parser;

typedef struct {
    const char *start;
    size_t length;
} Word;

static bool parse_type(Parser *p, ChTypeName *type);

static bool fault(Parser *p, const char *message) {
    if (!p->error) p->error = message;
    return false;
}

static void *take_memory(Parser *p, size_t size) {
    void *memory = p->allocator.allocate(p->allocator.context, size);
    if (!memory) fault(p, "out of memory");
    return memory;
}

static const char *copy_text(Parser *p, const char *start, size_t length) {
    char *copy = take_memory(p, length + 1);
    if (!copy) return NULL;
    memcpy(copy, start, length);
    copy[length] = '\0';
    return copy;
}

/* Makes room for item number `count` of a list whose capacity is the next power of two. */
static void *grow_list(Parser *p, void *items, size_t count, size_t item_size) {
    if (count & (count - 1)) return items;
    void *larger = take_memory(p, (count ? 2 * count : 1) * item_size);
    if (larger && count) memcpy(larger, items, count * item_size);
    return larger;
}

/* ---- Tokens ---- */

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }
static bool is_letter(char c) { return (lower(c) >= 'a' && lower(c) <= 'z') || c == '_'; }
static bool is_quote(char c) { return c == '\'' || c == '"' || c == '`'; }

static char char_at(const Parser *p, size_t at) {
    if (at >= p->length) return '\0';
    return p->text[at];
}

static size_t next_token(const Parser *p) {
    size_t at = p->at;
    while (at < p->length) {
        char c = p->text[at];
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            at++;
        } else if (c == '-' && char_at(p, at + 1) == '-') {
            while (at < p->length && p->text[at] != '\n') at++;
        } else if (c == '/' && char_at(p, at + 1) == '*') {
            at += 2;
            while (at < p->length && !(p->text[at] == '*' && char_at(p, at + 1) == '/')) at++;
            at += 2;
        } else {
            return at;
        }
    }
    return p->length;
}

static char peek(const Parser *p) { return char_at(p, next_token(p)); }

static bool accept(Parser *p, char c) {
    if (peek(p) != c) return false;
    p->at = next_token(p) + 1;
    return true;
}

static bool expect_open(Parser *p) { return accept(p, '(') || fault(p, "expected \"(\""); }
static bool expect_comma(Parser *p) { return accept(p, ',') || fault(p, "expected \",\""); }
static bool expect_close(Parser *p) { return accept(p, ')') || fault(p, "expected \")\""); }

static Word take_word(Parser *p) {
    size_t start = next_token(p);
    if (!is_letter(char_at(p, start))) return (Word){p->text + start, 0};
    p->at = start;
    while (is_letter(char_at(p, p->at)) || is_digit(char_at(p, p->at))) p->at++;
    return (Word){p->text + start, p->at - start};
}

static bool word_is(Word word, const char *name, size_t length) {
    if (word.length != length) return false;
    for (size_t i = 0; i < length; i++)
        if (lower(word.start[i]) != lower(name[i])) return false;
    return true;
}

static bool word_is_among(Word word, const char *names) {
    for (const char *end; (end = strchr(names, '|')); names = end + 1)
        if (word_is(word, names, (size_t)(end - names))) return true;
    return false;
}

static bool accept_word(Parser *p, const char *names) {
    size_t before = p->at;
    if (word_is_among(take_word(p), names)) return true;
    p->at = before;
    return false;
}

static bool take_integer(Parser *p, int32_t least, int32_t most, int32_t *out) {
    bool negative = accept(p, '-');
    if (!is_digit(peek(p))) return fault(p, "expected a number");
    int64_t value = 0;
    for (p->at = next_token(p); is_digit(char_at(p, p->at)); p->at++)
        if (value <= INT32_MAX) value = value * 10 + (p->text[p->at] - '0');
    if (negative) value = -value;
    if (value < least || value > most) return fault(p, "a number is out of range");
    *out = (int32_t)value;
    return true;
}

static bool take_count(Parser *p, int32_t least, uint32_t most, uint32_t *out) {
    int32_t value = 0;
    if (!take_integer(p, least, (int32_t)most, &value)) return false;
    *out = (uint32_t)value;
    return true;
}

/* Steps over the quoted token that comes next. */
static bool skip_quoted(Parser *p) {
    size_t at = next_token(p);
    char quote = p->text[at++];
    for (; at < p->length; at++) {
        if (p->text[at] == '\\' || (p->text[at] == quote && char_at(p, at + 1) == quote)) {
            at++;
        } else if (p->text[at] == quote) {
            p->at = at + 1;
            return true;
        }
    }
    return fault(p, "a quote is not closed");
}

static int hex_digit(char c) {
    if (is_digit(c)) return c - '0';
    return lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : -1;
}

static const char *take_quoted(Parser *p, size_t *length) {
    static const char escapes[] = "0abefnrtv";
    static const char escaped[] = "\0\a\b\x1b\f\n\r\t\v";
    size_t start = next_token(p);
    char *text = skip_quoted(p) ? take_memory(p, p->at - start) : NULL;
    if (!text) return NULL;
    char *out = text;
    for (const char *in = p->text + start + 1, *end = p->text + p->at - 1; in < end; in++) {
        if (*in != '\\') {
            if (*in == p->text[start]) in++;
            *out++ = *in;
        } else if (*++in == 'x' && end - in > 2 && hex_digit(in[1]) >= 0 && hex_digit(in[2]) >= 0) {
            *out++ = (char)(hex_digit(in[1]) * 16 + hex_digit(in[2]));
            in += 2;
        } else {
            const char *escape = memchr(escapes, *in, sizeof escapes - 1);
            if (!escape && !strchr("\\'\"`/=", *in)) *out++ = '\\';
            *out++ = *(escape ? escaped + (escape - escapes) : in);
        }
    }
    *out = '\0';
    *length = (size_t)(out - text);
    return text;
}

static bool skip_brackets(Parser *p) {
    if (!accept(p, '(')) return true;
    for (size_t open = 1; open;) {
        size_t at = next_token(p);
        if (at == p->length) return expect_close(p);
        if (is_quote(p->text[at])) {
            if (!skip_quoted(p)) return false;
            continue;
        }
        if (p->text[at] == '(') open++;
        if (p->text[at] == ')') open--;
        p->at = at + 1;
    }
    return true;
}

/* ---- Arguments ---- */

/* In a tuple, a word is a field's name when another word follows it. */
static bool parse_field(Parser *p, ChTypeName *child) {
    const char *field = NULL;
    size_t before = p->at, length = 0;
    if (is_quote(peek(p))) {
        field = take_quoted(p, &length);
    } else {
        Word word = take_word(p);
        if (word.length && is_letter(peek(p)) && !accept_word(p, "PRECISION|UNSIGNED|VARYING|"))
            field = copy_text(p, word.start, word.length);
        else
            p->at = before;
    }
    if (p->error || !parse_type(p, child)) return false;
    child->field = field;
    return true;
}

static bool parse_children(Parser *p, ChTypeName *type, bool (*parse)(Parser *, ChTypeName *)) {
    if (!expect_open(p)) return false;
    ChTypeName *children = NULL;
    while (peek(p) != ')') {
        children = grow_list(p, children, type->child_count, sizeof *children);
        if (!children || !parse(p, &children[type->child_count++])) return false;
        if (!accept(p, ',')) break;
    }
    type->children = children;
    return expect_close(p);
}

static bool parse_types(Parser *p, ChTypeName *type) {
    if (!parse_children(p, type, parse_type)) return false;
    if (type->kind == CHT_ARRAY && type->child_count != 1) return fault(p, "Array takes one type");
    if (type->kind == CHT_MAP && type->child_count != 2) return fault(p, "Map takes two types");
    return true;
}

static ChTypeName *add_only_child(Parser *p, ChTypeName *type) {
    ChTypeName *child = take_memory(p, sizeof *child);
    type->children = child;
    type->child_count = 1;
    return child;
}

static bool parse_nested(Parser *p, ChTypeName *type) {
    ChTypeName *row = add_only_child(p, type);
    if (!row) return false;
    *row = (ChTypeName){.kind = CHT_TUPLE, .text = "Tuple", .family = "Tuple"};
    return parse_children(p, row, parse_field);
}

static bool parse_type_and_count(Parser *p, ChTypeName *type) {
    ChTypeName *element = add_only_child(p, type);
    if (!element || !expect_open(p) || !parse_type(p, element)) return false;
    return expect_comma(p) && take_count(p, 1, MAX_LENGTH, &type->precision) && expect_close(p);
}

static bool parse_digits(Parser *p, ChTypeName *type) {
    static const struct {
        uint32_t size, digits;
    } widths[] = {{4, 9}, {8, 18}, {16, 38}, {32, MAX_DECIMAL_DIGITS}};
    size_t width = 0;
    type->family = "Decimal";
    if (type->size) { /* Decimal64(S) */
        while (widths[width].size < type->size) width++;
        type->precision = widths[width].digits;
        return expect_open(p) && take_count(p, 0, type->precision, &type->scale) && expect_close(p);
    }
    type->precision = 10;
    if (accept(p, '(')) {
        if (!take_count(p, 1, MAX_DECIMAL_DIGITS, &type->precision)) return false;
        if (accept(p, ',') && !take_count(p, 0, type->precision, &type->scale)) return false;
        if (!expect_close(p)) return false;
    }
    while (widths[width].digits < type->precision) width++;
    type->size = widths[width].size;
    return true;
}

static bool parse_scale_and_zone(Parser *p, ChTypeName *type) {
    if (type->size == 8) type->scale = 3;
    if (!accept(p, '(')) return true;
    if (is_digit(peek(p))) {
        if (!take_count(p, 0, MAX_TIME_SCALE, &type->scale)) return false;
        if (peek(p) != ')' && !expect_comma(p)) return false;
    }
    size_t length = 0;
    if (peek(p) == '\'') type->time_zone = take_quoted(p, &length);
    if (!length) type->time_zone = NULL;
    if (type->scale && type->size == 4) { /* DateTime(3) is DateTime64(3) */
        type->kind = type->kind == CHT_TIME ? CHT_TIME64 : CHT_DATETIME64;
        type->family = type->kind == CHT_TIME64 ? "Time64" : "DateTime64";
        type->size = 8;
    }
    return !p->error && expect_close(p);
}

static int by_value(const void *left, const void *right) {
    return ((const ChEnumLabel *)left)->value - ((const ChEnumLabel *)right)->value;
}

static bool parse_labels(Parser *p, ChTypeName *type) {
    if (!expect_open(p)) return false;
    int32_t most = type->size == 1 ? INT8_MAX : INT16_MAX, value = 0;
    ChEnumLabel *labels = NULL;
    size_t count = 0;
    do {
        if (peek(p) != '\'') return fault(p, "expected a label in quotes");
        labels = grow_list(p, labels, count, sizeof *labels);
        if (!labels) return false;
        ChEnumLabel *label = &labels[count++];
        label->text = take_quoted(p, &label->length);
        value++; /* a label with no number follows the one before it */
        if (!label->text || (accept(p, '=') && !take_integer(p, -most - 1, most, &value)))
            return false;
        if (value > most) return fault(p, "a number is out of range");
        label->value = (int16_t)value;
    } while (accept(p, ','));
    qsort(labels, count, sizeof *labels, by_value);
    if (!type->size)
        type->size = labels[0].value >= INT8_MIN && labels[count - 1].value <= INT8_MAX ? 1 : 2;
    type->family = type->size == 1 ? "Enum8" : "Enum16";
    type->labels = labels;
    type->label_count = count;
    return expect_close(p);
}

static bool parse_wrapped(Parser *p, const Family *wrapper, ChTypeName *type) {
    if (!expect_open(p)) return false;
    bool after_function = wrapper->arguments == TAKES_FUNCTION_AND_TYPE;
    if (after_function && !take_word(p).length) return fault(p, "expected a function's name");
    if (after_function && !(skip_brackets(p) && expect_comma(p))) return false;
    if (!parse_type(p, type)) return false;
    if (after_function)
        type->simple_aggregate = true;
    else if (strcmp(wrapper->name, "Nullable") == 0)
        type->nullable = true;
    else
        type->low_cardinality = true;
    return expect_close(p);
}

static bool parse_arguments(Parser *p, const Family *family, ChTypeName *type) {
    switch (family->arguments) {
    case TAKES_IGNORED: return skip_brackets(p);
    case TAKES_WRAPPED:
    case TAKES_FUNCTION_AND_TYPE: return parse_wrapped(p, family, type);
    case TAKES_TYPES: return parse_types(p, type);
    case TAKES_FIELDS: return parse_children(p, type, parse_field);
    case TAKES_NESTED_FIELDS: return parse_nested(p, type);
    case TAKES_LENGTH:
        return expect_open(p) && take_count(p, 1, MAX_LENGTH, &type->size) && expect_close(p);
    case TAKES_DIGITS: return parse_digits(p, type);
    case TAKES_SCALE_AND_ZONE: return parse_scale_and_zone(p, type);
    case TAKES_LABELS: return parse_labels(p, type);
    case TAKES_TYPE_AND_COUNT: return parse_type_and_count(p, type);
    }
    return false;
}

/* ---- Types ---- */

static const Family *family_of(ChTypeKind kind, uint32_t size) {
    const Family *family = families;
    while (family->kind != kind || family->size != size) family++;
    return family;
}

/* Takes the rest of a name of several words too: DOUBLE PRECISION, NATIONAL CHAR VARYING. */
static const Family *find_family(Parser *p, Word name) {
    for (const Family *family = families; family < families_end; family++)
        if (word_is(name, family->name, strlen(family->name))) return family;
    for (const Family *family = families; family < families_end; family++) {
        if (!word_is_among(name, family->aliases)) continue;
        if (family->kind == CHT_FLOAT) accept_word(p, "PRECISION|");
        while (accept_word(p, "CHAR|CHARACTER|VARYING|LARGE|OBJECT|"))
            family = family_of(CHT_STRING, 0);
        return family;
    }
    return NULL;
}

static bool parse_definition(Parser *p, const Family *family, ChTypeName *type) {
    Parser inner = {
        family->definition, strlen(family->definition), 0, p->depth, p->allocator, NULL};
    if (!parse_type(&inner, type)) return fault(p, inner.error);
    type->family = family->name;
    return true;
}

static bool parse_named_type(Parser *p, ChTypeName *type) {
    Word name = take_word(p);
    if (!name.length) return fault(p, "expected a type's name");
    const Family *family = find_family(p, name);
    if (!family) {
        *type = (ChTypeName){.kind = CHT_UNKNOWN, .family = copy_text(p, name.start, name.length)};
        return type->family && skip_brackets(p);
    }
    if (family->definition) return parse_definition(p, family, type);
    *type = (ChTypeName){.kind = family->kind, .family = family->name, .size = family->size};
    if (!parse_arguments(p, family, type)) return false;
    if (family->kind == CHT_INT && !accept_word(p, "SIGNED|") && accept_word(p, "UNSIGNED|")) {
        type->kind = CHT_UINT;
        type->family = family_of(CHT_UINT, type->size)->name;
    }
    return true;
}

static bool parse_type(Parser *p, ChTypeName *type) {
    if (++p->depth > CH_TYPE_NAME_MAX_DEPTH) return fault(p, "the type is nested too deeply");
    size_t start = next_token(p);
    if (!parse_named_type(p, type)) return false;
    p->depth--;
    type->text = copy_text(p, p->text + start, p->at - start);
    return type->text != NULL;
}

static ChTypeNameResult parse(Parser p, bool whole) {
    ChTypeName *type = take_memory(&p, sizeof *type);
    if (type && parse_type(&p, type) && whole && next_token(&p) < p.length)
        fault(&p, "unexpected text after the type");
    if (p.error) return (ChTypeNameResult){.end = next_token(&p), .error = p.error};
    return (ChTypeNameResult){.type = type, .end = p.at};
}

ChTypeNameResult ch_type_name_parse(const char *text, size_t length, ChAllocator allocator) {
    return parse((Parser){.text = text, .length = length, .allocator = allocator}, true);
}

ChTypeNameResult ch_type_name_parse_prefix(const char *text, size_t length, ChAllocator allocator) {
    return parse((Parser){.text = text, .length = length, .allocator = allocator}, false);
}
