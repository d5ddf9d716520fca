#include "native/digits.h"

#include <pthread.h>
#include <stdbool.h>

const uint64_t powers_of_ten[20] = {1U,
                                    10U,
                                    100U,
                                    1000U,
                                    10000U,
                                    100000U,
                                    1000000U,
                                    10000000U,
                                    100000000U,
                                    1000000000U,
                                    10000000000U,
                                    100000000000U,
                                    1000000000000U,
                                    10000000000000U,
                                    100000000000000U,
                                    1000000000000000U,
                                    10000000000000000U,
                                    100000000000000000U,
                                    1000000000000000000U,
                                    10000000000000000000U};

char *put_many_digits(char *out, uint64_t value, size_t count) {
    out = put_digits(out, value / EIGHT_DIGITS, count - 8);
    return put_digits(out, value % EIGHT_DIGITS, 8);
}

uint64_t limbs_multiply_add(uint64_t *limbs, size_t count, uint64_t factor, uint64_t addend) {
    for (size_t i = 0; i < count; i++) {
        Unsigned128 sum = (Unsigned128)limbs[i] * factor + addend;
        limbs[i] = (uint64_t)sum;
        addend = (uint64_t)(sum >> 64);
    }
    return addend;
}

uint64_t limbs_divide(uint64_t *limbs, size_t count, uint64_t divisor) {
    uint64_t remainder = 0;
    while (count--) {
        Unsigned128 part = (Unsigned128)remainder << 64 | limbs[count];
        limbs[count] = (uint64_t)(part / divisor);
        remainder = (uint64_t)(part % divisor);
    }
    return remainder;
}

void limbs_negate(uint64_t *limbs, size_t count) {
    for (size_t i = 0; i < count; i++) limbs[i] = ~limbs[i];
    limbs_multiply_add(limbs, count, 1, 1);
}

char *put_unsigned_256(char *out, uint64_t limbs[LIMBS_256]) {
    if (!(limbs[1] | limbs[2] | limbs[3])) return put_unsigned(out, limbs[0]);
    uint64_t low_digits = limbs_divide(limbs, LIMBS_256, powers_of_ten[19]);
    return put_digits(put_unsigned_256(out, limbs), low_digits, 19);
}

/* ---- Floats, by Raffaello Giulietti's Schubfach method ----
 * Scale the interval of reals that round to the float by a power of ten, chosen so that it holds
 * at least one integer and at most one multiple of ten. That multiple is the shortest form if it
 * exists, and the nearest integer otherwise. */

enum { LEAST_POWER = -292, GREATEST_POWER = 324, POWER_LIMBS = 21 };

/* The leading 128 bits of each power of ten, rounded up. */
static Unsigned128 leading_bits[GREATEST_POWER - LEAST_POWER + 1];
static pthread_once_t leading_bits_once = PTHREAD_ONCE_INIT;

static Unsigned128 lead_of(const uint64_t *number, bool inexact) {
    uint64_t limbs[POWER_LIMBS];
    memcpy(limbs, number, sizeof limbs);
    size_t top = POWER_LIMBS - 1;
    while (!limbs[top]) top--;
    limbs_multiply_add(limbs, top + 1, UINT64_C(1) << __builtin_clzll(limbs[top]), 0);
    for (size_t i = 0; i + 1 < top; i++) inexact |= limbs[i] != 0;
    return ((Unsigned128)limbs[top] << 64 | limbs[top - 1]) + inexact;
}

static void compute_leading_bits(void) {
    uint64_t rising[POWER_LIMBS] = {[1] = 1}, falling[POWER_LIMBS] = {[POWER_LIMBS - 1] = 1};
    for (int power = 0; power <= GREATEST_POWER; power++) {
        leading_bits[power - LEAST_POWER] = lead_of(rising, false);
        limbs_multiply_add(rising, POWER_LIMBS, 10, 0);
    }
    for (int power = -1; power >= LEAST_POWER; power--) {
        limbs_divide(falling, POWER_LIMBS, 10);
        leading_bits[power - LEAST_POWER] = lead_of(falling, true);
    }
}

