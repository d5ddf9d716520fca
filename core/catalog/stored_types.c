#include "catalog/stored_types.h"

#include "parse/parse.h"
#include "print/quote.h"

enum { MOST_DIGITS = 76, UNDECLARED_DIGITS = 38, UNDECLARED_SCALE = 10 };

static void *allocate_for_parser(void *compiler, size_t size) { return allocate(compiler, size); }

const ChTypeName *stored_type(Builder *b, const char *text) {
    const ChTypeName *type = map_get(&b->stored_types, text);
    if (type) return type;
    text = copy_string(b->c, text);
    type = ch_type_name_parse(text, strlen(text), (ChAllocator){allocate_for_parser, b->c}).type;
    *map_slot(b->c, &b->stored_types, text) = (void *)type;
    return type;
}

typedef struct {
    int whole, fraction;
} Digits;

/* PostgreSQL's scale may be negative, or above the precision. */
static Digits declared_digits(Type type) {
    return (Digits){Max(type.precision - type.scale, 0), Max(type.scale, 0)};
}

static Digits stored_digits(Type type) {
    if (!type.has_modifier) return (Digits){UNDECLARED_DIGITS - UNDECLARED_SCALE, UNDECLARED_SCALE};
    Digits digits = declared_digits(type);
    /* Past the limit, each side keeps at least half of the digits, if it wants them. */
    digits.fraction = Min(digits.fraction, Max(MOST_DIGITS - digits.whole, MOST_DIGITS / 2));
    digits.whole = Min(digits.whole, MOST_DIGITS - digits.fraction);
    return digits;
}

static const char *enum_type(Compiler *c, Names labels) {
    if (!labels.count || labels.count > INT16_MAX) return "String";
    Text text = {0};
    append(c, &text, labels.count <= INT8_MAX ? "Enum8(" : "Enum16(");
    EACH (label, labels) {
        append_string_literal(c, &text, label, strlen(label));
        append_format(c, &text, " = %d%s", label_index + 1,
                      label_index + 1 < labels.count ? ", " : ")");
    }
    return text_string(&text);
}

static const char *element_type(Compiler *c, Type type) {
    switch (type.id) {
    case TYPE_BOOL: return "Bool";
    case TYPE_INT2: return "Int16";
    case TYPE_INT4: return "Int32";
    case TYPE_INT8: return "Int64";
    case TYPE_FLOAT4: return "Float32";
    case TYPE_FLOAT8: return "Float64";
    case TYPE_UUID: return "UUID";
    case TYPE_DATE: return "Date32";
    case TYPE_TIMESTAMP:
    case TYPE_TIMESTAMPTZ: return "DateTime64(6, 'UTC')";
    case TYPE_ENUM: return enum_type(c, type.detail->labels);
    case TYPE_NUMERIC: {
        Digits digits = stored_digits(type);
        return format(c, "Decimal(%d, %d)", digits.whole + digits.fraction, digits.fraction);
    }
    default: return "String";
    }
}

const ChTypeName *assumed_type(Builder *b, const TableColumn *column) {
    Compiler *c = b->c;
    const char *element = element_type(c, column->type);
    if (column->not_null && !is_array(column->type)) return stored_type(b, element);
    Text text = {0};
    for (unsigned i = 0; i < column->type.dimensions; i++) append(c, &text, "Array(");
    append(c, &text, "Nullable(");
    append(c, &text, element);
    for (unsigned i = 0; i <= column->type.dimensions; i++) append_char(c, &text, ')');
    return stored_type(b, text_string(&text));
}

static const char *element_limit(Compiler *c, Type type) {
    switch (type.id) {
    case TYPE_DATE: return "years 1900 to 2299 only";
    case TYPE_TIMESTAMP:
    case TYPE_TIMESTAMPTZ: return "no infinity, and no year BC or after 9999";
    case TYPE_NUMERIC: {
        Digits digits = stored_digits(type), declared = declared_digits(type);
        if (type.has_modifier && declared.whole + declared.fraction <= MOST_DIGITS) return NULL;
        return format(c, "only %d digits before the point and %d after it", digits.whole,
                      digits.fraction);
    }
    case TYPE_TIME:
    case TYPE_INTERVAL:
    case TYPE_OPAQUE: return "as PostgreSQL's text";
    default: return NULL;
    }
}

const char *assumed_type_limit(Compiler *c, const TableColumn *column) {
    const char *limit = element_limit(c, column->type);
    if (!is_array(column->type) || column->not_null) return limit;
    return format(c, "%s%sno NULL array", limit ? limit : "", limit ? ", and " : "");
}

static Type numeric_type(uint32_t precision, uint32_t scale) {
    return (Type){TYPE_NUMERIC, .has_modifier = true, .precision = (int32_t)precision,
                  .scale = (int16_t)scale};
}

/* The smallest type that holds every value. */
static Type integer_type(const ChTypeName *stored) {
    uint32_t signed_size = stored->kind == CHT_UINT ? stored->size * 2 : stored->size;
    if (signed_size <= 8)
        return type_of(signed_size <= 2 ? TYPE_INT2 : signed_size == 4 ? TYPE_INT4 : TYPE_INT8);
    return numeric_type(stored->size == 8 ? 20 : stored->size == 16 ? 39 : 78, 0);
}

Type imported_type(Compiler *c, const ChTypeName *stored) {
    switch (stored->kind) {
    case CHT_BOOL: return type_of(TYPE_BOOL);
    case CHT_INT:
    case CHT_UINT: return integer_type(stored);
    case CHT_FLOAT: return type_of(stored->size == 8 ? TYPE_FLOAT8 : TYPE_FLOAT4);
    case CHT_DECIMAL: return numeric_type(stored->precision, stored->scale);
    case CHT_STRING:
    case CHT_FIXED_STRING:
    case CHT_ENUM: return type_of(TYPE_TEXT);
    case CHT_DATE:
    case CHT_DATE32: return type_of(TYPE_DATE);
    case CHT_DATETIME:
    case CHT_DATETIME64: return type_of(TYPE_TIMESTAMPTZ);
    case CHT_TIME:
    case CHT_TIME64: return type_of(TYPE_TIME);
    case CHT_UUID: return type_of(TYPE_UUID);
    case CHT_JSON: return type_of(TYPE_JSONB);
    case CHT_IPV4:
    case CHT_IPV6: return opaque_type(c, "inet");
    case CHT_ARRAY: return array_of(imported_type(c, stored->children));
    default: return opaque_type(c, stored->family);
    }
}
