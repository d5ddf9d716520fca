#include "native/encoder.h"

#include "native/pool.h"
#include "native/scalar_parse.h"
#include "native/wire.h"

#include <stdlib.h>
#include <strings.h>

/* One for each level of a column's type. Its buffers stand in the order in which they are sent,
 * and its children's follow them. */
typedef enum {
    PART_PREFIXES,  /* a whole column's name, type name and prefixes; kept between blocks */
    PART_NULLS,     /* or a dictionary's flags and size */
    PART_VALUES,    /* or an array's ends, or a variant's choices */
    PART_KEY_COUNT, /* of a dictionary */
    PART_KEYS,      /* likewise */
    PART_UNQUOTED,  /* not sent: the value being added, taken out of its quotes */
    PART_COUNT,
} Part;

typedef struct Node {
    const ChTypeName *type;
    const TimeZone *zone;
    bool bytea;
    Bytes parts[PART_COUNT];
    size_t rows;
    struct Node *children;
    size_t child_count;
    struct Node *trials; /* a second set of a Variant's children, to see which takes a value */
    struct Node *next;   /* every node, for release */
} Node;

struct ChEncoder {
    MemoryPool memory;
    TimeZoneCache zones;
    bool null_arrays_as_empty;
    const char **names;
    Node *columns, *nodes;
    size_t column_count, rows;
    Bytes header, pieces;
    ChError *error;
};

static void append_unsigned(Bytes *out, uint64_t value, size_t width) {
    bytes_append(out, &value, width);
}

static void append_varint(Bytes *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) append_unsigned(out, value | 0x80, 1);
    append_unsigned(out, value, 1);
}

static void append_string(Bytes *out, const char *data, size_t length) {
    append_varint(out, length);
    bytes_append(out, data, length);
}

/* ---- From types to nodes ---- */

/* Text has no type of its own, so it goes into a Dynamic as a String. */
static const ChTypeName dynamic_member = {.kind = CHT_STRING, .text = "String"};
enum { DYNAMIC_STRING_CHOICE = 1 }; /* by name, it comes after SHARED_VARIANT */

static bool shape(ChEncoder *e, Node *node, const ChTypeName *type, bool bytea, const char *zone);

static Node *shape_all(ChEncoder *e, const ChTypeName *types, size_t count, bool bytea,
                       const char *zone) {
    Node *nodes = pool_take(&e->memory, count, sizeof *nodes, e->error);
    for (size_t i = 0; nodes && i < count; i++)
        if (!shape(e, &nodes[i], &types[i], bytea, zone)) return NULL;
    return nodes;
}

static bool shape(ChEncoder *e, Node *node, const ChTypeName *type, bool bytea, const char *zone) {
    *node = (Node){.type = type, .bytea = bytea, .next = e->nodes};
    e->nodes = node;
    if (type->kind == CHT_AGGREGATE_STATE || type->kind == CHT_UNKNOWN || type->kind == CHT_QBIT)
        return ch_fail(e->error, CH_ERROR_UNSUPPORTED, "cannot write values of type %s",
                       type->text);
    if (type->time_zone) zone = type->time_zone;
    if (zone && (type->kind == CHT_DATETIME || type->kind == CHT_DATETIME64)) {
        node->zone = time_zone_find(&e->zones, zone, e->error);
        return node->zone != NULL;
    }
    bool dynamic = type->kind == CHT_DYNAMIC;
    node->child_count = dynamic ? 1 : type->child_count;
    if (!node->child_count) return true;
    node->children =
        shape_all(e, dynamic ? &dynamic_member : type->children, node->child_count, bytea, zone);
    if (!node->children || type->kind != CHT_VARIANT) return node->children != NULL;
    node->trials = shape_all(e, type->children, type->child_count, bytea, zone);
    return node->trials != NULL;
}

