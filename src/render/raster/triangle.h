// A triangle that is ready to be drawn. For use inside raster/ only.
#pragma once

#include "render/raster/raster.h"

// Triangles are clipped to this many pixels beyond the largest picture, on every side.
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
