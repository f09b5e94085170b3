// The coverage and depth test of one tile. For use inside raster/ only.
#pragma once

#include "core/simd/kernel.h"
#include "render/raster/triangle.h"

typedef struct {
    int left, top; // the tile's first pixel
    const SamplePattern *pattern;
    VisibilitySample *samples;   // or NULL, to draw inverse depth alone ...
    float *texels;               // ... here, in a row for each strip_row(), ...
    const InverseDepthTile *map; // ... and then copy it to here
} CoverTarget;

// triangles[chosen[0]] to triangles[chosen[count - 1]].
typedef struct {
    const Triangle *triangles;
    const uint32_t *chosen;
    size_t count;
} CoverList;

// Clears the tile, and draws the lists in order.
typedef void CoverDraw(const CoverTarget *target, const CoverList *lists, int list_count);

// Copies out a tile that has been drawn with one sample.
typedef void CoverCopyIds(const VisibilitySample *samples, const IdTile *tile);

KERNEL_DECLARE(CoverCopyIds, cover_copy_ids);
KERNEL_DECLARE(CoverDraw, cover_draw);
