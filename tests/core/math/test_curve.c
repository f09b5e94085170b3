#include "support/unit.h"

#include "core/math/curve.h"

#include <stdbool.h>

enum { MOST_KEYS = 12 };

static Curve settled(Key *keys, int count) {
    curve_settle_slopes(keys, count);
    return (Curve){keys, count};
}

static double speed_at(Curve curve, double time) {
    return (curve_at(curve, time + 1e-7) - curve_at(curve, time - 1e-7)) / 2e-7;
}

// Times in (0, 1). A third of the keys repeat the value before.
static int random_keys(Dice *dice, Key *keys, bool any_ease) {
    int count = 2 + dice_below(dice, MOST_KEYS - 2);
    for (int i = 0; i < count; i++) {
        keys[i] = (Key){.time = (i + dice_between(dice, 0.05, 0.95)) / count};
        keys[i].value =
            i && !dice_below(dice, 3) ? keys[i - 1].value : dice_between(dice, -400, 400);
        keys[i].ease = any_ease ? (Ease)dice_below(dice, EASE_SLOPES) : EASE_SMOOTH;
    }
    return count;
}

static void curves_pass_through_their_keys_stay_between_them_and_hold_exactly(void **state) {
    (void)state;
    Dice dice = {.seed = 4};
    for (int round = 0; round < 500; round++) {
        Key keys[MOST_KEYS] = {0};
        Curve curve = settled(keys, random_keys(&dice, keys, true));
        assert_true(curve_at(curve, -5) == keys[0].value);
        assert_true(curve_at(curve, 5) == keys[curve.count - 1].value);
        for (const Key *key = keys; key + 1 < keys + curve.count; key++) {
            assert_true(curve_at(curve, key->time) == key->value);
            double rounding = key[0].value == key[1].value ? 0 : 1e-12;
            for (int i = 0; i < 20; i++) {
                double value = curve_at(curve, dice_between(&dice, key[0].time, key[1].time));
                assert_true(value >= fmin(key[0].value, key[1].value) - rounding);
                assert_true(value <= fmax(key[0].value, key[1].value) + rounding);
            }
        }
    }
}

static void smooth_is_pchip_and_level_at_the_ends(void **state) {
    (void)state;
    Key keys[] = {{.time = 0, .value = 0}, {.time = 1, .value = 1}, {.time = 3, .value = 7}};
    Curve curve = settled(keys, 3);
    // Secants 1 and 3 over spans 1 and 2 have weights 5 and 4: 9 / (5/1 + 4/3).
    assert_near(speed_at(curve, 1), 27.0 / 19, 1e-6);
    assert_near(curve_at(curve, 0.5), 0.5 - 27.0 / 19 / 8, 1e-15);
    assert_near(speed_at(curve, 1e-6), 0, 1e-4);
    assert_near(speed_at(curve, 3 - 1e-6), 0, 1e-4);
}

static void each_ease_shapes_the_span_after_its_key(void **state) {
    (void)state;
    Key keys[] = {{0, 0, .ease = EASE_LINEAR},
                  {1, 4, .ease = EASE_STOP},
                  {2, 8, .ease = EASE_HOLD},
                  {3, 12, .ease = EASE_SMOOTH}};
    Curve curve = settled(keys, 4);
    assert_near(curve_at(curve, 0.25), 1, 1e-15);
    assert_near(curve_at(curve, 1.25), 4 + 4 * (3.0 / 16 - 2.0 / 64), 1e-15);
    assert_true(curve_at(curve, 2.999) == 8 && curve_at(curve, 3) == 12);
}

static void slopes_give_the_cubic_that_has_them(void **state) {
    (void)state;
    Key keys[] = {{1, 1, 99, 3, .ease = EASE_SLOPES}, {3, 27, 27, -99, .ease = EASE_SLOPES}};
    assert_near(curve_at(settled(keys, 2), 1.5), 1.5 * 1.5 * 1.5, 1e-14);
}

static void a_cycle_has_no_hitch_where_it_wraps(void **state) {
    (void)state;
    Dice dice = {.seed = 5};
    for (int round = 0; round < 300; round++) {
        Key keys[MOST_KEYS] = {0};
        Curve cycle = {keys, random_keys(&dice, keys, false)};
        keys[0].time *= round % 2;
        curve_settle_cycle_slopes(keys, cycle.count);
        const double seams[] = {0, 1, -3, keys[0].time, keys[cycle.count - 1].time};
        for (int i = 0; i < 5; i++) {
            double at = curve_cycle_at(cycle, seams[i]), nudge = 1e-9;
            assert_near((at - curve_cycle_at(cycle, seams[i] - nudge)) / nudge,
                        (curve_cycle_at(cycle, seams[i] + nudge) - at) / nudge, 0.2);
        }
    }
}

static void a_cycle_does_not_stop_at_its_first_key(void **state) {
    (void)state;
    Key keys[] = {{.time = 0, .value = 0},
                  {.time = 0.25, .value = 1},
                  {.time = 0.5, .value = 0},
                  {.time = 0.75, .value = -1}};
    curve_settle_cycle_slopes(keys, 4);
    Curve cycle = {keys, 4};
    assert_near((curve_cycle_at(cycle, 1e-7) - curve_cycle_at(cycle, -1e-7)) / 2e-7, 4, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_pass_through_their_keys_stay_between_them_and_hold_exactly),
        cmocka_unit_test(smooth_is_pchip_and_level_at_the_ends),
        cmocka_unit_test(each_ease_shapes_the_span_after_its_key),
        cmocka_unit_test(slopes_give_the_cubic_that_has_them),
        cmocka_unit_test(a_cycle_has_no_hitch_where_it_wraps),
        cmocka_unit_test(a_cycle_does_not_stop_at_its_first_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
