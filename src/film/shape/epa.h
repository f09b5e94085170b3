// How deep two placed meshes are in each other: the deepest of any pair of their convex hulls,
// by the expanding polytope algorithm (EPA; van den Bergen 2001).
#pragma once

#include "core/math/transform.h"
#include "film/shape/mesh.h"

// The shortest move that would part them, in metres: 0 when they do not overlap. A depth under
// `least` is not worked out in full, and may come back as any figure that is under it too.
double epa_depth(const Mesh *mesh, const Transform *placement, const Mesh *other,
                 const Transform *other_placement, double least);
