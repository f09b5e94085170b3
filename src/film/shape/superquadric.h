// The superquadric (Barr 1981), with tapering, a bulge and a shear:
//     (|x/a|^(2/e2) + |z/c|^(2/e2))^(e2/e1) + |y/b|^(2/e1) <= 1
#pragma once

#include "film/shape/mesh.h"

// What each unit along one axis adds to another. It comes of stretching a turned part.
typedef struct {
    double x_by_z, y_by_x, y_by_z;
} Shear;

typedef struct {
    Vec3 size;     // half-extents a, b, c
    double e1, e2; // 0.05 to 2
    // Each between -1 and 1: at height y, x is scaled by 1 - taper_x × y/b, and z likewise.
    double taper_x, taper_z;
    // Flat faces round the Y axis (3 or more) and from top to bottom (1 or more). 0: smooth.
    int facets_round, facets_down;
    // Between -1 and 1: its front half reaches a × (1 + bulge) from its axis, and its back half
    // a × (1 - bulge). The axis lies at x = -a × bulge, so that the origin stays its middle.
    double bulge;
    Shear shear; // applied last
} Superquadric;

// A smooth solid's mesh stays within `tolerance` of its surface, in the solid's units, or within
// 1e-5 of its largest half-extent if that is more. A faceted one's is the same whatever the
// tolerance: `facets_round` sides in `facets_down` bands, between flat caps at y = ±b.
Mesh *superquadric_mesh(const Superquadric *solid, double tolerance);
Vec3 superquadric_bounds(const Superquadric *solid);
