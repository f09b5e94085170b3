// Filters over a shadow map. Each texel is compared with the plane of the lit surface, not with one
// depth, so a surface never shades itself and needs almost no bias. Only for shadow_kernel.c.
#pragma once

#include "core/simd/simd.h"
#include "render/scene/shadow.h"

#include <stddef.h>

// The plane is lifted by this many texels, for the error in a blended normal.
static const float LIFT = 0.25F;
// Below this cosine the plane is taken to be no steeper.
static const float MOST_GRAZING = 0.02F;

// Hits as a light sees them.
typedef struct {
    F8 u, v, inverse_depth;
    F8 slope_u, slope_v; // of inverse depth, along the surface
    F8 lift;             // the inverse depth gained by lifting the surface one unit of u
} Receiver;

SIMD_INLINE F8 depth_in_view(V8 at) {
    return f8_max(at.z, f8_all((float)CAMERA_NEAR));
}

// From a light's view to u, v and inverse depth.
SIMD_INLINE V8 project(V8 at, bool parallel) {
    if (parallel)
        return (V8){at.x, at.y, f8_sub(f8_all(0), at.z)};
    F8 inverse_depth = f8_inverse(depth_in_view(at));
    return (V8){f8_mul(at.x, inverse_depth), f8_mul(at.y, inverse_depth), inverse_depth};
}

SIMD_INLINE Receiver receive(V8 at, V8 normal, bool parallel, float slack) {
    V8 seen = project(at, parallel);
    Receiver receiver = {.u = seen.x, .v = seen.y, .inverse_depth = seen.z};
    F8 zero = f8_all(0), margin = f8_all(slack), lift;
    if (parallel) {
        lift = f8_inverse(f8_max(f8_sub(zero, normal.z), f8_all(MOST_GRAZING)));
    } else {
        F8 least = f8_scale(depth_in_view(at), MOST_GRAZING);
        lift = f8_inverse(f8_max(f8_sub(zero, v8_dot(normal, at)), least));
        margin = f8_mul(margin, receiver.inverse_depth);
    }
    receiver.inverse_depth = f8_mad(margin, lift, receiver.inverse_depth);
    receiver.slope_u = f8_mul(f8_sub(zero, normal.x), lift);
    receiver.slope_v = f8_mul(f8_sub(zero, normal.y), lift);
    receiver.lift = lift;
    return receiver;
}

// Four texels in a line: how much each counts, and how much nearer the plane is there.
typedef struct {
    I8 first;
    F8 weight[4], rise[4];
} Taps;

// A cubic B-spline over four texels, or a straight blend of the middle two.
SIMD_INLINE Taps find_taps(F8 texel, int size, F8 slope, bool rough) {
    F8 from_first = f8_clamp(f8_sub(texel, f8_all(1.5F)), 0, (float)(size - 4));
    Taps taps = {.first = i8_floor(from_first)};
    F8 t = f8_sub(from_first, f8_from_i8(taps.first)), s = f8_sub(f8_all(1), t);
    if (rough) {
        taps.weight[1] = s;
        taps.weight[2] = t;
    } else {
        F8 tt = f8_square(t), ss = f8_square(s);
        taps.weight[0] = f8_mul(ss, f8_scale(s, 1.0F / 6));
        taps.weight[1] = f8_mad(tt, f8_line(t, 0.5F, -1), f8_all(2.0F / 3));
        taps.weight[2] = f8_mad(ss, f8_line(s, 0.5F, -1), f8_all(2.0F / 3));
        taps.weight[3] = f8_mul(tt, f8_scale(t, 1.0F / 6));
    }
    // Only a rise counts. Following the plane down would let a wall shade the floor before it.
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        taps.rise[k] = f8_max(f8_mul(f8_sub(f8_all((float)(k - 1)), t), slope), f8_all(0));
    return taps;
}

// The share of the filter that is blocked, at the texel (x, y).
SIMD_INLINE F8 pcf_filter(const ShadowMap *map, const Receiver *receiver, F8 x, F8 y, bool rough) {
    float texel = 1 / map->scale;
    Taps across = find_taps(x, map->width, f8_scale(receiver->slope_u, texel), rough);
    Taps down = find_taps(y, map->height, f8_scale(receiver->slope_v, texel), rough);
    I8 index = i8_add(i8_mul(down.first, i8_all(map->stride)), across.first);
    F8 plane = f8_mad(receiver->lift, f8_all(LIFT * texel), receiver->inverse_depth),
       sum = f8_all(0);
    const int first = rough ? 1 : 0, end = 4 - first;
#pragma GCC unroll 4
    for (int j = first; j < end; j++) {
        F8 texels[4], row = f8_all(0), level = f8_add(plane, down.rise[j]);
        f8_gather_quads(map->inverse_depth + (ptrdiff_t)j * map->stride, index, texels);
#pragma GCC unroll 4
        for (int i = first; i < end; i++)
            row = f8_add(row, f8_keep(f8_greater(texels[i], f8_add(level, across.rise[i])),
                                      across.weight[i]));
        sum = f8_mad(row, down.weight[j], sum);
    }
    return sum;
}