static void append_prefixes(Bytes *out, const ChTypeName *type) {
    if (type->low_cardinality) append_unsigned(out, DICTIONARY_VERSION, 8);
    if (type->kind == CHT_JSON) append_unsigned(out, JSON_AS_STRING, 8);
    if (type->kind == CHT_DYNAMIC) {
        append_unsigned(out, DYNAMIC_WITH_LIMIT, 8);
        append_varint(out, 1); /* the limit */
        append_varint(out, 1);
        append_string(out, dynamic_member.text, strlen(dynamic_member.text));
    }
    if (type->kind == CHT_DYNAMIC || type->kind == CHT_VARIANT)
        append_unsigned(out, VARIANT_PLAIN, 8);
    for (size_t i = 0; i < type->child_count; i++) append_prefixes(out, &type->children[i]);
}

static bool add_column(ChEncoder *e, size_t index, const ChEncoderOptions *options) {
    const ChEncoderColumn *column = &options->columns[index];
    Slice name = {column->name, strlen(column->name)}, text = {column->type, strlen(column->type)};
    e->names[index] = pool_copy(&e->memory, name, e->error);
    const ChTypeName *type = pool_parse_type(&e->memory, text, e->error);
    if (!type || !e->names[index] ||
        !shape(e, &e->columns[index], type, column->bytea, options->default_zone))
        return ch_fail(e->error, e->error->kind, "column \"%s\": %s", name.data, e->error->message);
    Bytes *out = &e->columns[index].parts[PART_PREFIXES];
    append_string(out, name.data, name.length);
    append_string(out, text.data, text.length);
    append_prefixes(out, type);
    return true;
}

ChEncoder *ch_encoder_new(const ChEncoderOptions *options, ChError *error) {
    ChEncoder *e = calloc(1, sizeof *e);
    if (!e) {
        ch_fail_memory(error);
        return NULL;
    }
    e->error = error;
    e->null_arrays_as_empty = options->null_arrays_as_empty;
    e->column_count = options->column_count;
    e->names = (const char **)pool_take(&e->memory, e->column_count, sizeof *e->names, error);
    e->columns = pool_take(&e->memory, e->column_count, sizeof *e->columns, error);
    bool ready = e->names && e->columns;
    for (size_t i = 0; ready && i < e->column_count; i++) ready = add_column(e, i, options);
    if (ready) return e;
    ch_encoder_free(e);
    return NULL;
}

void ch_encoder_free(ChEncoder *encoder) {
    if (!encoder) return;
    for (Node *node = encoder->nodes; node; node = node->next)
        for (size_t i = 0; i < PART_COUNT; i++) bytes_free(&node->parts[i]);
    bytes_free(&encoder->header);
    bytes_free(&encoder->pieces);
    time_zone_cache_free(&encoder->zones);
    pool_clear(&encoder->memory);
    free(encoder);
}

static void clear(Node *node) {
    node->rows = 0;
    for (size_t i = PART_NULLS; i < PART_COUNT; i++) node->parts[i].length = 0;
    for (size_t i = 0; i < node->child_count; i++) clear(&node->children[i]);
}

/* ---- Values ---- */

static bool add(ChEncoder *e, Node *node, Slice text);

static bool refuse(ChEncoder *e, const Node *node, Slice text, const char *problem) {
    enum { SHOWN = 60 };
    return ch_fail(e->error, CH_ERROR_VALUE, "'%.*s%s' %s (%.200s)",
                   (int)(text.length < SHOWN ? text.length : SHOWN), text.data,
                   text.length > SHOWN ? "..." : "", problem, node->type->text);
}

