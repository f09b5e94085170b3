// What a shadow map does to a whole run of receivers. Most runs are wholly lit or wholly dark, and
// need no filter. Only for shadow_kernel.c.
#pragma once

#include "render/scene/aabb.h"
#include "render/scene/fragment.h"
#include "render/shadow/pcf.h"

#include <float.h>

typedef enum { SHADE_OUTSIDE, SHADE_NONE, SHADE_FULL, SHADE_MIXED } Shade;

// Two parallel planes that the receivers lie between: inverse depth is slope · (u, v) + an offset,
// with u and v measured from the least of each.
typedef struct {
    float slope_u, slope_v, low, high;
    float lift; // the least of the receivers'
} DepthSlab;

// A run's receivers in one view. The bounds are of the wanted ones, in u, v and inverse depth.
typedef struct {
    Receiver receivers[RUN_LENGTH];
    I8 wanted[RUN_LENGTH];
    int count;
    bool parallel, rough;
    float spread; // a penumbra's radius, in u, per unit of inverse depth to the blocker
    Aabbf bounds;
    bool has_slab;
    DepthSlab slab;
} TexelPatch;

SIMD_INLINE V8 wanted_or(I8 wanted, V8 at, F8 other) {
    return (V8){f8_select(wanted, at.x, other), f8_select(wanted, at.y, other),
                f8_select(wanted, at.z, other)};
}

// Some receiver must be wanted.
static void patch_bound(TexelPatch *patch) {
    F8 high = f8_all(FLT_MAX), low = f8_all(-FLT_MAX);
    V8 least = {high, high, high}, most = {low, low, low};
    for (int n = 0; n < patch->count; n++) {
        const Receiver *r = &patch->receivers[n];
        I8 wanted = patch->wanted[n];
        V8 at = {r->u, r->v, r->inverse_depth};
        least = v8_min(wanted_or(wanted, at, high), least);
        most = v8_max(wanted_or(wanted, at, low), most);
    }
    patch->bounds = aabb_between(least, most);
    patch->has_slab = false;
}

// Along the first wanted receiver's plane, unless a slab square to the light is thinner.
static const DepthSlab *patch_slab(TexelPatch *patch) {
    DepthSlab *slab = &patch->slab;
    if (patch->has_slab)
        return slab;
    patch->has_slab = true;
    int first = 0;
    while (!mask_any(patch->wanted[first]))
        first++;
    int lane = lanes_first(mask_bits(patch->wanted[first]));
    slab->slope_u = f8_lane(patch->receivers[first].slope_u, lane);
    slab->slope_v = f8_lane(patch->receivers[first].slope_v, lane);
    const Aabbf *bounds = &patch->bounds;
    F8 high = f8_all(FLT_MAX), low = f8_all(-FLT_MAX), least = high, most = low, lift = high;
    for (int n = first; n < patch->count; n++) {
        const Receiver *r = &patch->receivers[n];
        F8 offset = f8_mad(f8_sub(r->u, f8_all(bounds->least[0])), f8_all(-slab->slope_u),
                           r->inverse_depth);
        offset = f8_mad(f8_sub(r->v, f8_all(bounds->least[1])), f8_all(-slab->slope_v), offset);
        least = f8_min(f8_select(patch->wanted[n], offset, high), least);
        most = f8_max(f8_select(patch->wanted[n], offset, low), most);
        lift = f8_min(f8_select(patch->wanted[n], r->lift, high), lift);
    }
    slab->low = f8_least(least);
    slab->high = f8_most(most);
    slab->lift = f8_least(lift);
    if (!(slab->high - slab->low < bounds->most[2] - bounds->least[2]))
        *slab = (DepthSlab){0, 0, bounds->least[2], bounds->most[2], slab->lift};
    return slab;
}

// Bounds in a map's texels.
typedef struct {
    float left, top, right, bottom;
} Footprint;

SIMD_INLINE Footprint footprint_in(const ShadowMap *map, const Aabbf *bounds) {
    return (Footprint){bounds->least[0] * map->scale + map->centre_x,
                       bounds->least[1] * map->scale + map->centre_y,
                       bounds->most[0] * map->scale + map->centre_x,
                       bounds->most[1] * map->scale + map->centre_y};
}

SIMD_INLINE bool footprint_within(const ShadowMap *map, Footprint footprint, float margin) {
    return footprint.left >= margin && footprint.top >= margin &&
           footprint.right <= (float)map->width - margin &&
           footprint.bottom <= (float)map->height - margin;
}

