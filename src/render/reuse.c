#include "render/reuse.h"

#include "base/memory.h"
#include "render/bounce.h"
#include "render/depths.h"
#include "render/fingerprint_look.h"
#include "render/passes.h"

#include <stdlib.h>
#include <string.h>

// A piece is taken to be this much larger than it is, and this many pixels, for rounding.
static const double PIECE_LEEWAY = 1.01, PIXEL_LEEWAY = 1;
// Texels of a shadow map from a fragment, beyond which a caster cannot dim it.
enum { SHADOW_REACH = SHADOW_MARGIN + 4 };

// The picture drawn before.
typedef struct {
    bool noted;            // if not, none of it can be kept
    Fingerprint setting;   // its take, camera and light
    Transform *placements; // of its pieces
    // In each view of each source, the width of the actors' largest texel. 0 when they have none.
    double texels[LIMIT_LIGHTS][SHADOW_MOST_VIEWS];
} Past;

struct Reuse {
    Stage *stage;
    Bounce *bounce; // only to fingerprint
    int columns, rows;
    Past past;
    Depths *depths; // by tile
    bool *kept;
    int kept_count;
    // The picture that is being drawn.
    const Frame *frame;
    const Scene *scene;
    Camera camera;
    Vantage vantage; // of that camera
    // Pieces that have changed: where each was, then where it is.
    Corners *changed;
    Outline *outlines; // of those, in one view
    int *near;         // the indices of those that are near one tile
    int changed_count;
};

Reuse *reuse_create(Stage *stage, int width, int height) {
    const Film *film = stage->film;
    size_t places = 2 * (size_t)(film->piece_count - film->set_count);
    size_t tiles = (size_t)raster_tiles(width) * (size_t)raster_tiles(height);
    Reuse *reuse = memory_alloc(1, sizeof *reuse);
    *reuse = (Reuse){stage,
                     bounce_create(stage),
                     raster_tiles(width),
                     raster_tiles(height),
                     .past.placements = memory_alloc((size_t)film->piece_count, sizeof(Transform)),
                     .depths = memory_alloc(tiles, sizeof(Depths)),
                     .kept = memory_alloc(tiles, sizeof(bool)),
                     .changed = memory_alloc(places, sizeof(Corners)),
                     .outlines = memory_alloc(places, sizeof(Outline)),
                     .near = memory_alloc(places, sizeof(int))};
    return reuse;
}

void reuse_destroy(Reuse *reuse) {
    if (!reuse)
        return;
    bounce_destroy(reuse->bounce);
    free(reuse->past.placements);
    free(reuse->depths);
    free(reuse->kept);
    free(reuse->changed);
    free(reuse->outlines);
    free(reuse->near);
    free(reuse);
}

static void drop_tile(Reuse *reuse, int tile) {
    reuse->kept_count -= reuse->kept[tile];
    reuse->kept[tile] = false;
}

static Corners piece_corners(const Reuse *reuse, int piece, const Transform *placement) {
    Vec3 reach = vec_scale(reuse->frame->take->meshes[piece]->reach, PIECE_LEEWAY);
    return corners_of_box(placement, reach, reuse->camera.eye);
}

// The pieces from `first` up to `end` have changed, if any one of them has moved.
static void add_if_moved(Reuse *reuse, int first, int end) {
    const Transform *past = reuse->past.placements, *now = reuse->frame->pose->pieces;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits are sure to draw
    // alike
    if (!memcmp(past + first, now + first, (size_t)(end - first) * sizeof *now))
        return;
    for (int i = first; i < end; i++) {
        reuse->changed[reuse->changed_count++] = piece_corners(reuse, i, &past[i]);
        reuse->changed[reuse->changed_count++] = piece_corners(reuse, i, &now[i]);
    }
}

static void find_moved_pieces(Reuse *reuse) {
    const Film *film = reuse->stage->film;
    reuse->changed_count = 0;
    for (int i = film->set_count; i < film->piece_count; i++)
        add_if_moved(reuse, i, i + 1);
}

// When one piece moves, the map that it is in may change its window and its scale, and so the
// shadow of every piece there. An actor has a map of its own, unless there are too many.
static void find_moved_casters(Reuse *reuse) {
    const Film *film = reuse->stage->film;
    reuse->changed_count = 0;
    if (film->actor_count > SHADOW_MOST_GROUPS) {
        add_if_moved(reuse, film->set_count, film->piece_count);
        return;
    }
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        add_if_moved(reuse, actor->first_piece, actor->first_piece + actor->rig->part_count);
}

static int tiles_before(double pixel, int count) {
    return (int)clamp(floor(pixel / TILE_SIDE), 0, count);
}

