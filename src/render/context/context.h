// What all frames of a film share. Any number of threads may draw from one render context.
#pragma once

#include "core/base/pool.h"
#include "film/pose/pose.h"
#include "render/context/cache.h"
#include "render/material/material_instance.h"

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
    Pool *pool; // shares out the tiles of each frame
} RenderOptions;

// Its fields are for render/ alone.
typedef struct {
    const Film *film;
    RenderOptions options;
    int triangle_bits;           // of an id; the bits above them are 1 + the index of the piece
    MaterialInstance *instances; // one for each piece
    Cache *plans;                // of takes
    Cache *probe_keyframes;      // the film's one ProbeKeyframes, once it is needed
    Cache *cache;                // takes, and the set's shadows
    Cache *probe_light;          // traced soft light, which outlasts a take
} RenderContext;

RenderContext *context_create(const Film *film, RenderOptions options);
void context_destroy(RenderContext *context);
// The options with their defaults filled in. `scalar` is true too where the CPU lacks vectors.
RenderOptions context_options(const RenderContext *context);
// "AVX-512", "AVX2", "NEON" or "scalar".
const char *context_kernel_name(const RenderContext *context);

// Its picture, seen from `view`.
Camera context_camera(const RenderContext *context, const View *view);