/* What stands under a NULL: zero, or empty. */
static void add_filler(Node *node) {
    Bytes *values = &node->parts[PART_VALUES];
    switch (node->type->kind) {
    case CHT_STRING: append_varint(values, 0); break;
    case CHT_JSON: append_string(values, "{}", 2); break;
    case CHT_VARIANT:
    case CHT_DYNAMIC: append_unsigned(values, VARIANT_NULL, 1); break;
    case CHT_ARRAY:
    case CHT_MAP: append_unsigned(values, node->children->rows, 8); break;
    case CHT_ENUM:
        append_unsigned(values, (uint64_t)node->type->labels->value, node->type->size);
        break;
    case CHT_TUPLE:
        if (!node->child_count) append_unsigned(values, '0', 1);
        break;
    default: bytes_append_repeated(values, 0, node->type->size);
    }
}

/* Every row has its own entry in a dictionary, after a first that stands for NULL. Finding the
 * repeats is left to the server, which would do it again anyway. */
static void start_row(Node *node, bool is_null) {
    if (node->type->low_cardinality) {
        if (!node->rows) add_filler(node);
        append_unsigned(&node->parts[PART_KEYS], is_null ? 0 : node->rows + 1, 4);
    } else if (node->type->nullable) {
        append_unsigned(&node->parts[PART_NULLS], is_null, 1);
    }
    node->rows++;
}

static void add_null(Node *node) {
    start_row(node, true);
    add_filler(node);
    if (node->type->kind != CHT_TUPLE) return;
    for (size_t i = 0; i < node->child_count; i++) add_null(&node->children[i]);
}

static bool add_string(ChEncoder *e, Node *node, Slice text) {
    Bytes *values = &node->parts[PART_VALUES];
    size_t length = text.length, size = node->type->size;
    if (node->bytea) {
        if (length < 2 || length % 2 || memcmp(text.data, "\\x", 2) != 0)
            return refuse(e, node, text, "is not bytea in hexadecimal");
        length = length / 2 - 1;
    }
    if (!size) append_varint(values, length);
    if (size && length > size) return refuse(e, node, text, "is too long");
    char *room = bytes_reserve(values, length);
    if (!room) return ch_fail_memory(e->error);
    if (!node->bytea)
        memcpy(room, text.data, length);
    else if (!ch_parse_hex(text.data + 2, length, room))
        return refuse(e, node, text, "is not bytea in hexadecimal");
    values->length += length;
    if (size) bytes_append_repeated(values, 0, size - length);
    return true;
}

/* The inside of an array, a row or an hstore. */
typedef struct {
    const char *at, *end;
    bool empty_is_null; /* in a row; elsewhere it is the word NULL */
} Items;

static bool take(Items *items, char c) {
    if (items->at == items->end || *items->at != c) return false;
    items->at++;
    return true;
}

/* Takes the text up to the next `separator` that is in neither quotes nor braces. */
static Slice take_item(Items *items, char separator) {
    const char *start = items->at;
    bool quoted = false;
    for (size_t depth = 0; items->at < items->end; items->at++) {
        char c = *items->at;
        if (c == '\\' && items->at + 1 < items->end) items->at++;
        if (c == '"') quoted = !quoted;
        if (quoted) continue;
        if (c == separator && !depth) break;
        if (c == '{' && !items->empty_is_null) depth++;
        if (c == '}' && depth) depth--;
    }
    return (Slice){start, (size_t)(items->at - start)};
}

static bool add_item(ChEncoder *e, Node *node, Items *items, char separator) {
    Slice text = take_item(items, separator);
    bool says_null = text.length == 4 && strncasecmp(text.data, "NULL", 4) == 0;
    if (items->empty_is_null ? !text.length : says_null) return add(e, node, (Slice){0});
    if (!text.length) return refuse(e, node, text, "is missing from a list");
    ChTypeKind kind = node->type->kind;
    if (*text.data == '{' && !items->empty_is_null && kind != CHT_ARRAY && kind != CHT_VARIANT)
        return refuse(e, node, text, "is an array of more dimensions than the column has");
    if (*text.data != '"') return add(e, node, text);
    if (text.length < 2 || text.data[text.length - 1] != '"')
        return refuse(e, node, text, "has a quote that is not closed");

    char *unquoted = bytes_reserve(&node->parts[PART_UNQUOTED], text.length), *out = unquoted;
    if (!unquoted) return ch_fail_memory(e->error);
    for (size_t i = 1; i + 1 < text.length; i++) {
        if (text.data[i] == '\\' || text.data[i] == '"') i++;
        *out++ = text.data[i];
    }
    return add(e, node, (Slice){unquoted, (size_t)(out - unquoted)});
}

