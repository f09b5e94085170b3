#include "support/unit.h"

#include "film/pose/pose.h"
#include "support/project.h"

#include <stdio.h>

// The figure turns left at 90° a second, under a camera far off along +X.
static const char FILM[] =
    "dowel: 1\nshots: [{camera: {at: [1e6, 0, 0], target: [0, 0, 0]}}]\n"
    "actors: {r: {keys: {yaw: [[0, 0, linear], [4, 360]]}}}\n"
    "rigs:\n  r:\n    joints:\n      neck: {}\n      ear: {parent: head, offset: [0, 10, 0]}\n"
    "      head: {parent: neck, offset: [0, 1, 0], anchors: {three_quarter: [0, 2, 0], rear: [0, "
    "4, 0]}}\n";

static double ear_height(Pose *pose, double time) {
    pose_evaluate(pose, time);
    return pose->joints[names_find(&pose->film->actors->rig->joint_names, "ear")].origin.y;
}

static void each_view_has_its_anchor_from_either_side(void **state) {
    (void)state;
    Project *project = project_from_text(FILM);
    Pose *pose = pose_create(&project->film);
    const double times[] = {0, 1, 1.5, 2, 2.5, 3}, heights[] = {11, 11, 12, 14, 12, 11};
    for (int i = 0; i < 6; i++)
        assert_near(ear_height(pose, times[i]), heights[i], 1e-6);
    pose_destroy(pose);
    project_destroy(project);
}

static double ear_height_under(const char *action) {
    char text[1024];
    snprintf(text, sizeof text,
             "dowel: 1\nshots: [{camera: {at: [-1e6, 0, 0], target: [0, 0, 0]}}]\n"
             "actors: {r: {}, w: {at: [-30, 0, 0], actions: [%s]}}\n"
             "rigs:\n  w: {joints: {head: {limits: {pitch: [-90, 90]}}}}\n  r:\n"
             "    points: {low: {joint: neck}, high: {joint: ear}}\n"
             "    joints:\n      neck: {}\n      ear: {parent: head, offset: [0, 10, 0]}\n"
             "      head: {parent: neck, offset: [0, 1, 0], anchors: {rear: [0, 4, 0]}}\n",
             action);
    Project *project = project_from_text(text);
    Pose *pose = pose_create(&project->film);
    double height = ear_height(pose, 1);
    pose_destroy(pose);
    project_destroy(project);
    return height;
}

static void a_look_takes_away_only_anchors_that_would_move_its_target(void **state) {
    (void)state;
    assert_near(ear_height_under("{look: r.low, from: 1, to: 2}"), 14, 1e-6);
    assert_near(ear_height_under("{look: r.high, from: 1, to: 2}"), 11, 1e-6);
}

static void anchors_blend_without_a_jump_or_a_kink(void **state) {
    (void)state;
    Project *project = project_from_text(FILM);
    Pose *pose = pose_create(&project->film);
    for (int step = 1; step < 3999; step++) {
        double time = step / 1000.0;
        double bend = ear_height(pose, time - 1e-3) - 2 * ear_height(pose, time) +
                      ear_height(pose, time + 1e-3);
        assert_near(bend, 0, 1e-4);
    }
    pose_destroy(pose);
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_has_its_anchor_from_either_side),
        cmocka_unit_test(a_look_takes_away_only_anchors_that_would_move_its_target),
        cmocka_unit_test(anchors_blend_without_a_jump_or_a_kink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
