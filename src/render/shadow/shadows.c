#include "render/shadow/shadows.h"

#include "core/base/hash.h"
#include "core/base/memory.h"
#include "core/math/exact.h"

#include <stdlib.h>

// Sizes in texels. A draft has half of each.
enum {
    CASCADE_SIDE = 2048,
    SOFT_CASCADE_SIDE = 1280, // of all but the first, for a sun of at least SOFT_SUN
    CASCADE_STEP = 4,         // each is this much coarser than the one before
    SPOT_SIDE = 1536,
    CUBE_SIDE = 768,
    ACTOR_FINENESS = 3, // how much finer the actors' maps are than the set's, at most
    FINEST = 5,         // the same, for a small map in perspective
    ACTOR_MARGIN = 5,   // empty texels round an actor, which hold a whole filter
    ACTOR_SIDE = 1280,  // one with more texels than this square has is drawn coarser
};
// A texel of the sun's finest cascade, in pixels at the camera's target.
static const double SUN_TEXEL = 1.8;
// The same for an actor's map in perspective, at the actor. A small map can afford to be finer.
static const double ACTOR_TEXEL = 1.2, SMALL_ACTOR_TEXEL = 0.8;
// The tangent of half its angle. Its penumbrae hide the coarser texels in the distance.
static const double SOFT_SUN = 0.015;
// Degrees. A wider spot is given a cube, as a lamp is.
static const double WIDEST_SINGLE_VIEW = 125;

// Where a light looks. Its cameras have the scale of the set's finest map.
typedef struct {
    Camera cameras[SHADOW_MOST_VIEWS];
    int count;
    int coarseness; // 2 in a draft, and otherwise 1
    bool soft;      // whether its maps need pyramids
    double radius;  // as in a Lamp; 0 unless it is soft
    uint64_t key;
} LightViews;

typedef struct {
    ShadowStore cascades[SHADOW_MOST_VIEWS][SHADOW_MOST_CASCADES];
} SetMaps;

typedef struct {
    uint64_t key; // of the aim and the placements that it was drawn for
    ShadowStore views[SHADOW_MOST_VIEWS];
} GroupMaps;

struct Shadows {
    RenderContext *context;
    int take_start; // the first frame of the take drawn last
    uint64_t set_key;
    const SetMaps *set; // held from the cache, or `own_set` when nothing may be reused
    SetMaps own_set;
    GroupMaps groups[SHADOW_MOST_GROUPS];
    bool *unlit;    // room for a flag for each piece
    WallList walls; // of that take
    Shadow shadow;
};

Shadows *shadows_create(RenderContext *context) {
    Shadows *shadows = memory_alloc(1, sizeof *shadows);
    shadows->context = context;
    shadows->unlit = memory_alloc((size_t)context->film->piece_count, sizeof(bool));
    return shadows;
}

static void release_set(const SetMaps *maps) {
    for (int view = 0; view < SHADOW_MOST_VIEWS; view++)
        for (int k = 0; k < SHADOW_MOST_CASCADES; k++)
            shadow_store_release(&maps->cascades[view][k]);
}

static void release_groups(Shadows *shadows) {
    for (int group = 0; group < SHADOW_MOST_GROUPS; group++) {
        for (int view = 0; view < SHADOW_MOST_VIEWS; view++)
            shadow_store_release(&shadows->groups[group].views[view]);
        shadows->groups[group] = (GroupMaps){0};
    }
}

void shadows_destroy(Shadows *shadows) {
    if (!shadows)
        return;
    if (shadows->set != &shadows->own_set)
        cache_release(shadows->context->caches.takes, shadows->set);
    release_set(&shadows->own_set);
    release_groups(shadows);
    free(shadows->unlit);
    free(shadows);
}

static Camera look_along(Vec3 eye, Vec3 forward) {
    Vec3 right = vec_cross(forward, (Vec3){0, 1, 0});
    if (vec_length(right) < 1e-6) // straight up or down
        right = vec_cross(forward, (Vec3){0, 0, -1});
    right = vec_unit(right);
    return (Camera){
        .eye = eye, .right = right, .up = vec_cross(right, forward), .forward = forward};
}

