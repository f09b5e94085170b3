// How far apart two placed meshes are, each taken as convex.
#pragma once

#include "core/math/transform.h"
#include "film/shape/mesh.h"

typedef struct {
    double distance; // 0 when they touch or overlap
    Vec3 at;         // the first mesh's furthest corner toward the second
} Gap;

// The corner of a placed mesh that lies furthest in a direction.
Vec3 furthest_point(const Mesh *mesh, const Transform *placement, Vec3 direction);

Gap gjk_distance(const Mesh *mesh, const Transform *placement, const Mesh *other,
                 const Transform *other_placement);
