/* family.h: how the values of each PostgreSQL type are held in ClickHouse.
 *
 * A family of types says how to write a constant, read a stored column, compare, convert and
 * print. The rest of the lowering goes through the functions below and knows no type.
 *
 *   boolean                  Bool or UInt8
 *   integers                 any integer type; `as_int64` gives one that every function takes
 *   numeric                  a Decimal or an integer; Float64 after an inexact step such as sqrt
 *   real, double precision   Float32, Float64
 *   text, bytea, json        String; char(n) without its padding
 *   date; timestamps         Date32; DateTime64(6, 'UTC')
 *   enum                     its label, as a String or a ClickHouse Enum in the same order
 *   record                   Tuple
 *   array                    Array of elements in their `storable` shape, Nullable or not */
#ifndef PG2CLICK_FAMILY_H
#define PG2CLICK_FAMILY_H

#include "print/sql.h"
#include "report/findings.h"
#include "tree/tree.h"

/* Only `constant`, `from_stored` and `clickhouse_type` are required. A hook never sees the NULL
 * constant. Its caller sets the result's `type`, and gives it the type's default shape if it has
 * none. Failures point at `c->here`. */
typedef struct {
    /* Reads PostgreSQL's input syntax, and fails with its SQLSTATE where it would. Applies the
     * type's modifier as an explicit cast does. */
    Sql *(*constant)(Compiler *c, const char *text, Type type);
    /* A column whose ClickHouse type, without Nullable and LowCardinality, is `stored`. */
    Sql *(*from_stored)(Compiler *c, Sql *column, Type type, const ChTypeName *stored);
    /* Without Nullable. */
    const char *(*clickhouse_type)(Compiler *c, Type type, Shape shape);
    /* The shape of a value of which only the type is known. */
    Shape (*default_shape)(Type type);

    /* PostgreSQL's input function, on any text: it must raise where that would. */
    Sql *(*from_text)(Compiler *c, Sql *text, Type type);
    /* PostgreSQL's output function. */
    Sql *(*to_text)(Compiler *c, Sql *value);
    /* Any other cast of `value`, which is of this family, or a change of its modifier. NULL when
     * there is no faithful form. */
    Sql *(*convert)(Compiler *c, Sql *value, Type to);
    /* What stands in the statement's result. Default: the value. */
    Sql *(*to_result)(Compiler *c, Sql *value);

    /* Values are equal in PostgreSQL exactly when these are. Default: the value. */
    Sql *(*equality_key)(Compiler *c, Sql *value);
    /* Values sort in PostgreSQL as these do. Default: the equality key. */
    Sql *(*ordering_key)(Compiler *c, Sql *value);
    /* A better form than comparing keys in a common shape, or NULL. Never asked NOT_DISTINCT. */
    Sql *(*compare)(Compiler *c, Comparison comparison, Sql *a, Sql *b);

    /* A shape that holds the values of both exactly. With `a` and `b` the same, it is one that
     * `clickhouse_type` names exactly. Default: `a`. */
    Shape (*common_shape)(Compiler *c, Type type, Shape a, Shape b);
    /* Whether ClickHouse finds a faithful common type for the values by itself, and which. */
    bool (*agree)(Sql *const *values, int count, Shape *shape);
    /* `value` in a shape that `common_shape` gave. Default: the value. */
    Sql *(*reshape)(Compiler *c, Sql *value, Shape shape);
} Family;

extern const Family boolean_family, number_family, text_family, bytea_family, moment_family,
    time_family, interval_family, uuid_family, json_family, enum_family, record_family,
    network_family, bit_string_family, opaque_family, array_family;

const Family *family_of(Type type);

/* ---- The hooks, with their defaults, NULL constants and refusals taken care of ---- */

/* `text` is NULL for NULL. */
Sql *constant_value(Compiler *c, const char *text, Type type);
Sql *stored_value(Compiler *c, Sql *column, Type type, const ChTypeName *stored);
const char *clickhouse_type(Compiler *c, Type type, Shape shape);
Shape default_shape(Type type);
Sql *cast_value(Compiler *c, Sql *value, Type to);
/* By the output function, so `t` for true and char(n) padded, where a cast to text differs. */
Sql *value_text(Compiler *c, Sql *value);
Sql *result_value(Compiler *c, Sql *value);
Sql *equality_key(Compiler *c, Sql *value);
Sql *ordering_key(Compiler *c, Sql *value);
/* PostgreSQL's three-valued comparison of two values of one type. Text compares by its bytes. */
Sql *compare_values(Compiler *c, Comparison comparison, Sql *a, Sql *b);
Shape common_shape(Compiler *c, Type type, Shape a, Shape b);
Sql *reshape(Compiler *c, Sql *value, Shape shape);
/* Brings values of one PostgreSQL type to one ClickHouse type, in place. Gives their shape. */
Shape unify(Compiler *c, Sql **values, int count);
/* The value in a ClickHouse type that its shape names exactly, as an array element needs. */
Sql *storable(Compiler *c, Sql *value);

/* ---- Building blocks ---- */

/* "$1 < $2", for any comparison but NOT_DISTINCT. */
const char *comparison_form(Comparison comparison);

/* A copy that holds a PostgreSQL value of `type`, in the type's default shape. */
Sql *typed(Compiler *c, Sql *value, Type type);
/* A copy with the type and shape of `model`. */
Sql *typed_like(Compiler *c, Sql *value, const Sql *model);
Sql *with_nullable(Compiler *c, Sql *value, bool nullable);

/* True where the value is NULL, arrays included; NULL when it never is. */
Sql *null_test(Compiler *c, Sql *value);
/* The value without Nullable, for use where it is known not to be NULL. */
Sql *assume_not_null(Compiler *c, Sql *value);
/* NULL where `condition` holds, else `value`, arrays included. `condition` may be NULL. */
Sql *null_if(Compiler *c, Sql *condition, Sql *value);
/* Raises `message` where `condition` is true, else gives `value`. `condition` may be NULL. */
Sql *raise_if(Compiler *c, Sql *condition, const char *message, Sql *value);
/* Raises `message` where `condition` is true, else is 0. */
Sql *raise_where(Compiler *c, Sql *condition, const char *message);
/* if(condition, a, b) over two values of one PostgreSQL type. */
Sql *choose(Compiler *c, Sql *condition, Sql *a, Sql *b);
/* The value of the first condition that is true; `values` has one more, for when none is. */
Sql *choose_first(Compiler *c, Sqls conditions, Sqls values);

#endif
