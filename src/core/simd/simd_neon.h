// The lanes in NEON, four to a register. simd_scalar.h says what each operation means. Include
// core/simd/simd.h instead.
#pragma once

#include <arm_neon.h>

typedef struct {
    float32x4_t low, high;
} F8;

typedef struct {
    int32x4_t low, high;
} I8;

// NEON's own minimum and maximum pass a NaN on, and tell the two zeros apart.
SIMD_INLINE float32x4_t half_min(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

SIMD_INLINE float32x4_t half_max(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

// The conversion by itself saturates, and makes 0 of NaN.
SIMD_INLINE int32x4_t half_floor(float32x4_t a) {
    return vbslq_s32(vcaltq_f32(a, vdupq_n_f32(0x1p31F)), vcvtmq_s32_f32(a),
                     vdupq_n_s32(INT32_MIN));
}

// Leftward, or rightward with zeros for negative `bits`.
SIMD_INLINE int32x4_t half_shift(int32x4_t a, int bits) {
    return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vdupq_n_s32(bits)));
}

SIMD_INLINE float32x4_t half_keep(int32x4_t mask, float32x4_t a) {
    return vreinterpretq_f32_s32(vandq_s32(mask, vreinterpretq_s32_f32(a)));
}

// The table is of bytes: lane k is bytes 4k to 4k + 3.
SIMD_INLINE float32x4_t half_pick(F8 a, int32x4_t which) {
    uint8x16x2_t table = {{vreinterpretq_u8_f32(a.low), vreinterpretq_u8_f32(a.high)}};
    int32x4_t bytes = vmlaq_n_s32(vdupq_n_s32(0x03020100), which, 0x04040404);
    return vreinterpretq_f32_u8(vqtbl2q_u8(table, vreinterpretq_u8_s32(bytes)));
}

SIMD_INLINE float32x4x4_t half_gather_quads(const float *base, int32x4_t index) {
    float32x4_t a = vld1q_f32(base + vgetq_lane_s32(index, 0));
    float32x4_t b = vld1q_f32(base + vgetq_lane_s32(index, 1));
    float32x4_t c = vld1q_f32(base + vgetq_lane_s32(index, 2));
    float32x4_t d = vld1q_f32(base + vgetq_lane_s32(index, 3));
    float32x4_t ac_low = vzip1q_f32(a, c), ac_high = vzip2q_f32(a, c);
    float32x4_t bd_low = vzip1q_f32(b, d), bd_high = vzip2q_f32(b, d);
    return (float32x4x4_t){{vzip1q_f32(ac_low, bd_low), vzip2q_f32(ac_low, bd_low),
                            vzip1q_f32(ac_high, bd_high), vzip2q_f32(ac_high, bd_high)}};
}

// gcc writes signed sums and products as C's operators, which must not overflow.
#define WRAPPING(operation, a, b)                                                                  \
    vreinterpretq_s32_u32(operation(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)))

SIMD_INLINE I8 mask_of_halves(uint32x4_t low, uint32x4_t high) {
    return (I8){vreinterpretq_s32_u32(low), vreinterpretq_s32_u32(high)};
}

SIMD_INLINE F8 f8_all(float value) { return (F8){vdupq_n_f32(value), vdupq_n_f32(value)}; }
SIMD_INLINE F8 f8_load(const float *from) { return (F8){vld1q_f32(from), vld1q_f32(from + 4)}; }

SIMD_INLINE void f8_store(float *to, F8 a) {
    vst1q_f32(to, a.low);
    vst1q_f32(to + 4, a.high);
}

SIMD_INLINE F8 f8_add(F8 a, F8 b) {
    return (F8){vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)};
}

SIMD_INLINE F8 f8_sub(F8 a, F8 b) {
    return (F8){vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)};
}

SIMD_INLINE F8 f8_mul(F8 a, F8 b) {
    return (F8){vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)};
}

SIMD_INLINE F8 f8_div(F8 a, F8 b) {
    return (F8){vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)};
}

SIMD_INLINE F8 f8_min(F8 a, F8 b) { return (F8){half_min(a.low, b.low), half_min(a.high, b.high)}; }
SIMD_INLINE F8 f8_max(F8 a, F8 b) { return (F8){half_max(a.low, b.low), half_max(a.high, b.high)}; }
SIMD_INLINE F8 f8_sqrt(F8 a) { return (F8){vsqrtq_f32(a.low), vsqrtq_f32(a.high)}; }
SIMD_INLINE F8 f8_abs(F8 a) { return (F8){vabsq_f32(a.low), vabsq_f32(a.high)}; }

SIMD_INLINE I8 f8_greater(F8 a, F8 b) {
    return mask_of_halves(vcgtq_f32(a.low, b.low), vcgtq_f32(a.high, b.high));
}

SIMD_INLINE F8 f8_select(I8 mask, F8 a, F8 b) {
    return (F8){vbslq_f32(vcltzq_s32(mask.low), a.low, b.low),
                vbslq_f32(vcltzq_s32(mask.high), a.high, b.high)};
}

SIMD_INLINE F8 f8_keep(I8 mask, F8 a) {
    return (F8){half_keep(mask.low, a.low), half_keep(mask.high, a.high)};
}

SIMD_INLINE F8 f8_from_i8(I8 a) { return (F8){vcvtq_f32_s32(a.low), vcvtq_f32_s32(a.high)}; }
SIMD_INLINE I8 i8_floor(F8 a) { return (I8){half_floor(a.low), half_floor(a.high)}; }
SIMD_INLINE I8 i8_all(int32_t value) { return (I8){vdupq_n_s32(value), vdupq_n_s32(value)}; }
SIMD_INLINE I8 i8_load(const int32_t *from) { return (I8){vld1q_s32(from), vld1q_s32(from + 4)}; }

