// No film can break forward kinematics, so these break the pose itself.
#include "support/unit.h"

#include "measure/motion/motion.h"
#include "support/project.h"

enum { BODY, ARM, HAND, TAIL };
static const char FILM[] =
    "dowel: 1\nproof: {actors: {r: {changes: {arm.roll: 25}}}}\n"
    "actors: {r: {scale: 1.4, pivot: [0, 1, 0], keys: {x: 3, yaw: 200, arm.pitch: 30, hand.yaw: "
    "-70}}}\n"
    "rigs:\n  r:\n    joints:\n      body: {}\n      arm: {parent: body, offset: [0, 0.5, 0.2]}\n"
    "      hand: {parent: arm, offset: [0.3, 0, 0]}\n      tail: {parent: body, offset: [-0.4, 0, "
    "0]}\n";

typedef struct {
    double length, matrix, follow, others;
} Errors;

// Moves one joint by `stretch` metres along its bone, and twists it by `twist` degrees.
static Errors errors_with(int joint, double stretch, double twist) {
    Project *project = project_from_text(FILM);
    Pose *pose = pose_create(&project->film);
    pose_evaluate(pose, 0);
    Vec3 bone = vec_unit(project->film.actors->rig->joints[joint].offset);
    Vec3 along = vec_unit(transform_direction(&pose->joints[joint == HAND ? ARM : BODY], bone));
    Transform turn = transform_make((Vec3){0, 0, 0}, (Angles){.roll = twist});
    pose->joints[joint] = transform_compose(&pose->joints[joint], &turn);
    pose->joints[joint].origin = vec_add(pose->joints[joint].origin, vec_scale(along, stretch));
    Rigidity rigidity = rigidity_start(project->arena, &project->film, 0);
    rigidity_measure(&rigidity, pose, 0);
    assert_near(rigidity_limit(&rigidity), 1e-14, 0);
    Errors errors = {rigidity.length.value, rigidity.matrix.value, rigidity.changes->follow.value,
                     rigidity.changes->others.value};
    pose_destroy(pose);
    project_destroy(project);
    return errors;
}

static void a_true_pose_has_only_rounding(void **state) {
    (void)state;
    Errors errors = errors_with(HAND, 0, 0);
    assert_true(errors.length < 1e-14 && errors.matrix < 1e-14 && errors.follow < 1e-14);
    assert_true(errors.others == 0);
}

static void a_stretched_bone_fails_all_three(void **state) {
    (void)state;
    Errors errors = errors_with(HAND, 1.4e-9, 0);
    assert_near(errors.length, 1e-9, 1e-14);
    assert_true(errors.matrix > 1e-10 && errors.follow > 1e-10 && errors.others == 0);
}

static void a_twist_passes_t1_but_not_t2_or_t3(void **state) {
    (void)state;
    Errors errors = errors_with(TAIL, 0, 1e-6);
    assert_true(errors.length < 1e-14 && errors.matrix > 1e-9 && errors.others > 1e-9);
}

static void a_joint_that_is_nowhere_fails(void **state) {
    (void)state;
    Errors errors = errors_with(HAND, NAN, 0);
    assert_false(errors.length < 1e-14 || errors.matrix < 1e-14 || errors.follow < 1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_pose_has_only_rounding),
        cmocka_unit_test(a_stretched_bone_fails_all_three),
        cmocka_unit_test(a_twist_passes_t1_but_not_t2_or_t3),
        cmocka_unit_test(a_joint_that_is_nowhere_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
