// A mesh for each piece, for finding what touches what. Each is taken as convex.
#pragma once

#include "core/base/pool.h"
#include "core/math/aabb.h"
#include "film/pose/pose.h"
#include "film/shape/shape.h"

// For any number of threads at once.
typedef struct {
    Mesh **meshes; // by piece
    int count;
} Colliders;

Colliders colliders_create(const Film *film, Pool *pool);
void colliders_destroy(Colliders *colliders);

Aabb colliders_box(const Colliders *colliders, int piece, const Transform *placement);
// Whether a piece, let down by `drop` metres, would meet another.
bool colliders_rests_on(const Colliders *colliders, const Pose *pose, int piece, int other,
                        double drop);
