
#include "core/base/memory.h"
#include "render/ambient/frame_light.h"
#include "render/ambient/soft_light.h"
#include "render/context/context.h"
#include "render/context/look_digest.h"
#include "render/frame/internal.h"

#include <stdlib.h>
#include <string.h>

// A piece is taken to be this much larger than it is, for rounding.
static const double PIECE_LEEWAY = 1.01;

// The picture drawn before.
typedef struct {
    bool noted;            // if not, none of it can be kept
    Fingerprint setting;   // its take, camera and light
    Transform *placements; // of its pieces
    bool *hidden;
    uint64_t *mark_hashes;
    OccluderHistory *occluders; // once it has been lit
    SampledBox *sampled;        // by tile
    // In each view of each source, the width of the actors' largest texel. 0 when they have none.
    double texels[LIMIT_LIGHTS][SHADOW_MOST_VIEWS];
} PreviousFrame;

struct Reuse {
    RenderContext *context;
    SoftLight *soft_light; // only to fingerprint
    PreviousFrame previous;
    double furthest; // the depth beyond which no piece is needed
    DirtyTiles dirty;
    // Of the picture that is being drawn.
    const Frame *frame;
    const Scene *scene;
    // Pieces that have changed: where each was, then where it is.
    Corners *changed;
    Aabb *outlines; // of those, in one view
    int changed_count;
};

Reuse *reuse_create(RenderContext *context, int width, int height) {
    const Film *film = context->film;
    int places = 2 * (film->piece_count - film->set_count);
    Reuse *reuse = memory_alloc(1, sizeof *reuse);
    *reuse =
        (Reuse){context,
                soft_light_create(context),
                .previous.placements = memory_alloc((size_t)film->piece_count, sizeof(Transform)),
                .previous.hidden = memory_alloc((size_t)film->piece_count, sizeof(bool)),
                .previous.mark_hashes = memory_alloc((size_t)film->piece_count, sizeof(uint64_t)),
                .previous.sampled = memory_alloc(
                    (size_t)raster_tiles(width) * (size_t)raster_tiles(height), sizeof(SampledBox)),
                .dirty = dirty_tiles_create(width, height, places),
                .changed = memory_alloc((size_t)places, sizeof(Corners)),
                .outlines = memory_alloc((size_t)places, sizeof(Aabb))};
    return reuse;
}

void reuse_destroy(Reuse *reuse) {
    if (!reuse)
        return;
    soft_light_destroy(reuse->soft_light);
    free(reuse->previous.placements);
    free(reuse->previous.hidden);
    free(reuse->previous.mark_hashes);
    free(reuse->previous.sampled);
    occluder_history_destroy(reuse->previous.occluders);
    dirty_tiles_release(&reuse->dirty);
    free(reuse->changed);
    free(reuse->outlines);
    free(reuse);
}

static Corners piece_corners(const Reuse *reuse, int piece, const Transform *placement) {
    Vec3 reach = vec_scale(reuse->frame->take->meshes[piece]->reach, PIECE_LEEWAY);
    return corners_of_box(placement, reach, reuse->dirty.camera.eye);
}

// The pieces from `first` up to `end` have changed, if any one of them has moved, appeared or gone.
static void add_if_moved(Reuse *reuse, int first, int end) {
    const Transform *previous = reuse->previous.placements, *now = reuse->frame->pose->pieces;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only equal bits draw alike
    if (!memcmp(previous + first, now + first, (size_t)(end - first) * sizeof *now) &&
        !memcmp(reuse->previous.hidden + first, reuse->frame->pose->hidden + first,
                (size_t)(end - first) * sizeof(bool)))
        return;
    for (int i = first; i < end; i++) {
        reuse->changed[reuse->changed_count++] = piece_corners(reuse, i, &previous[i]);
        reuse->changed[reuse->changed_count++] = piece_corners(reuse, i, &now[i]);
    }
}

static void find_moved_pieces(Reuse *reuse) {
    const Film *film = reuse->context->film;
    reuse->changed_count = 0;
    for (int i = film->set_count; i < film->piece_count; i++)
        add_if_moved(reuse, i, i + 1);
}

// When one piece moves, the map that it is in may change its window and its scale, and so the
// shadow of every piece there. An actor has a map of its own, unless there are too many.
static void find_moved_casters(Reuse *reuse) {
    const Film *film = reuse->context->film;
    reuse->changed_count = 0;
    if (film->actor_count > SHADOW_MOST_GROUPS) {
        add_if_moved(reuse, film->set_count, film->piece_count);
        return;
    }
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        add_if_moved(reuse, actor->first_piece, actor->first_piece + actor->rig->part_count);
}

