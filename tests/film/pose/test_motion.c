#include "support/unit.h"

#include "core/base/arena.h"
#include "film/pose/pose.h"
#include "support/project.h"

static const char RIG[] =
    "dowel: 1\n"
    "rigs:\n"
    "  r:\n"
    "    joints: {body: {}, arm_*: {parent: body}}\n"
    "    controls: {lift: {arm_right.pitch: 40}}\n"
    "    poses:\n"
    "      wave_right: {arm_right.roll: -30, arm_right.pitch: 10, body.yaw: 5, lift: 3}\n"
    "      wave_left: {mirror: wave_right}\n"
    "      spread: {arm_*.roll: -20}\n"
    "      lunge: {x: 0.5, y: -0.1}\n"
    "    gaits:\n"
    "      walk:\n"
    "        stride: 0.5\n"
    "        keys: {body.pitch: [0, 1, 2, 3, 4, 3, 2, 1]}\n"
    "        low: lunge\n"
    "        low_keys: {body.pitch: 10}\n"
    "    waves:\n"
    "      swing: {joints: [body, arm_*], axis: yaw, degrees: 10, rate: 1.25, lag: 60}\n"
    "      sway: {joints: [body], axis: roll, degrees: 10, rate: 2, gait: walk}\n"
    "      trail: {joints: [body, arm_right], axis: roll, degrees: 0.5, follows: yaw, delay: "
    "0.1}\n";

// The value of a channel at 1 s, for an actor at twice the rig's size.
static double value_posed(const char *keys, const char *poses, const char *channel) {
    Arena *arena = arena_create();
    Project *project = project_from_text(arena_format(
        arena, "%sactors: {a: {rig: r, scale: 2, at: [7, 8, 9], keys: {%s}, poses: [%s]}}", RIG,
        keys, poses));
    Pose *pose = pose_create_at(&project->film, 1);
    double value =
        pose->channels[0][names_find(&project->film.actors->rig->channel_names, channel)];
    pose_destroy(pose);
    project_destroy(project);
    arena_destroy(arena);
    return value;
}

static double value_with(const char *keys, const char *channel) {
    return value_posed(keys, "", channel);
}

static void a_wave_lags_along_its_chain(void **state) {
    (void)state;
    assert_near(value_with("swing: 2", "body.yaw"), 20, 1e-12);
    assert_near(value_with("swing: 2", "arm_right.yaw"), 10, 1e-12);
    assert_near(value_with("swing: 2", "arm_left.yaw"), -10, 1e-12);
    assert_near(value_with("swing: 1, swing.phase: 0.5", "body.yaw"), -10, 1e-12);
    assert_near(value_with("sway: 1, x: [[0, 0], [0.2, 0.125]]", "body.roll"), 10, 1e-12);
}

static void a_chain_trails_behind_what_it_follows_and_then_catches_up(void **state) {
    (void)state;
    const char *turning = "trail: 1, yaw: [[0.85, 0, linear], [2, 115]]";
    assert_near(value_with(turning, "body.roll"), 0.5 * -10, 1e-12);
    assert_near(value_with(turning, "arm_right.roll"), 0.5 * -5, 1e-12);
    assert_near(value_with("trail: 1, yaw: [[0, 0], [0.7, 90]]", "arm_right.roll"), 0, 0);
}

static void a_sequence_blends_one_pose_into_the_next(void **state) {
    (void)state;
    const char *poses = "[0, wave_left, linear], [4, {spread: 2}], [4.5, {}]";
    assert_near(value_posed("lift: 0.5", poses, "arm_left.roll"), 0.75 * 30 + 0.5 * 20, 1e-12);
    assert_near(value_posed("lift: 0.5", poses, "arm_right.pitch"), 20, 0);
}

static void at_places_only_the_axes_without_keys(void **state) {
    (void)state;
    assert_near(value_with("y: 1", "x"), 7, 0);
    assert_near(value_with("y: 1", "y"), 1, 0);
}

static void controls_clamp_and_poses_do_not(void **state) {
    (void)state;
    assert_near(value_with("lift: 5", "arm_right.pitch"), 40, 0);
    assert_near(value_with("lift: -0.5", "arm_right.pitch"), -20, 0);
    assert_near(value_with("spread: 2", "arm_right.roll"), -40, 0);
}

static void keys_poses_and_controls_add(void **state) {
    (void)state;
    assert_near(value_with("arm_right.pitch: 1, lift: 0.5, wave_right: 1", "arm_right.pitch"),
                1 + 20 + (10 + 40), 0);
}

static void a_mirror_swaps_sides_and_flips_yaw_and_roll(void **state) {
    (void)state;
    assert_near(value_with("wave_left: 1", "arm_left.roll"), 30, 0);
    assert_near(value_with("wave_left: 1", "arm_left.pitch"), 50, 0);
    assert_near(value_with("wave_left: 1", "body.yaw"), -5, 0);
    assert_near(value_with("wave_left: 1", "arm_right.roll"), 0, 0);
    assert_near(value_with("spread: 1", "arm_left.roll"), 20, 0);
    assert_near(value_with("arm_*.yaw: 15", "arm_left.yaw"), -15, 0);
}

static void a_pose_shifts_the_actor_in_rig_units_the_way_it_faces(void **state) {
    (void)state;
    assert_near(value_with("lunge: 1, yaw: 90", "z"), 9 - 1, 1e-15);
    assert_near(value_with("lunge: 1, yaw: 90", "y"), 8 - 0.2, 1e-15);
}

static void a_gait_follows_distance_and_not_time(void **state) {
    (void)state;
    assert_near(value_with("walk: 1, x: [[0, 0], [1, 0.25]]", "body.pitch"), 2, 1e-12);
    assert_near(value_with("walk: 1, x: [[0.7, 0], [0.8, 3.25]]", "body.pitch"), 2, 1e-12);
    assert_near(value_with("walk: 1, yaw: 90, z: [[0, 0], [1, -0.375]]", "body.pitch"), 3, 1e-12);
    assert_near(value_with("walk: 1, z: [[0, 0], [1, 0.375]]", "body.pitch"), 0, 1e-12);
}

static void backing_away_runs_a_gait_in_reverse(void **state) {
    (void)state;
    assert_near(value_with("walk: 1, walk.phase: 0.375, x: [[0, 0], [1, -0.25]]", "body.pitch"), 1,
                1e-12);
}

static void a_gait_blends_its_two_heights(void **state) {
    (void)state;
    assert_near(value_with("walk: 0.5, walk.phase: 0.5, lunge: 0.25", "body.pitch"),
                0.5 * (0.75 * 4 + 0.25 * 10), 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wave_lags_along_its_chain),
        cmocka_unit_test(a_chain_trails_behind_what_it_follows_and_then_catches_up),
        cmocka_unit_test(a_sequence_blends_one_pose_into_the_next),
        cmocka_unit_test(at_places_only_the_axes_without_keys),
        cmocka_unit_test(controls_clamp_and_poses_do_not),
        cmocka_unit_test(keys_poses_and_controls_add),
        cmocka_unit_test(a_mirror_swaps_sides_and_flips_yaw_and_roll),
        cmocka_unit_test(a_pose_shifts_the_actor_in_rig_units_the_way_it_faces),
        cmocka_unit_test(a_gait_follows_distance_and_not_time),
        cmocka_unit_test(backing_away_runs_a_gait_in_reverse),
        cmocka_unit_test(a_gait_blends_its_two_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
