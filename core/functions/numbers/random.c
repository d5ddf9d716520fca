/* Random numbers. ClickHouse computes equal calls once, so each gets an argument of its own. */
#include "functions/rows.h"

static Sql *call_number(Call *call) { return sql_integer(call->c, call->expr->number); }

static Sql *random_fraction(Call *call) {
    return shaped(call->c, sql(call->c, "randCanonical($1)", call_number(call)), TYPE_FLOAT8,
                  float_shape(64, 1, true));
}

static Sql *random_normal(Call *call) {
    Compiler *c = call->c;
    /* No deviate that 64 random bits can make is further out. */
    Sql *deviate = shaped(c, sql(c, "randNormal(0, 1, $1)", call_number(call)), TYPE_FLOAT8,
                          float_shape(64, 40, true));
    return add_numbers(c, call->args[0], multiply_numbers(c, call->args[1], deviate));
}

static Sql *between_bounds(Call *call, Sql *value) {
    return raise_if(call->c, compare_values(call->c, GREATER, call->args[0], call->args[1]),
                    "lower bound must be less than or equal to upper bound", value);
}

static Sql *random_integer(Call *call) {
    Sql *value =
        sql(call->c, "toInt64($1 + toInt128(rand64($3)) % greatest(toInt128($2) - $1 + 1, 1))",
            call->args[0], call->args[1], call_number(call));
    return between_bounds(call, typed(call->c, value, call->expr->type));
}

/* A whole number of steps of the last digit that either bound has. */
static Sql *random_numeric(Call *call) {
    Compiler *c = call->c;
    Sql *low = call->args[0], *high = call->args[1], *width = subtract_numbers(c, high, low);
    int scale = width->shape.printed_scale;
    if (scale < 0 || width->shape.magnitude * power_of_ten(scale) > 1e18) {
        hint(c, "Cast the bounds to numeric(p, s), with p below 18.");
        refuse(c, c->here, "random needs bounds of a known scale, and of at most 18 digits");
    }
    Sql *steps = multiply_numbers(c, width, constant_value(c, format(c, "1e%d", scale), low->type));
    Sql *taken = shaped(c,
                        sql(c, "toInt64(rand64($2) % toUInt64(greatest(toInt64($1), 0) + 1))",
                            steps, call_number(call)),
                        TYPE_NUMERIC, integer_shape(SHAPE_SIGNED, 64, steps->shape.magnitude));
    Sql *step = constant_value(c, format(c, "1e-%d", scale), low->type);
    return between_bounds(call, add_numbers(c, low, multiply_numbers(c, taken, step)));
}

#define BETWEEN(type, how)                                                                         \
    {                                                                                              \
        "random", {type, type}, type, "$1 + rand64() % ($2 - $1 + 1)", VOLATILE | GUARD_NULLS,     \
            .lower = (how), .parameter_names = "min max"                                           \
    }

static const Function rows[] = {
    {"random",
     {0},
     FLOAT8,
     "randCanonical()",
     VOLATILE,
     "ClickHouse's rand() is an integer, and equal calls of it give one value.",
     random_fraction},
    BETWEEN(INT4, random_integer),
    BETWEEN(INT8, random_integer),
    BETWEEN(NUMERIC, random_numeric),
    {"random_normal",
     {FLOAT8, FLOAT8},
     FLOAT8,
     "$1 + $2 * randNormal(0, 1)",
     VOLATILE,
     .lower = random_normal,
     .parameter_names = "mean=0 stddev=1",
     .samples = "0;-5;;1;2.5"},
    {"setseed", {FLOAT8}, TEXT, .refusal = "ClickHouse's random numbers take no seed."},
};
FUNCTION_TABLE(random_functions, "Mathematical Functions and Operators", rows);
