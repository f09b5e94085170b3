#include "support/unit.h"

#include "film/pose/pose.h"
#include "support/project.h"

enum { MOST_CONTROLS = 8, JOINTS = 4, TRIALS = 150 };
static const char *const AXES[] = {"yaw", "pitch", "roll"};

typedef struct {
    double controls[MOST_CONTROLS];
    double angles[3 * JOINTS];
} Reading;

// At 0.25 s, on a chain of joints a, b, c and d.
static Reading read_back(const char *moves, const char *keys) {
    Arena *arena = arena_create();
    Project *project =
        project_from_text(arena_format(arena,
                                       "dowel: 1\nrigs: {r: {joints: {a: {}, b: {parent: a}, c: "
                                       "{parent: b}, d: {parent: c}}, %s}}\n"
                                       "actors: {r: {scale: 3, keys: {yaw: 70, y: 2, %s}}}\n",
                                       moves, keys));
    const Rig *rig = project->film.actors[0].rig;
    Pose *pose = pose_create_at(&project->film, 0.25);
    const ControlTable *table = controls_prepare(arena, rig);
    Reading reading = {0};
    for (int i = 0; i < rig->blend_count && rig->blends[i].clamped; i++)
        reading.controls[i] = controls_read(table, i, pose->channels[0]);
    for (int i = 0; i < 3 * JOINTS; i++)
        reading.angles[i] = pose->channels[0][axis_channel(i / 3, (Axis)(i % 3))];
    pose_destroy(pose);
    project_destroy(project);
    arena_destroy(arena);
    return reading;
}

static const char *angles_text(Arena *arena, const double *angles) {
    const char *text = "";
    for (int i = 0; i < 3 * JOINTS; i++)
        text = arena_format(arena, "%s%c.%s: %.17g, ", text, 'a' + i / 3, AXES[i % 3], angles[i]);
    return text;
}

static const char *keys_text(Arena *arena, const double *values, int count) {
    const char *text = "";
    for (int i = 0; i < count; i++)
        text = arena_format(arena, "%sk%d: %.17g, ", text, i, values[i]);
    return text;
}

// Controls that share joints. When they are `dependent`, the last is a sum of the first two.
static const char *random_controls(Arena *arena, Dice *dice, int count, bool dependent) {
    double table[MOST_CONTROLS][3 * JOINTS] = {{0}};
    const char *text = "";
    for (int k = 0; k < count; k++) {
        for (int i = 0; i < 3 * JOINTS; i++) {
            table[k][i] = i == k || dice_below(dice, 2) ? dice_between(dice, -90, 90) : 0;
            if (dependent && k == count - 1)
                table[k][i] = 0.5 * table[0][i] - table[1][i];
        }
        text = arena_format(arena, "%sk%d: {%s}, ", text, k, angles_text(arena, table[k]));
    }
    return arena_format(arena, "controls: {%s}", text);
}

static void round_trips(bool dependent) {
    for (int seed = 0; seed < TRIALS; seed++) {
        Arena *arena = arena_create();
        Dice dice = {(uint64_t)seed, 0};
        int count = 3 + dice_below(&dice, MOST_CONTROLS - 2);
        const char *moves = random_controls(arena, &dice, count, dependent);
        double values[MOST_CONTROLS];
        for (int k = 0; k < count; k++) // small enough that no reading is beyond the clamp
            values[k] = dice_between(&dice, -0.5, 0.5);
        Reading keyed = read_back(moves, keys_text(arena, values, count));
        Reading by_hand = read_back(moves, angles_text(arena, keyed.angles));
        Reading again = read_back(moves, keys_text(arena, by_hand.controls, count));
        for (int k = 0; k < count; k++) {
            assert_near(keyed.controls[k], values[k], 1e-10);
            if (!dependent)
                assert_near(by_hand.controls[k], values[k], 1e-10);
        }
        for (int i = 0; i < 3 * JOINTS; i++)
            assert_near(again.angles[i], keyed.angles[i], 1e-8);
        arena_destroy(arena);
    }
}

static void controls_round_trip_whether_keyed_or_turned_by_hand(void **state) {
    (void)state;
    round_trips(false);
}

static void dependent_controls_read_as_values_that_give_the_same_angles(void **state) {
    (void)state;
    round_trips(true);
}

static const char NOD[] = "controls: {nod: {a.pitch: -30, b.pitch: -40}}, poses: {bow: {nod: 0.5}},"
                          "waves: {bob: {joints: [a], axis: pitch, degrees: 10, rate: 1}}";

static void angles_that_no_value_gives_read_as_the_nearest(void **state) {
    (void)state;
    assert_near(read_back(NOD, "a.pitch: -25, c.yaw: 9").controls[0], 25.0 * 30 / 2500, 1e-14);
    assert_near(read_back(NOD, "a.pitch: 40, b.pitch: -30, nod: 0.2").controls[0], 0.2, 1e-14);
}

static void keys_clamp_and_readings_do_not(void **state) {
    (void)state;
    assert_near(read_back(NOD, "nod: 4").controls[0], 1, 1e-14);
    assert_near(read_back(NOD, "a.pitch: -60, b.pitch: -80").controls[0], 2, 1e-14);
}

static void poses_and_waves_on_the_same_joints_count(void **state) {
    (void)state;
    assert_near(read_back(NOD, "nod: 0.25, bow: 1").controls[0], 0.75, 1e-14);
    assert_near(read_back(NOD, "nod: 0.25, bob: 1").controls[0], 0.25 - 300.0 / 2500, 1e-14);
}

static void twins_keep_their_keys_and_share_the_rest(void **state) {
    (void)state;
    Reading twins = read_back("controls: {p: {a.yaw: 10}, q: {a.yaw: 10}}", "p: 0.5, a.yaw: 4");
    assert_near(twins.controls[0], 0.7, 1e-14);
    assert_near(twins.controls[1], 0.2, 1e-14);
}

static void a_slide_is_read_and_the_actors_own_place_is_not(void **state) {
    (void)state;
    Reading reading = read_back("controls: {p: {a.x: 0.2}, hop: {y: 1}}", "a.x: 0.05, hop: 0.3");
    assert_near(reading.controls[0], 0.25, 1e-14);
    assert_near(reading.controls[1], 0.3, 1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_round_trip_whether_keyed_or_turned_by_hand),
        cmocka_unit_test(dependent_controls_read_as_values_that_give_the_same_angles),
        cmocka_unit_test(angles_that_no_value_gives_read_as_the_nearest),
        cmocka_unit_test(keys_clamp_and_readings_do_not),
        cmocka_unit_test(poses_and_waves_on_the_same_joints_count),
        cmocka_unit_test(twins_keep_their_keys_and_share_the_rest),
        cmocka_unit_test(a_slide_is_read_and_the_actors_own_place_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
