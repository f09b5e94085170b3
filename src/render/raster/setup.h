// Draws to triangles: transformed, clipped, snapped and culled. For use inside raster/ only.
#pragma once

#include "core/simd/kernel.h"
#include "render/raster/triangle.h"

// Starts zeroed. Release `vertices` and `triangles.items` with free().
typedef struct {
    Triangles triangles;
    struct Vertex *vertices; // of the draw in hand
    size_t vertex_capacity;
} Setup;

// Appends the draw's triangles that face the camera and may cover a sample.
typedef void SetupDraw(Setup *setup, const Draw *draw, const RasterOptions *options);

KERNEL_DECLARE(SetupDraw, setup_draw);
