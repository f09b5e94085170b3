#include "support/shoot.h"
#include "support/unit.h"

#include <sys/resource.h>

static const int64_t MEGABYTE = 1 << 20;

static int frames_at_once(int threads, int height, int64_t megabytes, bool lit) {
    Error error;
    Pool *pool = pool_create(threads, &error);
    Shoot shoot = shoot_start(
        (RenderOptions){height * 16 / 9, height, .memory = megabytes * MEGABYTE, .pool = pool},
        "dowel: 1\nduration: 1\n"
        "shots: [{from: 0, camera: {at: [0, 1, 4], target: [0, 0, 0]}}]\n"
        "lights: {sun: {kind: sun, at: [1, 2, 3]}}\n");
    int count = budget_frames_at_once(shoot.context, lit);
    shoot_end(&shoot);
    pool_destroy(pool);
    return count;
}

static void frames_at_once_follow_the_budget_and_the_picture(void **state) {
    (void)state;
    assert_int_equal(frames_at_once(8, 720, 1, true), 1);
    assert_int_equal(frames_at_once(8, 720, 100000, true), 8);
    int at_720 = frames_at_once(32, 720, 2000, true),
        at_2160 = frames_at_once(32, 2160, 2000, true);
    assert_true(at_2160 < at_720 && at_720 < 32);
    // A 4K frame's floats alone take 16 bytes a pixel.
    assert_true((int64_t)at_2160 * 3840 * 2160 * 16 < 2000 * MEGABYTE);
    assert_true(frames_at_once(32, 2160, 2000, false) > at_2160);
}

static void the_usual_budget_keeps_within_a_limit_on_memory(void **state) {
    (void)state;
#ifdef __has_feature
#if __has_feature(address_sanitizer)
    skip(); // its shadow memory is far beyond any such limit
#endif
#endif
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_DATA, &before), 0);
    assert_true(budget_usual(1, 0) < budget_usual(2, 0));
    assert_int_equal(
        setrlimit(RLIMIT_DATA, &(struct rlimit){(rlim_t)(500 * MEGABYTE), before.rlim_max}), 0);
    int64_t budget = budget_usual(32, 3840 * 2160);
    assert_int_equal(setrlimit(RLIMIT_DATA, &before), 0);
    assert_in_range(budget, 100 * MEGABYTE, 400 * MEGABYTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_at_once_follow_the_budget_and_the_picture),
        cmocka_unit_test(the_usual_budget_keeps_within_a_limit_on_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
