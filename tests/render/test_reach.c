// An edit changes the fingerprints of the frames that it moves, and of few others.
#include "support/unit.h"

#include "base/arena.h"
#include "render/fingerprint.h"
#include "support/project.h"

enum { CHUNK = 48 };

// A bit for each chunk whose fingerprints differ.
static unsigned chunks_changed(const Film *before, const Film *after) {
    Stage *stages[] = {stage_create(before, (RenderOptions){0}),
                       stage_create(after, (RenderOptions){0})};
    unsigned changed = 0;
    for (int first = 0; first < before->frame_count; first += CHUNK)
        if (!fingerprint_equal(stage_fingerprint(stages[0], first, first + CHUNK),
                               stage_fingerprint(stages[1], first, first + CHUNK)))
            changed |= 1U << first / CHUNK;
    stage_destroy(stages[0]);
    stage_destroy(stages[1]);
    return changed;
}

// A door swings in chunk 1, and again in 4 and 5. The second shot has chunks 3 to 7.
static Project *door_film(double first_swing, double camera_x) {
    Arena *arena = arena_create();
    Project *project = project_from_text(arena_format(
        arena,
        "dowel: 1\nduration: 16\n"
        "rigs: {door: {parts: {panel: {at: [0.5, 1, 0], size: [0.5, 1, 0.02], facets: [4, 1]}}}}\n"
        "actors: {door: {keys: {yaw: [[2.1, 0], [3, %g], [3.9, 0], [8.5, 0], [11.5, 170]]}}}\n"
        "shots:\n"
        "  - {from: 0, camera: {at: [%g, 1, 5], target: [0, 1, 0]}}\n"
        "  - {from: 6, camera: {at: [1, 1, 3], target: [0, 1, 0]}}\n",
        first_swing, camera_x));
    arena_destroy(arena);
    return project;
}

static unsigned door_edit(double first_swing, double camera_x) {
    Project *before = door_film(60, 1), *after = door_film(first_swing, camera_x);
    unsigned changed = chunks_changed(&before->film, &after->film);
    project_destroy(before);
    project_destroy(after);
    return changed;
}

static void a_large_movers_key_moves_no_later_moment(void **state) {
    (void)state;
    assert_int_equal(door_edit(60, 1), 0);
    assert_int_equal(door_edit(95, 1), 1 << 1);
}

static void a_small_move_of_the_widest_camera_leaves_the_probes(void **state) {
    (void)state;
    assert_int_equal(door_edit(60, 1.1), 1 << 0 | 1 << 1 | 1 << 2);
}

// The chunks in which any piece is placed differently.
static unsigned chunks_moved(const Film *before, const Film *after) {
    Pose *poses[] = {pose_create(before), pose_create(after)};
    unsigned moved = 0;
    for (int frame = 0; frame < before->frame_count; frame++) {
        pose_evaluate(poses[0], film_time(before, frame));
        pose_evaluate(poses[1], film_time(after, frame));
        for (int i = 0; i < before->piece_count; i++) {
            const Transform *a = &poses[0]->pieces[i], *b = &poses[1]->pieces[i];
            if (vec_distance(a->origin, b->origin) + vec_distance(a->x, b->x) > 0)
                moved |= 1U << frame / CHUNK;
        }
    }
    pose_destroy(poses[0]);
    pose_destroy(poses[1]);
    return moved;
}

// A key at an actor's nearest approach can change its meshes for the whole take, so a few do reach
// further.
static void a_key_of_the_thresholds_changes_the_chunks_that_it_moves(void **state) {
    (void)state;
    enum { EDITS = 16 };
    Report report = {0};
    Project *before = project_load_unbaked("film.yaml", &report);
    Project *after = project_load_unbaked("film.yaml", &report);
    assert_true(before && after);
    Dice dice = {.seed = 4};
    int exact = 0, moving = 0;
    for (int edit = 0; edit < EDITS; edit++) {
        const Actor *actor = &after->film.actors[edit % after->film.actor_count];
        Curve curve = actor->tracks.items[dice_below(&dice, actor->tracks.count)].curve;
        Key *key = (Key *)&curve.keys[dice_below(&dice, curve.count)], was = *key;
        key->value -= 0.1;
        unsigned changed = chunks_changed(&before->film, &after->film);
        unsigned moved = chunks_moved(&before->film, &after->film);
        *key = was;
        assert_int_equal(changed & moved, moved);
        exact += changed == moved;
        moving += moved != 0;
    }
    assert_in_range(moving, EDITS / 2, EDITS);
    assert_in_range(exact, EDITS - 2, EDITS);
    project_destroy(before);
    project_destroy(after);
    report_release(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_movers_key_moves_no_later_moment),
        cmocka_unit_test(a_small_move_of_the_widest_camera_leaves_the_probes),
        cmocka_unit_test(a_key_of_the_thresholds_changes_the_chunks_that_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
