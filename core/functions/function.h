/* function.h: one row for each signature of a function, operator or aggregate.
 * The binder, the lowering, the notes, completion, the reference page and the edge-value tests
 * all read these rows. A function that has no row is not translated.
 *
 *   {"length", {TEXT}, INT4, "lengthUTF8($1)", .note = "ClickHouse's length counts bytes."},
 *
 * Syntax that is not a plain call arrives under the name of PostgreSQL's own function for it
 * (`extract`, `timezone`, `btrim`, `like_escape`, `similar_to_escape`, `overlaps`, `~~` for LIKE),
 * or else as:
 *   current_date, current_timestamp, localtime, current_user, ...    (precision) where given
 *   greatest, least                   (variadic)
 *   []                                (array, index, ...) and (jsonb, text or integer)
 *   [:]                               (array, lower, upper, ...); a missing bound is INT32_MIN or
 * MAX json_value, json_query, json_exists   (jsonb, jsonpath) Comparisons are not rows: see
 * values/family.h. */
#ifndef PG2CLICK_FUNCTION_H
#define PG2CLICK_FUNCTION_H

#include "values/family.h"

/* A type in a signature: a TypeId, or ARRAY_OF one. functions/rows.h has the short names. */
typedef uint8_t Parameter;
enum { ARRAY_FLAG = 0x80, MAX_PARAMETERS = 8 };
/* Types that have no TypeId of their own. */
enum {
    PARAMETER_INET = 64,
    PARAMETER_CIDR,
    PARAMETER_INT4RANGE,
    PARAMETER_INT8RANGE,
    PARAMETER_NUMRANGE,
    PARAMETER_DATERANGE,
    PARAMETER_TSRANGE,
    PARAMETER_TSTZRANGE
};
#define ARRAY_OF(id) ((id) | ARRAY_FLAG)

enum FunctionFlag {
    /* By default a function is NULL exactly when an argument is, and its form sees to that. The
     * caller does instead when an argument or the result is an array, or with GUARD_NULLS: for a
     * form that does not pass NULL on, or that could fail on the default hidden under a NULL. */
    GUARD_NULLS = 1 << 0,
    MAY_BE_NULL = 1 << 1,  /* also for arguments that are not */
    ACCEPTS_NULL = 1 << 2, /* not strict: it gets every NULL, and is taken to be nullable if an
                              argument is, unless `lower` or NEVER_NULL says otherwise */
    NEVER_NULL = 1 << 3,
    MAY_FAIL = 1 << 4, /* can raise; implied by throwIf, accurateCast or intDiv in a form */
    VARIADIC = 1 << 5, /* the last parameter stands for one or more arguments */
    READS_CLOCK = 1 << 6,
    VOLATILE = 1 << 7, /* differs between calls; Expr.number tells them apart */
    AGGREGATE = 1 << 8,
    ORDERED_SET = 1 << 9,
    WINDOW_ONLY = 1 << 10,
    ORDER_MATTERS = 1 << 11, /* an aggregate whose result shows the order of its input */
    ZERO_IF_EMPTY = 1 << 12, /* an aggregate that is 0, not NULL, over no rows */
    /* The row's result is an array, whose elements are the rows. It is empty, not NULL, for a NULL
     * argument. A function with several columns has a row for each, named `function.column`, in
     * their order; one whose only column has a name of its own is `function.column` too. */
    RETURNS_SET = 1 << 13,
    CLICKHOUSE_ONLY = 1 << 14,  /* PostgreSQL itself has no such function */
    INTERNAL = 1 << 15,         /* only rewrites call it */
    RAW_INTEGERS = 1 << 17,     /* its integer arguments come in any shape */
    SCALES_ERROR = 1 << 18,     /* a relative error in an argument is the same in the result */
    OWN_SHAPES = 1 << 25,       /* its `lower` takes the polymorphic arguments in any shapes */
    EMBEDS_JSON = 1 << 29,      /* a JSON argument is only copied into the result */
    ROWS_ARE_ARRAYS = 1 << 24,  /* a set of values of the row's result type itself */
    NO_NULL_ELEMENTS = 1 << 19, /* of a set-returning function */
    COMPARES_TEXT = 1 << 16,    /* orders text, so it needs a bytewise collation */
};

/* How a value is consumed, which decides how exact its form must be. */
typedef enum {
    USE_VALUE,
    USE_FILTER, /* only whether it is true: false may stand for NULL, and NULL for false */
    USE_RESULT, /* it is only shown, or made a float: a quotient may be a Float64 */
} Use;

/* A call being lowered. Arguments have the row's types; integers are `as_int64`, except for
 * aggregates and with RAW_INTEGERS. A constant argument has `constant` or `is_null`. */
typedef struct {
    Compiler *c;
    const Expr *expr;
    const Function *function;
    Sql **args;
    int count;
    Use use;
    struct Aggregation *aggregation; /* for lower/aggregate.h */
} Call;

struct Function {
    const char *name;
    Parameter parameters[MAX_PARAMETERS];
    Parameter result;
    /* The ClickHouse form: see print/sql.h. `$*` is every argument. In an aggregate's form, `@`
     * marks each ClickHouse aggregate, which gets the call's DISTINCT, FILTER and OVER.
     * With `lower`, it is only what the reference shows, unless `lower` uses it. */
    const char *form;
    unsigned flags;
    /* Shown to the user: what ClickHouse would do otherwise. NULL when nothing is surprising. */
    const char *note;
    /* For a mapping that needs logic. A result with no `type` gets the call's, in its default
     * shape, or for a polymorphic result in the shape of the polymorphic arguments, which are
     * brought to one shape first. */
    Sql *(*lower)(Call *call);
    /* Why there is no faithful form. Such a row has neither `form` nor `lower`. */
    const char *refusal;
    /* "years=0 months=0": names for named notation, and defaults for arguments left out. */
    const char *parameter_names;
    /* For the tests: SQL constants for the arguments that edge values do not suit, such as
     * formats. `;;` parts the arguments and `;` the samples: "'day';'week';;" */
    const char *samples;
    /* The name of a result type that is held as `result` is, such as `name` or `regtype`. */
    const TypeDetail *result_detail;
};

/* The rows of one file. `section` is the heading in PostgreSQL's manual. */
typedef struct {
    const char *section;
    const Function *rows;
    int count;
} FunctionTable;

typedef VECTOR(const Function *) Functions;

/* functions/tables.c lists every table. */
extern const FunctionTable *const function_tables[];
extern const int function_table_count;

void index_functions(Compiler *c, NameMap *index);
/* Every row for a name, with those of its columns; none when it is not mapped. */
Functions find_functions(const Compiler *c, const char *name);

int parameter_count(const Function *function);
Type parameter_type(Parameter parameter);
bool is_operator(const Function *function);

/* The row's form over the call's arguments, for a `lower` that only checks or changes them. */
Sql *apply_form(Call *call);
/* The text of an argument that decides the translation. Refuses when it is not a constant. */
const char *constant_argument(Call *call, int index, const char *what);

#endif
