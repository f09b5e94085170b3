// The lanes in AVX2. simd_scalar.h says what each operation means. Include core/simd/simd.h
// instead.
#pragma once

#include <immintrin.h>

typedef __m256 F8;
typedef __m256i I8;

SIMD_INLINE F8 f8_all(float value) { return _mm256_set1_ps(value); }
SIMD_INLINE F8 f8_load(const float *from) { return _mm256_loadu_ps(from); }
SIMD_INLINE void f8_store(float *to, F8 a) { _mm256_storeu_ps(to, a); }
SIMD_INLINE F8 f8_add(F8 a, F8 b) { return _mm256_add_ps(a, b); }
SIMD_INLINE F8 f8_sub(F8 a, F8 b) { return _mm256_sub_ps(a, b); }
SIMD_INLINE F8 f8_mul(F8 a, F8 b) { return _mm256_mul_ps(a, b); }
SIMD_INLINE F8 f8_div(F8 a, F8 b) { return _mm256_div_ps(a, b); }
SIMD_INLINE F8 f8_min(F8 a, F8 b) { return _mm256_min_ps(a, b); }
SIMD_INLINE F8 f8_max(F8 a, F8 b) { return _mm256_max_ps(a, b); }
SIMD_INLINE F8 f8_sqrt(F8 a) { return _mm256_sqrt_ps(a); }
SIMD_INLINE F8 f8_abs(F8 a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a); }

SIMD_INLINE I8 f8_greater(F8 a, F8 b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

SIMD_INLINE F8 f8_select(I8 mask, F8 a, F8 b) {
    return _mm256_blendv_ps(b, a, _mm256_castsi256_ps(mask));
}

SIMD_INLINE F8 f8_keep(I8 mask, F8 a) { return _mm256_and_ps(_mm256_castsi256_ps(mask), a); }
SIMD_INLINE F8 f8_from_i8(I8 a) { return _mm256_cvtepi32_ps(a); }
SIMD_INLINE I8 i8_floor(F8 a) { return _mm256_cvttps_epi32(_mm256_floor_ps(a)); }
SIMD_INLINE I8 i8_all(int32_t value) { return _mm256_set1_epi32(value); }
SIMD_INLINE I8 i8_load(const int32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
SIMD_INLINE void i8_store(int32_t *to, I8 a) { _mm256_storeu_si256((__m256i *)to, a); }

SIMD_INLINE I8 i8_load_words(const uint8_t *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

SIMD_INLINE void i8_store_words(uint8_t *to, I8 a) { _mm256_storeu_si256((__m256i *)to, a); }

SIMD_INLINE void i8_store_bytes(uint8_t *to, I8 a) {
    __m128i shorts = _mm_packus_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(shorts, shorts));
}

SIMD_INLINE I8 i8_add(I8 a, I8 b) { return _mm256_add_epi32(a, b); }
SIMD_INLINE I8 i8_sub(I8 a, I8 b) { return _mm256_sub_epi32(a, b); }
SIMD_INLINE I8 i8_mul(I8 a, I8 b) { return _mm256_mullo_epi32(a, b); }
SIMD_INLINE I8 i8_and(I8 a, I8 b) { return _mm256_and_si256(a, b); }
SIMD_INLINE I8 i8_or(I8 a, I8 b) { return _mm256_or_si256(a, b); }
SIMD_INLINE I8 i8_xor(I8 a, I8 b) { return _mm256_xor_si256(a, b); }
SIMD_INLINE I8 i8_without(I8 a, I8 b) { return _mm256_andnot_si256(b, a); }
SIMD_INLINE I8 i8_shift_left(I8 a, int bits) { return _mm256_slli_epi32(a, bits); }
SIMD_INLINE I8 i8_shift_right(I8 a, int bits) { return _mm256_srli_epi32(a, bits); }
SIMD_INLINE I8 i8_equal(I8 a, I8 b) { return _mm256_cmpeq_epi32(a, b); }
SIMD_INLINE I8 i8_greater(I8 a, I8 b) { return _mm256_cmpgt_epi32(a, b); }

SIMD_INLINE I8 i8_select(I8 mask, I8 a, I8 b) {
    return _mm256_castps_si256(f8_select(mask, _mm256_castsi256_ps(a), _mm256_castsi256_ps(b)));
}

SIMD_INLINE I8 i8_add_pairs(I8 a, I8 b) {
    return _mm256_permute4x64_epi64(_mm256_hadd_epi32(a, b), _MM_SHUFFLE(3, 1, 2, 0));
}

SIMD_INLINE F8 f8_add_pairs(F8 a, F8 b) {
    __m256d sums = _mm256_castps_pd(_mm256_hadd_ps(a, b));
    return _mm256_castpd_ps(_mm256_permute4x64_pd(sums, _MM_SHUFFLE(3, 1, 2, 0)));
}

SIMD_INLINE F8 f8_pick(F8 a, I8 which) { return _mm256_permutevar8x32_ps(a, which); }
SIMD_INLINE I8 i8_pick(I8 a, I8 which) { return _mm256_permutevar8x32_epi32(a, which); }

SIMD_INLINE unsigned mask_bits(I8 mask) {
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(mask));
}

SIMD_INLINE void f8_gather_quads(const float *base, I8 index, F8 quad[4]) {
    // Eight loads and a transposition cost less than one gather instruction for each of the four.
    int32_t at[LANES];
    i8_store(at, index);
    __asm__("" : "+m"(at)); // loads are cheaper than taking the register apart
    F8 a = _mm256_loadu2_m128(base + at[4], base + at[0]);
    F8 b = _mm256_loadu2_m128(base + at[5], base + at[1]);
    F8 c = _mm256_loadu2_m128(base + at[6], base + at[2]);
    F8 d = _mm256_loadu2_m128(base + at[7], base + at[3]);
    F8 ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    F8 cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    quad[0] = _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0));
    quad[1] = _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2));
    quad[2] = _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0));
    quad[3] = _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2));
}

// The quads of every fourth lane.
SIMD_INLINE void store_spaced(float *to, F8 quads) { _mm256_storeu2_m128(to + 16, to, quads); }

SIMD_INLINE void f8_store_quads(float *to, const F8 quad[4]) {
    F8 ab_low = _mm256_unpacklo_ps(quad[0], quad[1]),
       ab_high = _mm256_unpackhi_ps(quad[0], quad[1]);
    F8 cd_low = _mm256_unpacklo_ps(quad[2], quad[3]),
       cd_high = _mm256_unpackhi_ps(quad[2], quad[3]);
    store_spaced(to, _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0)));
    store_spaced(to + 4, _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2)));
    store_spaced(to + 8, _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0)));
    store_spaced(to + 12, _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2)));
}

SIMD_INLINE float f8_least(F8 a) {
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    least = _mm_min_ps(least, _mm_movehl_ps(least, least));
    return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
}
