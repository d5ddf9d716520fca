#include "values/network.h"

#include <arpa/inet.h>
#include <stdlib.h>

enum { IPV4_BITS = 32, IPV6_BITS = 128, IPV6_WORDS = 8 };

static const char *ipv4_text(Compiler *c, const uint8_t *bytes) {
    return format(c, "%d.%d.%d.%d", bytes[0], bytes[1], bytes[2], bytes[3]);
}

/* Written here because C libraries differ over which addresses end in an IPv4 one. */
static const char *ipv6_text(Compiler *c, const uint8_t *bytes) {
    unsigned words[IPV6_WORDS];
    int gap = -1, gap_length = 1;
    for (int i = 0, zeros = 0; i < IPV6_WORDS; i++, bytes += 2) {
        words[i] = (unsigned)bytes[0] << 8 | bytes[1];
        zeros = words[i] ? 0 : zeros + 1;
        if (zeros > gap_length) gap = i - zeros + 1, gap_length = zeros;
    }
    if (gap == 0 && (gap_length == 6 || (gap_length == 5 && words[5] == 0xffff)))
        return format(c, "::%s%s", gap_length == 5 ? "ffff:" : "", ipv4_text(c, bytes - 4));
    Text text = {0};
    for (int i = 0; i < IPV6_WORDS; i++) {
        if (i == gap)
            append(c, &text, "::");
        else if (i < gap || i >= gap + gap_length)
            append_format(c, &text, !i || i == gap + gap_length ? "%x" : ":%x", words[i]);
    }
    return text_string(&text);
}

static Sql *network_constant(Compiler *c, const char *text, Type type) {
    const char *slash = strchr(text, '/');
    const char *host = slash ? copy_bytes(c, text, (size_t)(slash - text)) : text;
    int bits = strchr(host, ':') ? IPV6_BITS : IPV4_BITS;
    uint8_t bytes[IPV6_BITS / 8] = {0};
    bool valid = inet_pton(bits == IPV4_BITS ? AF_INET : AF_INET6, host, bytes) == 1;
    if (!valid && *host && !host[strspn(host, "0123456789.")])
        refuse(c, c->here, "write the address \"%s\" as four plain numbers up to 255", text);
    char *end = NULL;
    long length = slash ? strtol(slash + 1, &end, 10) : bits;
    if (!valid || (slash && (*end || slash[1] < '0' || slash[1] > '9')) || length > bits)
        fail(c, c->here, "22P02", "invalid input syntax for type %s: \"%s\"", type_name(c, type),
             text);
    for (long bit = length; bit < bits && is_cidr(type); bit++)
        if (bytes[bit / 8] & 0x80 >> bit % 8)
            fail(c, c->here, "22P02", "invalid cidr value: \"%s\" has bits set to right of mask",
                 text);
    const char *shown = bits == IPV4_BITS ? ipv4_text(c, bytes) : ipv6_text(c, bytes);
    if (length < bits || is_cidr(type)) shown = format(c, "%s/%ld", shown, length);
    Sql *value = sql_string(c, shown);
    value->constant = shown;
    return value;
}

Sql *host_text(Compiler *c, Sql *network) {
    const char *known = network->constant;
    return known ? sql_bytes(c, known, strcspn(known, "/"))
                 : sql(c, "substringIndex($1, '/', 1)", network);
}

Sql *address_bits(Compiler *c, Sql *network) {
    if (!network->constant) return sql(c, "32 + 96 * (position($1, ':') > 0)", network);
    return sql_integer(c, strchr(network->constant, ':') ? IPV6_BITS : IPV4_BITS);
}

Sql *mask_length(Compiler *c, Sql *network) {
    if (!network->constant)
        return sql(c, "ifNull(toUInt8OrNull(extract($1, '/(.*)')), $2)", network,
                   address_bits(c, network));
    const char *slash = strchr(network->constant, '/');
    return slash ? sql_integer(c, strtol(slash + 1, NULL, 10)) : address_bits(c, network);
}

Sql *with_mask_length(Compiler *c, Sql *network) {
    if (is_cidr(network->type)) return network;
    return sql(
        c, "concat($1, multiIf(position($1, '/') > 0, '', position($1, ':') > 0, '/128', '/32'))",
        network);
}

static Sql *address(Compiler *c, Sql *network) {
    return sql(c, "toIPv6OrDefault($1)", assume_not_null(c, host_text(c, network)));
}

Sql *first_address(Compiler *c, Sql *network, Sql *length) {
    Sql *mapped = sql(c, "toUInt8($1 + 128 - $2)", length, address_bits(c, network));
    return sql(c, "IPv6CIDRToRange($1, $2).1", address(c, network), assume_not_null(c, mapped));
}

static Sql *address_text(Compiler *c, Sql *ipv6, Sql *bits) {
    return sql(c, "substring(toString($1), if($2 = 32, 8, 1))", ipv6, bits); /* after ::ffff: */
}

Sql *network_of(Compiler *c, Sql *network) {
    Sql *length = mask_length(c, network);
    return sql(c, "concat($1, '/', toString($2))",
               address_text(c, first_address(c, network, length), address_bits(c, network)),
               length);
}

static Sql *without_full_mask(Compiler *c, Sql *text) {
    return sql(c, "replaceRegexpOne($1, '^([^:]*)/32$|/128$', '\\\\1')", text);
}

static Sql *network_from_text(Compiler *c, Sql *text, Type type) {
    if (is_cidr(type)) return NULL; /* most of its spellings leave something out */
    Sql *host = host_text(c, text), *bits = address_bits(c, text), *length = mask_length(c, text);
    Sql *invalid = sql(
        c,
        "NOT match($1, '^[^/]+(/[01]?\\\\d?\\\\d)?$') OR $3 > $4 OR NOT if($4 = 32, isIPv4String($2), isIPv6String($2))",
        text, host, length, bits);
    Sql *shown = sql(c, "concat($1, if($2 = $3, '', '/' || toString($2)))",
                     address_text(c, address(c, text), bits), length, bits);
    return raise_if(c, invalid, "invalid input syntax for type inet", shown);
}

static Sql *network_from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    /* The column may have been filled from the cast to text, which shows every mask length. */
    if (stored->kind == CHT_STRING) return is_cidr(type) ? column : without_full_mask(c, column);
    Sql *text = sql(c, "toString($1)", column);
    return is_cidr(type) ? with_mask_length(c, text) : text;
}

static const char *network_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type, (void)shape;
    return "String";
}

static Sql *network_to_text(Compiler *c, Sql *value) {
    (void)c;
    return value;
}

static Sql *convert_network(Compiler *c, Sql *value, Type to) {
    if (!is_network(to)) return NULL;
    if (same_type(value->type, to)) return value;
    if (is_cidr(to)) return network_of(c, value);
    return value->constant ? network_constant(c, value->constant, to) : without_full_mask(c, value);
}

/* By family, network, mask length and address. */
static Sql *network_ordering_key(Compiler *c, Sql *value) {
    note(c, "network-order",
         "Addresses sort by their bits. As text, 10.0.0.1 would come before 9.0.0.1.");
    Sql *length = mask_length(c, value);
    return sql(c, "concat(hex($1), hex($2), hex($3), hex($4))", address_bits(c, value),
               first_address(c, value, length), length, address(c, value));
}

const Family network_family = {
    .constant = network_constant,
    .from_stored = network_from_stored,
    .clickhouse_type = network_type,
    .from_text = network_from_text,
    .to_text = network_to_text,
    .convert = convert_network,
    .ordering_key = network_ordering_key,
};
