// What the renderers of one film share.
#pragma once

#include "core/base/pool.h"
#include "film/pose/pose.h"
#include "film/shape/shape.h"
#include "render/material/material.h"
#include "render/raster/raster.h"

#include <stdint.h>

// cache.c: A thread-safe, reference-counted cache of what is costly to make, such as meshes and
// shadow maps. Each value is made once, kept while it is held, and for a short while after.
typedef struct Cache Cache;

typedef struct {
    uint64_t key; // a hash of all that the thing depends on
    void *(*create)(const void *user);
    void (*destroy)(void *value);
    const void *user;
    size_t (*bytes)(const void *value); // about what it takes; NULL for a cache with no room
} CacheRecipe;

// Of the things that nobody holds, it keeps those that were last used: as many as fit in `room`
// bytes, or else `spare_count` until another is made.
Cache *cache_create(int spare_count, size_t room);
void cache_destroy(Cache *cache);

// Waits if another thread is making the same thing.
const void *cache_hold(Cache *cache, const CacheRecipe *recipe);
// `value` may be NULL.
void cache_release(Cache *cache, const void *value);

// These are keyed by content and hold nothing of a film, so they may serve one edit of it after
// another.
typedef struct {
    Cache *takes; // and the set's shadows
    Cache *traced, *keyframes;
    Cache *id_readings; // whatever is worked out from id passes
} RenderCaches;

// With no `room`, they keep only what the next frames may need.
RenderCaches render_caches_create(int light_count, size_t room);
void render_caches_destroy(const RenderCaches *caches);

// context.c: What all frames of a film share. Any number of threads may draw from one render
// context.
typedef enum { QUALITY_FINAL, QUALITY_DRAFT, QUALITY_MASTER } Quality;

static inline const char *quality_name(Quality quality) {
    return quality == QUALITY_DRAFT ? "draft" : quality == QUALITY_MASTER ? "master" : "final";
}

// Zeroed options mean the defaults.
typedef struct {
    int width, height; // the film's own when 0
    Quality quality;
    bool scalar; // no vector instructions
    bool narrow; // no vectors of more than eight lanes
    // Keeps no tiles and no shadow maps from one frame to the next: slower, with the same pixels.
    bool fresh;
    bool full_rate;    // every fragment has its own soft light and shadows, to judge the samples by
    bool coarse_light; // soft light is sampled as in a draft, for a picture that is only measured
    int64_t memory;    // the budget in bytes, which limits the frames that are drawn at once
    const RenderCaches *caches; // NULL for its own
    Pool *pool;                 // shares out the tiles of each frame
} RenderOptions;

// Its fields are for render/ alone, but for `caches.id_readings`.
typedef struct {
    const Film *film;
    RenderOptions options;
    int triangle_bits;           // of an id; the bits above them are 1 + the index of the piece
    MaterialInstance *instances; // one for each piece
    int *drawing_order; // of the pieces: the largest first, so that a smaller one is seen where
                        // they are flush
    Cache *plans, *keyframe_plan; // of takes, and the one of soft light
    RenderCaches caches;
    // Hashes of the set's shapes and places, of those and the actors' shapes, and of every piece
    // with its material.
    uint64_t set_key, shapes_key, pieces_key;
} RenderContext;

RenderContext *context_create(const Film *film, RenderOptions options);
void context_destroy(RenderContext *context);
// The options with their defaults filled in. `scalar` is true too where the CPU lacks vectors.
RenderOptions context_options(const RenderContext *context);
// "AVX-512", "AVX2", "NEON" or "scalar".
const char *context_kernel_name(const RenderContext *context);

// Its picture, seen from `view`.
Camera context_camera(const RenderContext *context, const View *view);

// budget.c: The memory budget. Each frame that is drawn at once needs its own framebuffers, and
// may need its own take, light and encoder. Further threads share the tiles of those frames.

// In bytes, for a picture of so many pixels.
int64_t budget_usual(int threads, double pixels);
// At least 1, and at most one for each thread. A frame that is not `lit` is an id pass.
int budget_frames_at_once(const RenderContext *context, bool lit);

// take.c: A take is a shot, or 1024 frames of a longer one. It settles each piece's level of detail
// and where shadows must be finest, so that nothing pops within it. A shot's last take also serves
// while its camera runs on under a dissolve.
typedef struct {
    int first_frame, end_frame;
    double *tolerances; // of each piece's mesh
    Vec3 focus;         // the middle of what the camera aims at
    double pixel_size;  // metres, at the camera's target, on average
    uint64_t key,
        set_key; // hashes of all that the take depends on, and of what the set's meshes do
} TakePlan;

// The plan of the take that has `frame`. Release it from the render context's `plans`.
const TakePlan *take_plan_hold(RenderContext *context, int frame);

typedef struct {
    int first_frame, end_frame;
    const Mesh **meshes; // one for each piece; equal solids at like distances share one
    Mesh **owned;
    int owned_count;
    int *owners; // for each piece, its mesh among those
    Vec3 focus;  // these four as in TakePlan
    double pixel_size;
    uint64_t key, set_key;
} Take;

Take *take_create(const RenderContext *context, const TakePlan *plan);
void take_destroy(Take *take);
size_t take_bytes(const Take *take);

// The take that has `frame`. Release it with cache_release().
const Take *take_hold(RenderContext *context, int frame);

// Trades `*take`, which may be NULL, for the one that has `frame`.
void take_seek(const Take **take, RenderContext *context, int frame);
// Fills `draw` for one piece, unless it is out of sight.
bool take_draw(const Take *take, const Pose *pose, int piece, const Projection *projection,
               Draw *draw);

// passes.c: Accumulation (Haeberli and Akeley 1990): a picture is the mean of passes, each at one
// moment and one point of the lens, which gives `master` its motion blur and depth of field.
typedef struct {
    int index, count;
    double time;
    Shutter shutter;
    double lens_x, lens_y; // right and up, in a circle of radius 1
    SamplePattern pattern;
    int sample_reach; // see RasterOptions
    int shot;         // whose camera sees it
    int frame;
} Pass;

int pass_count(const RenderContext *context);
// It is seen in the shot that has `frame`.
Pass pass_make(const RenderContext *context, int frame, int index);
// Sets `pose` to the pass's moment, with its eye at the pass's point of the lens, and returns the
// camera to draw with.
Camera pass_pose(const Pass *pass, const RenderContext *context, Pose *pose);

// How many pixels of a line of the picture's are drawn: a draft is drawn at half the size.
int pass_pixels(const RenderContext *context, int pixels);