// Texels. A penumbra of less radius is left to pcf_filter(); one of twice this is wholly soft.
static const float SHARP = 1.1F;
// A blocker counts if its penumbra's radius is this share of the way to where it was found.
static const float FOUND_WITHIN = 0.45F;

// The receivers' plane, in one map.
typedef struct {
    const ShadowMap *map;
    F8 x, y, level;
    F8 slope_x, slope_y; // for each texel
} ReceiverPlane;

SIMD_INLINE ReceiverPlane plane_in(const ShadowMap *map, const Receiver *receiver) {
    float texel = 1 / map->scale;
    ReceiverPlane plane = {map,
                           f8_line(receiver->u, map->scale, map->centre_x),
                           f8_line(receiver->v, map->scale, map->centre_y),
                           f8_mad(receiver->lift, f8_all(LIFT * texel), receiver->inverse_depth),
                           f8_scale(receiver->slope_u, texel),
                           f8_scale(receiver->slope_v, texel)};
    // A tap may be half a texel from the centre of the one that it reads.
    plane.level =
        f8_mad(f8_add(f8_abs(plane.slope_x), f8_abs(plane.slope_y)), f8_all(0.5F), plane.level);
    return plane;
}

// How much nearer than the plane the map is, at (right, down) texels from the receivers.
SIMD_INLINE F8 gap_at(const ReceiverPlane *plane, F8 right, F8 down) {
    const ShadowMap *map = plane->map;
    I8 x = i8_floor(f8_clamp(f8_add(plane->x, right), 0, (float)(map->width - 1)));
    I8 y = i8_floor(f8_clamp(f8_add(plane->y, down), 0, (float)(map->height - 1)));
    F8 texels[4],
        rise = f8_max(f8_mad(right, plane->slope_x, f8_mul(down, plane->slope_y)), f8_all(0));
    f8_gather_quads(map->inverse_depth, i8_add(i8_mul(y, i8_all(map->stride)), x), texels);
    return f8_sub(texels[0], f8_add(plane->level, rise));
}

// The blockers found about some receivers: their penumbras' radii in texels, summed with weights.
typedef struct {
    F8 sum, weight;
} Blockers;

// Looks in rings about the receivers for blockers that could reach them. A blocker's radius is
// `gain` times its gap, and none is above `widest`.
static Blockers find_blockers(const ReceiverPlane *plane, float gain, float widest) {
    static const struct {
        float radius, x, y;
    } RINGS[] = {{0, 0, 0}, {3, 3, 0}, {6.5F, 4.6F, 4.6F}, {13, 12, 5}, {SHADOW_WIDEST, 9, 22}};
    Blockers found = {f8_all(0), f8_all(0)};
    for (int ring = 0; ring < 5 && RINGS[ring].radius * FOUND_WITHIN < widest; ring++) {
        float x = RINGS[ring].x, y = RINGS[ring].y;
        for (int quarter = 0; quarter < (ring ? 4 : 1); quarter++) {
            F8 radius =
                f8_clamp(f8_scale(gap_at(plane, f8_all(x), f8_all(y)), gain), 0, SHADOW_WIDEST);
            F8 weight = f8_clamp(f8_sub(radius, f8_all(RINGS[ring].radius * FOUND_WITHIN)), 0, 1);
            found.sum = f8_mad(radius, weight, found.sum);
            found.weight = f8_add(found.weight, weight);
            float turned = -y;
            y = x;
            x = turned;
        }
    }
    return found;
}

// The mean of the blockers' radii, or 0.
SIMD_INLINE F8 penumbra_of(Blockers found) {
    return f8_div(found.sum, f8_max(found.weight, f8_all(1)));
}

// The share of a disc that is blocked. Its taps are the same everywhere, so it has no noise.
SIMD_INLINE F8 pcss_filter(const ReceiverPlane *plane, F8 radius) {
    enum { PAIRS = 12 }; // of opposite taps, in a sunflower spiral
    static const float TAPS[PAIRS][2] = {{0.204F, 0.000F},   {0.128F, 0.330F},  {-0.337F, 0.308F},
                                         {-0.484F, -0.239F}, {0.054F, -0.610F}, {0.650F, -0.189F},
                                         {0.448F, 0.584F},   {-0.410F, 0.676F}, {-0.829F, -0.147F},
                                         {-0.173F, -0.873F}, {0.789F, -0.502F}, {0.789F, 0.579F}};
    F8 zero = f8_all(0);
    I8 blocked = i8_all(0);
    for (int k = 0; k < PAIRS; k++) {
        F8 right = f8_scale(radius, TAPS[k][0]), down = f8_scale(radius, TAPS[k][1]);
        blocked = i8_sub(blocked, f8_greater(gap_at(plane, right, down), zero));
        blocked = i8_sub(blocked,
                         f8_greater(gap_at(plane, f8_sub(zero, right), f8_sub(zero, down)), zero));
    }
    return f8_scale(f8_from_i8(blocked), 0.5F / PAIRS);
}
