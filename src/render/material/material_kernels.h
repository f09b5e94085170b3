// What the kernels that work out a piece's BSDF share. Only they and swatch.c may include this.
#pragma once

#include "render/material/material.h"
#include "render/scene/fragment.h"
#include "render/scene/noise.h"

// Eight hits, in the solid's own frame and units.
typedef struct {
    V8 at;
    V8 normal; // before any relief
    F8 pixel;  // its width, square to the view
    F8 edge;   // 1 on a sharp edge, falling to 0 at the instance's `wear_reach` from it
    F8 knock;  // 1 at the middle of a knock, falling to 0 at its radius
} SurfacePoints;

// For a pattern of so many cells a unit: 1 while a pixel covers under 0.4 of one, and 0 from 1.2.
SIMD_INLINE F8 detail_fade(F8 pixel, float cells) {
    return f8_clamp(f8_line(pixel, -1.25F * cells, 1.5F), 0, 1);
}

SIMD_INLINE V8 v8_color(Color color) {
    return (V8){f8_all((float)color.r), f8_all((float)color.g), f8_all((float)color.b)};
}

SIMD_INLINE V8 v8_grey(F8 level) {
    return (V8){level, level, level};
}

// GGX's alpha for a gloss from 0 to 1.
static inline float gloss_roughness(double gloss) {
    return (float)(0.08 + 0.62 * (1 - gloss) * (1 - gloss));
}

// Each takes arrays of `count`.

// Fills `points`, and gives each BSDF the normal and roughness that rounded edges and gouges leave.
void KERNEL(carving_apply)(const Surface *surface, const Hits *hits, int count,
                           SurfacePoints *points, Bsdf *bsdf);
// Paints the piece's marks over the BSDF, in order.
void KERNEL(marks_apply)(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                         int count, Bsdf *bsdf);
