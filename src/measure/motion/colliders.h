// A mesh for each piece, for finding what touches what. Each is taken as convex.
#pragma once

#include "core/base/pool.h"
#include "film/pose/pose.h"
#include "film/shape/shape.h"

// For any number of threads at once.
typedef struct {
    Mesh **meshes; // by piece
    int count;
} Colliders;

// A box square to the world.
typedef struct {
    Vec3 low, high;
} Aabb;

Colliders colliders_create(const Film *film, Pool *pool);
void colliders_destroy(Colliders *colliders);

Aabb colliders_box(const Colliders *colliders, int piece, const Transform *placement);
// Whether a piece, let down by `drop` metres, would meet another.
bool colliders_rests_on(const Colliders *colliders, const Pose *pose, int piece, int other,
                        double drop);

static inline Aabb aabb_join(Aabb a, Aabb b) {
    return (Aabb){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

static inline bool aabb_meet(const Aabb *a, const Aabb *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}
