/* digits.h: numbers as decimal text, faster and wider than printf.
 * Each `put_` function writes at `out` and returns the end. It adds no NUL, and may
 * overwrite 16 bytes past the end. */
#ifndef PG2CLICK_NATIVE_DIGITS_H
#define PG2CLICK_NATIVE_DIGITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef unsigned __int128 Unsigned128;

/* A wide unsigned number is an array of 64-bit limbs, the lowest first. */
enum { LIMBS_256 = 4 };

/* number = number * factor + addend. Returns what overflowed. */
uint64_t limbs_multiply_add(uint64_t *limbs, size_t count, uint64_t factor, uint64_t addend);
/* Returns the remainder. */
uint64_t limbs_divide(uint64_t *limbs, size_t count, uint64_t divisor);
void limbs_negate(uint64_t *limbs, size_t count);

extern const uint64_t powers_of_ten[20];

enum { EIGHT_DIGITS = 100000000 };

/* The digits of a value under 10^8, one to a byte and the first lowest, with no loop: the word is
 * split into two lanes of four digits, then four of two, then eight of one. */
static inline uint64_t spread_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static inline char *put_spread(char *out, uint64_t digits, size_t count) {
    uint64_t text = (digits | 0x3030303030303030) >> 8 * (8 - count);
    memcpy(out, &text, sizeof text);
    return out + count;
}

char *put_many_digits(char *out, uint64_t value, size_t count);

/* Exactly `count` digits, with zeros in front. The value must fit, and `count` is not 0. */
static inline char *put_digits(char *out, uint64_t value, size_t count) {
    if (count > 8) return put_many_digits(out, value, count);
    return put_spread(out, spread_digits((uint32_t)value), count);
}

static inline size_t count_digits(uint64_t value) {
    size_t estimate = (size_t)(64 - __builtin_clzll(value | 1)) * 1233 >> 12; /* times log10(2) */
    return estimate + ((value | 1) >= powers_of_ten[estimate]);
}

static inline char *put_unsigned(char *out, uint64_t value) {
    return put_digits(out, value, count_digits(value));
}

/* Writes the sign, if any, and leaves the magnitude. */
static inline char *put_sign(char *out, int64_t value, uint64_t *magnitude) {
    *out = '-';
    *magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    return out + (value < 0);
}

/* Destroys the number. */
char *put_unsigned_256(char *out, uint64_t limbs[LIMBS_256]);

/* As PostgreSQL prints them: the fewest digits that read back as the same number. */
char *put_double(char *out, double value);
char *put_float(char *out, float value);

#endif
