#include "native/city_hash.h"

#include "native/block.h"

static const uint64_t K0 = 0xc3a5c85c97cb3127, K1 = 0xb492b66fbe98f273, K2 = 0x9ae16a3b2f90404f,
                      K3 = 0xc949d7c7509e6557;

static uint64_t word(const char *at) { return ch_load_unsigned(at, 8); }
static uint64_t rotate(uint64_t value, size_t by) { return value >> by | value << (64 - by); }
static uint64_t shift_mix(uint64_t value) { return value ^ value >> 47; }

static uint64_t combine(uint64_t u, uint64_t v) {
    const uint64_t factor = 0x9ddfea08eb382d69;
    return shift_mix((v ^ shift_mix((u ^ v) * factor)) * factor) * factor;
}

static uint64_t hash_up_to_16(const char *data, size_t length) {
    if (length > 8) {
        uint64_t last = word(data + length - 8);
        return combine(word(data), rotate(last + length, length)) ^ last;
    }
    if (length >= 4)
        return combine(length + (ch_load_unsigned(data, 4) << 3),
                       ch_load_unsigned(data + length - 4, 4));
    if (!length) return K2;
    uint64_t y = (uint8_t)data[0] + ((uint64_t)(uint8_t)data[length / 2] << 8);
    uint64_t z = length + ((uint64_t)(uint8_t)data[length - 1] << 2);
    return shift_mix(y * K2 ^ z * K3) * K2;
}

static Hash128 hash_under_128(const char *data, size_t length, Hash128 seed) {
    uint64_t a = seed.low, b = seed.high, c = 0, d = 0;
    if (length <= 16) {
        a = shift_mix(a * K1) * K1;
        c = b * K1 + hash_up_to_16(data, length);
        d = shift_mix(a + (length >= 8 ? word(data) : c));
    } else {
        c = combine(word(data + length - 8) + K1, a);
        d = combine(b + length, c + word(data + length - 16));
        a += d;
        for (size_t at = 0; at + 16 < length; at += 16) {
            a = (a ^ shift_mix(word(data + at) * K1) * K1) * K1;
            b ^= a;
            c = (c ^ shift_mix(word(data + at + 8) * K1) * K1) * K1;
            d ^= c;
        }
    }
    a = combine(a, c);
    b = combine(d, b);
    return (Hash128){a ^ b, combine(b, a)};
}

static inline Hash128 mix_32_bytes(const char *data, uint64_t a, uint64_t b) {
    uint64_t last = word(data + 24), first = a + word(data);
    uint64_t sum = first + word(data + 8) + word(data + 16);
    return (Hash128){sum + last, rotate(b + first + last, 21) + rotate(sum, 44) + first};
}

static Hash128 hash_with_seed(const char *data, size_t length, Hash128 seed) {
    if (length < 128) return hash_under_128(data, length, seed);
    uint64_t x = seed.low, y = seed.high, z = length * K1;
    Hash128 v = {rotate(y ^ K1, 49) * K1 + word(data), 0};
    v.high = rotate(v.low, 42) * K1 + word(data + 8);
    Hash128 w = {rotate(y + z, 35) * K1 + x, rotate(x + word(data + 88), 53) * K1};
    size_t tail = length % 128;
    for (const char *end = data + length - tail; data < end; data += 64) {
        uint64_t mixed = (rotate(x + y + v.low + word(data + 16), 37) * K1) ^ w.high;
        y = (rotate(y + v.high + word(data + 48), 42) * K1) ^ v.low;
        x = rotate(z ^ w.low, 33);
        v = mix_32_bytes(data, v.high * K1, mixed + w.low);
        w = mix_32_bytes(data + 32, x + w.high, y);
        z = mixed;
    }
    y += rotate(w.low, 37) * K0 + z;
    x += rotate(v.low + z, 49) * K0;
    for (size_t done = 32; done < tail + 32; done += 32) {
        const char *chunk = data + tail - done;
        y = rotate(y - x, 42) * K0 + v.high;
        w.low += word(chunk + 16);
        x = rotate(x, 49) * K0 + w.low;
        w.low += v.low;
        v = mix_32_bytes(chunk, v.low, v.high);
    }
    x = combine(x, v.low);
    y = combine(y, w.low);
    return (Hash128){combine(x + v.high, w.high) + y, combine(x + w.high, y + v.high)};
}

Hash128 city_hash_128(const char *data, size_t length) {
    if (length >= 16)
        return hash_with_seed(data + 16, length - 16, (Hash128){word(data) ^ K3, word(data + 8)});
    if (length >= 8)
        return hash_with_seed(data, 0,
                              (Hash128){word(data) ^ length * K0, word(data + length - 8) ^ K1});
    return hash_with_seed(data, length, (Hash128){K0, K1});
}