static Rect tiles_under(const Reuse *reuse, const Corners *corners) {
    const Camera *camera = &reuse->camera;
    Outline outline = outline_of(corners, &reuse->vantage);
    Vec3 least = vec_scale(outline.least, camera->scale),
         most = vec_scale(outline.most, camera->scale);
    return (Rect){
        tiles_before(camera->centre_x + least.x - PIXEL_LEEWAY, reuse->columns),
        tiles_before(camera->centre_y + least.y - PIXEL_LEEWAY, reuse->rows),
        tiles_before(camera->centre_x + most.x + PIXEL_LEEWAY + TILE_SIDE, reuse->columns),
        tiles_before(camera->centre_y + most.y + PIXEL_LEEWAY + TILE_SIDE, reuse->rows)};
}

static void drop_under(Reuse *reuse, const Corners *corners) {
    Rect tiles = tiles_under(reuse, corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            drop_tile(reuse, row * reuse->columns + column);
}

static Outline square_outline(const Reuse *reuse, const Vantage *vantage, int left, int top,
                              int side, NearnessRange range) {
    Corners corners =
        depths_corners(reuse->scene, (Rect){left, top, left + side, top + side}, range);
    return outline_of(&corners, vantage);
}

// A tile across an edge spans much that is empty, so its cells have the last word.
static bool is_reached(Reuse *reuse, int tile, const Vantage *vantage, double reach) {
    const Depths *depths = &reuse->depths[tile];
    if (depths->whole.most == 0)
        return false;
    int left = tile % reuse->columns * TILE_SIDE, top = tile / reuse->columns * TILE_SIDE,
        count = 0;
    Outline whole = square_outline(reuse, vantage, left, top, TILE_SIDE, depths->whole);
    for (int i = 0; i < reuse->changed_count; i++)
        if (outlines_meet(&whole, &reuse->outlines[i], reach))
            reuse->near[count++] = i;
    for (int cell = 0; count && cell < TILE_CELLS; cell++) {
        if (depths->cells[cell].most == 0)
            continue;
        int x = cell * CELL_SIDE % TILE_SIDE, y = cell * CELL_SIDE / TILE_SIDE * CELL_SIDE;
        Outline part =
            square_outline(reuse, vantage, left + x, top + y, CELL_SIDE, depths->cells[cell]);
        for (int k = 0; k < count; k++)
            if (outlines_meet(&part, &reuse->outlines[reuse->near[k]], reach))
                return true;
    }
    return false;
}

// Drops the tiles with a sample within `reach` of one of the outlines.
static void drop_reached(Reuse *reuse, const Vantage *vantage, double reach) {
    for (int tile = 0; reuse->changed_count && tile < reuse->columns * reuse->rows; tile++)
        if (reuse->kept[tile] && is_reached(reuse, tile, vantage, reach))
            drop_tile(reuse, tile);
}

static void drop_occluded(Reuse *reuse) {
    static const Vantage WORLD = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, true};
    double reach = curve_at(reuse->stage->film->look.sky.occlusion, reuse->frame->pose->time);
    if (reach <= 0 || reuse->stage->options.quality == QUALITY_DRAFT)
        return;
    for (int i = 0; i < reuse->changed_count; i++)
        reuse->outlines[i] = outline_of(&reuse->changed[i], &WORLD);
    drop_reached(reuse, &WORLD, reach);
}

static double largest_texel(const ShadowView *view) {
    double texel = 0;
    for (int k = 0; k < view->group_count; k++)
        texel = fmax(texel, 1.0 / view->groups[k].scale);
    return texel;
}

// A map leaves a fragment wholly lit, whichever filter its run is given, unless some texel within
// SHADOW_REACH of it is nearer to the light.
static void drop_shaded_in(Reuse *reuse, const ShadowView *view, bool parallel, double past_texel) {
    double reach = SHADOW_REACH * fmax(largest_texel(view), past_texel);
    if (reach == 0)
        return;
    Vantage vantage = {.parallel = parallel};
    memcpy(vantage.to_view, view->to_view, sizeof vantage.to_view);
    for (int i = 0; i < reuse->changed_count; i++) {
        Outline *outline = &reuse->outlines[i];
        *outline = outline_of(&reuse->changed[i], &vantage);
        outline->least.z *= parallel ? 1 : fmax(1 - reach, 0.01); // as many metres as to the side
        outline->most.z = INFINITY;
    }
    drop_reached(reuse, &vantage, reach);
}

static void drop_shaded(Reuse *reuse) {
    for (int k = 0; k < reuse->scene->source_count; k++) {
        const Source *source = &reuse->scene->sources[k];
        for (int view = 0; source->shadow && view < source->shadow->view_count; view++)
            drop_shaded_in(reuse, &source->shadow->views[view], source->kind == LIGHT_SUN,
                           reuse->past.texels[k][view]);
    }
}

