// Valid films that once ran away, or were refused.
#include "film/shape/shape.h"
#include "support/project.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

// A chain of joints, each ten times as tall and a tenth as deep as the last, and a tilted ball.
static void write_chain(char *text, int joints) {
    text += sprintf(text, "dowel: 1\nduration: 1f\nsize: [8, 8]\nlights: {}\nactors: {a: {}}\n"
                          "rigs:\n  a:\n    joints: {j0: {}");
    for (int i = 1; i < joints; i++)
        text += sprintf(text, ", j%d: {parent: j%d}", i, i - 1);
    text += sprintf(text, "}\n    proportions: {");
    for (int i = 0; i < joints; i++)
        text += sprintf(text, "j%d: {height: 10, depth: 0.1}, ", i);
    sprintf(text, "}\n    parts: {ball: {joint: j%d, size: [1, 1, 1], turn: [0, 45, 0]}}\n",
            joints - 1);
}

static void a_sheared_part_has_a_mesh_of_bounded_size(void **state) {
    (void)state;
    char text[2000];
    write_chain(text, 5);
    Project *project = project_from_text(text);
    const Superquadric *solid = &project->film.pieces[0].part->shape.superquadric;
    assert_true(fabs(solid->shear.y_by_x) > 1e9);
    Mesh *mesh = superquadric_mesh(solid, 1);
    assert_in_range(mesh->triangle_count, 8, 1 << 21);
    mesh_destroy(mesh);
    project_destroy(project);
}

static void proportions_that_multiply_beyond_the_limit_are_refused(void **state) {
    (void)state;
    char text[2000];
    write_chain(text, 8);
    Report report = {0};
    assert_null(project_try_text(text, &report));
    assert_int_equal(report.error_count, 1);
    assert_int_equal(report.findings[0].origin.line, 9);
    assert_non_null(strstr(report.findings[0].message, "multiply"));
    report_release(&report);
}

static void a_camera_that_is_left_out_stands_clear_of_a_speck(void **state) {
    (void)state;
    Project *project =
        project_from_text("dowel: 1\nduration: 1f\nactors: {a: {scale: 0.001}}\n"
                          "rigs: {a: {parts: {speck: {size: [1e-6, 1e-6, 1e-6]}}}}\n");
    const Shot *shot = &project->film.shots[0];
    assert_true(vec_distance(curve3_at(&shot->at, 0), curve3_at(&shot->target, 0)) > 1e-6);
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheared_part_has_a_mesh_of_bounded_size),
        cmocka_unit_test(proportions_that_multiply_beyond_the_limit_are_refused),
        cmocka_unit_test(a_camera_that_is_left_out_stands_clear_of_a_speck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
