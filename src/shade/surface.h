// A piece's material, fixed to the piece.
#pragma once

#include "math/solid.h"
#include "shade/scene.h"

// What stays the same from frame to frame.
typedef struct {
    MaterialKind kind;
    Color color;
    Transform to_grain; // from the solid
    int32_t seed;
} Cut;

// Pieces with different names are cut differently, whatever else is in the film.
Cut cut_make(const Material *material, const Solid *solid, const char *name);

// `normals` and `slack` are the mesh's, in the solid's units.
Surface surface_make(const Cut *cut, const Transform *placement, Vec3 eye, const float *normals,
                     double slack);
