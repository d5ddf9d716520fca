#include "functions/positions.h"

#include "values/number.h"

/* No string or array of PostgreSQL's is longer. */
enum { LONGEST_VALUE = 1 << 30 };

static Sql *signed_position(Compiler *c, Sql *value) {
    return shaped(c, value, TYPE_INT8, integer_shape(SHAPE_INTEGER, 64, 1e11));
}

Sql *plus(Compiler *c, Sql *a, Sql *b) {
    int64_t left = 0, right = 0;
    bool left_known = constant_integer(a, &left);
    if (!constant_integer(b, &right))
        return left_known ? plus(c, b, a) : signed_position(c, sql(c, "$1 + $2", a, b));
    if (left_known) return integer_value(c, left + right);
    if (!right) return a;
    return signed_position(c, sql(c, right < 0 ? "$1 - $2" : "$1 + $2", a,
                                  sql_integer(c, right < 0 ? -right : right)));
}

Sql *minus(Compiler *c, Sql *a, Sql *b) {
    int64_t right = 0;
    if (constant_integer(b, &right)) return plus(c, a, integer_value(c, -right));
    return signed_position(c, sql(c, "$1 - $2", a, b));
}

Sql *at_least(Compiler *c, Sql *value, int64_t floor) {
    int64_t known = 0;
    if (constant_integer(value, &known)) return known < floor ? integer_value(c, floor) : value;
    if (value->shape.not_negative && floor <= value->shape.not_zero) return value;
    /* greatest skips NULL. */
    Sql *result =
        signed_position(c, sql(c, value->nullable ? "if($1 < $2, $2, $1)" : "greatest($1, $2)",
                               value, sql_integer(c, floor)));
    result->shape.not_negative = floor >= 0;
    return result;
}

Sql *raise_below(Call *call, Sql *value, int64_t floor, const char *message, Sql *result) {
    Compiler *c = call->c;
    int64_t known = 0;
    if (constant_integer(value, &known) ? known >= floor : floor <= 0 && value->shape.not_negative)
        return result;
    Sql *below = sql(c, "$1 < $2", value, sql_integer(c, floor));
    for (int i = 0; i < call->count; i++)
        if (call->args[i]->nullable && call->args[i] != value)
            below = sql_and(c, below, sql(c, "$1 IS NOT NULL", call->args[i]));
    return raise_if(c, below, message, result);
}

Sql *as_count(Compiler *c, Sql *value) {
    Shape shape = integer_shape(SHAPE_UNSIGNED, 64, LONGEST_VALUE);
    shape.not_negative = true;
    return shaped(c, value, TYPE_INT4, shape);
}

Sql *lower_count(Call *call) { return as_count(call->c, apply_form(call)); }
