#include "values/json/document.h"

#include "parse/parse.h"

#include <mb/pg_wchar.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* The limits of PostgreSQL's numeric. */
enum { MOST_WHOLE_DIGITS = 131072, MOST_FRACTION_DIGITS = 16383 };

static const char escape_letters[] = "\"\\bfnrt", escaped_characters[] = "\"\\\b\f\n\r\t";

typedef struct {
    Compiler *c;
    const char *at;
    bool decodes; /* jsonb: escapes and numbers must have a value */
} Reader;

static _Noreturn void malformed(const Reader *reader) {
    fail(reader->c, reader->c->here, "22P02", "invalid input syntax for type json");
}

static bool take(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, " \t\r\n");
    if (!starts_with(reader->at, token)) return false;
    reader->at += strlen(token);
    return true;
}

static long read_code_unit(const char **at) {
    if (!starts_with(*at, "\\u") || strspn(*at + 2, HEX_DIGITS) < 4) return -1;
    char digits[5] = {0};
    memcpy(digits, *at + 2, 4);
    *at += 6;
    return strtol(digits, NULL, 16);
}

bool read_unicode_escape(Compiler *c, const char **at, Text *into) {
    long unit = read_code_unit(at);
    if (unit == 0) fail(c, c->here, "22P05", "\\u0000 cannot be converted to text");
    pg_wchar code = (pg_wchar)unit;
    if (unit < 0 || is_utf16_surrogate_second(code)) return false;
    if (is_utf16_surrogate_first(code)) {
        pg_wchar second = (pg_wchar)read_code_unit(at);
        if (!is_utf16_surrogate_second(second)) return false;
        code = surrogate_pair_to_codepoint(code, second);
    }
    unsigned char bytes[5] = {0};
    append(c, into, (const char *)unicode_to_utf8(code, bytes));
    return true;
}

static const char *read_string(Reader *reader) {
    Compiler *c = reader->c;
    Text string = {0};
    while (*reader->at != '"') {
        const char *at = reader->at;
        if ((unsigned char)*at < ' ') malformed(reader);
        if (*at != '\\') {
            append_char(c, &string, *reader->at++);
        } else if (at[1] == 'u') {
            bool valid = reader->decodes ? read_unicode_escape(c, &reader->at, &string)
                                         : read_code_unit(&reader->at) >= 0;
            if (!valid) malformed(reader);
        } else {
            const char *letter = at[1] ? strchr(escape_letters, at[1]) : NULL;
            if (!letter && at[1] != '/') malformed(reader);
            append_bytes(c, &string, letter ? &escaped_characters[letter - escape_letters] : "/",
                         1);
            reader->at += 2;
        }
    }
    reader->at++;
    return text_string(&string);
}

const char *plain_decimal(Compiler *c, const char *number) {
    bool negative = *number == '-';
    const char *at = number + negative;
    long whole = (long)strspn(at, DIGITS);
    Text digits = {0};
    for (; *at && strchr(DIGITS ".", *at); at++)
        if (*at != '.') append_char(c, &digits, *at);
    long exponent = *at ? strtol(at + 1, NULL, 10) : 0, count = (long)digits.length;
    long zeros = (long)strspn(text_string(&digits), "0");
    if (exponent > MOST_WHOLE_DIGITS - (whole - zeros) ||
        exponent < count - whole - MOST_FRACTION_DIGITS)
        fail(c, c->here, "22003", "value overflows numeric format");

    long point = whole + exponent;
    Text plain = {0};
    if (negative && zeros < count) append_char(c, &plain, '-');
    for (long i = zeros < point && zeros < count ? zeros : point - 1; i < point || i < count; i++) {
        if (i == point) append_char(c, &plain, '.');
        append_bytes(c, &plain, i >= 0 && i < count ? &digits.bytes[i] : "0", 1);
    }
    return text_string(&plain);
}

static void skip_digits(Reader *reader) {
    size_t count = strspn(reader->at, DIGITS);
    if (!count) malformed(reader);
    reader->at += count;
}

static const char *read_number(Reader *reader) {
    const char *start = reader->at;
    reader->at += *reader->at == '-';
    if (*reader->at == '0')
        reader->at++;
    else
        skip_digits(reader);
    if (*reader->at == '.') {
        reader->at++;
        skip_digits(reader);
    }
    if (*reader->at == 'e' || *reader->at == 'E') {
        reader->at += 1 + (reader->at[1] == '+' || reader->at[1] == '-');
        skip_digits(reader);
    }
    const char *number = copy_bytes(reader->c, start, (size_t)(reader->at - start));
    return reader->decodes ? plain_decimal(reader->c, number) : number;
}

