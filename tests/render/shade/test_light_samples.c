// Light that is interpolated between samples, against light that is found at every fragment.
#include "support/shoot.h"
#include "support/unit.h"

#include <stdlib.h>

typedef struct {
    double decibels;
    int changed, far_out; // pixels; the second by more than 16 levels
    int shaded;           // that are darker than 150 levels
} Difference;

static Difference compare(const char *scene, double sun_size, double turn) {
    Shoot shoots[2];
    const uint8_t *pictures[2];
    for (int k = 0; k < 2; k++) {
        shoots[k] =
            shoot_start((RenderOptions){480, 272, .full_rate = k},
                        "dowel: 1\nduration: 1\nsky: {light: 0.2}\n"
                        "materials: {white: {kind: paint, color: '#dddddd', grain: 0}}\n"
                        "lights: {sun: {kind: sun, at: [2, 3, 0.7], size: %g}}\n"
                        "shots: [{from: 0, camera: {at: [%g, 2, 2.5], target: [0, 0, 0]}}]\n"
                        "set:\n  floor: {at: [0, -0.1, 0], size: [30, 0.1, 30], facets: [4, 1], "
                        "material: white}\n%s",
                        sun_size, turn, scene);
        pictures[k] = renderer_draw_color(shoots[k].renderer, 0);
    }
    Difference difference = {0};
    double squares = 0;
    int pixels = shoots->width * shoots->height;
    for (size_t i = 1; i < 4 * (size_t)pixels; i += 4) {
        int gap = abs(pictures[0][i] - pictures[1][i]);
        squares += gap * gap;
        difference.changed += gap > 0;
        difference.far_out += gap > 16;
        difference.shaded += pictures[1][i] < 150;
    }
    difference.decibels = 10 * log10(255 * 255 / (squares / pixels));
    shoot_end(&shoots[0]);
    shoot_end(&shoots[1]);
    return difference;
}

static void assert_alike(const char *scene, double sun_size) {
    for (int turn = -2; turn <= 2; turn += 2) {
        Difference difference = compare(scene, sun_size, turn);
        print_message("%.1f dB, %d far out, %d shaded, %d changed\n", difference.decibels,
                      difference.far_out, difference.shaded, difference.changed);
        assert_true(difference.changed > 0 && difference.shaded > 500);
        assert_true(difference.decibels > 45);
        assert_true(difference.far_out < difference.shaded / 100);
    }
}

// A sun of 1.2° is about the smallest whose shadows are sampled. These are a few pixels wide, and
// run along rows, down columns and aslant.
static void thin_sharp_shadows_stay_whole(void **state) {
    (void)state;
    assert_alike("  bar: {at: [0.2, 0.3, -0.8], size: [1.2, 0.01, 0.01], facets: [4, 1], material: "
                 "white, row: {count: 9, step: [0, 0, 0.21]}}\n"
                 "  rail: {at: [-0.8, 0.3, 0], size: [0.008, 0.008, 1], facets: [4, 1], material: "
                 "white, row: {count: 9, step: [0.23, 0, 0]}}\n",
                 1.2);
}

static void edges_and_contacts_keep_their_shape(void **state) {
    (void)state;
    const char *scene =
        "  box: {at: [0.4, 0.3, 0], turn: [25, 0, 0], size: [0.3, 0.3, 0.3], facets: [4, 1], "
        "material: white}\n"
        "  ball: {at: [-0.5, 0.25, 0.4], size: [0.25, 0.25, 0.25], material: white}\n";
    assert_alike(scene, 1.2);
    assert_alike(scene, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(thin_sharp_shadows_stay_whole),
                                       cmocka_unit_test(edges_and_contacts_keep_their_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
