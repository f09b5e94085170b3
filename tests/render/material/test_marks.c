// Marks, against the areas and places that geometry gives them.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/shoot.h"

#include <stdio.h>

enum { SIDE = 100 };
static const double PIXEL = 0.01; // metres, on the face

// White marks on the +Z face of a black box, which fills the picture from x, y = -0.5 to 0.5.
static Shoot painted(const char *placing, const char *marks) {
    return shoot_start(
        (RenderOptions){0},
        "dowel: 1\nsize: [100, 100]\nsky: {light: 0}\n"
        "lights: {l: {at: [0, 0, 1], color: '#ffffff', power: 0.15, shadows: false}}\n"
        "materials: {m: {kind: felt, color: '#000000', grain: 0, bevel: 0},"
        " w: {kind: felt, color: '#ffffff'}}\n"
        "set: {box: {size: [2, 2, 2], facets: [4, 1], material: m, %s marks: {%s}}}\n"
        "shots: [{name: a, from: 0, camera: {at: [0, 0, 30.6449], target: [0, 0, 0], fov: 2}}]\n",
        placing, marks);
}

typedef struct {
    double area; // square metres
    Vec3 middle;
    double lean; // the mean of x × y about the middle
    int partly;  // pixels that are neither bare nor covered
} Blot;

static double full_light(void) {
    Shoot shoot = painted("", "all: {facing: right, size: 2, material: w}");
    const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += shoot_light(&shoot, picture, i % SIDE, i / SIDE, 1);
    shoot_end(&shoot);
    return sum / (SIDE * SIDE);
}

static Blot measure(const char *placing, const char *marks) {
    double full = full_light(), total = 1e-30;
    Shoot shoot = painted(placing, marks);
    const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
    Blot blot = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            double cover = shoot_light(&shoot, picture, x, y, 1) / full;
            if (cover < 0.01)
                continue;
            Vec3 at = {(x + 0.5) * PIXEL - 0.5, 0.5 - (y + 0.5) * PIXEL, 0};
            total += cover;
            blot.middle = vec_add(blot.middle, vec_scale(at, cover));
            blot.lean += at.x * at.y * cover;
            blot.partly += cover > 0.1 && cover < 0.9;
        }
    shoot_end(&shoot);
    blot.area = total * PIXEL * PIXEL;
    blot.middle = vec_scale(blot.middle, 1 / total);
    blot.lean = blot.lean / total - blot.middle.x * blot.middle.y;
    return blot;
}

static void an_oval_has_its_area_and_a_smooth_edge_at_any_depth(void **state) {
    (void)state;
    Blot blot =
        measure("", "o: {at: [0.1, -0.2, -7], facing: right, size: [0.3, 0.1], material: w}");
    assert_near(blot.area, PI * 0.3 * 0.1, 0.002);
    assert_vec_near(blot.middle, ((Vec3){0.1, -0.2, 0}), 0.002);
    assert_in_range(blot.partly, 60, 200); // its rim is 134 pixels long
}

static void a_mark_is_cast_along_its_direction_onto_one_side(void **state) {
    (void)state;
    Blot slanted = measure("", "o: {at: [0, 0, 1.8], facing: [1, 0, 1], size: 0.1, material: w}");
    assert_vec_near(slanted.middle, ((Vec3){0.2, 0, 0}), 0.002);
    assert_near(slanted.area, PI * 0.01 * sqrt(2), 0.002);
    assert_near(measure("", "o: {facing: left, size: 0.1, material: w}").area, 0, 1e-9);
    assert_near(measure("", "o: {facing: left, through: true, size: 0.1, material: w}").area,
                PI * 0.01, 0.001);
}

static void marks_turn_with_their_part_unless_placed_in_the_world(void **state) {
    (void)state;
    const char *pitched = "turn: [0, 90, 0],";
    assert_vec_near(
        measure(pitched, "o: {at: [0.3, 0, 0], facing: right, size: 0.1, material: w}").middle,
        ((Vec3){0, 0.3, 0}), 0.002);
    assert_vec_near(
        measure(pitched,
                "o: {frame: world, at: [0.3, 0, 0], facing: right, size: 0.1, material: w}")
            .middle,
        ((Vec3){0.3, 0, 0}), 0.002);
    // An ellipse turned 45° anticlockwise has a product moment of (a² - b²) / 8.
    assert_near(measure("", "o: {facing: right, size: [0.3, 0.1], turn: 45, material: w}").lean,
                0.01, 3e-4);
}

