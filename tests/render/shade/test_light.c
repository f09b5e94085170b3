// Light, colour and materials, against values worked out separately.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/shoot.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 96 };

#define HEAD "dowel: 1\nfps: 1\nduration: 2\nsize: [96, 96]\n"
#define FLOOR "set: {floor: {at: [0, -0.1, 0], size: [9, 0.1, 9], facets: [4, 1], material: m}}\n"
#define SHOT(camera) "shots: [{name: a, from: 0, camera: {" camera "}}]\n"
#define FROM_ABOVE SHOT("at: [0, 20, 0], target: [0, 0, 0], fov: 8")

// Felt has no highlight, and seen head on it returns 0.92 of its colour.
static double light_on_felt(const char *sky, const char *lights, Vec3 point) {
    Shoot shoot = shoot_start(
        (RenderOptions){0},
        HEAD
        "materials: {m: {kind: felt, color: '#ffffff', grain: 0}}\nsky: {%s}\nlights: {%s}\n" FLOOR
            FROM_ABOVE,
        sky, lights);
    double light = shoot_light_at(&shoot, renderer_draw_color(shoot.renderer, 0), point) / 0.92;
    shoot_end(&shoot);
    return light;
}

static void lights_follow_the_cosine_and_the_inverse_square(void **state) {
    (void)state;
    const char *sun = "l: {at: [4, 3, 0], color: '#ffffff', power: 0.5}";
    const char *lamp = "l: {kind: lamp, at: [0, 2, 0], color: '#ffffff', power: 1.6}";
    const char *spot = "l: {kind: spot, at: [0, 2, 0], color: '#ffffff', power: 1.6, cone: 50}";
    assert_near(light_on_felt("light: 0", sun, (Vec3){0, 0, 0}), 0.5 * 3 / 5, 0.005);
    assert_near(light_on_felt("light: 0", lamp, (Vec3){0, 0, 0}), 1.6 / 4, 0.005);
    assert_near(light_on_felt("light: 0", lamp, (Vec3){1, 0, 0}), 1.6 / 5 * 2 / sqrt(5), 0.005);
    assert_near(light_on_felt("light: 0", spot, (Vec3){0, 0, 0}), 1.6 / 4, 0.005);
    assert_true(light_on_felt("light: 0", spot, (Vec3){0.8, 0, 0}) > 0.02); // 21.8° off its axis
    assert_true(light_on_felt("light: 0", spot, (Vec3){1, 0, 0}) == 0);     // 26.6°
}

static void an_even_sky_lights_with_its_own_colour(void **state) {
    (void)state;
    const char *sky = "top: '#ffffff', horizon: '#ffffff', ground: '#000000', light: 0.3";
    assert_near(light_on_felt(sky, "", (Vec3){0, 0, 0}), 0.3, 0.005);
}

// Dither must not shift a colour, and must break up the bands between levels.
static void colours_under_the_knee_are_shown_as_written(void **state) {
    (void)state;
    for (int level = 0; level <= 176; level += level < 16 ? 2 : 20) {
        Shoot shoot =
            shoot_start((RenderOptions){0},
                        HEAD "sky: {top: '#%06x', horizon: '#%06x', ground: '#%06x'}\n" FROM_ABOVE,
                        level * 0x010101, level * 0x010101, level * 0x010101);
        const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
        int sum = 0, others = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_near(picture[4 * i + 1], level, 2);
            assert_int_equal(picture[4 * i + 3], 255);
            sum += picture[4 * i + 1];
            others += picture[4 * i + 1] != level;
        }
        assert_near((double)sum / (SIDE * SIDE), level, 0.15);
        assert_true(level ? others > SIDE * SIDE / 8 : others == 0);
        shoot_end(&shoot);
    }
}

