// The lanes in plain C, which defines what each operation means. Include core/simd/simd.h instead.
#pragma once

#include <math.h>
#include <string.h>

typedef struct {
    float lane[LANES];
} F8;

typedef struct {
    int32_t lane[LANES];
} I8;

// These checks of UBSan take the address of every lane, which keeps them all in memory: clang then
// needs minutes for a kernel. ASan still checks each load and store, and UBSan each index.
#ifdef __clang__
#pragma clang attribute push(                                                                      \
    __attribute__((no_sanitize("alignment", "null", "object-size", "pointer-overflow"))),          \
    apply_to = function)
#endif

// Written out, with `i` a constant. Loops here leave the lanes in memory until they are unrolled,
// and gcc then takes several times as long over a kernel.
#define IN_LANE(number, ...)                                                                       \
    {                                                                                              \
        enum { i = (number) };                                                                     \
        __VA_ARGS__;                                                                               \
    }
#define IN_FOUR_LANES(first, ...)                                                                  \
    IN_LANE(first, __VA_ARGS__)                                                                    \
    IN_LANE((first) + 1, __VA_ARGS__)                                                              \
    IN_LANE((first) + 2, __VA_ARGS__) IN_LANE((first) + 3, __VA_ARGS__)
#define EACH_LANE(...) IN_FOUR_LANES(0, __VA_ARGS__) IN_FOUR_LANES(4, __VA_ARGS__)
#define RETURN_LANES(Type, value)                                                                  \
    Type result;                                                                                   \
    EACH_LANE(result.lane[i] = (value));                                                           \
    return result

SIMD_INLINE int32_t floor_lane(float value) {
    if (!(fabsf(value) < 0x1p31F))
        return INT32_MIN;
    int32_t whole = (int32_t)value;
    return whole - (value < (float)whole);
}

SIMD_INLINE F8 f8_all(float value) { RETURN_LANES(F8, value); }

// Loads and stores need no alignment.
SIMD_INLINE F8 f8_load(const float *from) { RETURN_LANES(F8, from[i]); }
SIMD_INLINE void f8_store(float *to, F8 a) { EACH_LANE(to[i] = a.lane[i]); }
SIMD_INLINE F8 f8_add(F8 a, F8 b) { RETURN_LANES(F8, a.lane[i] + b.lane[i]); }
SIMD_INLINE F8 f8_sub(F8 a, F8 b) { RETURN_LANES(F8, a.lane[i] - b.lane[i]); }
SIMD_INLINE F8 f8_mul(F8 a, F8 b) { RETURN_LANES(F8, a.lane[i] * b.lane[i]); }
SIMD_INLINE F8 f8_div(F8 a, F8 b) { RETURN_LANES(F8, a.lane[i] / b.lane[i]); }

// f8_min and f8_max give `b` when either is NaN.
SIMD_INLINE F8 f8_min(F8 a, F8 b) {
    RETURN_LANES(F8, a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]);
}

SIMD_INLINE F8 f8_max(F8 a, F8 b) {
    RETURN_LANES(F8, a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]);
}

SIMD_INLINE F8 f8_sqrt(F8 a) { RETURN_LANES(F8, sqrtf(a.lane[i])); }
SIMD_INLINE F8 f8_abs(F8 a) { RETURN_LANES(F8, fabsf(a.lane[i])); }
SIMD_INLINE I8 f8_greater(F8 a, F8 b) { RETURN_LANES(I8, -(a.lane[i] > b.lane[i])); }

// `a` where the mask is set, and `b` elsewhere. Selects read only the mask's sign.
SIMD_INLINE F8 f8_select(I8 mask, F8 a, F8 b) {
    RETURN_LANES(F8, mask.lane[i] < 0 ? a.lane[i] : b.lane[i]);
}

// `a` where the mask is set, and 0 elsewhere. Each lane of the mask must be 0 or -1.
SIMD_INLINE F8 f8_keep(I8 mask, F8 a) { RETURN_LANES(F8, mask.lane[i] ? a.lane[i] : 0); }
SIMD_INLINE F8 f8_from_i8(I8 a) { RETURN_LANES(F8, (float)a.lane[i]); }

// Rounds down. NaN, and whatever does not fit, gives INT32_MIN.
SIMD_INLINE I8 i8_floor(F8 a) { RETURN_LANES(I8, floor_lane(a.lane[i])); }
SIMD_INLINE I8 i8_all(int32_t value) { RETURN_LANES(I8, value); }
SIMD_INLINE I8 i8_load(const int32_t *from) { RETURN_LANES(I8, from[i]); }
SIMD_INLINE void i8_store(int32_t *to, I8 a) { EACH_LANE(to[i] = a.lane[i]); }

// Four bytes a lane, such as a pixel, with the first byte lowest.
SIMD_INLINE I8 i8_load_words(const uint8_t *from) {
    I8 result;
    EACH_LANE(memcpy(&result.lane[i], from + sizeof(int32_t) * i, sizeof(int32_t)));
    return result;
}

