// What all frames of a film share. Any number of threads may draw from one stage.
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
    int triangle_bits; // of an id; the bits above them are 1 + the index of the piece
    Cut *cuts;         // one for each piece
    Cache *plans;      // of takes
    Cache *moments;    // the film's one Moments, once it is needed
    Cache *cache;      // takes, and the set's shadows
    Cache *bounces;    // traced soft light, which outlasts a take
} Stage;

Stage *stage_create(const Film *film, RenderOptions options);
void stage_destroy(Stage *stage);
// The options with their defaults filled in. `scalar` is true too where the CPU lacks vectors.
RenderOptions stage_options(const Stage *stage);
// "AVX-512", "AVX2", "NEON" or "scalar".
const char *stage_kernel_name(const Stage *stage);

// The stage's picture, seen from `view`.
Camera stage_camera(const Stage *stage, const View *view);
