// A piece's material, fixed to the piece.
#pragma once

#include "film/model/rig.h"
#include "render/scene/scene.h"

// What stays the same from frame to frame.
typedef struct MaterialInstance {
    MaterialKind kind;
    Color color;
    Transform to_grain; // from the solid
    int32_t seed;
    const Material *material;
    const Part *part;
    Vec3 size; // the shape's
    ShapeProxy proxy;
    float bevel, wear_reach; // from an edge, in the solid's units; 0 for none
    bool knotty;
    float twist; // how many strands of a cord pass in a unit of its pattern
    // From the solid to the lattice of a gouge's scoops; and back, for the slope of one.
    float to_scoops[3][4], from_scoops[3][4];
} MaterialInstance;

// Pieces with different names get different patterns, whatever else is in the film. The instance
// keeps both pointers.
MaterialInstance material_instance_make(const Material *material, const Part *part,
                                        const char *name);

// `normals`, `edges` and `slack` are the mesh's, in the solid's units.
Surface surface_make(const MaterialInstance *instance, const Transform *placement, Vec3 eye,
                     const float *normals, const float *edges, double slack);
