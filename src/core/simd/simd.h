// Eight values worked on at once. A file named *_kernel.c is compiled twice over these types, once
// as plain C and once with SIMD_AVX2 or SIMD_NEON defined, and all give the same bits. Only the
// sign and payload of a NaN may differ, so nothing may read them.
//
//   F8  eight floats      I8  eight 32-bit integers, which wrap      V8  eight vectors
//
// A mask is an I8 whose lanes are 0 or -1. simd_scalar.h says what each operation means.
#pragma once

#include "core/math/vec.h"
#include "core/simd/kernel.h"

#include <stdint.h>

// The Makefile's WIDE_KERNELS are compiled a third time, with SIMD_AVX512 and sixteen lanes. In
// them, no lane's result may depend on which others share its vector.
#ifdef SIMD_AVX512
enum { LANES = 16, ALL_LANES = 0xffff };
#else
enum { LANES = 8, ALL_LANES = 0xff };
#endif

// Forced inlining would only slow the compiler in a build for debugging.
#if defined __OPTIMIZE__ && !defined __SANITIZE_ADDRESS__
#define SIMD_INLINE static inline __attribute__((always_inline))
#else
#define SIMD_INLINE static inline
#endif

// KERNEL(name) is what this compilation calls a function declared with KERNEL_DECLARE.
#if defined SIMD_AVX512
#define KERNEL(name) name##_avx512
#include "core/simd/simd_avx512.h"
#elif defined SIMD_AVX2
#define KERNEL(name) name##_avx2
#include "core/simd/simd_avx2.h"
#elif defined SIMD_NEON
#define KERNEL(name) name##_neon
#include "core/simd/simd_neon.h"
#else
#define KERNEL(name) name##_plain
#include "core/simd/simd_scalar.h"
#endif

// 0, 1, 2 and so on.
SIMD_INLINE I8 i8_ramp(void) {
    static const int32_t ramp[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return i8_load(ramp);
}

SIMD_INLINE bool mask_any(I8 mask) { return mask_bits(mask) != 0; }

// The lowest lane among `bits`, which must not be 0.
SIMD_INLINE int lanes_first(unsigned bits) { return __builtin_ctz(bits); }

SIMD_INLINE float f8_lane(F8 a, int lane) {
    float lanes[LANES];
    f8_store(lanes, a);
    return lanes[lane];
}

// a × b + c, rounded twice.
SIMD_INLINE F8 f8_mad(F8 a, F8 b, F8 c) { return f8_add(f8_mul(a, b), c); }
SIMD_INLINE F8 f8_scale(F8 a, float factor) { return f8_mul(a, f8_all(factor)); }

// a × factor + offset.
SIMD_INLINE F8 f8_line(F8 a, float factor, float offset) {
    return f8_mad(a, f8_all(factor), f8_all(offset));
}

SIMD_INLINE float f8_most(F8 a) { return -f8_least(f8_sub(f8_all(0), a)); }
SIMD_INLINE F8 f8_square(F8 a) { return f8_mul(a, a); }
SIMD_INLINE F8 f8_inverse(F8 a) { return f8_div(f8_all(1), a); }
SIMD_INLINE F8 f8_lerp(F8 from, F8 to, F8 share) { return f8_mad(f8_sub(to, from), share, from); }

// NaN becomes `low`.
SIMD_INLINE F8 f8_clamp(F8 a, float low, float high) {
    return f8_min(f8_max(a, f8_all(low)), f8_all(high));
}

// An S-curve from 0 to 1, for `t` from 0 to 1.
SIMD_INLINE F8 f8_ease(F8 t) { return f8_mul(f8_square(t), f8_line(t, -2, 3)); }

typedef struct {
    F8 x, y, z;
} V8;

SIMD_INLINE V8 v8_all(const float v[3]) { return (V8){f8_all(v[0]), f8_all(v[1]), f8_all(v[2])}; }

SIMD_INLINE V8 v8_of(Vec3 v) {
    return (V8){f8_all((float)v.x), f8_all((float)v.y), f8_all((float)v.z)};
}

SIMD_INLINE V8 v8_add(V8 a, V8 b) {
    return (V8){f8_add(a.x, b.x), f8_add(a.y, b.y), f8_add(a.z, b.z)};
}

SIMD_INLINE V8 v8_sub(V8 a, V8 b) {
    return (V8){f8_sub(a.x, b.x), f8_sub(a.y, b.y), f8_sub(a.z, b.z)};
}

SIMD_INLINE V8 v8_mul(V8 a, V8 b) {
    return (V8){f8_mul(a.x, b.x), f8_mul(a.y, b.y), f8_mul(a.z, b.z)};
}

SIMD_INLINE V8 v8_scale(V8 v, F8 factor) {
    return (V8){f8_mul(v.x, factor), f8_mul(v.y, factor), f8_mul(v.z, factor)};
}

SIMD_INLINE V8 v8_abs(V8 v) { return (V8){f8_abs(v.x), f8_abs(v.y), f8_abs(v.z)}; }

// v × factor + offset.
SIMD_INLINE V8 v8_mad(V8 v, F8 factor, V8 offset) { return v8_add(v8_scale(v, factor), offset); }
SIMD_INLINE V8 v8_lerp(V8 from, V8 to, F8 share) { return v8_mad(v8_sub(to, from), share, from); }
SIMD_INLINE F8 v8_dot(V8 a, V8 b) { return f8_mad(a.z, b.z, f8_mad(a.y, b.y, f8_mul(a.x, b.x))); }

// The zero vector stays zero.
SIMD_INLINE V8 v8_unit(V8 v) {
    return v8_scale(v, f8_inverse(f8_sqrt(f8_max(v8_dot(v, v), f8_all(1e-30F)))));
}

// The first three numbers of each row, dotted with `v`.
SIMD_INLINE V8 v8_turn(const float rows[3][4], V8 v) {
    return (V8){v8_dot(v8_all(rows[0]), v), v8_dot(v8_all(rows[1]), v), v8_dot(v8_all(rows[2]), v)};
}

// v8_turn(), plus the last number of each row.
SIMD_INLINE V8 v8_place(const float rows[3][4], V8 v) {
    return v8_add(v8_turn(rows, v),
                  (V8){f8_all(rows[0][3]), f8_all(rows[1][3]), f8_all(rows[2][3])});
}
