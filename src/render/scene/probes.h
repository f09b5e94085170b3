// Irradiance probes as shading reads them: an ambient cube at each crossing of an uneven grid.
#pragma once

#include "render/scene/sky_dome.h"

#include <stddef.h>

enum { GRID_MOST_LINES = 64 };

typedef struct {
    Vec3 origin;                     // in the world
    float lines[3][GRID_MOST_LINES]; // metres from the origin, rising, for x, y and z
    int counts[3];                   // each even
    float spacing;                   // in the middle, where it is finest
} ProbeGrid;

// Red, green and blue, each times the weight; then the weight, which is near 0 inside a piece.
typedef float ProbeLight[4];

typedef struct {
    const ProbeGrid *grid;
    // A whole grid for each face in turn, with x running fastest and z slowest. May be NULL.
    const ProbeLight *light;
    const float *standoffs; // for each piece, metres above its surface at which light is read
    float eye[3];           // from the grid's origin
} Probes;

static inline ptrdiff_t probe_grid_size(const ProbeGrid *grid) {
    return (ptrdiff_t)grid->counts[0] * grid->counts[1] * grid->counts[2];
}
