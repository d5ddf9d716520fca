/* network.h: inet and cidr, held as PostgreSQL's text for them. An inet of one host shows no mask
 * length, and a cidr always does. To be computed with, an IPv4 address is mapped into IPv6. */
#ifndef PG2CLICK_NETWORK_H
#define PG2CLICK_NETWORK_H

#include "values/family.h"

Sql *host_text(Compiler *c, Sql *network);
/* 32 or 128. */
Sql *address_bits(Compiler *c, Sql *network);
Sql *mask_length(Compiler *c, Sql *network);
/* The text with its mask length, as a cast to text gives it. */
Sql *with_mask_length(Compiler *c, Sql *network);
/* The lowest address, as an IPv6, that shares its first `length` bits with the network's. */
Sql *first_address(Compiler *c, Sql *network, Sql *length);
/* The cidr that an inet lies in. */
Sql *network_of(Compiler *c, Sql *network);

#endif