static void drop_occluded(Reuse *reuse) {
    DirtyTiles *dirty = &reuse->dirty;
    for (int tile = 0; tile < dirty->columns * dirty->rows; tile++)
        if (dirty->kept[tile] &&
            occluder_history_touches(reuse->previous.occluders, &reuse->previous.sampled[tile]))
            dirty_tiles_drop(dirty, tile);
}

static double largest_texel(const ShadowView *view) {
    double texel = 0;
    for (int k = 0; k < view->group_count; k++)
        texel = fmax(texel, 1.0 / view->groups[k].scale);
    return texel;
}

// A map leaves a fragment wholly lit, however its run is filtered, unless some texel within a
// penumbra's reach of it is nearer to the light.
static void drop_shaded_in(Reuse *reuse, const LightSource *source, const ShadowView *view,
                           double previous_texel) {
    double reach = SHADOW_REACH_TEXELS * fmax(largest_texel(view), previous_texel);
    if (reach == 0)
        return;
    Vantage vantage = {.parallel = source->kind == LIGHT_SUN};
    memcpy(vantage.to_view, view->to_view, sizeof vantage.to_view);
    double radius = reuse->scene->rough_shadows ? 0 : source->radius;
    int count = 0;
    for (int i = 0; i < reuse->changed_count; i++) {
        Aabb outline = outline_of(&reuse->changed[i], &vantage);
        // No map has a piece that the set hides. The box is enlarged, since the maps round
        // otherwise.
        Vec3 spare = {reach, reach, reach * (vantage.parallel ? 1 : outline.low.z)};
        Aabb wider = {vec_sub(outline.low, spare), vec_add(outline.high, spare)};
        if (outline.low.x <= outline.high.x && !umbra_holds(view, vantage.parallel, radius, &wider))
            reuse->outlines[count++] = outline;
    }
    dirty_tiles_mark_behind(&reuse->dirty, reuse->scene, &vantage, reuse->outlines, count, reach,
                            SHADOW_REACH_RADII * SHADOW_ACTOR_SPREAD * radius);
}

// A wall's reach is not bounded as a map's is.
static bool wall_has_moved(const Reuse *reuse, const Shadow *shadow) {
    const Pose *pose = reuse->frame->pose;
    for (int k = 0; k < shadow->moving_wall_count; k++) {
        int i = shadow->moving_walls[k];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only equal bits draw alike
        if (memcmp(&reuse->previous.placements[i], &pose->pieces[i], sizeof(Transform)) != 0 ||
            reuse->previous.hidden[i] != pose->hidden[i])
            return true;
    }
    return false;
}

static void drop_shaded(Reuse *reuse) {
    for (int k = 0; k < reuse->scene->source_count; k++) {
        const LightSource *source = &reuse->scene->sources[k];
        if (source->shadow && wall_has_moved(reuse, source->shadow))
            dirty_tiles_begin(&reuse->dirty, &reuse->dirty.camera, false);
        for (int view = 0; source->shadow && view < source->shadow->view_count; view++)
            drop_shaded_in(reuse, source, &source->shadow->views[view],
                           reuse->previous.texels[k][view]);
    }
}

// Marks change no shadow and no occlusion.
static void drop_repainted(Reuse *reuse) {
    const Pose *pose = reuse->frame->pose;
    for (int i = pose->film->set_count; i < pose->film->piece_count; i++)
        if (pose->mark_hashes[i] != reuse->previous.mark_hashes[i]) {
            Corners corners = piece_corners(reuse, i, &pose->pieces[i]);
            dirty_tiles_mark_under(&reuse->dirty, &corners);
        }
}

static void drop_changed(Reuse *reuse) {
    find_moved_pieces(reuse);
    for (int i = 0; i < reuse->changed_count; i++)
        dirty_tiles_mark_under(&reuse->dirty, &reuse->changed[i]);
    if (!reuse->scene)
        return;
    drop_repainted(reuse);
    drop_occluded(reuse);
    find_moved_casters(reuse);
    drop_shaded(reuse);
}

// All that a tile's light depends on besides the pose. A field that is added to a scene, and that
// can change from frame to frame, must be digested here.
static void digest_scene(Digest *digest, const Reuse *reuse) {
    const Scene *scene = reuse->scene;
    EVERY_FIELD(Scene, scene->eye, {{0}}, scene->pixel_size, scene->sharp, scene->gain,
                scene->triangle_bits, scene->surfaces, {scene->sources[0]}, scene->source_count,
                scene->dome, scene->soft_light, scene->wide, scene->every_fragment,
                scene->rough_shadows, scene->traced);
    double time = reuse->frame->pose->time;
    digest_bytes(digest, &scene->sharp, sizeof scene->sharp);
    digest_double(digest, scene->gain);
    digest_lights(digest, &reuse->context->film->look, time);
    int frame = film_frame(reuse->context->film, time);
    digest_fingerprint(digest, soft_light_fingerprint(reuse->soft_light, frame));
}