// 0 when one of the world's axes is seen along a row or a column of texels, and 1 at best.
static double slant(Vec3 right, Vec3 up) {
    const double across[] = {right.x, right.y, right.z}, down[] = {up.x, up.y, up.z};
    double least = 1;
    for (int k = 0; k < 3; k++) {
        double square = across[k] * across[k] + down[k] * down[k];
        if (square > 0.01) // an axis that points at the light casts no edge
            least = fmin(least, 2 * fabs(across[k] * down[k]) / square);
    }
    return least;
}

// An edge that nearly follows a row of texels breaks into steps too long for the filter to hide.
// Most edges run along the world's axes, so the map is turned as far from those as it can be.
static Camera rolled(Camera camera) {
    Camera best = camera;
    for (int degrees = 5; degrees < 90; degrees += 5) {
        SinCos roll = exact_sincos_degrees(degrees);
        Vec3 right = vec_add(vec_scale(camera.right, roll.cos), vec_scale(camera.up, roll.sin));
        Vec3 up = vec_cross(right, camera.forward);
        if (slant(right, up) > slant(best.right, best.up)) {
            best.right = right;
            best.up = up;
        }
    }
    return best;
}

// A square view of `side` texels that reaches `tangent` to each side, and a margin beyond. It is
// made larger, by whole tiles, to reach `beyond` more in u and v.
static Camera look_through(Vec3 eye, Vec3 forward, double tangent, int side, double beyond) {
    Camera camera = look_along(eye, forward);
    camera.scale = (side / 2.0 - SHADOW_MARGIN) / tangent;
    side += TILE_SIDE * (int)(fmin(2 * beyond * camera.scale, 0.75 * side) / TILE_SIDE);
    camera.width = camera.height = side;
    camera.centre_x = camera.centre_y = side / 2.0;
    return camera;
}

