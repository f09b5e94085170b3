// The coverage and depth test of one tile. For use inside raster/ only.
#pragma once

#include "math/kernel.h"
#include "raster/triangle.h"

typedef struct {
    int left, top; // the tile's first pixel
    const SamplePattern *pattern;
    float *nearness; // each sample's plane is TILE_PIXELS after the last
    int32_t *ids;    // NULL for nearness alone, which has one sample
    int stride;      // between rows
} CoverTarget;

typedef void CoverClear(const CoverTarget *target, float nearness);
// Draws triangles[chosen[0]] to triangles[chosen[count - 1]], in that order.
typedef void CoverDraw(const CoverTarget *target, const Triangle *triangles, const uint32_t *chosen,
                       size_t count);

KERNEL_DECLARE(CoverClear, cover_clear);
KERNEL_DECLARE(CoverDraw, cover_draw);
