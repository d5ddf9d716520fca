/* PostgreSQL's syntax for arrays, {a,"b c",NULL}: read in constants, and read and written in
 * ClickHouse. */
#include "values/array.h"
#include "values/strings.h"

#define BLANKS " \t\n\r\v\f"

enum { MOST_DIMENSIONS = 6 };

typedef struct {
    Compiler *c;
    const char *text, *at;
    Type element;
    Names items;                  /* NULL for NULL */
    int lengths[MOST_DIMENSIONS]; /* -1 until a list at that depth has ended */
    int dimensions;               /* 0 until an element is seen */
} Reader;

static _Noreturn void malformed(const Reader *reader) {
    fail(reader->c, reader->c->here, "22P02", "malformed array literal: \"%s\"", reader->text);
}

static bool take(Reader *reader, char mark) {
    reader->at += strspn(reader->at, BLANKS);
    if (*reader->at != mark) return false;
    reader->at++;
    return true;
}

static const char *read_item(Reader *reader) {
    Text item = {0};
    bool quoted = take(reader, '"'), literal = quoted;
    size_t kept = 0;
    for (; quoted ? *reader->at != '"' : *reader->at != ',' && *reader->at != '}'; reader->at++) {
        bool escaped = *reader->at == '\\';
        reader->at += escaped;
        if (!*reader->at || (!quoted && !escaped && strchr("{\"", *reader->at))) malformed(reader);
        append_char(reader->c, &item, *reader->at);
        literal |= escaped;
        if (quoted || escaped || !strchr(BLANKS, *reader->at)) kept = item.length;
    }
    reader->at += quoted;
    item.length = kept;
    if (!literal && !kept) malformed(reader);
    const char *text = text_string(&item);
    return !literal && kept == 4 && same_text(lower_case(reader->c, text), "null") ? NULL : text;
}

/* Reads what follows an opening brace. */
static void read_list(Reader *reader, int depth) {
    if (depth == MOST_DIMENSIONS)
        fail(reader->c, reader->c->here, "54000",
             "number of array dimensions exceeds the maximum allowed (%d)", MOST_DIMENSIONS);
    int length = 0;
    for (; !take(reader, '}'); length++) {
        if (length && !take(reader, ',')) malformed(reader);
        if (take(reader, '{')) {
            if (reader->dimensions == depth + 1) malformed(reader);
            read_list(reader, depth + 1);
            continue;
        }
        if (reader->lengths[depth + 1 < MOST_DIMENSIONS ? depth + 1 : depth] >= 0 &&
            reader->dimensions != depth + 1)
            malformed(reader);
        reader->dimensions = depth + 1;
        PUSH(reader->c, reader->items, read_item(reader));
    }
    if (reader->lengths[depth] >= 0 && reader->lengths[depth] != length) malformed(reader);
    reader->lengths[depth] = length;
}

/* Builds the next list at `depth` from the items that are left. */
static Sql *build_list(Reader *reader, int depth) {
    Sqls values = {0};
    for (int i = 0; i < reader->lengths[depth]; i++)
        PUSH(reader->c, values,
             depth + 1 < reader->dimensions
                 ? build_list(reader, depth + 1)
                 : constant_value(reader->c, *reader->items.items++, reader->element));
    Type type = reader->element;
    type.dimensions = (unsigned)(reader->dimensions - depth);
    return array_value(reader->c, values, type);
}

Sql *array_constant(Compiler *c, const char *text, Type type) {
    Reader reader = {c, text, text, element_of(type), .lengths = {-1, -1, -1, -1, -1, -1}};
    if (take(&reader, '[')) {
        hint(c, "Leave out the bounds.");
        refuse(c, c->here, "an array with bounds of its own has no form in ClickHouse");
    }
    if (!take(&reader, '{')) malformed(&reader);
    read_list(&reader, 0);
    if (!take(&reader, '\0')) malformed(&reader);
    if (!reader.items.count) return array_value(c, (Sqls){0}, type);
    if (reader.dimensions != (int)type.dimensions)
        refuse(c, c->here, "an array of %d dimensions stands where ClickHouse needs one of %u",
               reader.dimensions, (unsigned)type.dimensions);
    return build_list(&reader, 0);
}

Sql *array_from_text(Compiler *c, Sql *text, Type type) {
    if (type.dimensions > 1)
        refuse(c, c->here, "only an array of one dimension can be read from text in ClickHouse");
    const char *bare = "(?:[^\"\\\\{},\\s\\v]|\\\\.)";
    const char *item = format(c, "\"(?:[^\"\\\\]|\\\\.)*\"|%s(?:[\\s\\v]*%s)*", bare, bare);
    const char *whole = format(
        c, "^[\\s\\v]*\\{[\\s\\v]*(?:(?:%s)[\\s\\v]*(?:,[\\s\\v]*(?:%s)[\\s\\v]*)*)?\\}[\\s\\v]*$",
        item, item);
    Sql *checked = raise_if(c, sql(c, "NOT match($1, $2)", text, sql_string(c, whole)),
                            "malformed array literal, or one of several dimensions",
                            same_bytes(c, text, TYPE_TEXT));
    Sql *items = sql(c,
                     "arrayMap(_i -> if(lower(_i) = 'null', NULL, replaceRegexpAll(_i, "
                     "'\\\\\\\\(.)|\"', '\\\\1')), extractAll(ifNull($1, ''), $2))",
                     checked, sql_string(c, item));
    return cast_value(c, new_array(c, items, array_of(type_of(TYPE_TEXT)), null_test(c, text)),
                      type);
}

static bool never_needs_quotes(Type type) {
    return is_number(type) || type.id == TYPE_BOOL || type.id == TYPE_UUID || type.id == TYPE_TIME;
}

static Sql *level_text(Compiler *c, Sql *level, unsigned levels, const Sql *array) {
    Sql *variable = levels > 1 ? sql_variable(c) : element_variable(c, array);
    Sql *item = levels > 1 ? level_text(c, variable, levels - 1, array) : value_text(c, variable);
    if (levels == 1 && !never_needs_quotes(variable->type))
        item = sql(c,
                   "if(match($1, '^$|^(?i:null)$|[{},\"\\\\\\\\\\\\s\\\\v]'), concat('\"', "
                   "replaceAll(replaceAll($1, '\\\\', '\\\\\\\\'), '\"', '\\\\\"'), '\"'), $1)",
                   item);
    if (levels == 1 && variable->nullable) item = sql(c, "ifNull($1, 'NULL')", item);
    return sql(c, "concat('{', arrayStringConcat(arrayMap($1 -> $2, $3), ','), '}')", variable,
               item, level);
}

Sql *array_to_text(Compiler *c, Sql *array) {
    Sql *text = typed(c, level_text(c, array, array->type.dimensions, array), type_of(TYPE_TEXT));
    return null_if(c, null_test(c, array), with_nullable(c, text, false));
}