SIMD_INLINE void i8_store_words(uint8_t *to, I8 a) {
    EACH_LANE(memcpy(to + sizeof(int32_t) * i, &a.lane[i], sizeof(int32_t)));
}

// One byte a lane. Each must be from 0 to 255.
SIMD_INLINE void i8_store_bytes(uint8_t *to, I8 a) { EACH_LANE(to[i] = (uint8_t)a.lane[i]); }

SIMD_INLINE I8 i8_add(I8 a, I8 b) {
    RETURN_LANES(I8, (int32_t)((uint32_t)a.lane[i] + (uint32_t)b.lane[i]));
}

SIMD_INLINE I8 i8_sub(I8 a, I8 b) {
    RETURN_LANES(I8, (int32_t)((uint32_t)a.lane[i] - (uint32_t)b.lane[i]));
}

SIMD_INLINE I8 i8_mul(I8 a, I8 b) {
    RETURN_LANES(I8, (int32_t)((uint32_t)a.lane[i] * (uint32_t)b.lane[i]));
}

SIMD_INLINE I8 i8_and(I8 a, I8 b) { RETURN_LANES(I8, a.lane[i] & b.lane[i]); }
SIMD_INLINE I8 i8_or(I8 a, I8 b) { RETURN_LANES(I8, a.lane[i] | b.lane[i]); }
SIMD_INLINE I8 i8_xor(I8 a, I8 b) { RETURN_LANES(I8, a.lane[i] ^ b.lane[i]); }

// The bits of `a` that `b` lacks.
SIMD_INLINE I8 i8_without(I8 a, I8 b) { RETURN_LANES(I8, a.lane[i] & ~b.lane[i]); }

// Shifts are by 0 to 31 bits.
SIMD_INLINE I8 i8_shift_left(I8 a, int bits) {
    RETURN_LANES(I8, (int32_t)((uint32_t)a.lane[i] << bits));
}

// Shifts zeros in.
SIMD_INLINE I8 i8_shift_right(I8 a, int bits) {
    RETURN_LANES(I8, (int32_t)((uint32_t)a.lane[i] >> bits));
}

SIMD_INLINE I8 i8_equal(I8 a, I8 b) { RETURN_LANES(I8, -(a.lane[i] == b.lane[i])); }
SIMD_INLINE I8 i8_greater(I8 a, I8 b) { RETURN_LANES(I8, -(a.lane[i] > b.lane[i])); }

SIMD_INLINE I8 i8_select(I8 mask, I8 a, I8 b) {
    RETURN_LANES(I8, mask.lane[i] < 0 ? a.lane[i] : b.lane[i]);
}

#define PAIR(k) (i < LANES / 2 ? a.lane[2 * i % LANES + (k)] : b.lane[2 * i % LANES + (k)])

// The sums of neighbours: a0 + a1, a2 + a3, ... b6 + b7.
SIMD_INLINE I8 i8_add_pairs(I8 a, I8 b) {
    RETURN_LANES(I8, (int32_t)((uint32_t)PAIR(0) + (uint32_t)PAIR(1)));
}

SIMD_INLINE F8 f8_add_pairs(F8 a, F8 b) { RETURN_LANES(F8, PAIR(0) + PAIR(1)); }

// Lane i is the lane of `a` that `which` names there, from 0 to 7.
SIMD_INLINE F8 f8_pick(F8 a, I8 which) { RETURN_LANES(F8, a.lane[which.lane[i]]); }
SIMD_INLINE I8 i8_pick(I8 a, I8 which) { RETURN_LANES(I8, a.lane[which.lane[i]]); }

// Bit i is the sign of lane i.
SIMD_INLINE unsigned mask_bits(I8 mask) {
    unsigned bits = 0;
    EACH_LANE(bits |= (uint32_t)mask.lane[i] >> 31 << i);
    return bits;
}

// Lane i of quad[k] becomes base[index[i] + k].
SIMD_INLINE void f8_gather_quads(const float *base, I8 index, F8 quad[4]) {
    EACH_LANE(quad[0].lane[i] = base[index.lane[i]]);
    EACH_LANE(quad[1].lane[i] = base[index.lane[i] + 1]);
    EACH_LANE(quad[2].lane[i] = base[index.lane[i] + 2]);
    EACH_LANE(quad[3].lane[i] = base[index.lane[i] + 3]);
}

// Lane i of quad[k] goes to to[4 × i + k].
SIMD_INLINE void f8_store_quads(float *to, const F8 quad[4]) {
    for (int k = 0; k < 4; k++) {
        EACH_LANE(to[4 * i + k] = quad[k].lane[i]);
    }
}

// The least of the lanes, none of which may be NaN.
SIMD_INLINE float f8_least(F8 a) {
    for (int half = LANES / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            a.lane[i] = a.lane[i] < a.lane[i + half] ? a.lane[i] : a.lane[i + half];
    return a.lane[0];
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#undef IN_LANE
#undef IN_FOUR_LANES
#undef PAIR
#undef EACH_LANE
#undef RETURN_LANES
