// Drawing frames.
#pragma once

#include "core/base/hash.h"
#include "render/context/context.h"

// renderer.c: One frame from its index. A frame is a pure function of the film, the options and
// that index: threads, kernels and the order of drawing never change a bit of it.

// The buffers for drawing one frame at a time.
typedef struct Renderer Renderer;

Renderer *renderer_create(RenderContext *context);
void renderer_destroy(Renderer *renderer);

// Each picture is rows from the top, with no padding, and is valid until the next draw of its kind.

// sRGB, four bytes a pixel: red, green, blue and 255. Only this picture fades or dissolves.
const uint8_t *renderer_draw_color(Renderer *renderer, int frame);
// The same. Unless `deep` is NULL, it gets that picture with 16 bits a value, and no dither.
const uint8_t *renderer_draw_color_and_deep(Renderer *renderer, int frame, const uint16_t **deep);
// The linear light that reached one pixel of that picture, before exposure, bloom, the tone curve
// and the depth of field of `final`. Channels 0 to 2 are red, green and blue.
float renderer_light(const Renderer *renderer, int x, int y, int channel);

// What is at the centre of each pixel, whatever the quality.
typedef struct {
    const uint16_t *ids;        // 1 + the index of the piece, or 0 for none
    const float *inverse_depth; // 1 / depth along the view, in 1/m, or 0 for none
    const bool *skipped; // by tile, row after row: those that are left unset. NULL when none is
} IdPass;
IdPass renderer_draw_ids(Renderer *renderer, int frame);
// The ids alone, which are quicker.
const uint16_t *renderer_draw_pieces(Renderer *renderer, int frame);
// Through the camera of any frame, and only in the tiles where a piece that is `wanted` may be.
// What is further than all of those pieces may be left out.
IdPass renderer_draw_ids_of(Renderer *renderer, int frame, int camera_frame, const bool *wanted);

// 0xrrggbb. An odd factor permutes the 24-bit numbers, so no two ids share a colour and only 0 is
// black. This one, 2^24 over the golden ratio, keeps neighbours far apart.
static inline uint32_t color_of_id(uint32_t id) {
    return id * 0x9e3779U & 0xffffffU;
}

// The share of the tiles of the picture drawn last that were kept from the one before of its kind.
double renderer_share_kept(const Renderer *renderer);
// The pose of the frame drawn last.
const Pose *renderer_pose(const Renderer *renderer);

// renderer_pool.c: As many renderers as the memory budget lets draw at once.
typedef struct {
    RenderContext *context;
    Renderer **items;
    int size;
} RendererPool;

// They are to draw `lit` frames, or else only id passes.
RendererPool renderer_pool_create(RenderContext *context, bool lit);
void renderer_pool_destroy(RendererPool *renderers);
// As pool_run(), but each job's `worker` is below the size. Other threads help with tiles.
void renderer_pool_run(const RendererPool *renderers, int count, PoolJob *job, void *user);
// Made on first use.
Renderer *renderer_pool_get(RendererPool *renderers, int worker);

// fingerprint.c: What pictures depend on. In one build, equal fingerprints mean equal pixels.
// Nothing is meshed, traced or drawn to find one.

// Of the colour pictures of frames `first_frame` to `end_frame` - 1, with their numbers, size and
// quality. Any thread may ask; asking in order of frames is quickest.
Fingerprint context_fingerprint(RenderContext *context, int first_frame, int end_frame);

// A hash of all that the id pass of `pose` depends on, when it is drawn with the meshes of `frame`.
uint64_t context_ids_key(RenderContext *context, const Pose *pose, int frame);

// matte.c: Mattes: some pieces drawn alone, so that nothing covers or crops them.

// The buffers for one thread.
typedef struct Matte Matte;

Matte *matte_create(RenderContext *context);
void matte_destroy(Matte *matte);
// Chooses the meshes that the calls below use: those that `frame` is drawn with.
void matte_use_meshes(Matte *matte, int frame);

// In all of these, `pieces` has a flag for each piece, and each pose is seen through its own view.

// The centroids of the pieces in two poses that share a view, in the render context's pixels. They
// may lie outside the picture. False when the pieces cover nothing in front of the camera.
bool matte_centroids(Matte *matte, const bool *pieces, const Pose *const poses[2], Vec3 found[2]);
// The height of their highest point, in metres.
double matte_top(const Matte *matte, const bool *pieces, const Pose *pose);
// Whether the middle of any of them lies in the picture.
bool matte_is_framed(const Matte *matte, const bool *pieces, const Pose *pose);
// Sets the flag of each of the render context's pixels that they cover, and returns how many.
int matte_cover(Matte *matte, const bool *pieces, const Pose *pose, bool *covered);
