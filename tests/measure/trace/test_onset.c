#include "support/unit.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "measure/trace/trace.h"

// At one frame a second, so that a rule's seconds are frames.
static Onset find(Measure measure, int start, const double *numbers, int count) {
    Vec3 values[32];
    for (int i = 0; i < count; i++)
        values[i] = (Vec3){numbers[i], 0, 0};
    return onset_find(&(Film){.rate = {1, 1}, .frame_count = count}, &measure, values, start);
}

#define FIND(measure, start, numbers) find(measure, start, numbers, COUNT_OF(numbers))

static const Measure RISE = {.change = CHANGE_RISES, .amount = 2};

static void a_rise_is_measured_from_the_lowest_value_since_the_start(void **state) {
    (void)state;
    const double dip[] = {5, 4, 1, 2, 2.9, 3, 9};
    assert_int_equal(FIND(RISE, 0, dip).frame, 5);
    assert_int_equal(FIND(RISE, 0, dip).baseline, 2);
    assert_int_equal(FIND(RISE, 3, dip).frame, 6);
}

static void a_change_the_other_way_is_not_seen(void **state) {
    (void)state;
    const double falling[] = {5, 5, 4, 3, 0};
    assert_int_equal(FIND(RISE, 0, falling).frame, -1);
    assert_int_equal(FIND(((Measure){.change = CHANGE_FALLS, .amount = 2}), 0, falling).frame, 3);
    assert_int_equal(FIND(((Measure){.change = CHANGE_MOVES, .amount = 2}), 0, falling).frame, 3);
}

static void within_ignores_a_slow_drift(void **state) {
    (void)state;
    Measure quick = RISE;
    quick.within = 2;
    const double drift[] = {0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5.5};
    assert_int_equal(FIND(RISE, 0, drift).frame, 4);
    assert_int_equal(FIND(quick, 0, drift).frame, 8);
}

static void rest_waits_for_the_last_movement_to_end(void **state) {
    (void)state;
    Measure rested = RISE;
    rested.rest = 2;
    const double twice[] = {0, 3, 6, 9, 9.2, 9.1, 9, 12};
    assert_int_equal(FIND(RISE, 0, twice).frame, 1);
    assert_int_equal(FIND(rested, 0, twice).frame, 7);
}

static void until_ignores_a_fidget_but_keeps_the_first_crossing(void **state) {
    (void)state;
    Measure whole = RISE;
    whole.until = 6;
    const double fidget[] = {0, 3, 4, 0, 0, 2, 4, 7}, only_fidget[] = {0, 3, 4, 4};
    assert_int_equal(FIND(whole, 0, fidget).frame, 5);
    assert_int_equal(FIND(whole, 0, only_fidget).frame, -1);
}

static void with_within_a_change_that_stalls_is_a_fidget_too(void **state) {
    (void)state;
    Measure whole = RISE;
    whole.until = 6;
    whole.within = 2;
    const double stalls[] = {0, 3, 3, 3, 3, 3, 5, 7, 9};
    assert_int_equal(FIND(whole, 0, stalls).frame, 6);
}

static void frames_with_nothing_to_see_are_passed_over(void **state) {
    (void)state;
    const double hidden[] = {NAN, NAN, 7, NAN, 8, 9};
    assert_int_equal(FIND(RISE, 0, hidden).frame, 5);
}

// It wavers by 3.6 about a level, which is more than half of the amount and less than all of it.
static void a_rest_may_waver_by_anything_under_the_amount(void **state) {
    (void)state;
    const Measure rested = {.change = CHANGE_MOVES, .amount = 4, .rest = 6};
    for (int phase = 0; phase < 360; phase += 15) {
        double wavers[24] = {90, 60, 30};
        for (int i = 3; i < COUNT_OF(wavers); i++)
            wavers[i] =
                1.8 * exact_sincos_degrees(phase + 45 * i).sin + (i < 18 ? 0 : 9 * (i - 17));
        assert_int_equal(FIND(rested, 0, wavers).frame, 18);
    }
}

static void a_drift_past_the_amount_is_not_the_start_of_a_later_movement(void **state) {
    (void)state;
    const Measure whole = {.change = CHANGE_MOVES, .amount = 2, .until = 20, .rest = 2};
    const double drifts[] = {0, 0, 0, 0.7, 1.4, 2.1, 2.4, 2.4, 2.4, 2.4, 9, 30};
    assert_int_equal(FIND(whole, 0, drifts).frame, 10);
}

static void a_slow_movement_after_a_rest_is_still_found(void **state) {
    (void)state;
    const Measure whole = {.change = CHANGE_MOVES, .amount = 2, .until = 4, .rest = 2};
    const double creeps[] = {0, 0, 0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5};
    assert_int_equal(FIND(whole, 0, creeps).frame, 6);
}

static void settling_is_the_first_stillness_after_a_movement(void **state) {
    (void)state;
    const Measure settles = {.change = CHANGE_SETTLES, .amount = 1, .rest = 2};
    const double stops[] = {0, 0, 0, 0, 3, 6, 6.5, 9, 9.5, 9.4, 9.5}, still[] = {0, 0, 0, 0};
    assert_int_equal(FIND(settles, 0, stops).frame, 7);
    assert_int_equal(FIND(settles, 0, still).frame, -1);
}

// The breath spans a little more than the amount. The movement has gone 4 in its second frame.
static void the_phase_of_a_breath_does_not_move_an_onset(void **state) {
    (void)state;
    enum { FRAMES = 96, START = 70 };
    Measure measure = {.change = CHANGE_MOVES, .amount = 4, .until = 30, .rest = 0.75};
    for (int phase = 0; phase < 360; phase += 5) {
        Vec3 values[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            double moved = i > START ? 2 * (i - START) * (i - START) : 0;
            values[i] = (Vec3){2.6 * exact_sincos_degrees(phase + 6.75 * i).sin + moved, 0, 0};
        }
        Film film = {.rate = {24, 1}, .frame_count = FRAMES};
        assert_int_equal(onset_find(&film, &measure, values, 0).frame, START + 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rise_is_measured_from_the_lowest_value_since_the_start),
        cmocka_unit_test(a_change_the_other_way_is_not_seen),
        cmocka_unit_test(within_ignores_a_slow_drift),
        cmocka_unit_test(rest_waits_for_the_last_movement_to_end),
        cmocka_unit_test(until_ignores_a_fidget_but_keeps_the_first_crossing),
        cmocka_unit_test(with_within_a_change_that_stalls_is_a_fidget_too),
        cmocka_unit_test(frames_with_nothing_to_see_are_passed_over),
        cmocka_unit_test(a_rest_may_waver_by_anything_under_the_amount),
        cmocka_unit_test(the_phase_of_a_breath_does_not_move_an_onset),
        cmocka_unit_test(a_drift_past_the_amount_is_not_the_start_of_a_later_movement),
        cmocka_unit_test(a_slow_movement_after_a_rest_is_still_found),
        cmocka_unit_test(settling_is_the_first_stillness_after_a_movement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
