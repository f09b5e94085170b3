// The lanes in AVX-512, which has sixteen, for the operations that the wide kernels use.
// simd_scalar.h says what each means. Include core/simd/simd.h instead.
#pragma once

#include <immintrin.h>

typedef __m512 F8;
typedef __m512i I8;

SIMD_INLINE F8 f8_all(float value) { return _mm512_set1_ps(value); }
SIMD_INLINE F8 f8_load(const float *from) { return _mm512_loadu_ps(from); }
SIMD_INLINE void f8_store(float *to, F8 a) { _mm512_storeu_ps(to, a); }
SIMD_INLINE F8 f8_add(F8 a, F8 b) { return _mm512_add_ps(a, b); }
SIMD_INLINE F8 f8_sub(F8 a, F8 b) { return _mm512_sub_ps(a, b); }
SIMD_INLINE F8 f8_mul(F8 a, F8 b) { return _mm512_mul_ps(a, b); }
SIMD_INLINE F8 f8_div(F8 a, F8 b) { return _mm512_div_ps(a, b); }
SIMD_INLINE F8 f8_min(F8 a, F8 b) { return _mm512_min_ps(a, b); }
SIMD_INLINE F8 f8_max(F8 a, F8 b) { return _mm512_max_ps(a, b); }
SIMD_INLINE F8 f8_sqrt(F8 a) { return _mm512_sqrt_ps(a); }
SIMD_INLINE F8 f8_abs(F8 a) { return _mm512_abs_ps(a); }

SIMD_INLINE I8 f8_greater(F8 a, F8 b) {
    return _mm512_movm_epi32(_mm512_cmp_ps_mask(a, b, _CMP_GT_OQ));
}

SIMD_INLINE F8 f8_select(I8 mask, F8 a, F8 b) {
    return _mm512_mask_blend_ps(_mm512_movepi32_mask(mask), b, a);
}

SIMD_INLINE F8 f8_keep(I8 mask, F8 a) { return _mm512_and_ps(_mm512_castsi512_ps(mask), a); }
SIMD_INLINE F8 f8_from_i8(I8 a) { return _mm512_cvtepi32_ps(a); }

SIMD_INLINE I8 i8_floor(F8 a) {
    return _mm512_cvt_roundps_epi32(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

SIMD_INLINE I8 i8_all(int32_t value) { return _mm512_set1_epi32(value); }
SIMD_INLINE I8 i8_load(const int32_t *from) { return _mm512_loadu_si512(from); }
SIMD_INLINE void i8_store(int32_t *to, I8 a) { _mm512_storeu_si512(to, a); }
SIMD_INLINE void i8_store_words(uint8_t *to, I8 a) { _mm512_storeu_si512(to, a); }
SIMD_INLINE I8 i8_add(I8 a, I8 b) { return _mm512_add_epi32(a, b); }
SIMD_INLINE I8 i8_sub(I8 a, I8 b) { return _mm512_sub_epi32(a, b); }
SIMD_INLINE I8 i8_mul(I8 a, I8 b) { return _mm512_mullo_epi32(a, b); }
SIMD_INLINE I8 i8_and(I8 a, I8 b) { return _mm512_and_si512(a, b); }
SIMD_INLINE I8 i8_or(I8 a, I8 b) { return _mm512_or_si512(a, b); }
SIMD_INLINE I8 i8_xor(I8 a, I8 b) { return _mm512_xor_si512(a, b); }
SIMD_INLINE I8 i8_without(I8 a, I8 b) { return _mm512_andnot_si512(b, a); }
SIMD_INLINE I8 i8_shift_left(I8 a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
SIMD_INLINE I8 i8_shift_right(I8 a, int bits) { return _mm512_srli_epi32(a, (unsigned)bits); }
SIMD_INLINE I8 i8_equal(I8 a, I8 b) { return _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)); }
SIMD_INLINE I8 i8_greater(I8 a, I8 b) { return _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b)); }

SIMD_INLINE I8 i8_select(I8 mask, I8 a, I8 b) {
    return _mm512_mask_blend_epi32(_mm512_movepi32_mask(mask), b, a);
}

SIMD_INLINE F8 f8_pick(F8 a, I8 which) { return _mm512_permutexvar_ps(which, a); }
SIMD_INLINE unsigned mask_bits(I8 mask) { return _mm512_movepi32_mask(mask); }

// The quads of every fourth lane, from `at`.
SIMD_INLINE F8 four_quads(const float *base, const int32_t *at) {
    F8 quads = _mm512_broadcast_f32x4(_mm_loadu_ps(base + at[0]));
    quads = _mm512_mask_broadcast_f32x4(quads, 0x00f0, _mm_loadu_ps(base + at[4]));
    quads = _mm512_mask_broadcast_f32x4(quads, 0x0f00, _mm_loadu_ps(base + at[8]));
    return _mm512_mask_broadcast_f32x4(quads, 0xf000, _mm_loadu_ps(base + at[12]));
}

SIMD_INLINE void f8_gather_quads(const float *base, I8 index, F8 quad[4]) {
    int32_t at[LANES];
    i8_store(at, index);
    __asm__("" : "+m"(at)); // loads are cheaper than taking the register apart
    F8 a = four_quads(base, at), b = four_quads(base, at + 1);
    F8 c = four_quads(base, at + 2), d = four_quads(base, at + 3);
    F8 ab_low = _mm512_unpacklo_ps(a, b), ab_high = _mm512_unpackhi_ps(a, b);
    F8 cd_low = _mm512_unpacklo_ps(c, d), cd_high = _mm512_unpackhi_ps(c, d);
    quad[0] = _mm512_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0));
    quad[1] = _mm512_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2));
    quad[2] = _mm512_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0));
    quad[3] = _mm512_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2));
}

// The quads of every fourth lane.
SIMD_INLINE void store_spaced(float *to, F8 quads) {
    _mm_storeu_ps(to, _mm512_castps512_ps128(quads));
    _mm_storeu_ps(to + 16, _mm512_extractf32x4_ps(quads, 1));
    _mm_storeu_ps(to + 32, _mm512_extractf32x4_ps(quads, 2));
    _mm_storeu_ps(to + 48, _mm512_extractf32x4_ps(quads, 3));
}

SIMD_INLINE void f8_store_quads(float *to, const F8 quad[4]) {
    F8 ab_low = _mm512_unpacklo_ps(quad[0], quad[1]),
       ab_high = _mm512_unpackhi_ps(quad[0], quad[1]);
    F8 cd_low = _mm512_unpacklo_ps(quad[2], quad[3]),
       cd_high = _mm512_unpackhi_ps(quad[2], quad[3]);
    store_spaced(to, _mm512_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0)));
    store_spaced(to + 4, _mm512_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2)));
    store_spaced(to + 8, _mm512_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0)));
    store_spaced(to + 12, _mm512_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2)));
}

SIMD_INLINE float f8_least(F8 a) { return _mm512_reduce_min_ps(a); }