/* Shorter keys come first. Of equal keys the later is first, as it lies later in the text. */
typedef struct {
    JsonNode *node;
    int position;
} Member;

static int compare_members(const void *left, const void *right) {
    const Member *a = left, *b = right;
    size_t a_length = strlen(a->node->key), b_length = strlen(b->node->key);
    if (a_length != b_length) return a_length < b_length ? -1 : 1;
    int order = strcmp(a->node->key, b->node->key);
    return order ? order : b->position - a->position;
}

static void order_members(Compiler *c, JsonNode *object) {
    int count = object->children.count;
    Member *members = NEW_ARRAY(c, Member, count);
    EACH (child, object->children) members[child_index] = (Member){child, child_index};
    qsort(members, (size_t)count, sizeof *members, compare_members);
    object->children.count = 0;
    for (int i = 0; i < count; i++)
        if (!i || !same_text(members[i].node->key, members[i - 1].node->key))
            PUSH(c, object->children, members[i].node);
}

static JsonNode *read_value(Reader *reader);

static void read_children(Reader *reader, JsonNode *node, JsonKind kind) {
    Compiler *c = reader->c;
    bool is_object = kind == JSON_KIND_OBJECT;
    node->kind = kind;
    descend(c, c->here);
    while (!take(reader, is_object ? "}" : "]")) {
        if (node->children.count && !take(reader, ",")) malformed(reader);
        if (is_object && !take(reader, "\"")) malformed(reader);
        const char *key = is_object ? read_string(reader) : NULL;
        if (is_object && !take(reader, ":")) malformed(reader);
        PUSH(c, node->children, read_value(reader));
        LAST(node->children)->key = key;
    }
    ascend(c);
    if (is_object && node->children.count > 1) order_members(c, node);
}

static JsonNode *read_value(Reader *reader) {
    JsonNode *node = NEW(reader->c, JsonNode);
    if (take(reader, "{"))
        read_children(reader, node, JSON_KIND_OBJECT);
    else if (take(reader, "["))
        read_children(reader, node, JSON_KIND_ARRAY);
    else if (take(reader, "\""))
        *node = (JsonNode){JSON_KIND_STRING, .scalar = read_string(reader)};
    else if (take(reader, "true"))
        *node = (JsonNode){JSON_KIND_BOOLEAN, .scalar = "true"};
    else if (take(reader, "false"))
        *node = (JsonNode){JSON_KIND_BOOLEAN, .scalar = "false"};
    else if (take(reader, "null"))
        *node = (JsonNode){JSON_KIND_NULL, .scalar = "null"};
    else
        *node = (JsonNode){JSON_KIND_NUMBER, .scalar = read_number(reader)};
    return node;
}

static const JsonNode *read_document(Reader reader) {
    const JsonNode *root = read_value(&reader);
    take(&reader, "");
    if (*reader.at) malformed(&reader);
    return root;
}

const JsonNode *read_jsonb(Compiler *c, const char *text) {
    return read_document((Reader){c, text, .decodes = true});
}

void check_json(Compiler *c, const char *text) { read_document((Reader){c, text}); }

const char *quoted_json(Compiler *c, const char *string) {
    Text text = {0};
    append_char(c, &text, '"');
    for (const char *at = string; *at; at++) {
        const char *known = strchr(escaped_characters, *at);
        if (known)
            append_format(c, &text, "\\%c", escape_letters[known - escaped_characters]);
        else if ((unsigned char)*at < ' ')
            append_format(c, &text, "\\u%04x", *at);
        else
            append_char(c, &text, *at);
    }
    append_char(c, &text, '"');
    return text_string(&text);
}

static void write_node(Compiler *c, Text *text, const JsonNode *node) {
    if (node->kind < JSON_KIND_ARRAY) {
        append(c, text,
               node->kind == JSON_KIND_STRING ? quoted_json(c, node->scalar) : node->scalar);
        return;
    }
    append(c, text, node->kind == JSON_KIND_ARRAY ? "[" : "{");
    EACH (child, node->children) {
        if (child_index) append(c, text, ", ");
        if (child->key) append_format(c, text, "%s: ", quoted_json(c, child->key));
        write_node(c, text, child);
    }
    append(c, text, node->kind == JSON_KIND_ARRAY ? "]" : "}");
}

const char *jsonb_text(Compiler *c, const JsonNode *node) {
    Text text = {0};
    write_node(c, &text, node);
    return text_string(&text);
}
