// How far apart two placed meshes are, by the GJK algorithm on each pair of their convex hulls.
#pragma once

#include "core/math/transform.h"
#include "film/shape/mesh.h"

typedef struct {
    double distance; // 0 when they touch or overlap
    Vec3 at;         // the first mesh's furthest corner toward the second
} Gap;

Gap gjk_distance(const Mesh *mesh, const Transform *placement, const Mesh *other,
                 const Transform *other_placement);
