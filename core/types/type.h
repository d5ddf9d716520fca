/* type.h: PostgreSQL's types, and its rules for converting between them. */
#ifndef PG2CLICK_TYPE_H
#define PG2CLICK_TYPE_H

#include "base/vector.h"

typedef enum {
    TYPE_NONE,
    TYPE_UNKNOWN, /* a quoted literal, NULL or a parameter, until its context types it */
    TYPE_BOOL,
    /* Each number converts implicitly to the ones after it. */
    TYPE_INT2,
    TYPE_INT4,
    TYPE_INT8,
    TYPE_NUMERIC,
    TYPE_FLOAT4,
    TYPE_FLOAT8,
    TYPE_TEXT,
    TYPE_VARCHAR,
    TYPE_BPCHAR,
    TYPE_CITEXT,
    TYPE_BYTEA,
    TYPE_DATE,
    TYPE_TIMESTAMP,
    TYPE_TIMESTAMPTZ,
    TYPE_TIME,
    TYPE_INTERVAL,
    TYPE_UUID,
    TYPE_JSON,
    TYPE_JSONB,
    TYPE_JSONPATH,
    TYPE_ENUM,
    TYPE_RECORD,
    TYPE_OPAQUE, /* any other type, known by its name and stored as its text */
    /* Only in signatures. */
    TYPE_ANY,      /* each argument keeps its own type */
    TYPE_SAME,     /* anycompatible: all such arguments are brought to one type */
    TYPE_NONARRAY, /* anynonarray */
} TypeId;

enum { MAX_DIMENSIONS = 6 }; /* of an array, as in PostgreSQL */

typedef struct TypeDetail TypeDetail;

typedef struct {
    TypeId id : 8;
    unsigned dimensions : 8; /* above 0 for an array of `id` */
    bool has_modifier : 1;
    int16_t scale;
    int32_t precision;        /* digits of numeric, length of char, fraction digits of a time */
    const TypeDetail *detail; /* for enums, records and opaque types */
} Type;

struct TypeDetail {
    const char *name;
    Names labels; /* an enum's values in order, or a record's field names */
    VECTOR(Type) fields;
};

typedef enum { CAST_NONE, CAST_EXPLICIT, CAST_ASSIGNMENT, CAST_IMPLICIT } CastContext;

typedef enum {
    CATEGORY_OTHER,
    CATEGORY_BOOL,
    CATEGORY_NUMBER,
    CATEGORY_STRING,
    CATEGORY_MOMENT,
    CATEGORY_SPAN,
    CATEGORY_ARRAY,
    CATEGORY_PSEUDO,
} TypeCategory;

static inline Type type_of(TypeId id) { return (Type){.id = id}; }
static inline bool is_array(Type type) { return type.dimensions > 0; }
static inline bool is_type(Type type, TypeId id) { return type.id == id && !type.dimensions; }
static inline bool is_between(Type type, TypeId first, TypeId last) {
    return !type.dimensions && type.id >= first && type.id <= last;
}
static inline bool is_integer(Type type) { return is_between(type, TYPE_INT2, TYPE_INT8); }
static inline bool is_float(Type type) { return is_between(type, TYPE_FLOAT4, TYPE_FLOAT8); }
static inline bool is_number(Type type) { return is_between(type, TYPE_INT2, TYPE_FLOAT8); }
static inline bool is_string(Type type) { return is_between(type, TYPE_TEXT, TYPE_CITEXT); }
static inline bool is_json(Type type) { return is_between(type, TYPE_JSON, TYPE_JSONB); }
static inline bool is_moment(Type type) { return is_between(type, TYPE_DATE, TYPE_TIMESTAMPTZ); }

/* Whether it is one of the space-separated types that have no TypeId of their own. */
bool is_opaque(Type type, const char *names);
/* inet or cidr. They are stored as other opaque types are, but can be computed with. */
bool is_network(Type type);
bool is_cidr(Type type);
/* The same holds for bit and bit varying. */
bool is_bit_string(Type type);
bool is_fixed_bits(Type type);

/* An array of `type`, with one more dimension if it is an array already. */
Type array_of(Type type);
Type element_of(Type type);
Type without_modifier(Type type);

/* As in PostgreSQL, modifiers and the number of dimensions do not tell types apart. */
bool same_type(Type a, Type b);
bool same_modifier(Type a, Type b);

/* A built-in type by any of its names (`int4`, `bigserial`), or TYPE_NONE. */
TypeId builtin_type(const char *name);
/* As PostgreSQL's messages spell it: `integer`, `timestamp with time zone`, `text[]`. */
const char *type_name(Compiler *c, Type type);
/* The same with its modifier: `numeric(10,2)`, `timestamp(3) with time zone`. */
const char *declared_type_name(Compiler *c, Type type);

TypeCategory type_category(Type type);
bool is_preferred_type(Type type);
/* The most automatic context in which PostgreSQL converts `from` to `to`. */
CastContext cast_context(Type from, Type to);

#endif
