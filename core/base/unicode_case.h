/* unicode_case.h: Unicode's simple case mappings, one character to one, in any C locale. */
#ifndef PG2CLICK_UNICODE_CASE_H
#define PG2CLICK_UNICODE_CASE_H

#include <stdint.h>

uint32_t unicode_upper(uint32_t character);
uint32_t unicode_lower(uint32_t character);

#endif