static bool is_enclosed(Slice text, const char *brackets) {
    return text.length >= 2 && *text.data == brackets[0] &&
           text.data[text.length - 1] == brackets[1];
}

static bool add_array(ChEncoder *e, Node *node, Slice text) {
    if (text.length && *text.data == '[' && text.data[text.length - 1] == '}')
        return refuse(e, node, text, "is an array whose first index is not 1");
    if (!is_enclosed(text, "{}")) return refuse(e, node, text, "is not an array");
    Items items = {text.data + 1, text.data + text.length - 1, false};
    for (bool more = items.at < items.end; more; more = take(&items, ','))
        if (!add_item(e, node->children, &items, ',')) return false;
    append_unsigned(&node->parts[PART_VALUES], node->children->rows, 8);
    return true;
}

static bool add_map(ChEncoder *e, Node *node, Slice text) {
    Items items = {text.data, text.data + text.length, false};
    for (bool more = text.length; more; more = take(&items, ',')) {
        take(&items, ' ');
        if (!add_item(e, &node->children[0], &items, '=')) return false;
        if (!take(&items, '=') || !take(&items, '>'))
            return refuse(e, node, text, "is not a list of \"key\"=>\"value\"");
        if (!add_item(e, &node->children[1], &items, ',')) return false;
    }
    append_unsigned(&node->parts[PART_VALUES], node->children->rows, 8);
    return true;
}

static bool add_tuple(ChEncoder *e, Node *node, Slice text) {
    if (!is_enclosed(text, "()")) return refuse(e, node, text, "is not a row");
    Items items = {text.data + 1, text.data + text.length - 1, true};
    for (size_t i = 0; i < node->child_count; i++) {
        if (i && !take(&items, ',')) return refuse(e, node, text, "has too few fields");
        if (!add_item(e, &node->children[i], &items, ',')) return false;
    }
    add_filler(node);
    return items.at == items.end || refuse(e, node, text, "has too many fields");
}

/* A float takes more than an integer does, less exactly, and a string takes anything. */
static int looseness(const ChTypeName *type) {
    if (type->kind == CHT_STRING || type->kind == CHT_FIXED_STRING) return 2;
    return type->kind == CHT_FLOAT;
}

static bool add_variant(ChEncoder *e, Node *node, Slice text) {
    for (int level = 0; level <= 2; level++) {
        for (size_t i = 0; i < node->child_count; i++) {
            if (looseness(node->trials[i].type) != level) continue;
            clear(&node->trials[i]);
            if (!add(e, &node->trials[i], text)) continue;
            e->error->kind = CH_OK;
            append_unsigned(&node->parts[PART_VALUES], i, 1);
            return add(e, &node->children[i], text);
        }
    }
    return refuse(e, node, text, "is a value of none of the types");
}

static bool add_scalar(ChEncoder *e, Node *node, Slice text) {
    char value[CH_MAX_SCALAR_BYTES];
    const char *problem = ch_parse_scalar(node->type, node->zone, text, value);
    if (problem) return refuse(e, node, text, problem);
    bytes_append(&node->parts[PART_VALUES], value, node->type->size);
    return true;
}

static bool may_be_null(ChEncoder *e, const ChTypeName *type) {
    if (type->nullable || type->kind == CHT_VARIANT || type->kind == CHT_DYNAMIC) return true;
    if (type->kind != CHT_ARRAY)
        return ch_fail(e->error, CH_ERROR_VALUE, "NULL cannot be stored in %.200s", type->text);
    return e->null_arrays_as_empty ||
           ch_fail(e->error, CH_ERROR_VALUE,
                   "ClickHouse has no NULL array (--null-arrays-as-empty stores [] instead)");
}

