#include "support/unit.h"

#include "core/base/arena.h"
#include "core/math/exact.h"
#include "film/pose/contact.h"
#include "support/project.h"

#include <stdlib.h>

// A figure 1 m tall on a block 0.2 m long, whose origin is 0.02 m above its sole.
static Project *block_film(const char *set, const char *keys) {
    Arena *arena = arena_create();
    Project *project = project_from_text(arena_format(
        arena,
        "dowel: 1\nset: {%s}\nactors: {block: {keys: {%s}}}\n"
        "rigs:\n  block:\n    parts:\n      foot: {size: [0.1, 0.02, 0.05], facets: [4, 1]}\n"
        "      leg: {at: [0, 0.5, 0], size: [0.01, 0.5, 0.01]}\n"
        "    points: {sole: {at: [0, -0.02, 0]}}\n    feet: {only: {part: foot, point: sole}}\n",
        set, keys));
    arena_destroy(arena);
    return project;
}

static Contact contact_of(const char *set, const char *keys) {
    Project *project = block_film(set, keys);
    Footing *footing = footing_create(&project->film);
    Pose *pose = pose_create_at(&project->film, 0);
    Contact contact = footing_contact(footing, pose, 0, 0);
    pose_destroy(pose);
    footing_destroy(footing);
    project_destroy(project);
    return contact;
}

static void a_tilted_foot_is_measured_at_its_corner(void **state) {
    (void)state;
    assert_near(contact_of("", "y: 0.02, pitch: 30").clearance,
                0.02 - 0.1 * sin(PI / 6) - 0.02 * cos(PI / 6), 1e-7);
}

static void a_foot_lands_on_ground_parts_and_else_at_zero(void **state) {
    (void)state;
    const char *set = "step: {at: [0, 0.2, 0], size: [1, 0.1, 1], shape: [0.1, 0.1], ground: true},"
                      "prop: {at: [5, 0.2, 0], size: [1, 0.1, 1]},"
                      "loft: {at: [0, 3, 0], size: [9, 0.1, 9], facets: 4, ground: true}";
    assert_near(contact_of(set, "y: 0.33").clearance, 0.01, 1e-7);
    assert_int_equal(contact_of(set, "y: 0.33").ground, 0);
    assert_near(contact_of(set, "x: 5, y: 0.33").clearance, 0.31, 1e-7);
    assert_int_equal(contact_of(set, "x: 5, y: 0.33").ground, -1);
    assert_near(contact_of(set, "y: 0.3").clearance, -0.02, 1e-7);
}

static void a_foot_bridges_the_gap_between_boards(void **state) {
    (void)state;
    const char *set =
        "board_*: {at: [0, -1.02, 0.1], size: [1, 0.02, 0.09], facets: [4, 1], ground: true}";
    assert_near(contact_of(set, "y: -0.98").clearance, 0, 1e-7);
}

// The foot is rolled by 45°, and its lowest edge is at `z`. The boards' tops are at y = -1, with a
// gap at z = 0 that is 0.02 m deep.
static double clearance_over_gap(double width, double y, double z) {
    Arena *arena = arena_create();
    const char *set = arena_format(
        arena,
        "board_*: {at: [0, -1.01, 0.1], size: [1, 0.01, %.9f], facets: [4, 1], ground: true},"
        "joist: {at: [0, -1.03, 0], size: [1, 0.01, 1], facets: [4, 1], ground: true}",
        0.1 - width / 2);
    const char *keys = arena_format(arena, "y: %.9f, z: %.9f, roll: 45", y + 0.07 * sqrt(0.5),
                                    z - 0.03 * sqrt(0.5));
    Contact contact = contact_of(set, keys);
    assert_near(contact.at.z, z, 1e-6);
    arena_destroy(arena);
    return contact.clearance;
}

static void a_foot_on_its_edge_is_borne_anywhere_over_a_narrow_gap(void **state) {
    (void)state;
    for (int mm = -7; mm <= 7; mm++) {
        assert_near(clearance_over_gap(0.015, -1, mm * 0.001), 0, 1e-6);
        assert_near(clearance_over_gap(0.015, -0.99, mm * 0.001), 0.01, 1e-6);
    }
}

static void a_gap_of_over_two_centimetres_bears_nothing(void **state) {
    (void)state;
    for (int mm = -10; mm <= 10; mm++)
        assert_near(clearance_over_gap(0.021, -1, mm * 0.001), 0.02, 1e-6);
}

static void an_edge_that_is_down_a_gap_stands_on_its_bottom(void **state) {
    (void)state;
    assert_near(clearance_over_gap(0.015, -1.02, 0), 0, 1e-6);
}

static void the_ground_follows_a_curved_part(void **state) {
    (void)state;
    Project *project = block_film("mound: {at: [1, 0, 0], size: [2, 0.5, 1], ground: true}", "");
    Ground *ground = ground_create(&project->film);
    Dice dice = {.seed = 7};
    for (int i = 0; i < 300; i++) {
        Vec3 unit = dice_vec(&dice, -1, 1);
        double inside = 1 - unit.x * unit.x - unit.z * unit.z;
        GroundLevel level = ground_under(ground, (Vec3){1 + 2 * unit.x, 1, unit.z}, 1);
        assert_int_equal(level.piece, inside > 0 ? 0 : -1);
        assert_near(level.height, inside > 0 ? 0.5 * sqrt(inside) : 0, 1e-7);
    }
    ground_destroy(ground);
    project_destroy(project);
}

static void touchdowns_are_timed_between_frames(void **state) {
    (void)state;
    Project *project =
        block_film("", "y: [[0, 0.02], [0.5, 0.22, linear], [1.01, 0.02], [2, 0.02, linear],"
                       "[2.5, 0.12, linear], [3, -0.03]]");
    Touchdowns found = touchdowns_find(&project->film);
    assert_int_equal(found.count, 2);
    assert_near(found.items[0].time, 1.01, 1e-5);
    assert_near(found.items[0].speed, 0.2 / 0.51, 1e-6);
    assert_near(found.items[1].time, 2.5 + 0.5 * 0.1 / 0.15, 1e-5);
    free(found.items);
    project_destroy(project);
}

static void a_foot_that_never_lifts_or_never_lands_has_no_touchdown(void **state) {
    (void)state;
    const char *keys[] = {"y: [[0, 0.02], [1, 0.022], [2, 0.02]]", "y: [[0, 0.2], [1, 0.024]]"};
    for (int i = 0; i < 2; i++) {
        Project *project = block_film("", keys[i]);
        assert_int_equal(touchdowns_find(&project->film).count, 0);
        project_destroy(project);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_foot_is_measured_at_its_corner),
        cmocka_unit_test(a_foot_lands_on_ground_parts_and_else_at_zero),
        cmocka_unit_test(a_foot_bridges_the_gap_between_boards),
        cmocka_unit_test(a_foot_on_its_edge_is_borne_anywhere_over_a_narrow_gap),
        cmocka_unit_test(a_gap_of_over_two_centimetres_bears_nothing),
        cmocka_unit_test(an_edge_that_is_down_a_gap_stands_on_its_bottom),
        cmocka_unit_test(the_ground_follows_a_curved_part),
        cmocka_unit_test(touchdowns_are_timed_between_frames),
        cmocka_unit_test(a_foot_that_never_lifts_or_never_lands_has_no_touchdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
