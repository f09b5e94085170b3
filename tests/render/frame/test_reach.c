// An edit changes the fingerprints of the frames that it moves, and of few others.
#include "support/unit.h"

#include "core/base/arena.h"
#include "render/frame/renderer.h"
#include "support/project.h"

#define FIRST_CUT "tests/released/0.1.0/threshold/film.yaml"

enum { CHUNK = 48 };

// A bit for each chunk whose fingerprints differ.
static unsigned chunks_changed(const Film *before, const Film *after) {
    RenderContext *contexts[] = {context_create(before, (RenderOptions){0}),
                                 context_create(after, (RenderOptions){0})};
    unsigned changed = 0;
    for (int first = 0; first < before->frame_count; first += CHUNK)
        if (!fingerprint_equal(context_fingerprint(contexts[0], first, first + CHUNK),
                               context_fingerprint(contexts[1], first, first + CHUNK)))
            changed |= 1U << first / CHUNK;
    context_destroy(contexts[0]);
    context_destroy(contexts[1]);
    return changed;
}

// A door with those keys, and a cut at chunk 3 from a camera at that x.
typedef struct {
    const char *keys;
    double camera_x;
} Door;

static Project *door_film(Door door) {
    Arena *arena = arena_create();
    Project *project = project_from_text(arena_format(
        arena,
        "dowel: 1\nduration: 16\n"
        "rigs: {door: {parts: {panel: {at: [0.5, 1, 0], size: [0.5, 1, 0.02], facets: [4, 1]}}}}\n"
        "actors: {door: {keys: {%s}}}\n"
        "shots:\n"
        "  - {from: 0, camera: {at: [%g, 1, 5], target: [0, 1, 0]}}\n"
        "  - {from: 6, camera: {at: [1, 1, 3], target: [0, 1, 0]}}\n",
        door.keys, door.camera_x));
    arena_destroy(arena);
    return project;
}

static unsigned door_edit(Door from, Door to) {
    Project *before = door_film(from), *after = door_film(to);
    unsigned changed = chunks_changed(&before->film, &after->film);
    project_destroy(before);
    project_destroy(after);
    return changed;
}

static const Door SWINGS_TWICE = {"yaw: [[2.1, 0], [3, 60], [3.9, 0], [8.5, 0], [11.5, 170]]", 1};

static void a_large_movers_key_moves_no_later_moment(void **state) {
    (void)state;
    Door wider = {"yaw: [[2.1, 0], [3, 95], [3.9, 0], [8.5, 0], [11.5, 170]]", 1};
    assert_int_equal(door_edit(SWINGS_TWICE, SWINGS_TWICE), 0);
    assert_int_equal(door_edit(SWINGS_TWICE, wider), 1 << 1);
}

// Half way through a slight change, soft light is already half that of where the door will end.
static void a_moment_that_is_blended_in_counts_before_its_frame(void **state) {
    (void)state;
    Door onward = {"x: [[0, 0, hold], [1, 0.0625, hold], [3, 0.125]]", 1};
    Door back = {"x: [[0, 0, hold], [1, 0.0625, hold], [3, 0]]", 1};
    assert_int_equal(door_edit(onward, back), 0xff);
}

static void a_move_of_one_camera_leaves_the_other_shots(void **state) {
    (void)state;
    assert_int_equal(door_edit(SWINGS_TWICE, (Door){SWINGS_TWICE.keys, 1.1}),
                     1 << 0 | 1 << 1 | 1 << 2);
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
    Project *before = project_load_unbaked(FIRST_CUT, &report);
    Project *after = project_load_unbaked(FIRST_CUT, &report);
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
        cmocka_unit_test(a_moment_that_is_blended_in_counts_before_its_frame),
        cmocka_unit_test(a_move_of_one_camera_leaves_the_other_shots),
        cmocka_unit_test(a_key_of_the_thresholds_changes_the_chunks_that_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
