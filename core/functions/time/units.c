#include "functions/time/units.h"

static _Noreturn void bad_unit(Call *call, Type type, const char *sqlstate, const char *fault) {
    Compiler *c = call->c;
    fail(c, c->here, sqlstate, "unit \"%s\" not %s for type %s",
         lower_case(c, call->args[0]->constant), fault, type_name(c, type));
}

TimeUnit unit_argument(Call *call, Type type) {
    TimeUnit unit = find_time_unit(constant_argument(call, 0, "unit"));
    if (unit == UNIT_NONE) bad_unit(call, type, "22023", "recognized");
    return unit;
}

void unsupported_unit(Call *call, Type type) { bad_unit(call, type, "0A000", "supported"); }
