#include "core/simd/operations.h"

static Outcome *add(Outcomes *outcomes, const char *expression, bool is_float) {
    Outcome *outcome = &outcomes->items[outcomes->count++];
    outcome->expression = expression;
    outcome->is_float = is_float;
    return outcome;
}

#define FLOATS(expression) f8_store(add(outcomes, #expression, true)->floats + first, expression)
#define INTS(expression) i8_store(add(outcomes, #expression, false)->ints + first, expression)

static void operate_on_floats(const Operands *operands, int first, Outcomes *outcomes) {
    F8 a = f8_load(operands->a + first), b = f8_load(operands->b + first);
    I8 m = i8_load(operands->m + first), n = i8_load(operands->n + first);
    FLOATS(a);
    FLOATS(f8_all(operands->a[0]));
    FLOATS(f8_add(a, b));
    FLOATS(f8_sub(a, b));
    FLOATS(f8_mul(a, b));
    FLOATS(f8_div(a, b));
    FLOATS(f8_mad(a, b, a));
    FLOATS(f8_min(a, b));
    FLOATS(f8_max(a, b));
    // A compiler may choose other instructions when it knows an operand.
    FLOATS(f8_min(a, f8_all(0)));
    FLOATS(f8_max(a, f8_all(0)));
    FLOATS(f8_min(f8_all(0), a));
    FLOATS(f8_max(f8_all(0), a));
    FLOATS(f8_clamp(a, 0, 1));
    FLOATS(f8_sqrt(a));
    FLOATS(f8_abs(a));
    INTS(f8_greater(a, b));
    FLOATS(f8_select(m, a, b));
    FLOATS(f8_keep(i8_greater(m, n), a));
    FLOATS(f8_from_i8(m));
    INTS(i8_floor(a));
}

static void operate_on_integers(const Operands *operands, int first, Outcomes *outcomes) {
    I8 m = i8_load(operands->m + first), n = i8_load(operands->n + first);
    INTS(m);
    INTS(i8_all(operands->m[0]));
    INTS(i8_add(m, n));
    INTS(i8_sub(m, n));
    INTS(i8_mul(m, n));
    INTS(i8_and(m, n));
    INTS(i8_or(m, n));
    INTS(i8_xor(m, n));
    INTS(i8_without(m, n));
    INTS(i8_shift_left(m, operands->shift));
    INTS(i8_shift_right(m, operands->shift));
    INTS(i8_equal(m, n));
    INTS(i8_greater(m, n));
    INTS(i8_select(m, n, i8_all(3)));
}

// These read other lanes, in ways that do not depend on how many a vector has.
static void operate_across(const Operands *operands, int first, Outcomes *outcomes) {
    I8 m = i8_load(operands->m + first);
    I8 which = i8_or(i8_and(m, i8_all(7)), i8_and(i8_ramp(), i8_all(8)));
    FLOATS(f8_pick(f8_load(operands->a + first), which));
    Outcome *bits = add(outcomes, "mask_bits", false);
    for (int i = 0; i < LANES; i++)
        bits->ints[first + i] = (int32_t)(mask_bits(m) >> i & 1);
    F8 least = f8_all(__builtin_inff());
    for (int from = 0; from < WIDEST; from += LANES)
        least = f8_min(f8_load(operands->a + from), least);
    FLOATS(f8_all(f8_least(least) + 0.0F)); // the sum hides which zero won a tie
    F8 quad[4];
    f8_gather_quads(operands->table + TABLE_SIZE / 2,
                    i8_sub(i8_and(m, i8_all(TABLE_SIZE - 1)), i8_all(TABLE_SIZE / 2)), quad);
    for (int k = 0; k < 4; k++)
        FLOATS(quad[k]);
    float stored[4 * LANES];
    f8_store_quads(stored, quad);
    f8_gather_quads(stored, i8_shift_left(i8_ramp(), 2), quad);
    for (int k = 0; k < 4; k++)
        FLOATS(quad[k]);
}

#ifndef SIMD_AVX512
static void operate_on_eight(const Operands *operands, int first, Outcomes *outcomes) {
    F8 a = f8_load(operands->a + first), b = f8_load(operands->b + first);
    I8 m = i8_load(operands->m + first), n = i8_load(operands->n + first);
    F8 numbers = f8_max(a, f8_all(-__builtin_inff())); // without NaN
    FLOATS(f8_all(f8_least(numbers)));
    FLOATS(f8_all(f8_most(numbers)));
    FLOATS(f8_add_pairs(a, b));
    INTS(i8_add_pairs(m, n));
    INTS(i8_pick(n, i8_and(m, i8_all(LANES - 1))));
    INTS(i8_all((int32_t)mask_bits(m)));
    INTS(i8_load_words((const uint8_t *)operands->table + 1));
    i8_store_words((uint8_t *)(add(outcomes, "i8_store_words", false)->ints + first), m);
    i8_store_bytes((uint8_t *)(add(outcomes, "i8_store_bytes", false)->ints + first) + 1,
                   i8_and(m, i8_all(255)));
}
#endif

void KERNEL(operate)(const Operands *operands, Outcomes *outcomes) {
    for (int first = 0; first < WIDEST; first += LANES) {
        outcomes->count = 0;
        operate_on_floats(operands, first, outcomes);
        operate_on_integers(operands, first, outcomes);
        operate_across(operands, first, outcomes);
#ifndef SIMD_AVX512
        operate_on_eight(operands, first, outcomes);
#endif
    }
}
