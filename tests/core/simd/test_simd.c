// The plain lanes against what their comments promise, and this machine's vectors against them.
#include "core/simd/operations.h"
#include "support/unit.h"

#include <float.h>

// Each is also tried negated.
static const float AWKWARD_FLOATS[] = {
    0,       FLT_TRUE_MIN, FLT_MIN, 1e-20F,         0.5F,    0x1.fffffep-1F,
    1,       1.5F,         2.5F,    0x1.fffffep22F, 0x1p24F, 0x1.fffffep30F,
    0x1p31F, 0x1p32F,      FLT_MAX, INFINITY,       NAN};
static const int32_t AWKWARD_INTS[] = {0,         1,         -1,           255,        256,
                                       0x8000,    0x1000001, 0x1000003,    -0x1000001, 0x7fffffc0,
                                       INT32_MAX, INT32_MIN, INT32_MIN + 1};

#define PICK(dice, array) (array)[dice_below(dice, sizeof(array) / sizeof *(array))]

static float throw_float(Dice *dice) {
    float sign = dice_below(dice, 2) ? 1 : -1;
    if (dice_below(dice, 3))
        return sign * PICK(dice, AWKWARD_FLOATS);
    return sign * (float)dice_between(dice, 0, 300);
}

static int32_t throw_int(Dice *dice) {
    if (dice_below(dice, 2))
        return PICK(dice, AWKWARD_INTS);
    return (int32_t)dice_between(dice, INT32_MIN, INT32_MAX);
}

static Operands throw_operands(Dice *dice) {
    Operands operands = {.shift = dice_below(dice, 32)};
    bool only_zeros = !dice_below(dice, 16); // so that the least lane is a tie of the two
    for (int i = 0; i < WIDEST; i++) {
        operands.a[i] = only_zeros ? copysignf(0, throw_float(dice)) : throw_float(dice);
        operands.b[i] = throw_float(dice);
        operands.m[i] = throw_int(dice);
        operands.n[i] = throw_int(dice);
    }
    for (int i = 0; i < TABLE_SIZE + 3; i++)
        operands.table[i] = throw_float(dice);
    return operands;
}

static void assert_same(const Outcome *found, const Outcome *plain, const Operands *operands) {
    for (int i = 0; i < WIDEST; i++) {
        bool both_nan = plain->is_float && isnan(found->floats[i]) && isnan(plain->floats[i]);
        if (found->ints[i] != plain->ints[i] && !both_nan)
            fail_msg("%s gives %08x, not %08x, in lane %d, where a is %a, b %a, m %d and n %d",
                     plain->expression, (unsigned)found->ints[i], (unsigned)plain->ints[i], i,
                     operands->a[i], operands->b[i], operands->m[i], operands->n[i]);
    }
}

static void assert_plain_bits(Operate *operate) {
    Dice dice = {.seed = 1};
    for (int trial = 0; trial < 5000; trial++) {
        Operands operands = throw_operands(&dice);
        Outcomes plain = {0}, vector = {0};
        operate_plain(&operands, &plain);
        operate(&operands, &vector);
        assert_in_range(plain.count, 1, MOST_OUTCOMES);
        assert_in_range(vector.count, 1, plain.count);
        for (int k = 0; k < vector.count; k++)
            assert_same(&vector.items[k], &plain.items[k], &operands);
    }
}

static void vectors_give_the_plain_bits(void **state) {
    (void)state;
    if (!kernel_has_vectors())
        skip();
    assert_plain_bits(KERNEL_VECTOR(operate));
    if (kernel_has_wide_vectors())
        assert_plain_bits(KERNEL_WIDE(operate));
}

static float first(F8 a) {
    return f8_lane(a, 0);
}

static void min_and_max_give_the_second_of_an_unordered_pair(void **state) {
    (void)state;
    F8 nan = f8_all(NAN), two = f8_all(2), zero = f8_all(0), minus_zero = f8_all(-0.0F);
    assert_true(first(f8_min(nan, two)) == 2 && first(f8_max(nan, two)) == 2);
    assert_true(isnan(first(f8_min(two, nan))) && isnan(first(f8_max(two, nan))));
    assert_false(signbit(first(f8_min(minus_zero, zero))));
    assert_true(signbit(first(f8_max(zero, minus_zero))));
}

static void floors_that_do_not_fit_are_the_least_integer(void **state) {
    (void)state;
    const float values[LANES] = {-0.25F, 2.75F, -3, 0x1.fffffep30F, 0x1p31F, -1e20F, INFINITY, NAN};
    const int32_t wanted[LANES] = {-1,        2,         -3,        0x7fffff80,
                                   INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
    int32_t found[LANES];
    i8_store(found, i8_floor(f8_load(values)));
    assert_memory_equal(found, wanted, sizeof wanted);
}

static void selects_read_only_the_sign(void **state) {
    (void)state;
    assert_true(first(f8_select(i8_all(INT32_MIN), f8_all(1), f8_all(2))) == 1);
    assert_true(first(f8_select(i8_all(INT32_MAX), f8_all(1), f8_all(2))) == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_give_the_plain_bits),
        cmocka_unit_test(min_and_max_give_the_second_of_an_unordered_pair),
        cmocka_unit_test(floors_that_do_not_fit_are_the_least_integer),
        cmocka_unit_test(selects_read_only_the_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