static void a_star_mirrors_place_side_and_turn(void **state) {
    (void)state;
    const char *oval =
        "o_*: {at: [0.2, 0.1, 1], facing: right, size: [0.2, 0.1], turn: 30, material: w}";
    Blot right = measure("", oval), left = measure("turn: [180, 0, 0],", oval);
    assert_near(left.area, right.area, 0.001);
    assert_vec_near(left.middle, ((Vec3){-0.2, 0.1, 0}), 0.002);
    assert_true(right.lean > 0.003);
    assert_near(left.lean, -right.lean, 1e-4);
}

#define LINE "l: {from: [-0.4, 0, 0], to: [0.4, 0, 0], facing: right, material: w, "

static void lines_arcs_and_dashes_have_their_areas(void **state) {
    (void)state;
    assert_near(measure("", LINE "width: 0.04}").area, 0.8 * 0.04 + PI * 0.0004, 0.001);
    assert_near(measure("", LINE "width: 0.002}").area, 0.8 * 0.002, 0.0004); // a fifth of a pixel
    // Five stadiums, each 0.68 of its share of the line.
    assert_near(measure("", LINE "width: 0.04, dashes: 5}").area,
                5 * ((0.16 * 0.68 - 0.04) * 0.04 + PI * 0.0004), 0.001);
    // The parabola y = 0.2 - 1.25 x² is 0.918 long, and its centroid is 0.1265 high.
    Blot arc = measure("", LINE "width: 0.02, via: [0.2, 0.15, 0]}");
    assert_near(arc.area, 0.918 * 0.02 + PI * 0.0001, 0.001);
    assert_vec_near(arc.middle, ((Vec3){0, 0.1265, 0}), 0.005);
}

static void later_marks_cover_earlier_and_edges_can_be_changed(void **state) {
    (void)state;
#define DISC "o: {facing: right, size: 0.3, material: w"
    Blot plain = measure("", DISC "}"), ragged = measure("", DISC ", ragged: 0.4}");
    assert_near(measure("", DISC "}, p: {facing: right, size: 0.2, material: m}").area, PI * 0.05,
                0.004);
    assert_near(measure("", DISC ", opacity: 0.5}").area, plain.area / 2, 0.004);
    assert_true(measure("", DISC ", soft: 0.5}").partly > 10 * plain.partly);
    assert_true(ragged.partly > plain.partly || fabs(ragged.area - plain.area) > 0.005);
    assert_near(ragged.area, plain.area, 0.4 * plain.area);
}

static void mistakes_are_named_once(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"at: [1, 0, 0]", "needs 'size'"},
        {"size: 0.1", "needs a direction"},
        {"size: 0.1, facing: frnot", "front"},
        {"size: 0.1, facing: top, frame: joint", "part world"},
        {"size: 0.1, facing: top, material: nope", "unknown material"},
        {"size: 0.1, facing: top, material: m, color: '#ffffff'", "has a material"},
        {"size: 0.1, facing: top, dashes: 3", "unknown key"},
        {"from: [1, 0, 0]", "needs 'to'"},
        {"from: [1, 0, 0], to: [2, 0, 0]", "no length"},
        {"from: [1, 0, 0], to: [1, 1, 0], via: [1, 3, 1], facing: front", "between its ends"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        char text[256];
        snprintf(text, sizeof text,
                 "dowel: 1\nmaterials: {m: {}}\nset: {p: {size: [1, 1, 1], marks: {a: {%s}}}}\n",
                 cases[k][0]);
        assert_finding(text, SEVERITY_ERROR, 3, cases[k][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_oval_has_its_area_and_a_smooth_edge_at_any_depth),
        cmocka_unit_test(a_mark_is_cast_along_its_direction_onto_one_side),
        cmocka_unit_test(marks_turn_with_their_part_unless_placed_in_the_world),
        cmocka_unit_test(a_star_mirrors_place_side_and_turn),
        cmocka_unit_test(lines_arcs_and_dashes_have_their_areas),
        cmocka_unit_test(later_marks_cover_earlier_and_edges_can_be_changed),
        cmocka_unit_test(mistakes_are_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
