// Percentage-closer soft shadows (PCSS; Fernando 2005): a blocker search, then a disc filter. The
// penumbra's radius changes slowly, so it is found on a grid and interpolated. The grid is
// fixed to the light, which keeps it from crawling. For shadow_kernel.c.
#pragma once

#include "render/shadow/shadow_culling.h"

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

enum { FEW_NODES = 16, PENUMBRA_NODES = 64, FINEST_SPACING = 6, COARSEST_SPACING = 24 };

typedef struct {
    float left, top, spacing; // texels; the spacing is 0 when the patch is too large for a grid
    int columns, rows;
    float sums[PENUMBRA_NODES], weights[PENUMBRA_NODES];
    float gain, widest; // as for find_blockers(); no radius in the patch is above the latter
} Penumbra;

// The radius in texels of the widest penumbra that any cell could throw on the patch.
static float widest_penumbra(const ShadowMap *map, TexelPatch *patch, float gain) {
    const float half = CELL_SIDE / 2.0F;
    Footprint footprint = footprint_in(map, &patch->bounds);
    Rect texels = texels_near(map, footprint, SHADOW_WIDEST);
    DepthPlane lower = depth_plane_in(map, patch_slab(patch));
    // The receivers' own plane is above this in half of a cell at most, which casts no penumbra.
    float level = lower.level + (fabsf(lower.slope_x) + fabsf(lower.slope_y)) * half / 2;
    float wide = (footprint.right - footprint.left) / 2,
          tall = (footprint.bottom - footprint.top) / 2, widest = 0;
    for (int y = texels.top / CELL_SIDE; y * CELL_SIDE < texels.bottom; y++) {
        float down = (float)(y * CELL_SIDE) + half - footprint.top;
        float row_level = level + down * lower.slope_y, away = fabsf(down - tall) - tall - half;
        for (int x = texels.left / CELL_SIDE; x * CELL_SIDE < texels.right; x++) {
            float across = (float)(x * CELL_SIDE) + half - footprint.left;
            float gap = map->cells[y * (map->width / CELL_SIDE) + x].most - row_level -
                        across * lower.slope_x;
            float radius = gap * gain, aside = fabsf(across - wide) - wide - half;
            radius = radius > (away > aside ? away : aside) ? radius : 0;
            widest = radius > widest ? radius : widest;
        }
    }
    return widest;
}

// Returns its number of nodes, or 0 when the patch is too large for one.
static int lay_grid(Penumbra *penumbra, const ShadowMap *map, const Aabbf *bounds) {
    for (int spacing = FINEST_SPACING; spacing <= COARSEST_SPACING; spacing *= 2) {
        float scale = map->scale / (float)spacing;
        float left = floorf(bounds->least[0] * scale), top = floorf(bounds->least[1] * scale);
        float columns = floorf(bounds->most[0] * scale) - left + 2;
        float rows = floorf(bounds->most[1] * scale) - top + 2;
        if (columns * rows <= (spacing < COARSEST_SPACING ? FEW_NODES : PENUMBRA_NODES)) {
            penumbra->spacing = (float)spacing;
            penumbra->left = left * (float)spacing + map->centre_x;
            penumbra->top = top * (float)spacing + map->centre_y;
            penumbra->columns = (int)columns;
            penumbra->rows = (int)rows;
            return (int)(columns * rows);
        }
    }
    penumbra->spacing = 0;
    return 0;
}

static void penumbra_estimate(Penumbra *penumbra, const ShadowMap *map, TexelPatch *patch) {
    int nodes = lay_grid(penumbra, map, &patch->bounds);
    if (!nodes)
        return;
    Footprint footprint = footprint_in(map, &patch->bounds);
    DepthPlane lower = depth_plane_in(map, patch_slab(patch));
    float level = lower.level + (lower.thickness + fabsf(lower.slope_x) + fabsf(lower.slope_y)) / 2;
    F8 widest = f8_all(0);
    for (int first = 0; first < nodes; first += LANES) {
        F8 node = f8_min(f8_from_i8(i8_add(i8_ramp(), i8_all(first))), f8_all((float)nodes - 1));
        F8 row = f8_from_i8(i8_floor(f8_div(node, f8_all((float)penumbra->columns))));
        F8 column = f8_mad(row, f8_all(-(float)penumbra->columns), node);
        ReceiverPlane plane = {map, f8_line(column, penumbra->spacing, penumbra->left),
                               f8_line(row, penumbra->spacing, penumbra->top),
                               .slope_x = f8_all(lower.slope_x), .slope_y = f8_all(lower.slope_y)};
        plane.level = f8_mad(f8_sub(plane.x, f8_all(footprint.left)), plane.slope_x,
                             f8_line(f8_sub(plane.y, f8_all(footprint.top)), lower.slope_y, level));
        Blockers found = find_blockers(&plane, penumbra->gain, penumbra->widest);
        f8_store(penumbra->sums + first, found.sum);
        f8_store(penumbra->weights + first, found.weight);
        widest = f8_max(f8_div(found.sum, f8_max(found.weight, f8_all(1e-6F))), widest);
    }
    penumbra->widest = f8_most(widest);
}

SIMD_INLINE F8 node_value(const float *table, int count, I8 node) {
    I8 lane = i8_and(node, i8_all(LANES - 1));
    F8 value = f8_pick(f8_load(table), lane);
    for (int first = LANES; first < count; first += LANES)
        value = f8_select(i8_greater(node, i8_all(first - 1)),
                          f8_pick(f8_load(table + first), lane), value);
    return value;
}

SIMD_INLINE F8 blend_nodes(const Penumbra *penumbra, const float *table, I8 node, F8 across,
                           F8 down) {
    int count = penumbra->columns * penumbra->rows;
    I8 one = i8_all(1), below = i8_add(node, i8_all(penumbra->columns));
    return f8_lerp(f8_lerp(node_value(table, count, node),
                           node_value(table, count, i8_add(node, one)), across),
                   f8_lerp(node_value(table, count, below),
                           node_value(table, count, i8_add(below, one)), across),
                   down);
}

// The radius in texels. Only the wanted lanes are sure to be right.
SIMD_INLINE F8 penumbra_at(const Penumbra *penumbra, const ReceiverPlane *plane) {
    if (penumbra->spacing == 0)
        return penumbra_of(find_blockers(plane, penumbra->gain, penumbra->widest));
    float scale = 1 / penumbra->spacing;
    F8 x = f8_clamp(f8_scale(f8_sub(plane->x, f8_all(penumbra->left)), scale), 0,
                    (float)penumbra->columns - 1.001F);
    F8 y = f8_clamp(f8_scale(f8_sub(plane->y, f8_all(penumbra->top)), scale), 0,
                    (float)penumbra->rows - 1.001F);
    I8 column = i8_floor(x), row = i8_floor(y);
    I8 node = i8_add(i8_mul(row, i8_all(penumbra->columns)), column);
    F8 across = f8_sub(x, f8_from_i8(column)), down = f8_sub(y, f8_from_i8(row));
    return penumbra_of((Blockers){blend_nodes(penumbra, penumbra->sums, node, across, down),
                                  blend_nodes(penumbra, penumbra->weights, node, across, down)});
}
