// Axis-aligned bounding boxes in doubles. An empty one has its low side beyond its high side.
#pragma once

#include "core/math/vec.h"

#include <stdbool.h>

typedef struct {
    Vec3 low, high;
} Aabb;

// The same on a plane, with y running down.
typedef struct {
    double left, top, right, bottom;
} Bounds;

#define AABB_EMPTY ((Aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})
#define BOUNDS_EMPTY ((Bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline void aabb_include(Aabb *box, Vec3 point) {
    *box = (Aabb){vec_min(point, box->low), vec_max(point, box->high)};
}

static inline Aabb aabb_join(Aabb a, Aabb b) {
    return (Aabb){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

static inline bool aabb_meet(const Aabb *a, const Aabb *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
                    fmax(a.bottom, b.bottom)};
}
