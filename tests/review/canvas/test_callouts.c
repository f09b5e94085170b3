#include "support/unit.h"

#include "review/canvas/canvas.h"

enum { MOST = 90, LEFT = 100, RIGHT = 500 };

static double side_of(const Callout *line, Spot spot) {
    return (line->end.x - line->spot.x) * (spot.y - line->spot.y) -
           (line->end.y - line->spot.y) * (spot.x - line->spot.x);
}

// By more than a hair: a spot may lie on another's leader.
static bool straddles(const Callout *a, const Callout *b) {
    double first = side_of(a, b->spot), second = side_of(a, b->end);
    return first * second < 0 && fmin(fabs(first), fabs(second)) > 20;
}

static void labels_keep_apart_and_inside_and_leaders_do_not_cross(void **state) {
    (void)state;
    for (int seed = 0; seed < 100; seed++) {
        Dice dice = {(uint64_t)seed, 0};
        int count = 1 + dice_below(&dice, MOST), seen[MOST] = {0};
        double height = fmax(callouts_height(count), 400), crowd = seed % 3 / 2.0;
        Callout callouts[MOST];
        for (int i = 0; i < count; i++) {
            Vec3 at = dice_vec(&dice, 0, crowd);
            callouts[i] = (Callout){.index = i, .spot = {150 + 300 * at.x, height * at.y}};
        }
        callouts_place(callouts, count, LEFT, RIGHT, height);
        for (const Callout *a = callouts; a < callouts + count; a++) {
            assert_int_equal(seen[a->index]++, 0);
            assert_near(a->end.x, a->on_right ? RIGHT : LEFT, 0);
            assert_near(a->end.y, height / 2, (height - CALLOUT_HEIGHT) / 2);
            for (const Callout *b = callouts; b < a; b++) {
                assert_true(a->on_right != b->on_right ||
                            fabs(a->end.y - b->end.y) > CALLOUT_HEIGHT - 1e-9);
                assert_false(straddles(a, b) && straddles(b, a));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_keep_apart_and_inside_and_leaders_do_not_cross),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
