// A renderer that keeps tiles draws just what one that keeps nothing does.
#include "support/unit.h"

#include "core/base/memory.h"
#include "render/raster/raster.h"
#include "support/random_film.h"
#include "support/shoot.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CUT "tests/released/0.1.0/threshold/film.yaml"

// Two renderers of one film, of which the second keeps nothing.
typedef struct {
    RenderContext *contexts[2];
    Renderer *renderers[2];
    int width, height;
} Pair;

// Shares of the tiles.
typedef struct {
    double color, ids;
} Kept;

static Pair pair_start(const Film *film, RenderOptions options) {
    Pair pair = {.width = options.width, .height = options.height};
    for (int k = 0; k < 2; k++) {
        options.fresh = k;
        pair.contexts[k] = context_create(film, options);
        pair.renderers[k] = renderer_create(pair.contexts[k]);
    }
    return pair;
}

static void pair_end(const Pair *pair) {
    for (int k = 0; k < 2; k++) {
        renderer_destroy(pair->renderers[k]);
        context_destroy(pair->contexts[k]);
    }
}

// The light is compared too, since rounding to 8 bits would hide a faint shadow.
static Kept draw_both(const Pair *pair, int frame) {
    Renderer *keeper = pair->renderers[0], *fresh = pair->renderers[1];
    size_t pixels = (size_t)pair->width * (size_t)pair->height;
    const uint8_t *picture = renderer_draw_color(keeper, frame);
    const uint8_t *expected = renderer_draw_color(fresh, frame);
    for (int y = 0; y < pair->height; y++)
        for (int x = 0; x < pair->width; x++)
            if (renderer_light(keeper, x, y, 1) != renderer_light(fresh, x, y, 1))
                fail_msg("the light differs at (%d, %d) in frame %d", x, y, frame);
    assert_true(!memcmp(picture, expected, 4 * pixels));
    Kept kept = {.color = renderer_share_kept(keeper)};
    assert_true(renderer_share_kept(fresh) == 0);

    IdPass pass = renderer_draw_ids(keeper, frame), whole = renderer_draw_ids(fresh, frame);
    assert_true(!memcmp(pass.ids, whole.ids, pixels * sizeof *pass.ids));
    assert_true(
        !memcmp(pass.inverse_depth, whole.inverse_depth, pixels * sizeof *pass.inverse_depth));
    kept.ids = renderer_share_kept(keeper);
    assert_true(renderer_share_kept(fresh) == 0);
    return kept;
}

static void the_thresholds_locked_shots_keep_tiles_and_change_no_pixel(void **state) {
    (void)state;
    Report report = {0};
    Project *project = project_load(FIRST_CUT, &report);
    assert_non_null(project);
    const Film *film = &project->film;
    Pair pair = pair_start(film, (RenderOptions){.width = 700, .height = 394});
    int locked = 0;
    for (const Shot *shot = film->shots; shot < film->shots + film->shot_count; shot++) {
        if (shot->at.x.count > 1)
            continue;
        locked++;
        assert_true(draw_both(&pair, shot->first_frame + 1).color == 0);
        const int frames[] = {shot->first_frame + 2, shot->end_frame - 1, shot->first_frame};
        for (int k = 0; k < COUNT_OF(frames); k++) {
            Kept kept = draw_both(&pair, frames[k]);
            assert_true(kept.color > 0 && kept.color < kept.ids && kept.ids < 1);
        }
    }
    assert_true(locked >= 3);
    pair_end(&pair);
    report_release(&report);
    project_destroy(project);
}

