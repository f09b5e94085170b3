// The leaves of a BVH that a ray passes through. Only a *_kernel.c may include this.
#pragma once

#include "core/simd/simd.h"
#include "render/trace/trace.h"

_Static_assert((int)LANES == (int)BVH_WIDTH, "a node is one vector");

// Of a triangle: it is grown by this, so that no ray slips between two.
#define TRIANGLE_SEAM 2e-5F

typedef struct {
    int32_t child;
    float distance; // at which the ray enters it
} WalkStep;

typedef struct {
    V8 origin, inverse;
    const BvhNode *nodes;
    int near[3]; // the side of a box that the ray enters by, on each axis
    int count;
    WalkStep stack[(BVH_WIDTH - 1) * BVH_DEPTH + 1];
} Walk;

SIMD_INLINE V8 v8_load(const float rows[3][BVH_WIDTH]) {
    return (V8){f8_load(rows[0]), f8_load(rows[1]), f8_load(rows[2])};
}

SIMD_INLINE V8 v8_cross(V8 a, V8 b) {
    return (V8){f8_sub(f8_mul(a.y, b.z), f8_mul(a.z, b.y)),
                f8_sub(f8_mul(a.z, b.x), f8_mul(a.x, b.z)),
                f8_sub(f8_mul(a.x, b.y), f8_mul(a.y, b.x))};
}

// Finite, so that no distance to a box is NaN.
SIMD_INLINE F8 walk_inverse(double rate, int *near) {
    const float slight = 1e-25F;
    *near = rate < 0;
    return f8_all(1 / ((float)rate + (rate < 0 ? -slight : slight)));
}

SIMD_INLINE void walk_start(Walk *walk, const BvhNode *nodes, Vec3 origin, Vec3 way) {
    walk->nodes = nodes;
    walk->origin = v8_of(origin);
    walk->inverse = (V8){walk_inverse(way.x, &walk->near[0]), walk_inverse(way.y, &walk->near[1]),
                         walk_inverse(way.z, &walk->near[2])};
    walk->stack[0] = (WalkStep){0, 0};
    walk->count = 1;
}

// The distances to one face of each child, on each axis: the near one, or with 1 the far one.
SIMD_INLINE V8 walk_faces(const Walk *walk, const BvhNode *node, int far) {
    V8 faces = {f8_load(node->bounds[walk->near[0] ^ far][0]),
                f8_load(node->bounds[walk->near[1] ^ far][1]),
                f8_load(node->bounds[walk->near[2] ^ far][2])};
    return v8_mul(v8_sub(faces, walk->origin), walk->inverse);
}

// The next leaf that is entered within `reach`, or -1. Nearer ones come first if it is `ordered`.
SIMD_INLINE int walk_next(Walk *walk, float reach, bool ordered) {
    const float leeway = 1.000001F; // for rounding (Ize 2013)
    while (walk->count) {
        WalkStep step = walk->stack[--walk->count];
        if (ordered && step.distance > reach)
            continue;
        int32_t child = step.child;
        while (child >= 0) {
            const BvhNode *node = &walk->nodes[child];
            V8 near = walk_faces(walk, node, 0), far = walk_faces(walk, node, 1);
            F8 enter = f8_max(f8_max(near.x, near.y), f8_max(near.z, f8_all(0)));
            F8 leave = f8_min(f8_min(far.x, far.y), f8_min(far.z, f8_all(reach)));
            unsigned bits = mask_bits(f8_greater(f8_scale(leave, leeway), enter));
            if (!bits)
                break;
            int lane = lanes_first(bits);
            child = node->children[lane];
            if (!(bits &= bits - 1))
                continue;
            float distances[LANES];
            f8_store(distances, enter);
            WalkStep *first = walk->stack + walk->count, *last = first;
            for (*last = (WalkStep){child, distances[lane]}; bits; bits &= bits - 1) {
                lane = lanes_first(bits);
                WalkStep *place = ++last;
                for (; ordered && place > first && place[-1].distance < distances[lane]; place--)
                    *place = place[-1];
                *place = (WalkStep){node->children[lane], distances[lane]};
            }
            child = last->child;
            walk->count = (int)(last - walk->stack);
        }
        if (child < 0)
            return ~child;
    }
    return -1;
}

// traversal_kernel.c: How far off any one hit is, or else the ray's reach.
float KERNEL(ray_any_distance)(const RayScene *scene, const TraceRay *ray, Sides sides,
                               int ignored);
