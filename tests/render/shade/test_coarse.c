// Four pixels are shaded together only where the lens will blur them.
#include "support/unit.h"

#include "support/shoot.h"

enum { WIDTH = 96, HEIGHT = 240 };

// A wooden wall 1 m away, where a pixel is 1 mm, with a post across it. The aperture is filled in,
// then the focus.
#define WALL                                                                                       \
    "dowel: 1\nfps: 1\nduration: 2\nsize: [96, 240]\n"                                             \
    "set: {wall: {at: [0, 0, -1.1], size: [1, 1, 0.1], facets: [4, 1]},\n"                         \
    "  post: {at: [0, 0, -0.98], turn: [0, 17, 0], size: [0.004, 1, 0.004], facets: [4, 1]}}\n"    \
    "shots: [{from: 0, camera: {at: [0, 0, 0], target: [0, 0, -1], fov: 13.6855, aperture: %g,\n"  \
    "  focus: %s}}]\n"

// The share of 2 × 2 squares whose pixels have one light.
static double share_coarse(const Shoot *shoot) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y += 2)
        for (int x = 0; x < WIDTH; x += 2) {
            float light = renderer_light(shoot->renderer, x, y, 1);
            count += light == renderer_light(shoot->renderer, x + 1, y, 1) &&
                     light == renderer_light(shoot->renderer, x, y + 1, 1) &&
                     light == renderer_light(shoot->renderer, x + 1, y + 1, 1);
        }
    return 4.0 * count / (WIDTH * HEIGHT);
}

static double share_with(Quality quality, double aperture, const char *focus) {
    Shoot shoot = shoot_start((RenderOptions){.quality = quality}, WALL, aperture, focus);
    renderer_draw_color(shoot.renderer, 0);
    double share = share_coarse(&shoot);
    shoot_end(&shoot);
    return share;
}

// The wall's circle of confusion has a radius of 500 × aperture × |1 - 1 / focus| pixels.
static void only_a_blur_of_nearly_two_pixels_is_shaded_coarsely(void **state) {
    (void)state;
    assert_near(share_with(QUALITY_FINAL, 0.0064, "2"), 0, 0.01);
    assert_near(share_with(QUALITY_FINAL, 0.0076, "2"), 1, 0);
    assert_near(share_with(QUALITY_FINAL, 0.0108, "0.65"), 1, 0);
    assert_near(share_with(QUALITY_FINAL, 0.0108, "1"), 0, 0.01);
    assert_near(share_with(QUALITY_MASTER, 0.0108, "2"), 0, 0.01);
}

static double mean_of_square(const Shoot *shoot, int x, int y) {
    double sum = 0;
    for (int k = 0; k < 4; k++)
        sum += renderer_light(shoot->renderer, x + k % 2, y + k / 2, 1);
    return sum / 4;
}

static void a_coarse_square_has_the_light_of_its_four_pixels(void **state) {
    (void)state;
    Shoot fine = shoot_start((RenderOptions){0}, WALL, 0.0, "2");
    Shoot coarse = shoot_start((RenderOptions){0}, WALL, 0.02, "2");
    renderer_draw_color(fine.renderer, 0);
    renderer_draw_color(coarse.renderer, 0);
    double total = 0, bias = 0, error = 0;
    for (int y = 0; y < HEIGHT; y += 2)
        for (int x = 0; x < WIDTH; x += 2) {
            double wanted = mean_of_square(&fine, x, y), found = mean_of_square(&coarse, x, y);
            total += wanted;
            bias += found - wanted;
            error += fabs(found - wanted);
        }
    assert_near(bias / total, 0, 0.01);
    assert_near(error / total, 0, 0.03);
    shoot_end(&fine);
    shoot_end(&coarse);
}

static void pulling_focus_under_a_locked_camera_keeps_no_coarse_tile(void **state) {
    (void)state;
    Shoot shoot = shoot_start((RenderOptions){0}, WALL, 0.02, "[[0, 2], [1, 1]]");
    renderer_draw_color(shoot.renderer, 0);
    assert_near(share_coarse(&shoot), 1, 0);
    renderer_draw_color(shoot.renderer, 1);
    assert_near(share_coarse(&shoot), 0, 0.01);
    shoot_end(&shoot);
}

static void every_kernel_gives_the_same_pixels(void **state) {
    (void)state;
    Shoot usual = shoot_start((RenderOptions){0}, WALL, 0.02, "2");
    const uint8_t *expected = renderer_draw_color(usual.renderer, 0);
    for (int scalar = 0; scalar < 2; scalar++) {
        Shoot other =
            shoot_start((RenderOptions){.scalar = scalar, .narrow = true}, WALL, 0.02, "2");
        assert_memory_equal(renderer_draw_color(other.renderer, 0), expected, 4 * WIDTH * HEIGHT);
        shoot_end(&other);
    }
    shoot_end(&usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_blur_of_nearly_two_pixels_is_shaded_coarsely),
        cmocka_unit_test(a_coarse_square_has_the_light_of_its_four_pixels),
        cmocka_unit_test(pulling_focus_under_a_locked_camera_keeps_no_coarse_tile),
        cmocka_unit_test(every_kernel_gives_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