static void random_films_keep_tiles_and_change_no_pixel(void **state) {
    (void)state;
    enum { FILMS = 12, DRAWS = 8 };
    Dice dice = {.seed = 6};
    int partly_kept = 0;
    for (int n = 0; n < FILMS; n++) {
        Throws throws = throws_make(&dice);
        Project *project = random_film(&throws);
        Quality quality = n % 3 ? QUALITY_FINAL : QUALITY_DRAFT;
        int scale = quality == QUALITY_DRAFT ? 2 : 1;
        Pair pair = pair_start(&project->film,
                               (RenderOptions){470 * scale, 250 * scale, .quality = quality});
        int frame = n % 2 ? 12 : 52;
        for (int k = 0; k < DRAWS; k++) {
            double kept = draw_both(&pair, frame).color;
            partly_kept += kept > 0 && kept < 1;
            frame += k % 2 ? 1 : dice_below(&dice, 19) - 9;
            frame = (int)clamp(frame, 0, RANDOM_FILM_FRAMES - 1);
        }
        pair_end(&pair);
        project_destroy(project);
    }
    assert_true(partly_kept > FILMS * DRAWS / 3);
}

// Seen from above, in 4 × 2 tiles of a metre each. A ball rolls in the middle of the first.
static const char BALL[] =
    "dowel: 1\nfps: 1\nduration: 4\nsize: [256, 128]\nsky: {occlusion: %g}\n"
    "lights: {sun: {at: [-1, 1, 0], size: 0, power: [[2, 1], [3, 2]]}}\n"
    "set: {floor: {at: [0, -0.1, 0], size: [9, 0.1, 9], facets: [4, 1]}}\n"
    "rigs: {ball: {parts: {ball: {size: [0.04, 0.04, 0.04]}}}}\n"
    "actors: {ball: {at: [0, %g, -0.5], keys: {x: [[0, -1.52], [1, -1.48]]}}}\n"
    "shots: [{from: 0, camera: {at: [0, 10, 0], target: [0, 0, 0], fov: 11.42}}]\n";

static double tiles_drawn(Quality quality, double occlusion, double height, int before, int frame) {
    Shoot shoot = shoot_start((RenderOptions){.quality = quality}, BALL, occlusion, height);
    renderer_draw_color(shoot.renderer, before);
    renderer_draw_color(shoot.renderer, frame);
    double drawn = 8 * (1 - renderer_share_kept(shoot.renderer));
    shoot_end(&shoot);
    return drawn;
}

static void only_the_tiles_that_a_mover_can_touch_are_drawn(void **state) {
    (void)state;
    assert_near(tiles_drawn(QUALITY_FINAL, 0, 0.04, 1, 2), 0, 0); // nothing moves
    assert_near(tiles_drawn(QUALITY_FINAL, 0, -0.5, 0, 1), 1,
                0); // under the floor, it shades nothing
    assert_in_range(tiles_drawn(QUALITY_FINAL, 0, 1, 0, 1), 2, 3);   // its shadow is a metre away
    assert_near(tiles_drawn(QUALITY_FINAL, 0.55, 0.04, 0, 1), 3, 0); // to each side, not the corner
    assert_near(tiles_drawn(QUALITY_FINAL, 0, 0.04, 2, 3), 8, 0);    // the light changes
    assert_near(tiles_drawn(QUALITY_MASTER, 0, 0.04, 1, 1), 8, 0);   // no two passes are alike
}

// Whatever was drawn before, and whichever way.
static void a_pass_confined_to_some_pieces_holds_all_their_pixels(void **state) {
    (void)state;
    enum { WIDTH = 330, HEIGHT = 190 };
    Report report = {0};
    Project *project = project_load(FIRST_CUT, &report);
    const Film *film = &project->film;
    RenderContext *context =
        context_create(film, (RenderOptions){.width = WIDTH, .height = HEIGHT});
    Renderer *confined = renderer_create(context), *whole = renderer_create(context);
    bool *wanted = memory_alloc((size_t)film->piece_count, sizeof *wanted);
    for (int i = 0; i < film->actors[0].rig->part_count; i++)
        wanted[film->actors[0].first_piece + i] = true;
    int skipped = 0, found = 0;
    for (int frame = 0; frame < film->frame_count; frame += 150) {
        IdPass all = renderer_draw_ids(whole, frame);
        assert_memory_equal(renderer_draw_pieces(confined, frame), all.ids,
                            WIDTH * HEIGHT * sizeof *all.ids);
        IdPass part = renderer_draw_ids_of(confined, frame, frame, wanted);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            bool is_wanted = all.ids[i] && wanted[all.ids[i] - 1];
            bool is_skipped =
                part.skipped[i / WIDTH / TILE_SIDE * raster_tiles(WIDTH) + i % WIDTH / TILE_SIDE];
            if (is_wanted)
                assert_true(!is_skipped && part.ids[i] == all.ids[i] &&
                            part.inverse_depth[i] == all.inverse_depth[i]);
            else
                assert_true(is_skipped || !part.ids[i] || !wanted[part.ids[i] - 1]);
            skipped += is_skipped;
            found += is_wanted;
        }
        assert_memory_equal(renderer_draw_ids(confined, frame).inverse_depth, all.inverse_depth,
                            WIDTH * HEIGHT * sizeof *all.inverse_depth);
    }
    assert_true(skipped > 0 && found > 0);
    free(wanted);
    renderer_destroy(confined);
    renderer_destroy(whole);
    context_destroy(context);
    project_destroy(project);
    report_release(&report);
}