SIMD_INLINE void i8_store(int32_t *to, I8 a) {
    vst1q_s32(to, a.low);
    vst1q_s32(to + 4, a.high);
}

SIMD_INLINE I8 i8_load_words(const uint8_t *from) {
    return (I8){vreinterpretq_s32_u8(vld1q_u8(from)), vreinterpretq_s32_u8(vld1q_u8(from + 16))};
}

SIMD_INLINE void i8_store_words(uint8_t *to, I8 a) {
    vst1q_u8(to, vreinterpretq_u8_s32(a.low));
    vst1q_u8(to + 16, vreinterpretq_u8_s32(a.high));
}

SIMD_INLINE void i8_store_bytes(uint8_t *to, I8 a) {
    vst1_u8(to, vqmovun_s16(vcombine_s16(vmovn_s32(a.low), vmovn_s32(a.high))));
}

SIMD_INLINE I8 i8_add(I8 a, I8 b) {
    return (I8){WRAPPING(vaddq_u32, a.low, b.low), WRAPPING(vaddq_u32, a.high, b.high)};
}

SIMD_INLINE I8 i8_sub(I8 a, I8 b) {
    return (I8){WRAPPING(vsubq_u32, a.low, b.low), WRAPPING(vsubq_u32, a.high, b.high)};
}

SIMD_INLINE I8 i8_mul(I8 a, I8 b) {
    return (I8){WRAPPING(vmulq_u32, a.low, b.low), WRAPPING(vmulq_u32, a.high, b.high)};
}

SIMD_INLINE I8 i8_and(I8 a, I8 b) {
    return (I8){vandq_s32(a.low, b.low), vandq_s32(a.high, b.high)};
}

SIMD_INLINE I8 i8_or(I8 a, I8 b) {
    return (I8){vorrq_s32(a.low, b.low), vorrq_s32(a.high, b.high)};
}

SIMD_INLINE I8 i8_xor(I8 a, I8 b) {
    return (I8){veorq_s32(a.low, b.low), veorq_s32(a.high, b.high)};
}

SIMD_INLINE I8 i8_without(I8 a, I8 b) {
    return (I8){vbicq_s32(a.low, b.low), vbicq_s32(a.high, b.high)};
}

SIMD_INLINE I8 i8_shift_left(I8 a, int bits) {
    return (I8){half_shift(a.low, bits), half_shift(a.high, bits)};
}

SIMD_INLINE I8 i8_shift_right(I8 a, int bits) {
    return (I8){half_shift(a.low, -bits), half_shift(a.high, -bits)};
}

SIMD_INLINE I8 i8_equal(I8 a, I8 b) {
    return mask_of_halves(vceqq_s32(a.low, b.low), vceqq_s32(a.high, b.high));
}

SIMD_INLINE I8 i8_greater(I8 a, I8 b) {
    return mask_of_halves(vcgtq_s32(a.low, b.low), vcgtq_s32(a.high, b.high));
}

SIMD_INLINE I8 i8_select(I8 mask, I8 a, I8 b) {
    return (I8){vbslq_s32(vcltzq_s32(mask.low), a.low, b.low),
                vbslq_s32(vcltzq_s32(mask.high), a.high, b.high)};
}

SIMD_INLINE I8 i8_add_pairs(I8 a, I8 b) {
    return (I8){vpaddq_s32(a.low, a.high), vpaddq_s32(b.low, b.high)};
}

SIMD_INLINE F8 f8_add_pairs(F8 a, F8 b) {
    return (F8){vpaddq_f32(a.low, a.high), vpaddq_f32(b.low, b.high)};
}

SIMD_INLINE F8 f8_pick(F8 a, I8 which) {
    return (F8){half_pick(a, which.low), half_pick(a, which.high)};
}

SIMD_INLINE I8 i8_pick(I8 a, I8 which) {
    F8 bits = f8_pick((F8){vreinterpretq_f32_s32(a.low), vreinterpretq_f32_s32(a.high)}, which);
    return (I8){vreinterpretq_s32_f32(bits.low), vreinterpretq_s32_f32(bits.high)};
}

SIMD_INLINE unsigned mask_bits(I8 mask) {
    const uint32x4_t low_bits = {1, 2, 4, 8}, high_bits = {16, 32, 64, 128};
    return vaddvq_u32(vorrq_u32(vandq_u32(vcltzq_s32(mask.low), low_bits),
                                vandq_u32(vcltzq_s32(mask.high), high_bits)));
}

SIMD_INLINE void f8_gather_quads(const float *base, I8 index, F8 quad[4]) {
    float32x4x4_t low = half_gather_quads(base, index.low);
    float32x4x4_t high = half_gather_quads(base, index.high);
    quad[0] = (F8){low.val[0], high.val[0]};
    quad[1] = (F8){low.val[1], high.val[1]};
    quad[2] = (F8){low.val[2], high.val[2]};
    quad[3] = (F8){low.val[3], high.val[3]};
}

SIMD_INLINE void f8_store_quads(float *to, const F8 quad[4]) {
    vst4q_f32(to, ((float32x4x4_t){{quad[0].low, quad[1].low, quad[2].low, quad[3].low}}));
    vst4q_f32(to + 16, ((float32x4x4_t){{quad[0].high, quad[1].high, quad[2].high, quad[3].high}}));
}

SIMD_INLINE float f8_least(F8 a) {
    float32x4_t least = half_min(a.low, a.high);
    least = half_min(least, vextq_f32(least, least, 2));
    return vgetq_lane_f32(half_min(least, vextq_f32(least, least, 1)), 0);
}

#undef WRAPPING
