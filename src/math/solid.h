// The superquadric that every part is:
//     (|x/a|^(2/e2) + |z/c|^(2/e2))^(e2/e1) + |y/b|^(2/e1) <= 1
#pragma once

#include "math/vec.h"

typedef struct {
    Vec3 size;     // half-extents a, b, c
    double e1, e2; // 0.05 to 2
    // Each between -1 and 1: at height y, x is scaled by 1 - taper_x × y/b, and z likewise.
    double taper_x, taper_z;
    // Flat faces round the Y axis (3 or more) and from top to bottom (1 or more). 0: smooth.
    int facets_round, facets_down;
} Solid;