/* The integer part of the product, made odd if a fraction was dropped. */
static uint64_t scale(Unsigned128 power, uint64_t value) {
    Unsigned128 product = (power >> 64) * value + ((Unsigned128)(uint64_t)power * value >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

typedef struct {
    uint64_t digits;
    int exponent;
} Scientific;

/* Of significand * 2^exponent. Like PostgreSQL, never takes an end of the interval. */
static Scientific shortest(uint64_t significand, int exponent, bool narrow_below) {
    pthread_once(&leading_bits_once, compute_leading_bits);
    /* The constants are log10(2), log10(4/3) and log2(10), in fixed point. */
    int tens = (exponent * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
    int shift = exponent + ((-tens * 1741647) >> 19) + 1;
    Unsigned128 power = leading_bits[-tens - LEAST_POWER];
    /* In quarters of a unit. */
    uint64_t lowest = scale(power, (4 * significand - 2 + narrow_below) << shift) + 1;
    uint64_t exact = scale(power, 4 * significand << shift);
    uint64_t highest = scale(power, (4 * significand + 2) << shift) - 1;

    uint64_t units = exact / 4, decade = units / 10;
    bool down = lowest <= 40 * decade, up = 40 * decade + 40 <= highest;
    if (decade && down != up) return (Scientific){decade + up, tens + 1};
    down = lowest <= 4 * units;
    up = 4 * units + 4 <= highest;
    if (down == up) up = exact + (units & 1) > 4 * units + 2;
    return (Scientific){units + up, tens};
}

static char *put_scientific(char *out, Scientific number, int plain_limit) {
    for (; number.digits % 10000 == 0; number.exponent += 4) number.digits /= 10000;
    for (; number.digits % 10 == 0; number.exponent++) number.digits /= 10;
    size_t count = count_digits(number.digits);
    int leading = number.exponent + (int)count - 1; /* the power of the first digit */
    bool plain = leading >= -4 && leading < plain_limit;
    if (plain && number.exponent >= 0)
        return put_unsigned(out, number.digits * powers_of_ten[number.exponent]);
    if (plain && leading < 0) {
        *out++ = '0';
        *out++ = '.';
        return put_digits(out, number.digits, (size_t)-number.exponent);
    }
    size_t whole = plain ? (size_t)leading + 1 : 1;
    out = put_digits(out, number.digits / powers_of_ten[count - whole], whole);
    if (count > whole) {
        *out = '.';
        out = put_digits(out + 1, number.digits % powers_of_ten[count - whole], count - whole);
    }
    if (plain) return out;
    *out++ = 'e';
    *out++ = leading < 0 ? '-' : '+';
    uint64_t magnitude = (uint64_t)(leading < 0 ? -leading : leading);
    return put_digits(out, magnitude, magnitude < 100 ? 2 : 3);
}

static char *put_ieee(char *out, uint64_t bits, int fraction_bits, int exponent_bits,
                      int plain_limit) {
    uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
    int all_ones = (1 << exponent_bits) - 1, biased = (int)(bits >> fraction_bits) & all_ones;
    if (biased == all_ones && fraction) return stpcpy(out, "NaN");
    if (bits >> (fraction_bits + exponent_bits)) *out++ = '-';
    if (biased == all_ones) return stpcpy(out, "Infinity");
    if (!biased && !fraction) return stpcpy(out, "0");
    uint64_t significand = biased ? fraction | UINT64_C(1) << fraction_bits : fraction;
    int exponent = (biased ? biased : 1) - all_ones / 2 - fraction_bits;
    return put_scientific(out, shortest(significand, exponent, !fraction && biased > 1),
                          plain_limit);
}

char *put_double(char *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return put_ieee(out, bits, 52, 11, 15);
}

char *put_float(char *out, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return put_ieee(out, bits, 23, 8, 6);
}
