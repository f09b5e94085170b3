// A triangle that is ready to be drawn. For use inside raster/ only.
#pragma once

#include "raster/raster.h"

// Triangles are clipped to this many pixels beyond the largest picture, on every side.
enum { GUARD_BAND = 4096 };

// Corners are in subpixels, and less than 2^14 pixels (2^22 subpixels) apart in x and in y.
typedef struct {
    int32_t x[3], y[3];
    int16_t left, top, right, bottom; // the pixels that it may cover, inclusive
    uint32_t id;
    float nearness, nearest; // at the first corner, and the most at any
    double slope_x, slope_y; // of nearness, for each subpixel
} Triangle;

// a x + b y + c, for x and y in subpixels from some origin, is 0 or more on the inner side of an
// edge.
typedef struct {
    int32_t a, b; // under 2^22 in size
    int64_t c;    // under 2^45
} Edge;

// A point exactly on an edge is inside only if that is a left edge, or a level one at the top.
static inline Edge triangle_edge(const Triangle *triangle, int k, int origin_x, int origin_y) {
    int next = k == 2 ? 0 : k + 1;
    int32_t a = triangle->y[next] - triangle->y[k], b = triangle->x[k] - triangle->x[next];
    bool top_left = 2 * a + (b > 0) > 0;
    return (Edge){a, b,
                  (int64_t)a * (origin_x - triangle->x[k]) +
                      (int64_t)b * (origin_y - triangle->y[k]) - !top_left};
}

typedef struct {
    Triangle *items;
    size_t count, capacity;
} Triangles;
