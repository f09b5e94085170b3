// The lattices on which soft light is sampled. Each piece has one at every level, fixed to it, with
// nodes on the faces of its bounding box. So a flat side is covered by one layer of them.
#pragma once

#include "core/math/aabb.h"
#include "render/gi/memo.h"

#include <string.h>

enum { FINEST_LEVEL = -14, COARSEST_LEVEL = 30 };

// In the solid's units.
typedef struct {
    int cells[3]; // 0 along an axis that has only one node, in its middle
    double first[3], spacing[3];
    double cell; // no spacing is more
} Lattice;

// Of a cell: a piece that is thinner has one node across.
#define THINNEST_CELL 0.4

static inline double level_metres(int level) {
    uint64_t bits = (uint64_t)(level + 1023) << 52; // the exponent of a double
    double metres;
    memcpy(&metres, &bits, sizeof metres);
    return metres;
}

// `scale` is the metres in one of the solid's units.
static inline Lattice lattice_make(const Aabb *bounds, double scale, int level) {
    const double most_cells = 1 << 22; // that a float can tell apart
    Lattice lattice = {.cell = level_metres(level) / scale};
    for (int axis = 0; axis < 3; axis++) {
        double low = vec_component(bounds->low, axis),
               extent = vec_component(bounds->high, axis) - low;
        double cells = extent / lattice.cell;
        lattice.cells[axis] =
            cells < THINNEST_CELL ? 0 : (int)(cells < most_cells ? cells : most_cells) + 1;
        lattice.first[axis] = lattice.cells[axis] ? low : low + extent / 2;
        lattice.spacing[axis] = lattice.cells[axis] ? extent / lattice.cells[axis] : extent;
    }
    return lattice;
}

// A node lights nothing that is behind a surface near it. Its weight falls to CLIP_FLOOR over the
// last CLIP_FADE of a cell before that surface's plane, so that no edge shows where the surface
// ends.
#define CLIP_FADE 0.25F
#define CLIP_FLOOR 1e-3F

// In cells: what is within this of a node is near it.
#define NEAR_CELLS 1.5

enum { NODE_PLANES = 8 };

// A node's light in one frame.
typedef struct LightNode {
    float weight;   // 0 where it is buried or has no surface
    float detail;   // from 0 to 1: how much it is at a contact, which a finer lattice should show
    float light[3]; // irradiance, as the radiance of white
    float gradient[3]; // the light for a normal n is 1 + gradient · n times that
    // The mean radiance of what each fragment finds near itself: puppets, or in `master` anything.
    float occluders[3];
    float open;  // in `master`, the share of its own view that is not near
    float at[3]; // from the eye
    int plane_count;
    float planes[NODE_PLANES][4]; // from a point of the solid to its height over one, in fades
} LightNode;