static bool add(ChEncoder *e, Node *node, Slice text) {
    if (!text.data) {
        if (!may_be_null(e, node->type)) return false;
        add_null(node);
        return true;
    }
    start_row(node, false);
    switch (node->type->kind) {
    case CHT_STRING:
    case CHT_FIXED_STRING:
    case CHT_JSON: return add_string(e, node, text);
    case CHT_ARRAY: return add_array(e, node, text);
    case CHT_MAP: return add_map(e, node, text);
    case CHT_TUPLE: return add_tuple(e, node, text);
    case CHT_VARIANT: return add_variant(e, node, text);
    case CHT_DYNAMIC:
        append_unsigned(&node->parts[PART_VALUES], DYNAMIC_STRING_CHOICE, 1);
        return add(e, node->children, text);
    default: return add_scalar(e, node, text);
    }
}

bool ch_encoder_add_row(ChEncoder *encoder, const Slice *values, ChError *error) {
    encoder->error = error;
    for (size_t i = 0; i < encoder->column_count; i++)
        if (!add(encoder, &encoder->columns[i], values[i]))
            return ch_fail(error, error->kind, "column \"%s\": %s", encoder->names[i],
                           error->message);
    encoder->rows++;
    return true;
}

/* ---- Blocks ---- */

size_t ch_encoder_rows(const ChEncoder *encoder) { return encoder->rows; }

size_t ch_encoder_bytes(const ChEncoder *encoder) {
    size_t bytes = 0;
    for (const Node *node = encoder->nodes; node; node = node->next)
        bytes += node->parts[PART_NULLS].length + node->parts[PART_VALUES].length +
                 node->parts[PART_KEYS].length;
    return bytes;
}

static void add_piece(Bytes *pieces, const Bytes *bytes) {
    Slice piece = bytes_slice(bytes);
    if (piece.length) bytes_append(pieces, &piece, sizeof piece);
    pieces->failed |= bytes->failed;
}

static void add_pieces(Bytes *pieces, Node *node) {
    if (node->type->low_cardinality && node->rows) {
        enum { FOUR_BYTE_KEYS = 2 };
        Bytes *head = &node->parts[PART_NULLS], *key_count = &node->parts[PART_KEY_COUNT];
        head->length = key_count->length = 0;
        append_unsigned(head, DICTIONARY_FOLLOWS | DICTIONARY_IS_NEW | FOUR_BYTE_KEYS, 8);
        append_unsigned(head, node->rows + 1, 8);
        append_unsigned(key_count, node->rows, 8);
    }
    for (size_t i = 0; i < PART_UNQUOTED; i++) add_piece(pieces, &node->parts[i]);
    for (size_t i = 0; i < node->child_count; i++) add_pieces(pieces, &node->children[i]);
}

const Slice *ch_encoder_block(ChEncoder *encoder, size_t *piece_count, ChError *error) {
    Bytes *pieces = &encoder->pieces;
    pieces->length = encoder->header.length = 0;
    append_varint(&encoder->header, encoder->column_count);
    append_varint(&encoder->header, encoder->rows);
    add_piece(pieces, &encoder->header);
    for (size_t i = 0; i < encoder->column_count; i++) add_pieces(pieces, &encoder->columns[i]);
    *piece_count = pieces->length / sizeof(Slice);
    if (!pieces->failed) return (const Slice *)(const void *)pieces->data;
    ch_fail_memory(error);
    return NULL;
}

void ch_encoder_clear(ChEncoder *encoder) {
    encoder->rows = 0;
    for (size_t i = 0; i < encoder->column_count; i++) clear(&encoder->columns[i]);
}