static LightViews light_views(const Lamp *lamp, const Frame *frame) {
    static const Vec3 FACES[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    LightViews views = {.count = 1,
                        .coarseness = frame->context->options.quality == QUALITY_DRAFT ? 2 : 1};
    Vec3 at = lamp->at, beam = lamp->beam;
    views.soft = views.coarseness == 1 && lamp->radius > 0;
    views.radius = views.soft ? lamp->radius : 0;
    // A large light reaches round blockers that are outside its view. This is twice the radius of
    // the penumbra that one halfway to the camera's target would cast there.
    double beyond =
        views.soft ? 2 * lamp->radius / fmax(vec_distance(at, frame->take->focus), lamp->radius)
                   : 0;
    if (lamp->kind == LIGHT_SUN) {
        views.cameras[0] = rolled(look_along(frame->take->focus, beam));
        views.cameras[0].parallel = true;
        views.cameras[0].scale = 1 / (frame->take->pixel_size * SUN_TEXEL * views.coarseness);
    } else if (lamp->kind == LIGHT_SPOT && lamp->cone <= WIDEST_SINGLE_VIEW) {
        SinCos half = exact_sincos_degrees(lamp->cone / 2);
        views.cameras[0] = rolled(
            look_through(at, beam, half.sin / half.cos, SPOT_SIDE / views.coarseness, beyond));
    } else {
        views.count = COUNT_OF(FACES);
        for (int k = 0; k < views.count; k++)
            views.cameras[k] = look_through(at, FACES[k], 1, CUBE_SIDE / views.coarseness, beyond);
    }
    const Vec3 placing[] = {views.cameras[0].eye,
                            views.cameras[0].forward,
                            {views.coarseness, views.cameras[0].scale, lamp->kind},
                            {views.cameras[0].width, views.soft, views.radius < SOFT_SUN}};
    views.key = hash_bytes(frame->take->set_key, placing, sizeof placing);
    return views;
}

// Frames `bounds` in a parallel view. The window moves by whole texels, so shadows do not crawl.
static Camera frame_bounds(Camera camera, Bounds bounds, int margin) {
    camera.centre_x = margin - floor(bounds.left * camera.scale);
    camera.centre_y = margin - floor(bounds.top * camera.scale);
    camera.width =
        raster_tiles((int)(bounds.right * camera.scale + camera.centre_x) + margin + 1) * TILE_SIDE;
    camera.height =
        raster_tiles((int)(bounds.bottom * camera.scale + camera.centre_y) + margin + 1) *
        TILE_SIDE;
    return camera;
}

static double longer_side(Bounds bounds) {
    return fmax(bounds.right - bounds.left, bounds.bottom - bounds.top);
}

// Cascades: squares round the take's focus, ever larger and coarser, until one holds the whole set.
static void draw_cascades(ShadowStore *cascades, const Frame *frame, const LightViews *views) {
    Casters set = {0, frame->context->film->set_count};
    Camera camera = views->cameras[0];
    Bounds whole = shadow_bounds(frame, set, &camera);
    double side = (double)CASCADE_SIDE / views->coarseness;
    bool last = whole.left > whole.right;
    for (int k = 0; !last; k++) {
        double half = side / 2 / camera.scale;
        Bounds part = {fmax(whole.left, -half), fmax(whole.top, -half), fmin(whole.right, half),
                       fmin(whole.bottom, half)};
        last = longer_side(whole) <= 2 * half || k == SHADOW_MOST_CASCADES - 1;
        if (last) {
            part = whole;
            camera.scale = fmin(camera.scale, side / longer_side(whole));
        }
        if (part.left <= part.right && part.top <= part.bottom) {
            int margin = SHADOW_MARGIN + (last ? 0 : SHADOW_BLEND);
            Camera framed = frame_bounds(camera, part, margin);
            shadow_map_draw(&cascades[k], frame, &framed,
                            shadow_map_bin(frame, set, &framed, margin), views->soft);
        }
        camera.scale /= CASCADE_STEP;
        side = views->radius < SOFT_SUN ? side : SOFT_CASCADE_SIDE;
    }
}

typedef struct {
    const Frame *frame;
    const LightViews *views;
} SetShadowJob;

static void draw_set(SetMaps *maps, const Frame *frame, const LightViews *views) {
    Casters set = {0, frame->context->film->set_count};
    for (int view = 0; view < SHADOW_MOST_VIEWS; view++)
        for (int k = 0; k < SHADOW_MOST_CASCADES; k++)
            maps->cascades[view][k].map.inverse_depth = NULL;
    for (int view = 0; view < views->count; view++) {
        const Camera *camera = &views->cameras[view];
        if (camera->parallel)
            draw_cascades(maps->cascades[view], frame, views);
        else
            shadow_map_draw(maps->cascades[view], frame, camera,
                            shadow_map_bin(frame, set, camera, SHADOW_MARGIN), views->soft);
    }
}

static void *set_maps_create(const void *user) {
    const SetShadowJob *job = user;
    SetMaps *maps = memory_alloc(1, sizeof *maps);
    draw_set(maps, job->frame, job->views);
    return maps;
}

static void set_maps_destroy(void *maps) {
    release_set(maps);
    free(maps);
}

static size_t set_maps_bytes(const void *value) {
    const SetMaps *maps = value;
    size_t texels = 0;
    for (int view = 0; view < SHADOW_MOST_VIEWS; view++)
        for (int k = 0; k < SHADOW_MOST_CASCADES; k++)
            texels += maps->cascades[view][k].texel_capacity;
    return texels * sizeof(float);
}

static void update_set(Shadows *shadows, const Frame *frame, const LightViews *views) {
    if (shadows->context->options.fresh) {
        draw_set(&shadows->own_set, frame, views);
        shadows->set = &shadows->own_set;
        return;
    }
    if (shadows->set && shadows->set_key == views->key)
        return;
    Cache *cache = shadows->context->caches.takes;
    cache_release(cache, shadows->set);
    SetShadowJob job = {frame, views};
    shadows->set = cache_hold(
        cache, &(CacheRecipe){views->key, set_maps_create, set_maps_destroy, &job, set_maps_bytes});
    shadows->set_key = views->key;
}

// How a group's maps are to be drawn.
typedef struct {
    Casters casters;
    int side; // as ACTOR_SIDE
    bool soft;
    bool in_picture; // if not, only its cast shadow shows, and the set's fineness will do
} GroupJob;

static void draw_group_for_sun(ShadowStore *store, const Frame *frame, const GroupJob *job,
                               Camera camera) {
    Casters casters = job->casters;
    int side = job->side;
    Bounds bounds = shadow_bounds(frame, casters, &camera);
    Rect window = {0};
    if (bounds.left <= bounds.right) {
        // A large map takes long to draw, so it is coarser.
        double texels = longer_side(bounds) * camera.scale;
        if (job->in_picture)
            camera.scale *= texels <= side / 9.0 ? ACTOR_FINENESS : texels <= side * 0.3 ? 2 : 1.5;
        while (longer_side(bounds) * camera.scale > side)
            camera.scale /= 2;
        camera = frame_bounds(camera, bounds, ACTOR_MARGIN);
        window = shadow_map_bin(frame, casters, &camera, ACTOR_MARGIN);
    }
    shadow_map_draw(store, frame, &camera, window, job->soft);
}

// How much finer than `camera` the casters' map should be, for a texel of ACTOR_TEXEL there.
static int fineness_for(const Frame *frame, Casters casters, const Camera *camera, int side) {
    Aabb origins = AABB_EMPTY;
    for (int i = casters.first; i < casters.end; i++)
        aabb_include(&origins, frame->pose->pieces[i].origin);
    double texel =
        vec_distance(vec_lerp(origins.low, origins.high, 0.5), camera->eye) / camera->scale;
    double pixels = texel / frame->take->pixel_size * side / ACTOR_SIDE;
    int most =
        LIMIT_PICTURE_SIDE / camera->width < FINEST ? LIMIT_PICTURE_SIDE / camera->width : FINEST;
    double fine = clamp(ceil(pixels / SMALL_ACTOR_TEXEL), 1, most);
    bool is_small = vec_distance(origins.low, origins.high) * fine <= texel * side / 2;
    return (int)(is_small ? fine : clamp(ceil(pixels / ACTOR_TEXEL), 1, ACTOR_FINENESS));
}

static void draw_group_in_perspective(ShadowStore *store, const Frame *frame, const GroupJob *job,
                                      Camera camera) {
    Casters casters = job->casters;
    int side = job->side;
    for (int fineness = job->in_picture ? fineness_for(frame, casters, &camera, side) : 1;;
         fineness--) {
        Camera fine = camera;
        fine.scale *= fineness;
        fine.width = fine.height = camera.width * fineness;
        fine.centre_x = fine.centre_y = camera.centre_x * fineness;
        Rect window = shadow_map_bin(frame, casters, &fine, ACTOR_MARGIN);
        if (fineness == 1 ||
            (window.right - window.left) * (window.bottom - window.top) <= side * side) {
            shadow_map_draw(store, frame, &fine, window, job->soft);
            return;
        }
    }
}

static int group_count(const Film *film) {
    return film->actor_count < SHADOW_MOST_GROUPS ? film->actor_count : SHADOW_MOST_GROUPS;
}

// Each actor is a group, unless there are too many; then neighbours in the film's list share one.
static Casters group_casters(const Film *film, int group) {
    int first = group * film->actor_count / group_count(film);
    int end = (group + 1) * film->actor_count / group_count(film);
    return (Casters){film->actors[first].first_piece,
                     end < film->actor_count ? film->actors[end].first_piece : film->piece_count};
}

// The set's maps alone, for positions that are measured from `eye`.
static ShadowView view_of_set(const Shadows *shadows, int index, const Camera *camera, Vec3 eye) {
    ShadowView view = {0};
    Transform placement = {camera->right, vec_scale(camera->up, -1), camera->forward, camera->eye};
    Transform to_view = transform_inverse(&placement);
    scene_rows(view.to_view, &to_view, eye);
    for (int k = 0; k < SHADOW_MOST_CASCADES; k++)
        if (shadows->set->cascades[index][k].map.inverse_depth)
            view.cascades[view.cascade_count++] = shadows->set->cascades[index][k].map;
    return view;
}

static ShadowView gather_view(const Shadows *shadows, int index, const Camera *camera, Vec3 eye) {
    ShadowView view = view_of_set(shadows, index, camera, eye);
    for (int k = 0; k < SHADOW_MOST_GROUPS; k++)
        if (shadows->groups[k].views[index].map.inverse_depth)
            view.groups[view.group_count++] = shadows->groups[k].views[index].map;
    return view;
}

// Flags the casters that are hidden, or that the set hides from the light in one view.
static void find_unlit(const Shadows *shadows, const Frame *frame, const LightViews *views,
                       int index, Casters casters) {
    const Camera *camera = &views->cameras[index];
    ShadowView view = view_of_set(shadows, index, camera, camera->eye);
    for (int i = casters.first; i < casters.end; i++) {
        Corners corners =
            corners_of_box(&frame->pose->pieces[i], frame->take->meshes[i]->reach, camera->eye);
        shadows->unlit[i] = frame->pose->hidden[i] ||
                            umbra_holds_box(&view, camera->parallel, views->radius, &corners);
    }
}

static bool is_in_picture(const Frame *frame, Casters casters) {
    Camera camera = context_camera(frame->context, &frame->pose->view);
    Projection projection = camera_projection(&camera);
    Draw draw;
    for (int i = casters.first; i < casters.end; i++)
        if (take_draw(frame->take, frame->pose, i, &projection, &draw))
            return true;
    return false;
}

static void update_group(Shadows *shadows, int group, const Frame *frame, const LightViews *views) {
    GroupMaps *maps = &shadows->groups[group];
    Casters casters = group_casters(frame->context->film, group);
    GroupJob job = {casters, ACTOR_SIDE / views->coarseness, views->soft,
                    is_in_picture(frame, casters)};
    const double setting[] = {views->radius, job.in_picture};
    uint64_t key = hash_bytes(views->key, setting, sizeof setting);
    key = hash_bytes(key, frame->pose->pieces + casters.first,
                     (size_t)(casters.end - casters.first) * sizeof(Transform));
    key = hash_bytes(key, frame->pose->hidden + casters.first,
                     (size_t)(casters.end - casters.first) * sizeof(bool));
    if (key == maps->key && !frame->context->options.fresh)
        return;
    maps->key = key;
    Pose pose = *frame->pose;
    pose.hidden = shadows->unlit;
    Frame lit = *frame;
    lit.pose = &pose;

    for (int view = 0; view < views->count; view++) {
        find_unlit(shadows, frame, views, view, casters);
        if (views->cameras[view].parallel)
            draw_group_for_sun(&maps->views[view], &lit, &job, views->cameras[view]);
        else
            draw_group_in_perspective(&maps->views[view], &lit, &job, views->cameras[view]);
    }
}

const Shadow *shadows_update(Shadows *shadows, const Frame *frame, const Lamp *lamp) {
    const Film *film = frame->context->film;
    LightViews views = light_views(lamp, frame);
    // Or each map would stay as large as any shot has needed it.
    if (!shadows->set || shadows->take_start != frame->take->first_frame) {
        release_groups(shadows);
        shadows->walls = walls_choose(frame);
    }
    shadows->take_start = frame->take->first_frame;
    update_set(shadows, frame, &views);
    for (int group = 0; group < group_count(film); group++)
        update_group(shadows, group, frame, &views);
    shadows->shadow.view_count = views.count;
    // Within the first half of the faces' overlap.
    double overlap = (views.cameras[0].centre_x - SHADOW_MARGIN) / views.cameras[0].scale - 1;
    shadows->shadow.face_blend =
        views.count > 1 && overlap > 0.01 ? (float)(overlap / (2 + overlap)) : 0;
    for (int k = 0; k < views.count; k++)
        shadows->shadow.views[k] =
            gather_view(shadows, k, &views.cameras[k], frame->pose->view.eye);
    walls_place(&shadows->shadow, &shadows->walls, frame, lamp);
    return &shadows->shadow;
}
