// Deferred shading: from a tile's visibility buffer to its light.
#pragma once

#include "core/simd/kernel.h"
#include "render/raster/raster.h"
#include "render/scene/run.h"

// Linear red, green and blue, for each strip_row().
typedef struct {
    _Alignas(64) float rows[TILE_PIXELS / STRIP_WIDTH][3][STRIP_WIDTH];
    TileNodes nodes;
} TileLight;

// Adds `weight` times the light in each pixel to `light`. Each triangle in a pixel is shaded once,
// at the middle of the samples that it covers. `area` is the tile's part of the picture.
typedef void ShadeTile(const Scene *scene, const VisibilityTile *tile, const SamplePattern *pattern,
                       Rect area, float weight, TileLight *light);

KERNEL_DECLARE(ShadeTile, shade_tile);
