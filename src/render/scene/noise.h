// Value noise from hashed coordinates. Only a *_kernel.c may include this.
#pragma once

#include "core/simd/simd.h"

// Large odd numbers, which scatter a lattice over all 32 bits.
enum { NOISE_X = 0x2c1b3c6d, NOISE_Y = 0x297a2d39, NOISE_Z = 0x5bd1e995, NOISE_MIX = 0x45d9f3b5 };

// The high bits are the well mixed ones.
SIMD_INLINE I8 noise_hash(I8 key) {
    return i8_mul(i8_xor(key, i8_shift_right(key, 15)), i8_all(NOISE_MIX));
}

// Between the values at `key` and the next lattice point in x, each from -2^31 to 2^31.
SIMD_INLINE F8 noise_line(I8 key, F8 share) {
    return f8_lerp(f8_from_i8(noise_hash(key)),
                   f8_from_i8(noise_hash(i8_add(key, i8_all(NOISE_X)))), share);
}

SIMD_INLINE F8 noise_square(I8 key, F8 share_x, F8 share_y) {
    return f8_lerp(noise_line(key, share_x), noise_line(i8_add(key, i8_all(NOISE_Y)), share_x),
                   share_y);
}

// Adds the lattice point below `at` to `key`, and returns the share of the way to the next.
SIMD_INLINE F8 noise_cell(F8 at, int32_t step, I8 *key) {
    I8 cell = i8_floor(at);
    *key = i8_add(*key, i8_mul(cell, i8_all(step)));
    return f8_clamp(f8_sub(at, f8_from_i8(cell)), 0, 1);
}

// As noise_cell(), with the share eased.
SIMD_INLINE F8 noise_axis(F8 at, int32_t step, I8 *key) {
    return f8_ease(noise_cell(at, step, key));
}

// Smooth value noise from -1 to 1, with so many cells a unit along x, and across it.
SIMD_INLINE F8 noise(V8 at, float along, float across, int32_t seed) {
    I8 key = i8_all(seed);
    F8 x = noise_axis(f8_scale(at.x, along), NOISE_X, &key);
    F8 y = noise_axis(f8_scale(at.y, across), NOISE_Y, &key);
    F8 z = noise_axis(f8_scale(at.z, across), NOISE_Z, &key);
    F8 value =
        f8_lerp(noise_square(key, x, y), noise_square(i8_add(key, i8_all(NOISE_Z)), x, y), z);
    return f8_scale(value, 0x1p-31F);
}
