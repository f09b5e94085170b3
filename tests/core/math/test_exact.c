#include "support/unit.h"

#include "core/math/exact.h"

enum { THROWS = 20000 };
static const long double LONG_PI = 3.14159265358979323846264338327950288L;

static void sines_match_libm(void **state) {
    (void)state;
    Dice dice = {.seed = 1};
    for (int i = 0; i < THROWS; i++) {
        double degrees = dice_between(&dice, -2000, 2000), radians = dice_between(&dice, -1e4, 1e4);
        assert_near(exact_sincos_degrees(degrees).sin, (double)sinl(degrees * LONG_PI / 180),
                    3e-16);
        assert_near(exact_sincos_degrees(degrees).cos, (double)cosl(degrees * LONG_PI / 180),
                    3e-16);
        assert_near(exact_sincos(radians).sin, sin(radians), 3e-16);
        assert_near(exact_sincos(radians).cos, cos(radians), 3e-16);
    }
}

static void right_angles_are_exact(void **state) {
    (void)state;
    static const double SINES[] = {0, 1, 0, -1};
    for (int quarter = -12; quarter <= 12; quarter++) {
        assert_true(exact_sincos_degrees(90.0 * quarter).sin == SINES[(quarter + 12) % 4]);
        assert_true(exact_sincos_degrees(90.0 * quarter).cos == SINES[(quarter + 13) % 4]);
    }
}

static void powers_and_logarithms_match_libm(void **state) {
    (void)state;
    Dice dice = {.seed = 2};
    for (int i = 0; i < THROWS; i++) {
        double x = dice_between(&dice, -700, 700), base = dice_between(&dice, 0.001, 3);
        double exponent = dice_between(&dice, -40, 40);
        assert_near(exact_exp(x) / exp(x), 1, 5e-16);
        assert_near(exact_log(exp(x)), log(exp(x)), 3e-16 * (1 + fabs(x)));
        assert_near(exact_pow(base, exponent) / pow(base, exponent), 1,
                    5e-16 * (1 + fabs(exponent * log(base))));
    }
    assert_true(exact_pow(0, 0.1) == 0 && exact_pow(0, 0) == 1 && exact_pow(1, 37) == 1);
    assert_true(exact_exp(-1000) == 0 && isinf(exact_exp(1000)) && isnan(exact_log(-1)));
}

static void arctangents_match_libm(void **state) {
    (void)state;
    Dice dice = {.seed = 3};
    for (int i = 0; i < THROWS; i++) {
        Vec3 v = dice_vec(&dice, -2, 2);
        assert_near(exact_atan2_degrees(v.y, v.x), (double)(atan2l(v.y, v.x) * 180 / LONG_PI),
                    1e-13);
    }
    assert_true(exact_atan2_degrees(0, 0) == 0 && exact_atan2_degrees(0, -1) == 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_match_libm),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(powers_and_logarithms_match_libm),
        cmocka_unit_test(arctangents_match_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
