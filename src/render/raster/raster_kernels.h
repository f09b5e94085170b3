// Between the rasterizer and its kernels: triangle set-up, then the coverage of one tile.
#pragma once

#include "core/simd/kernel.h"
#include "render/raster/raster.h"

// The guard band: triangles are clipped only this many pixels beyond the largest picture.
enum { GUARD_BAND = 4096 };

// Corners are in subpixels, and less than 2^14 pixels (2^22 subpixels) apart in x and in y.
typedef struct {
    float x[3], y[3];                 // whole numbers
    int16_t left, top, right, bottom; // the pixels that it may cover, inclusive
    uint32_t id;
    float inverse_depth, nearest; // at the first corner, and the most at any
    double slope_x, slope_y;      // of inverse depth, for each subpixel
} Triangle;

typedef struct {
    Triangle *items;
    size_t count, capacity;
} Triangles;

// Starts zeroed. Release `vertices` and `triangles.items` with free().
typedef struct {
    Triangles triangles;
    struct Vertex *vertices; // of the draw in hand
    size_t vertex_capacity;
} Setup;

// Transforms, clips and snaps, and appends the triangles that face the camera and may cover a
// sample.
typedef void SetupDraw(Setup *setup, const Draw *draw, const RasterOptions *options);

KERNEL_DECLARE(SetupDraw, setup_draw);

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
