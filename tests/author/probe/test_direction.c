#include "support/unit.h"

#include "author/probe/probe.h"
#include "support/project.h"

#include <string.h>

static DirectionVerdict verdict_of(const Rig *rig, const Blend *control, double sign) {
    Arena *arena = arena_create();
    Blend signed_control = *control;
    Term *terms = arena_copy(arena, control->terms, (size_t)control->term_count, sizeof *terms);
    for (int i = 0; i < control->term_count; i++)
        terms[i].amount *= sign;
    signed_control.terms = terms;
    DirectionVerdict verdict = direction_measure(arena, rig, &signed_control).verdict;
    arena_destroy(arena);
    return verdict;
}

// Those that are `directed` go their way, and are caught with their signs changed. No other is
// taken to name a direction.
static void check_controls(Project *project, const char *directed) {
    assert_non_null(project);
    const Rig *rig = project->film.actors[0].rig;
    int found = 0, wanted = 0;
    for (const Blend *blend = rig->blends; blend < rig->blends + rig->blend_count; blend++) {
        if (!blend->clamped)
            continue;
        const char *name = rig->channel_names.names[blend->channel];
        bool named = strstr(directed, arena_format(project->arena, " %s ", name));
        if (verdict_of(rig, blend, 1) != (named ? DIRECTION_KEPT : DIRECTION_UNNAMED) ||
            verdict_of(rig, blend, -1) != (named ? DIRECTION_BROKEN : DIRECTION_UNNAMED))
            fail_msg("%s is judged %d, and %d reversed", name, verdict_of(rig, blend, 1),
                     verdict_of(rig, blend, -1));
        found += named;
    }
    for (const char *letter = directed + 1; *letter; letter++)
        wanted += *letter == ' ';
    assert_int_equal(found, wanted);
    project_destroy(project);
}

static void the_dogs_controls_go_as_they_are_named(void **state) {
    (void)state;
    check_controls(project_from_text("{dowel: 1, include: [<dog>], actors: {dog: {}}}"),
                   " head_down nose_up look_left neck_left tilt_right ears_back tail_down ");
}

static void the_persons_controls_go_as_they_are_named(void **state) {
    (void)state;
    check_controls(project_from_text("{dowel: 1, include: [<person>], actors: {person: {}}}"),
                   " head_down look_right tilt_right weight_right ");
}

static void the_hands_controls_go_as_they_are_named(void **state) {
    (void)state;
    Report report = {0};
    check_controls(project_load("examples/hand", &report), " wrist_forward tilt_right turn_left ");
    report_release(&report);
}

static Project *beast_with(const char *controls) {
    Arena *arena = arena_create();
    Project *project = project_from_text(
        arena_format(arena,
                     "dowel: 1\nactors: {r: {}}\nrigs:\n  r:\n"
                     "    joints: {body: {}, head: {parent: body, offset: [0.2, 0.2, 0]},\n"
                     "      tail: {parent: body, offset: [-0.3, 0, 0]}, arm_*: {parent: body, "
                     "offset: [0, 0, 0.1]}}\n"
                     "    points: {crown: {joint: head, at: [0, 0.2, 0]}, tip: {joint: tail, at: "
                     "[-0.5, 0, 0]},\n"
                     "      hand_*: {joint: arm_*, at: [0, 0, 0.3]}}\n"
                     "    controls: {%s}\n",
                     controls));
    arena_destroy(arena);
    return project;
}

static void a_tail_goes_by_its_tip_and_a_turn_by_the_front(void **state) {
    (void)state;
    check_controls(beast_with("tail_left: {tail.yaw: -30}, turn_left: {yaw: 40}, up: {y: 0.1},"
                              "head_up: {head.pitch: 40}, head_back: {head.pitch: 40}"),
                   " tail_left turn_left up head_up head_back ");
}

static void a_side_or_a_part_of_a_word_is_no_direction(void **state) {
    (void)state;
    check_controls(beast_with("reach_right: {arm_right.yaw: 80}, arm_up_left: {arm_left.roll: 50},"
                              "upright: {body.roll: -9}, back_arch: {body.pitch: -9}, cup: {y: -1},"
                              "swim_right: {arm_right.pitch: 20, arm_left.pitch: -20}"),
                   " arm_up_left ");
}

static void a_control_that_goes_across_or_nowhere_is_caught(void **state) {
    (void)state;
    Project *project = beast_with("look_left: {head.pitch: 30}, tail_up: {tail.yaw: 30}, down: {}");
    const Rig *rig = project->film.actors[0].rig;
    for (int i = 0; i < 3; i++)
        assert_int_equal(verdict_of(rig, &rig->blends[i], 1), DIRECTION_BROKEN);
    Direction tail = direction_measure(project->arena, rig, &rig->blends[1]);
    assert_string_equal(tail.word, "up");
    assert_string_equal(tail.says, "tip goes right and forward (26 cm)");
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dogs_controls_go_as_they_are_named),
        cmocka_unit_test(the_persons_controls_go_as_they_are_named),
        cmocka_unit_test(the_hands_controls_go_as_they_are_named),
        cmocka_unit_test(a_tail_goes_by_its_tip_and_a_turn_by_the_front),
        cmocka_unit_test(a_side_or_a_part_of_a_word_is_no_direction),
        cmocka_unit_test(a_control_that_goes_across_or_nowhere_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