// Seen from above again. A block's shadow creeps up to the edge of a tile, with a wide penumbra. A
// post stands still, but its map grows coarser when another piece of its actor flies off.
static void penumbrae_and_coarsened_maps_change_no_pixel(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nfps: 1\nduration: 12\nsky: {occlusion: 0}\n"
        "lights: {sun: {at: [0, 1, 0], size: 1}}\n"
        "set: {floor: {at: [0, -0.1, 0], size: [9, 0.1, 9], facets: [4, 1]}}\n"
        "rigs:\n"
        "  block: {parts: {block: {size: [0.05, 0.05, 0.05], facets: [4, 1]}}}\n"
        "  post:\n"
        "    joints: {foot: {}, kite: {}}\n"
        "    parts: {post: {size: [0.1, 0.1, 0.1]}, kite: {joint: kite, size: [0.1, 0.1, 0.1]}}\n"
        "actors:\n"
        "  block: {at: [0, 12, -0.5], keys: {x: [[0, -1.4, linear], [9, -1.1]]}}\n"
        "  post: {at: [1.5, 0.3, 0.5], keys: {kite.x: [[10, 3], [11, 60]]}}\n"
        "shots: [{from: 0, camera: {at: [0, 10, 0], target: [0, 0, 0], fov: 11.42}}]\n");
    Pair pair = pair_start(&project->film, (RenderOptions){.width = 256, .height = 128});
    for (int frame = 0; frame < 11; frame++)
        assert_int_equal(draw_both(&pair, frame).color > 0, frame > 0);
    draw_both(&pair, 11);
    pair_end(&pair);
    project_destroy(project);
}

// Shading is coarser where the lens will blur it, and bright edges are weighted by the exposure, so
// a change of either changes the light.
static void a_change_of_focus_or_exposure_changes_no_pixel(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nfps: 1\nduration: 3\n"
        "set: {floor: {at: [0, -0.1, 0], size: [9, 0.1, 9], facets: [4, 1]}}\n"
        "shots: [{from: 0, camera: {at: [0, 1, 3], target: [0, 0, 0], aperture: 0.3,\n"
        "                           focus: [[0, 2], [1, 8]], exposure: [[1, 0], [2, 1]]}}]\n");
    Pair pair = pair_start(&project->film, (RenderOptions){.width = 320, .height = 180});
    draw_both(&pair, 0);
    draw_both(&pair, 1);
    draw_both(&pair, 2);
    pair_end(&pair);
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_confined_to_some_pieces_holds_all_their_pixels),
        cmocka_unit_test(only_the_tiles_that_a_mover_can_touch_are_drawn),
        cmocka_unit_test(penumbrae_and_coarsened_maps_change_no_pixel),
        cmocka_unit_test(a_change_of_focus_or_exposure_changes_no_pixel),
        cmocka_unit_test(the_thresholds_locked_shots_keep_tiles_and_change_no_pixel),
        cmocka_unit_test(random_films_keep_tiles_and_change_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