static Fingerprint find_setting(const Reuse *reuse, const Camera *camera) {
    Digest digest = {0};
    digest_int(&digest, reuse->frame->take->first_frame);
    digest_camera(&digest, camera);
    if (reuse->scene)
        digest_scene(&digest, reuse);
    return digest_finish(&digest);
}

// Noting a tile's depths has a cost, which a travelling camera would never repay.
static bool camera_rests(const Frame *frame) {
    const Film *film = frame->context->film;
    const View *now = &frame->pose->view;
    for (int step = -1; step <= 1; step += 2) {
        double time = film_time(film, film_frame(film, frame->pose->time) + step);
        if (view_equal(view_of_shot(&film->shots[frame->pose->shot], time), *now))
            return true;
    }
    return false;
}

static void remember(Reuse *reuse) {
    PreviousFrame *previous = &reuse->previous;
    const Pose *pose = reuse->frame->pose;
    size_t count = (size_t)pose->film->piece_count;
    memcpy(previous->placements, pose->pieces, count * sizeof(Transform));
    memcpy(previous->hidden, pose->hidden, count * sizeof(bool));
    memcpy(previous->mark_hashes, pose->mark_hashes, count * sizeof(uint64_t));
    for (int k = 0; reuse->scene && k < reuse->scene->source_count; k++) {
        const Shadow *shadow = reuse->scene->sources[k].shadow;
        for (int view = 0; shadow && view < shadow->view_count; view++)
            previous->texels[k][view] = largest_texel(&shadow->views[view]);
    }
}

double reuse_plan(Reuse *reuse, const Frame *frame, const Camera *camera, const Scene *scene) {
    const RenderContext *context = reuse->context;
    reuse->frame = frame;
    reuse->scene = scene;
    reuse->furthest = INFINITY;
    bool notes =
        !context->options.fresh && (!scene || (pass_count(context) == 1 && camera_rests(frame)));
    Fingerprint setting = notes ? find_setting(reuse, camera) : (Fingerprint){0, 0};
    bool same =
        notes && reuse->previous.noted && fingerprint_equal(setting, reuse->previous.setting);
    dirty_tiles_begin(&reuse->dirty, camera, same);
    if (notes && scene) {
        if (!reuse->previous.occluders)
            reuse->previous.occluders = occluder_history_create(context->film);
        occluder_history_update(reuse->previous.occluders, &scene->soft_light->occluders);
    }
    if (same)
        drop_changed(reuse);
    if (notes)
        remember(reuse);
    reuse->previous.noted = notes;
    reuse->previous.setting = setting;
    return (double)reuse->dirty.kept_count / (reuse->dirty.columns * reuse->dirty.rows);
}

// The least or, with a `side` of 1, the most depth of a piece's box.
static double piece_depth(const Reuse *reuse, int piece, int side) {
    const Pose *pose = reuse->frame->pose;
    const Transform *place = &pose->pieces[piece];
    Vec3 forward = pose->view.forward, reach = reuse->frame->take->meshes[piece]->reach;
    double half = transform_reach_along(place, reach, forward);
    return vec_dot(vec_sub(place->origin, pose->view.eye), forward) + side * half;
}

const bool *reuse_confine(Reuse *reuse, const Frame *frame, const Camera *camera,
                          const bool *wanted) {
    reuse->frame = frame;
    reuse->previous.noted = false;
    reuse->furthest = 0;
    dirty_tiles_begin(&reuse->dirty, camera, true);
    for (int i = 0; i < reuse->context->film->piece_count; i++)
        if (wanted[i]) {
            Corners corners = piece_corners(reuse, i, &frame->pose->pieces[i]);
            dirty_tiles_mark_under(&reuse->dirty, &corners);
            reuse->furthest = fmax(reuse->furthest, piece_depth(reuse, i, 1) * PIECE_LEEWAY);
        }
    return reuse->dirty.kept;
}

bool reuse_keeps_tile(const Reuse *reuse, int tile) {
    return reuse->dirty.kept[tile];
}

bool reuse_needs_piece(const Reuse *reuse, int piece) {
    if (piece_depth(reuse, piece, -1) > reuse->furthest)
        return false;
    if (!reuse->dirty.kept_count)
        return true;
    Corners corners = piece_corners(reuse, piece, &reuse->frame->pose->pieces[piece]);
    return !dirty_tiles_none_under(&reuse->dirty, &corners);
}

void reuse_note_tile(Reuse *reuse, int tile, const VisibilityTile *seen, int samples, Rect area,
                     const SampledBox *sampled) {
    if (!reuse->previous.noted)
        return;
    reuse->dirty.depths[tile] = tile_depths_find(seen, samples, area);
    reuse->previous.sampled[tile] = *sampled;
}
