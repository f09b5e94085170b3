// Exposure, the tone curve, bloom and the vignette.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/shoot.h"

enum { SIDE = 160 };

// What dither leaves in the mean of 8 × 8 dark pixels: a fifth of a level.
static const double DITHER = 0.2 / 255 / 12.92;

// A glowing square, `half` metres from its middle to a side, on black. A pixel is 1 cm.
static Shoot glowing(const char *color, double power, double half, const char *camera) {
    return shoot_start(
        (RenderOptions){0},
        "dowel: 1\nfps: 1\nduration: 3\nsize: [160, 160]\n"
        "sky: {top: '#000000', horizon: '#000000', ground: '#000000'}\n"
        "materials: {g: {kind: glow, color: '%s', power: %f}}\n"
        "set: {s: {at: [0, 0, -0.01], size: [%f, %f, 0.01], facets: [4, 1], material: g}}\n"
        "camera: {%s}\nshots: [{camera: {at: [0, 0, 80], target: [0, 0, 0], fov: 1.145877}}]\n",
        color, power, half, half, camera);
}

// The mean colour shown in a square of pixels.
static Vec3 mean_shown(const Shoot *shoot, int frame, int left, int top, int side) {
    const uint8_t *picture = renderer_draw_color(shoot->renderer, frame);
    Vec3 sum = {0, 0, 0};
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            sum = vec_add(sum, (Vec3){shoot_shown(shoot, picture, x, y, 0),
                                      shoot_shown(shoot, picture, x, y, 1),
                                      shoot_shown(shoot, picture, x, y, 2)});
    return vec_scale(sum, 1.0 / (side * side));
}

static Vec3 shown_for(const char *color, double power) {
    Shoot shoot = glowing(color, power, 2, "bloom: 0");
    Vec3 shown = mean_shown(&shoot, 0, 0, 0, SIDE);
    shoot_end(&shoot);
    return shown;
}

static void each_stop_of_exposure_doubles_the_light(void **state) {
    (void)state;
    Shoot shoot = glowing("#ffffff", 0.1, 2, "exposure: [[0, -1], [1, 0], [2, 2]]");
    const double expected[] = {0.05, 0.1, 0.4};
    for (int frame = 0; frame < COUNT_OF(expected); frame++)
        assert_near(mean_shown(&shoot, frame, 0, 0, SIDE).y, expected[frame], 0.001);
    shoot_end(&shoot);
}

static void the_curve_rises_to_white_without_clipping_early(void **state) {
    (void)state;
    double before = 0;
    for (int stop = -9; stop <= 2; stop++) {
        double light = ldexp(1, stop), shown = shown_for("#ffffff", light).y;
        assert_true(shown > before * 1.05 && shown < 0.98);
        if (light < 0.45)
            assert_near(shown, light, 0.02 * light);
        before = shown;
    }
    assert_near(shown_for("#ffffff", 8).y, 1, 0.005);
}

// Hue is where green lies between blue and red.
static void bright_colours_keep_their_hue_and_pale_toward_white(void **state) {
    (void)state;
    double green = pow((0x90 / 255.0 + 0.055) / 1.055, 2.4), blue_before = -1;
    for (int stop = -2; stop <= 4; stop += 2) {
        Vec3 shown = shown_for("#ff9000", ldexp(1, stop));
        assert_near((shown.y - shown.z) / (shown.x - shown.z), green, 0.01);
        assert_true(shown.z > blue_before);
        blue_before = shown.z;
    }
    assert_true(blue_before > 0.75);
}

// The mean light shown on the black round a square of 8 × 8 pixels, times the picture's area.
static double light_spread(double power, const char *camera) {
    Shoot shoot = glowing("#ffffff", power, 0.04, camera);
    double all = mean_shown(&shoot, 0, 0, 0, SIDE).y * SIDE * SIDE;
    double own = mean_shown(&shoot, 0, SIDE / 2 - 4, SIDE / 2 - 4, 8).y * 64;
    shoot_end(&shoot);
    return all - own;
}

static void bloom_spreads_its_share_of_the_light_over_white_and_no_other(void **state) {
    (void)state;
    assert_near(light_spread(1, "bloom: 1"), 0, 1e-9);
    assert_near(light_spread(5, "bloom: 0"), 0, 1e-9);
    double spread = light_spread(5, "bloom: 0.2"), share = 0.2 * (5 - 1) * 64;
    assert_true(spread > 0.6 * share && spread < share); // the rest falls on the square itself
    assert_near(light_spread(2.5, "bloom: 0.2, exposure: 1"), spread, 0.01 * spread);
}

static void bloom_is_centred_and_fades_outward(void **state) {
    (void)state;
    Shoot shoot = glowing("#ffffff", 9, 0.04, "");
    double before = 1;
    for (int gap = 4; gap <= 28; gap += 8) {
        double right = mean_shown(&shoot, 0, SIDE / 2 + gap, SIDE / 2 - 4, 8).y;
        double left = mean_shown(&shoot, 0, SIDE / 2 - gap - 8, SIDE / 2 - 4, 8).y;
        double above = mean_shown(&shoot, 0, SIDE / 2 - 4, SIDE / 2 - gap - 8, 8).y;
        assert_true(right > 0 && right < before);
        assert_near(left, right, 0.05 * right + DITHER);
        assert_near(above, right, 0.05 * right + DITHER);
        before = right;
    }
    shoot_end(&shoot);
}

static void a_vignette_takes_its_share_from_the_corners(void **state) {
    (void)state;
    Shoot shoot = glowing("#ffffff", 0.4, 2, "vignette: 0.5");
    assert_near(mean_shown(&shoot, 0, SIDE / 2 - 2, SIDE / 2 - 2, 4).y, 0.4, 0.005);
    assert_near(mean_shown(&shoot, 0, 0, 0, 2).y, 0.2, 0.005);
    assert_near(mean_shown(&shoot, 0, SIDE - 2, SIDE - 2, 2).y, 0.2, 0.005);
    shoot_end(&shoot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stop_of_exposure_doubles_the_light),
        cmocka_unit_test(the_curve_rises_to_white_without_clipping_early),
        cmocka_unit_test(bright_colours_keep_their_hue_and_pale_toward_white),
        cmocka_unit_test(bloom_spreads_its_share_of_the_light_over_white_and_no_other),
        cmocka_unit_test(bloom_is_centred_and_fades_outward),
        cmocka_unit_test(a_vignette_takes_its_share_from_the_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