// A bright square covers half of each pixel along its edge, in linear light.
static void edges_are_resolved_in_linear_light(void **state) {
    (void)state;
    for (Quality quality = QUALITY_FINAL; quality <= QUALITY_MASTER; quality += 2) {
        Shoot shoot = shoot_start(
            (RenderOptions){.quality = quality},
            HEAD "sky: {top: '#000000', horizon: '#000000', ground: '#000000'}\n"
                 "materials: {g: {kind: glow, color: '#ffffff', power: 0.4}}\n"
                 "set: {s: {at: [0, 0, -0.01], size: [0.045, 0.1, 0.01], facets: [4, 1], material: "
                 "g}}\n" SHOT("at: [0, 0, 0.48], target: [0, 0, 0], fov: 90")); // a pixel is 1 cm
        const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
        assert_near(shoot_light(&shoot, picture, 51, 48, 0), 0.4, 0.01);
        assert_near(shoot_light(&shoot, picture, 52, 48, 0), 0.2, 0.01);
        assert_true(shoot_light(&shoot, picture, 53, 48, 0) == 0);
        shoot_end(&shoot);
    }
}

// A plank and the camera above it are carried 5 km in the second frame.
static Shoot plank(const char *kind, const char *name, const char *size, double height) {
    return shoot_start(
        (RenderOptions){0},
        HEAD
        "materials: {m: {kind: %s, color: '#a08060'}}\nlights: {l: {at: [1, 2, 1], power: 0.6}}\n"
        "rigs: {r: {joints: {j: {}}, parts: {%s: {joint: j, size: %s, facets: [4, 1], material: "
        "m}}}}\n"
        "actors: {a: {rig: r, keys: {x: [[0, 0], [1, 5000]]}}}\n" SHOT(
            "at: [[0, [0, %f, 0]], [1, [5000, %f, 0]]], target: [[0, [0, 0, 0]], [1, [5000, 0, "
            "0]]], fov: 5"),
        kind, name, size, height, height);
}

// The mean change of green, in levels, from each pixel to one that is `step` further on.
static double change(const uint8_t *a, const uint8_t *b, int step) {
    double sum = 0;
    for (int y = 0; y < SIDE - 4; y++)
        for (int i = y * SIDE; i < (y + 1) * SIDE - 4; i++)
            sum += abs(a[4 * i + 1] - b[4 * (i + step) + 1]);
    return sum / ((SIDE - 4) * (SIDE - 4));
}

static void patterns_are_fixed_to_each_part_and_differ_between_parts(void **state) {
    (void)state;
    const char *const kinds[] = {"wood", "paint", "felt"};
    for (int k = 0; k < COUNT_OF(kinds); k++) {
        Shoot one = plank(kinds[k], "one", "[1, 0.01, 0.2]", 1),
              two = plank(kinds[k], "two", "[1, 0.01, 0.2]", 1);
        uint8_t before[4 * SIDE * SIDE];
        memcpy(before, renderer_draw_color(one.renderer, 0), sizeof before);
        assert_true(change(before, renderer_draw_color(one.renderer, 1), 0) < 0.05);
        assert_true(change(before, renderer_draw_color(two.renderer, 0), 0) > 1.5);
        shoot_end(&one);
        shoot_end(&two);
    }
}

static void grain_runs_along_the_longest_axis_and_fades_with_distance(void **state) {
    (void)state;
    for (int along_x = 0; along_x < 2; along_x++) {
        Shoot shoot = plank("wood", "p", along_x ? "[1, 0.01, 0.2]" : "[0.2, 0.01, 1]", 1);
        const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
        bool along_rows = (renderer_pose(shoot.renderer)->view.right.x != 0) == along_x;
        double rows = change(picture, picture, 3), columns = change(picture, picture, 3 * SIDE);
        assert_true(along_rows ? columns > 3 * rows : rows > 3 * columns);
        shoot_end(&shoot);
    }
    // A pixel is 10 cm here. Dither alone changes a pixel by 0.5 of a level from the next.
    Shoot far = plank("wood", "p", "[30, 0.01, 20]", 110);
    const uint8_t *picture = renderer_draw_color(far.renderer, 0);
    assert_true(change(picture, picture, 1) < 0.6 && change(picture, picture, SIDE) < 0.6);
    shoot_end(&far);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lights_follow_the_cosine_and_the_inverse_square),
        cmocka_unit_test(an_even_sky_lights_with_its_own_colour),
        cmocka_unit_test(colours_under_the_knee_are_shown_as_written),
        cmocka_unit_test(edges_are_resolved_in_linear_light),
        cmocka_unit_test(patterns_are_fixed_to_each_part_and_differ_between_parts),
        cmocka_unit_test(grain_runs_along_the_longest_axis_and_fades_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