static void start_picture(Reuse *reuse, const Frame *frame, const Camera *camera,
                          const Scene *scene) {
    reuse->frame = frame;
    reuse->camera = *camera;
    reuse->scene = scene;
    scene_vector(reuse->vantage.to_view[0], camera->right);
    scene_vector(reuse->vantage.to_view[1], vec_scale(camera->up, -1));
    scene_vector(reuse->vantage.to_view[2], camera->forward);
}

static void drop_changed(Reuse *reuse) {
    find_moved_pieces(reuse);
    for (int i = 0; i < reuse->changed_count; i++)
        drop_under(reuse, &reuse->changed[i]);
    if (!reuse->scene)
        return;
    drop_occluded(reuse);
    find_moved_casters(reuse);
    drop_shaded(reuse);
}

static Fingerprint find_setting(Reuse *reuse) {
    double time = reuse->frame->pose->time;
    Digest digest = {0};
    digest_int(&digest, reuse->frame->take->first_frame);
    digest_camera(&digest, &reuse->camera);
    if (reuse->scene)
        digest_lights(&digest, &reuse->stage->film->look, time);
    if (reuse->scene && reuse->stage->options.quality != QUALITY_DRAFT)
        digest_fingerprint(&digest, bounce_fingerprint(reuse->bounce, time));
    return digest_finish(&digest);
}

// Noting a tile's depths has a cost, which a travelling camera would never repay.
static bool camera_rests(const Frame *frame) {
    const Film *film = frame->stage->film;
    const View *now = &frame->pose->view;
    for (int step = -1; step <= 1; step += 2) {
        double time = film_time(film, film_frame(film, frame->pose->time) + step);
        View then = view_of_shot(&film->shots[frame->pose->shot], time);
        if (vec_distance(then.eye, now->eye) == 0 &&
            vec_distance(then.forward, now->forward) == 0 && then.focal == now->focal)
            return true;
    }
    return false;
}

static void remember(Reuse *reuse) {
    Past *past = &reuse->past;
    memcpy(past->placements, reuse->frame->pose->pieces,
           (size_t)reuse->stage->film->piece_count * sizeof(Transform));
    for (int k = 0; reuse->scene && k < reuse->scene->source_count; k++) {
        const Shadow *shadow = reuse->scene->sources[k].shadow;
        for (int view = 0; shadow && view < shadow->view_count; view++)
            past->texels[k][view] = largest_texel(&shadow->views[view]);
    }
}

double reuse_plan(Reuse *reuse, const Frame *frame, const Camera *camera, const Scene *scene) {
    const Stage *stage = reuse->stage;
    start_picture(reuse, frame, camera, scene);
    bool notes =
        !stage->options.fresh && (!scene || (pass_count(stage) == 1 && camera_rests(frame)));
    Fingerprint setting = notes ? find_setting(reuse) : (Fingerprint){0, 0};
    bool same = notes && reuse->past.noted && fingerprint_equal(setting, reuse->past.setting);
    int tiles = reuse->columns * reuse->rows;
    memset(reuse->kept, same, (size_t)tiles * sizeof *reuse->kept);
    reuse->kept_count = same ? tiles : 0;
    if (same)
        drop_changed(reuse);
    if (notes)
        remember(reuse);
    reuse->past.noted = notes;
    reuse->past.setting = setting;
    return (double)reuse->kept_count / tiles;
}

const bool *reuse_confine(Reuse *reuse, const Frame *frame, const Camera *camera,
                          const bool *wanted) {
    start_picture(reuse, frame, camera, NULL);
    reuse->past.noted = false;
    reuse->kept_count = reuse->columns * reuse->rows;
    memset(reuse->kept, true, (size_t)reuse->kept_count * sizeof *reuse->kept);
    for (int i = 0; i < reuse->stage->film->piece_count; i++)
        if (wanted[i]) {
            Corners corners = piece_corners(reuse, i, &frame->pose->pieces[i]);
            drop_under(reuse, &corners);
        }
    return reuse->kept;
}

bool reuse_keeps_tile(const Reuse *reuse, int tile) {
    return reuse->kept[tile];
}

bool reuse_needs_piece(const Reuse *reuse, int piece) {
    if (!reuse->kept_count)
        return true;
    Corners corners = piece_corners(reuse, piece, &reuse->frame->pose->pieces[piece]);
    Rect tiles = tiles_under(reuse, &corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            if (!reuse->kept[row * reuse->columns + column])
                return true;
    return false;
}

void reuse_note_tile(Reuse *reuse, int tile, const Visibility *seen, int samples, Rect area) {
    if (reuse->past.noted)
        reuse->depths[tile] = depths_of_tile(seen, samples, area);
}
