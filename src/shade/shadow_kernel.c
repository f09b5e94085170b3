// Filtered shadow lookups. Each texel is compared with the plane of the lit surface, not with one
// depth, so a surface never shades itself and needs almost no bias.
#include "shade/fragment.h"

#include <stddef.h>

// The plane is lifted by this many texels, for the error in a blended normal.
static const float LIFT = 0.25F;
// Below this cosine the plane is taken to be no steeper.
static const float MOST_GRAZING = 0.02F;

// Hits as a light sees them.
typedef struct {
    F8 u, v, nearness;
    F8 slope_u, slope_v; // of nearness, along the surface
    F8 lift;             // the nearness gained by lifting the surface one unit of u
} Receiver;

LANES_INLINE Receiver receive(V8 at, V8 normal, bool parallel, float slack) {
    Receiver receiver = {.u = at.x, .v = at.y};
    F8 zero = f8_all(0), margin = f8_all(slack), lift;
    if (parallel) {
        lift = f8_inverse(f8_max(f8_sub(zero, normal.z), f8_all(MOST_GRAZING)));
        receiver.nearness = f8_sub(zero, at.z);
    } else {
        F8 depth = f8_max(at.z, f8_all((float)CAMERA_NEAR));
        lift = f8_inverse(f8_max(f8_sub(zero, v8_dot(normal, at)), f8_scale(depth, MOST_GRAZING)));
        receiver.nearness = f8_inverse(depth);
        receiver.u = f8_mul(at.x, receiver.nearness);
        receiver.v = f8_mul(at.y, receiver.nearness);
        margin = f8_mul(margin, receiver.nearness);
    }
    receiver.nearness = f8_mad(margin, lift, receiver.nearness);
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
LANES_INLINE Taps find_taps(F8 texel, int size, F8 slope, bool rough) {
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
LANES_INLINE F8 blocked_share(const ShadowMap *map, const Receiver *receiver, F8 x, F8 y,
                              bool rough) {
    float texel = 1 / map->scale;
    Taps across = find_taps(x, map->width, f8_scale(receiver->slope_u, texel), rough);
    Taps down = find_taps(y, map->height, f8_scale(receiver->slope_v, texel), rough);
    I8 index = i8_add(i8_mul(down.first, i8_all(map->stride)), across.first);
    F8 plane = f8_mad(receiver->lift, f8_all(LIFT * texel), receiver->nearness), sum = f8_all(0);
    const int first = rough ? 1 : 0, end = 4 - first;
#pragma GCC unroll 4
    for (int j = first; j < end; j++) {
        F8 texels[4], row = f8_all(0), level = f8_add(plane, down.rise[j]);
        f8_gather_quads(map->nearness + (ptrdiff_t)j * map->stride, index, texels);
#pragma GCC unroll 4
        for (int i = first; i < end; i++)
            row = f8_add(row, f8_keep(f8_greater(texels[i], f8_add(level, across.rise[i])),
                                      across.weight[i]));
        sum = f8_mad(row, down.weight[j], sum);
    }
    return sum;
}

// As blocked_share(), compiled once for each filter.
static void filter(const ShadowMap *map, const Receiver *receiver, const F8 texel[2], bool rough,
                   F8 *blocked) {
    *blocked = rough ? blocked_share(map, receiver, texel[0], texel[1], true)
                     : blocked_share(map, receiver, texel[0], texel[1], false);
}

// Finds the receiver's texel, and returns how far inside the map's edges that is.
LANES_INLINE F8 locate(const ShadowMap *map, const Receiver *receiver, F8 texel[2]) {
    texel[0] = f8_line(receiver->u, map->scale, map->centre_x);
    texel[1] = f8_line(receiver->v, map->scale, map->centre_y);
    return f8_min(f8_min(texel[0], f8_sub(f8_all((float)map->width), texel[0])),
                  f8_min(texel[1], f8_sub(f8_all((float)map->height), texel[1])));
}

LANES_INLINE F8 blocked_by_set(const ShadowView *view, const Receiver *receiver, I8 wanted,
                               bool rough) {
    F8 zero = f8_all(0), undecided = f8_keep(wanted, f8_all(1)), sum = zero;
    for (int k = 0; k < view->cascade_count; k++) {
        const ShadowMap *map = &view->cascades[k];
        F8 texel[2], blocked, inside = locate(map, receiver, texel);
        F8 reach = k + 1 < view->cascade_count
                       ? f8_clamp(f8_line(inside, 1.0F / SHADOW_BLEND, -2.0F / SHADOW_BLEND), 0, 1)
                       : f8_keep(f8_greater(inside, zero), f8_all(1));
        F8 share = f8_mul(undecided, reach);
        if (!mask_any(f8_greater(share, zero)))
            continue;
        filter(map, receiver, texel, rough, &blocked);
        sum = f8_mad(blocked, share, sum);
        undecided = f8_sub(undecided, share);
        if (!mask_any(f8_greater(undecided, zero)))
            break;
    }
    return sum;
}

// What is left of 1, with the filter's rounding taken off so that full shadow is exactly 0.
LANES_INLINE F8 unblocked(F8 blocked) {
    return f8_max(f8_line(blocked, -1.00001F, 1), f8_all(0));
}

// The share of the light that gets through, in the `wanted` lanes, and 1 in the others.
LANES_INLINE F8 look_up(const ShadowView *view, const Receiver *receiver, I8 wanted, bool rough) {
    F8 lit = unblocked(blocked_by_set(view, receiver, wanted, rough));
    wanted = i8_and(wanted, f8_greater(lit, f8_all(0)));
    for (int k = 0; k < view->group_count; k++) {
        F8 texel[2], blocked;
        I8 inside = i8_and(wanted, f8_greater(locate(&view->groups[k], receiver, texel), f8_all(0)));
        if (!mask_any(inside))
            continue;
        filter(&view->groups[k], receiver, texel, rough, &blocked);
        lit = f8_mul(lit, unblocked(f8_keep(inside, blocked)));
    }
    return lit;
}

// Which face of the cube each hit is seen through: +x, -x, +y, -y, +z or -z.
LANES_INLINE I8 cube_face(V8 ray) {
    F8 x = f8_abs(ray.x), y = f8_abs(ray.y);
    I8 on_y = f8_greater(y, x), on_z = f8_greater(f8_abs(ray.z), f8_max(x, y));
    F8 major = f8_select(on_z, ray.z, f8_select(on_y, ray.y, ray.x));
    I8 axis = i8_select(on_z, i8_all(4), i8_and(on_y, i8_all(2)));
    return i8_sub(axis, f8_greater(f8_all(0), major));
}

void KERNEL(shadow_apply)(const Source *source, const Hits *hits, float slack, bool rough,
                          F8 *strength) {
    const Shadow *shadow = source->shadow;
    I8 faces = shadow->view_count == 1 ? i8_all(0)
                                       : cube_face(v8_sub(hits->position, v8_all(source->at)));
    int32_t face_of[LANES];
    i8_store(face_of, faces);
    I8 lit = f8_greater(*strength, f8_all(0));
    for (unsigned left = mask_bits(lit); left;) {
        int face = face_of[lanes_first(left)];
        const ShadowView *view = &shadow->views[face];
        I8 wanted = i8_and(lit, i8_equal(faces, i8_all(face)));
        Receiver receiver = receive(v8_place(view->to_view, hits->position),
                                    v8_turn(view->to_view, hits->normal),
                                    source->kind == LIGHT_SUN, slack);
        *strength = f8_mul(*strength, look_up(view, &receiver, wanted, rough));
        left &= ~mask_bits(wanted);
    }
}
