/* Functions and operators of inet and cidr. */
#include "functions/rows.h"
#include "values/network.h"

enum { INET = PARAMETER_INET, CIDR = PARAMETER_CIDR };

static Sql *host(Call *call) { return host_text(call->c, call->args[0]); }
static Sql *masklen(Call *call) { return mask_length(call->c, call->args[0]); }
static Sql *network(Call *call) { return network_of(call->c, call->args[0]); }

static Sql *same_family(Call *call) {
    return sql(call->c, "$1 = $2", address_bits(call->c, call->args[0]),
               address_bits(call->c, call->args[1]));
}

static Sql *share_prefix(Call *call, Sql *length) {
    Compiler *c = call->c;
    return sql_and(c, same_family(call),
                   sql(c, "$1 = $2", first_address(c, call->args[0], length),
                       first_address(c, call->args[1], length)));
}

static Sql *contains(Call *call) {
    Compiler *c = call->c;
    const char *name = call->function->name;
    int outer = *name == '<';
    Sql *shorter = mask_length(c, call->args[outer]), *longer = mask_length(c, call->args[!outer]);
    return sql_and(c, sql(c, name[2] == '=' ? "$1 <= $2" : "$1 < $2", shorter, longer),
                   share_prefix(call, shorter));
}

static Sql *overlap(Call *call) {
    Compiler *c = call->c;
    return share_prefix(call, sql(c, "least($1, $2)", mask_length(c, call->args[0]),
                                  mask_length(c, call->args[1])));
}

#define BY_PREFIX(name, how)                                                                       \
    { name, {INET, INET}, BOOL, "a comparison of IPv6CIDRToRange", GUARD_NULLS, .lower = (how) }

// clang-format off
static const Function rows[] = {
    BY_PREFIX("<<", contains),
    BY_PREFIX("<<=", contains),
    BY_PREFIX(">>", contains),
    BY_PREFIX(">>=", contains),
    BY_PREFIX("&&", overlap),
    {"host", {INET}, TEXT, "substringIndex($1, '/', 1)", .lower = host},
    {"masklen", {INET}, INT4, "the number after its /", .lower = masklen},
    {"family", {INET}, INT4, "4 + 2 * (position($1, ':') > 0)"},
    {"network", {INET}, CIDR, "IPv6CIDRToRange($1, its mask length).1", .lower = network},
    {"inet_same_family", {INET, INET}, BOOL, "whether both or neither hold a colon",
     .lower = same_family},
};
// clang-format on
FUNCTION_TABLE(network_functions, "Network Address Functions and Operators", rows);
