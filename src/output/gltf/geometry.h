// A mesh as glTF's vertex attributes and indices.
#pragma once

#include "output/gltf/atlas.h"
#include "output/gltf/glb.h"

// Accessors. `places` are texture coordinates, or -1 with an empty atlas.
typedef struct {
    int positions, normals, places, indices;
} Geometry;

Geometry geometry_store(Glb *glb, const Mesh *mesh, const Atlas *atlas);
