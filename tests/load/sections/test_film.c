// What a film's text comes to.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/project.h"

#include <stdio.h>

static void frame_rates_are_exact_ratios(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int frames, seconds;
    } RATES[] = {{"24", 24, 1},          {"24000/1001", 24000, 1001},
                 {"29.97", 30000, 1001}, {"23.976", 24000, 1001},
                 {"12.5", 25, 2},        {"50/2", 25, 1},
                 {"0.1", 1, 10},         {"120.0005", 240001, 2000}};
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        char text[64];
        snprintf(text, sizeof text, "{dowel: 1, duration: 10, fps: %s}", RATES[i].text);
        Project *project = project_from_text(text);
        assert_int_equal(project->film.rate.frames, RATES[i].frames);
        assert_int_equal(project->film.rate.seconds, RATES[i].seconds);
        assert_int_equal(project->film.frame_count,
                         lround(10.0 * RATES[i].frames / RATES[i].seconds));
        project_destroy(project);
    }
}

static void shots_are_sorted_and_cut_on_the_nearest_frame(void **state) {
    (void)state;
    Project *project = project_from_text(
        "{dowel: 1, duration: 4, shots: [{name: c, from: 82f}, {name: a}, {name: b, from: 1.03}]}");
    const Film *film = &project->film;
    assert_int_equal(film->shot_count, 3);
    assert_string_equal(film->shots[film_shot(film, 24)].name, "a");
    assert_string_equal(film->shots[film_shot(film, 25)].name, "b");
    assert_int_equal(film->shots[1].end_frame, 82);
    assert_int_equal(film->shots[2].end_frame, 96);
    project_destroy(project);
}

static void a_rig_overrides_what_it_extends(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nactors: {tall: {}, base: {}}\nrigs:\n"
        "  tall: {extends: base, joints: {arm_left: {offset: [0, 2, 0]}, hat: {parent: body}}}\n"
        "  base: {joints: {body: {}, arm_*: {parent: body, offset: [0, 1, 0.5]}}}\n");
    const Rig *tall = project->film.actors[0].rig, *base = project->film.actors[1].rig;
    assert_int_equal(tall->joint_count, 4);
    assert_int_equal(base->joint_count, 3);
    const Joint *arm = &tall->joints[names_find(&tall->joint_names, "arm_left")];
    assert_string_equal(tall->joints[arm->parent].name, "body");
    assert_vec_near(arm->offset, ((Vec3){0, 2, 0}), 0);
    assert_vec_near(base->joints[names_find(&base->joint_names, "arm_left")].offset,
                    ((Vec3){0, 1, -0.5}), 0);
    project_destroy(project);
}

static void a_starred_row_of_parts_has_a_true_mirror_image(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nset:\n  post_*: {at: [1, 2, 3], turn: [10, 20, 30], size: [1, 2, 3],"
        " row: {count: 2, step: [0, 1, 1]}}\n");
    const Piece *pieces = project->film.pieces;
    assert_int_equal(project->film.piece_count, 4);
    assert_string_equal(pieces[1].name, "set.post_right_2");
    assert_string_equal(pieces[3].name, "set.post_left_2");
    assert_vec_near(pieces[1].part->placement.origin, ((Vec3){1, 3, 4}), 0);
    Vec3 right = transform_point(&pieces[1].part->placement, (Vec3){0.1, 0.2, 0.3});
    assert_vec_near(transform_point(&pieces[3].part->placement, (Vec3){0.1, 0.2, -0.3}),
                    ((Vec3){right.x, right.y, -right.z}), 1e-15);
    project_destroy(project);
}

static void aliases_and_merge_keys_are_expanded(void **state) {
    (void)state;
    Project *project = project_from_text("dowel: 1\nset:\n  a: &peg {size: [1, 2, 3], shape: [0.1, "
                                         "1]}\n  b: {<<: *peg, size: [4, 5, 6]}\n  c: *peg\n");
    const Piece *pieces = project->film.pieces;
    assert_string_equal(pieces[0].name, "set.a");
    assert_true(pieces[1].part->shape.superquadric.size.x == 4 &&
                pieces[1].part->shape.superquadric.e1 == 0.1);
    assert_true(pieces[2].part->shape.superquadric.size.x == 1);
    project_destroy(project);
}

static void colours_become_linear_light(void **state) {
    (void)state;
    Project *project = project_from_text("{dowel: 1, materials: {m: {color: '#FF800a'}}}");
    Color color = project->film.look.materials[1].color;
    assert_near(color.r, 1, 1e-15);
    assert_near(color.g, 0.2158605, 1e-7);
    assert_near(color.b, 0.0030353, 1e-7);
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_rates_are_exact_ratios),
        cmocka_unit_test(shots_are_sorted_and_cut_on_the_nearest_frame),
        cmocka_unit_test(a_rig_overrides_what_it_extends),
        cmocka_unit_test(a_starred_row_of_parts_has_a_true_mirror_image),
        cmocka_unit_test(aliases_and_merge_keys_are_expanded),
        cmocka_unit_test(colours_become_linear_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
