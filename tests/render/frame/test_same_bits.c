// A frame is a pure function of the film, the quality and its index.
#include "support/unit.h"

#include "core/base/hash.h"
#include "core/base/memory.h"
#include "support/shoot.h"

enum { WIDTH = 150, HEIGHT = 83, FRAMES = 8 };

// Every material and kind of light; a light and an actor that move and then rest; a cut; blur
// before and behind the focus.
static const char FILM[] =
    "dowel: 1\nfps: 1\nduration: 8\nsize: [150, 83]\n"
    "materials: {p: {kind: paint}, b: {kind: brass}, f: {kind: felt}, g: {kind: glow}}\n"
    "lights:\n"
    "  sun: {at: [5, 2, 3], power: 0.4}\n"
    "  spot: {kind: spot, at: [[0, [-1, 1, 1]], [2, [0, 1, 1]]], power: 1}\n"
    "  lamp: {kind: lamp, at: [0.3, 0.5, 0.2], power: [[1, 0], [2, 0.1]]}\n"
    "set:\n"
    "  ground: {at: [0, -0.2, 0], size: [30, 0.1, 30], shape: [0.1, 0.1], material: f}\n"
    "  board: {at: [0, -0.01, -1], size: [2, 0.01, 0.024], shape: [0.1, 0.1], row: {count: 40, "
    "step: [0, 0, 0.05]}}\n"
    "  bulb: {at: [0.3, 0.5, 0.2], size: [0.03, 0.03, 0.03], material: g}\n"
    "rigs:\n"
    "  toy:\n"
    "    joints: {root: {}}\n"
    "    parts:\n"
    "      body: {joint: root, at: [0, 0.1, 0], size: [0.2, 0.1, 0.1], facets: [7, 3], material: "
    "p}\n"
    "      head: {joint: root, at: [0.1, 0.28, 0], size: [0.08, 0.1, 0.08], taper: 0.3, material: "
    "b}\n"
    "actors:\n"
    "  a: {rig: toy, keys: {yaw: [[2, 0], [5, 80]]}}\n"
    "  b: {rig: toy, at: [-0.5, 0, -0.3], scale: 1.5}\n"
    "camera: {aperture: 0.2, exposure: 1, vignette: 0.3}\n"
    "shots:\n"
    "  - {name: a, from: 0, camera: {at: [[0, [1, 0.7, 2]], [3, [0, 0.6, 1.5]]], target: [0, 0.2, "
    "0]}}\n"
    "  - {name: b, from: 4, camera: {at: [0.3, 0.4, 0.6], target: [0, 0.2, 0]}}\n";

static uint64_t hash_frame(Renderer *renderer, int frame) {
    size_t pixels = (size_t)WIDTH * HEIGHT;
    uint64_t hash = hash_bytes(0, renderer_draw_color(renderer, frame), 4 * pixels);
    IdPass pass = renderer_draw_ids(renderer, frame);
    hash = hash_bytes(hash, pass.ids, pixels * sizeof *pass.ids);
    return hash_bytes(hash, pass.inverse_depth, pixels * sizeof *pass.inverse_depth);
}

static uint64_t hash_alone(RenderOptions options, int frame) {
    Shoot shoot = shoot_start(options, "%s", FILM);
    uint64_t hash = hash_frame(shoot.renderer, frame);
    shoot_end(&shoot);
    return hash;
}

static void vector_and_scalar_agree_in_every_quality(void **state) {
    (void)state;
    for (Quality quality = QUALITY_FINAL; quality <= QUALITY_MASTER; quality++)
        for (int frame = 2; frame < FRAMES; frame += 4)
            assert_int_equal(
                hash_alone((RenderOptions){.quality = quality}, frame),
                hash_alone((RenderOptions){.quality = quality, .scalar = true}, frame));
}

static void threads_change_nothing(void **state) {
    (void)state;
    uint64_t expected = hash_alone((RenderOptions){0}, 3);
    const int counts[] = {1, 2, 7};
    for (int k = 0; k < COUNT_OF(counts); k++) {
        Error error;
        Pool *pool = pool_create(counts[k], &error);
        assert_non_null(pool);
        assert_int_equal(hash_alone((RenderOptions){.pool = pool}, 3), expected);
        pool_destroy(pool);
    }
}

typedef struct {
    RenderContext *context;
    uint64_t hashes[FRAMES];
} Workers;

static void draw_two_frames(void *user, int index, int worker) {
    (void)worker;
    Workers *renderers = user;
    Renderer *renderer = renderer_create(renderers->context);
    for (int frame = index; frame < FRAMES; frame += FRAMES / 2)
        renderers->hashes[frame] = hash_frame(renderer, frame);
    renderer_destroy(renderer);
}

// Each frame alone, on a new stage, reuses nothing.
static void reuse_changes_no_pixel(void **state) {
    (void)state;
    uint64_t alone[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++)
        alone[frame] = hash_alone((RenderOptions){0}, frame);
    assert_true(alone[0] != alone[1] && alone[4] != alone[5]);

    Error error;
    Pool *pool = pool_create(7, &error);
    assert_non_null(pool);
    Shoot shoot = shoot_start((RenderOptions){.pool = pool}, "%s", FILM);
    const int order[] = {0, 1, 2, 3, 4, 5, 6, 7, 2, 7, 4, 1, 0, 3, 3};
    for (int k = 0; k < COUNT_OF(order); k++)
        assert_int_equal(hash_frame(shoot.renderer, order[k]), alone[order[k]]);

    Workers renderers = {.context = shoot.context};
    pool_run(pool, FRAMES / 2, draw_two_frames, &renderers);
    assert_memory_equal(renderers.hashes, alone, sizeof alone);
    shoot_end(&shoot);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_and_scalar_agree_in_every_quality),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(reuse_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
