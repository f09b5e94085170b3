// Clipping to the near plane and the guard band (Sutherland and Hodgman 1974), and snapping.
#pragma once

#include "core/base/limits.h"
#include "render/raster/raster_kernels.h"

// One pixel short, so that corners are strictly less than 2^14 pixels apart.
enum { GUARD_LOW = 1 - GUARD_BAND, GUARD_HIGH = LIMIT_PICTURE_SIDE + GUARD_BAND - 1 };
_Static_assert(GUARD_HIGH - GUARD_LOW < 1 << 14, "edge functions must fit 32 bits");
enum { PLANE_COUNT = 5, MOST_CORNERS = 3 + PLANE_COUNT };

// Four floats, which a kernel gathers at once. All but the inverse depth are whole numbers.
typedef struct Vertex {
    float x, y; // subpixels
    float inverse_depth;
    float outside; // a bit for each plane that it is beyond; the rest is 0 if there is one
} Vertex;
_Static_assert(sizeof(Vertex) == 4 * sizeof(float), "a vertex is one gather");

typedef struct {
    double x, y, z, w;
} ClipPoint;

// To the nearest subpixel, from within the guard band.
static inline float snap(double pixels) {
    return (float)((int32_t)((pixels + GUARD_BAND) * SUBPIXELS + 0.5) - GUARD_BAND * SUBPIXELS);
}

// For a point that may be anywhere.
Vertex clip_vertex(ClipPoint p);
// Cuts a triangle of the draw to the near plane and the guard band. Returns the corners left.
int clip_triangle(const Draw *draw, int index, Vertex vertices[MOST_CORNERS]);
