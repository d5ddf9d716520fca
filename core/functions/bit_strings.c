/* Bit strings, as far as a query passes through one to read a number. */
#include "functions/rows.h"

/* bit(n) cuts or pads the digits on the right, and the integer takes them as its lowest bits. */
static Sql *bits_as_integer(Call *call) {
    Compiler *c = call->c;
    int64_t length = 0;
    int width = integer_bits(call->expr->type.id);
    if (!constant_integer(call->args[1], &length) || length < 1 || length > width)
        fail(c, c->here, "22003", "%s out of range", type_name(c, call->expr->type));
    Sql *digits = sql(c,
                      "if($1 ILIKE 'x%', bin(unhex(rightPad(substring($1, 2), 16, '0'))), "
                      "replaceRegexpOne($1, '^[bB]', ''))",
                      call->args[0]);
    Sql *number =
        sql(c, format(c, "reinterpretAsInt%d(reverse(unbin(rightPad($1, $2, '0'))))", width),
            digits, call->args[1]);
    return raise_if(c, sql(c, "NOT match($1, '^([xX][0-9a-fA-F]*|[bB]?[01]*)$')", call->args[0]),
                    "not a valid binary or hexadecimal digit", typed(c, number, call->expr->type));
}

static const Function rows[] = {
    {"bits_as_integer",
     {TEXT, INT4},
     ANY,
     "unbin($1)",
     INTERNAL | GUARD_NULLS | MAY_FAIL,
     .lower = bits_as_integer},
};
FUNCTION_TABLE(bit_string_functions, "Bit String Functions and Operators", rows);