SIMD_INLINE int texel_at(float place, int size) {
    return place > 0 ? place < (float)size ? (int)place : size - 1 : 0;
}

// The texels within `reach` of a footprint.
SIMD_INLINE Rect texels_near(const ShadowMap *map, Footprint footprint, float reach) {
    return (Rect){texel_at(footprint.left - reach, map->width),
                  texel_at(footprint.top - reach, map->height),
                  texel_at(footprint.right + reach, map->width) + 1,
                  texel_at(footprint.bottom + reach, map->height) + 1};
}

// By the range of inverse depth in each cell within `reach` texels. `gap` is how much nearer than a
// receiver the map can be.
static Shade classify_cells(const ShadowMap *map, const Aabbf *bounds, bool parallel, float reach,
                            float *gap) {
    enum { MOST_CELLS = 100 };
    *gap = FLT_MAX;
    Footprint footprint = footprint_in(map, bounds);
    if (footprint.right <= 0 || footprint.bottom <= 0 || footprint.left >= (float)map->width ||
        footprint.top >= (float)map->height)
        return SHADE_OUTSIDE;
    Rect texels = texels_near(map, footprint, reach);
    int left = texels.left / CELL_SIDE, right = (texels.right - 1) / CELL_SIDE + 1;
    int top = texels.top / CELL_SIDE, bottom = (texels.bottom - 1) / CELL_SIDE + 1;
    if ((right - left) * (bottom - top) > MOST_CELLS)
        return SHADE_MIXED;
    InverseDepthRange range = {FLT_MAX, -FLT_MAX};
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            InverseDepthRange cell = map->cells[y * (map->width / CELL_SIDE) + x];
            range.least = cell.least < range.least ? cell.least : range.least;
            range.most = cell.most > range.most ? cell.most : range.most;
        }
    float lift = LIFT / map->scale; // of a surface that faces the light, which has the least
    if (range.most <= bounds->least[2] + lift * (parallel ? 1 : bounds->least[2]) / 2)
        return SHADE_NONE;
    *gap = range.most - bounds->least[2];
    // The receivers' own surface cannot pass for a roof: some of it is no nearer than they are.
    return range.least > bounds->most[2] + 4 * lift * (parallel ? 1 : bounds->most[2])
               ? SHADE_FULL
               : SHADE_MIXED;
}

// The slab's lower plane over a map's texels, which are measured from the footprint's corner.
typedef struct {
    float level, slope_x, slope_y, thickness;
} DepthPlane;

SIMD_INLINE DepthPlane depth_plane_in(const ShadowMap *map, const DepthSlab *slab) {
    float texel = 1 / map->scale;
    return (DepthPlane){slab->low + slab->lift * LIFT * texel, slab->slope_u * texel,
                        slab->slope_v * texel, slab->high - slab->low};
}

// By every texel within `reach` against the slab, unless that is dearer than filtering.
static Shade classify_texels(const ShadowMap *map, TexelPatch *patch, float reach,
                             int most_texels) {
    Footprint footprint = footprint_in(map, &patch->bounds);
    Rect texels = texels_near(map, footprint, reach);
    if ((texels.right - texels.left) * (texels.bottom - texels.top) > most_texels)
        return SHADE_MIXED;
    DepthPlane lower = depth_plane_in(map, patch_slab(patch));
    F8 least = f8_all(FLT_MAX), most = f8_all(-FLT_MAX);
    F8 low = f8_all(lower.level), high = f8_all(lower.level + lower.thickness);
    bool none = true, full = true;
    for (int x = texels.left; x < texels.right && (none || full); x += LANES) {
        I8 columns = i8_add(i8_ramp(), i8_all(x));
        F8 across =
            f8_scale(f8_add(f8_from_i8(columns), f8_all(0.5F - footprint.left)), lower.slope_x);
        F8 column_least = least, column_most = most;
        const float *row = map->inverse_depth + (ptrdiff_t)texels.top * map->stride + x;
        for (int y = texels.top; y < texels.bottom; y++, row += map->stride) {
            F8 height =
                f8_sub(f8_load(row), f8_all(((float)y + (0.5F - footprint.top)) * lower.slope_y));
            column_least = f8_min(height, column_least);
            column_most = f8_max(height, column_most);
        }
        unsigned counted = mask_bits(i8_greater(i8_all(texels.right), columns));
        none = none && !(counted & mask_bits(f8_greater(f8_sub(column_most, across), low)));
        full = full && !(counted & ~mask_bits(f8_greater(f8_sub(column_least, across), high)));
    }
    return none ? SHADE_NONE : full ? SHADE_FULL : SHADE_MIXED;
}
