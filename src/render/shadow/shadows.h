// Shadow maps: drawing them, and keeping each light's up to date.
#pragma once

#include "core/math/aabb.h"
#include "render/context/context.h"

// shadow_map.c: Drawing one shadow map (Williams 1978).

// The frame being drawn, and the renderer's room to draw it in.
typedef struct {
    RenderContext *context;
    const Take *take;
    const Pose *pose;
    Raster *raster;
    Draw *draws; // room for every piece
} Frame;

// Pieces first to end - 1. Those that glow cast no shadow, so a light may sit inside one.
typedef struct {
    int first, end;
} Casters;

// A map with its memory. Starts zeroed; see shadow_store_release().
typedef struct {
    ShadowMap map;
    float *texels;
    InverseDepthRange *cells;
    size_t texel_capacity, cell_capacity;
} ShadowStore;

void shadow_store_release(const ShadowStore *store);

// On the plane of a parallel view, in metres right of and below its eye. Empty with no casters.
Bounds shadow_bounds(const Frame *frame, Casters casters, const Camera *camera);

// Sorts the casters into tiles, and returns the texels of `camera` that they and a margin cover.
Rect shadow_map_bin(const Frame *frame, Casters casters, const Camera *camera, int margin);
// Draws that window of what was last sorted.
void shadow_map_draw(ShadowStore *store, const Frame *frame, const Camera *camera, Rect window);

// shadows.c: Keeps one light's shadows up to date: cascaded shadow maps for a sun, one map for a
// spot, or a cube map. The set's are drawn once for each take and aim of the light, and shared
// between renderers. The actors have finer maps of their own, redrawn when they move.
typedef struct Shadows Shadows;

Shadows *shadows_create(RenderContext *context);
void shadows_destroy(Shadows *shadows);

// Valid until the next update. What was drawn before never changes the result.
const Shadow *shadows_update(Shadows *shadows, const Frame *frame, const Lamp *lamp);
