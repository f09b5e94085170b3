// Solids as closed triangle meshes.
#pragma once

#include "math/solid.h"

#include <stdint.h>

typedef struct {
    float (*positions)[3]; // in the solid's own frame
    int vertex_count;
    uint32_t (*triangles)[3]; // anticlockwise from outside
    int triangle_count;
} Mesh;

// A smooth solid's mesh stays within `tolerance` of its surface, in the solid's units. A faceted
// one's is the same whatever the tolerance.
Mesh *mesh_create(const Solid *solid, double tolerance);
void mesh_destroy(Mesh *mesh);
