// Fixed-point edge functions (Pineda 1988) with the top-left rule, in the terms of one tile, and
// the rows of a strip that each triangle may cover. A lane is a triangle. For coverage_kernel.c.
#pragma once

#include "core/simd/simd.h"
#include "render/raster/raster_kernels.h"

#include <float.h>

#define EACH_EDGE _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)
#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

enum { GROUP_SIZE = 64 }; // triangles that are drawn together: a bit each in a word

// Where eight triangles' edges cross the strip that starts at column i: at row `touch` + i × `step`
// for its sample that is furthest inside, and `fill` + i × `step` for that furthest outside.
typedef struct {
    F8 touch[3], fill[3], step[3];
    F8 side[3]; // FLT_MAX where the inside is below the crossing, and otherwise -FLT_MAX
} Crossings;

// Pixels (i, j) count from the tile's top left.
typedef struct {
    // Sample s is inside edge k when a[k] i + b[k] j + c[k][s] >= 0.
    _Alignas(64) int32_t a[3][GROUP_SIZE];
    int32_t b[3][GROUP_SIZE], c[3][MOST_SAMPLES][GROUP_SIZE];
    float x[3][GROUP_SIZE], y[3][GROUP_SIZE]; // the corners
    float left[GROUP_SIZE], top[GROUP_SIZE], right[GROUP_SIZE],
        bottom[GROUP_SIZE];                        // `left` starts a strip
    float inverse_depth[MOST_SAMPLES][GROUP_SIZE]; // at (left, top)
    float slope_x[GROUP_SIZE], slope_y[GROUP_SIZE], nearest[GROUP_SIZE];
    int32_t id[GROUP_SIZE];
    Crossings crossings[GROUP_SIZE / LANES];
    int count;
} TriangleGroup;

// Rows from `first` to before `end` may be touched. Among them, those from `first_full` to before
// `end_full` are wholly covered.
typedef struct {
    _Alignas(64) int32_t first[GROUP_SIZE];
    int32_t end[GROUP_SIZE], first_full[GROUP_SIZE], end_full[GROUP_SIZE];
} Spans;

SIMD_INLINE void group_add(TriangleGroup *group, int n, const Triangle *triangle,
                           const CoverTarget *target, int samples) {
    int left = triangle->left - target->left, top = triangle->top - target->top;
    left = (left < 0 ? 0 : left) & -LANES;
    top = top < 0 ? 0 : top;
    group->left[n] = (float)left;
    group->top[n] = (float)top;
    group->right[n] = (float)(triangle->right - target->left);
    group->bottom[n] = (float)(triangle->bottom - target->top);
    EACH_EDGE {
        group->x[k][n] = triangle->x[k];
        group->y[k][n] = triangle->y[k];
    }
    double x = (double)((target->left + left) * SUBPIXELS) - triangle->x[0];
    double y = (double)((target->top + top) * SUBPIXELS) - triangle->y[0];
    EACH_SAMPLE group->inverse_depth[s][n] =
        (float)(triangle->inverse_depth + triangle->slope_x * (x + target->pattern->x[s]) +
                triangle->slope_y * (y + target->pattern->y[s]));
    group->slope_x[n] = (float)(triangle->slope_x * SUBPIXELS);
    group->slope_y[n] = (float)(triangle->slope_y * SUBPIXELS);
    group->nearest[n] = triangle->nearest;
    group->id[n] = (int32_t)triangle->id;
}

// Rounds down, for any sign.
SIMD_INLINE I8 whole_pixels(I8 subpixels) {
    return i8_sub(i8_shift_right(i8_xor(subpixels, i8_all(INT32_MIN)), SUBPIXEL_BITS),
                  i8_all(1 << (31 - SUBPIXEL_BITS)));
}

// An edge's value is 0 or more on its inner side, and gains `a` and `b` for each subpixel in x and
// y. Both are under 2^22 in size. At the tile's corner it is 256 `whole` + `part`.
typedef struct {
    I8 a, b, whole, part;
} Edge;

// A whole pixel adds 256 a or 256 b, so only the value's floor over 256 decides its sign. Across a
// tile, a i + b j stays under 2 × 2^22 × 64 = 2^29. So a `whole` that floats put beyond ±2^30 can
// be held there, keeps its sign all over the tile, and overflows no sum. Any other fits, and is
// exact though its products may wrap. A part of a pixel adds under 2 × 2^22 × 255, which fits too.
SIMD_INLINE Edge edge_of(const TriangleGroup *group, int n, int k, const CoverTarget *target) {
    const I8 none = i8_all(0), fraction = i8_all(SUBPIXELS - 1);
    F8 x = f8_load(group->x[k] + n), y = f8_load(group->y[k] + n);
    F8 across = f8_sub(f8_load(group->y[(k + 1) % 3] + n), y);
    F8 down = f8_sub(x, f8_load(group->x[(k + 1) % 3] + n));
    x = f8_sub(f8_all((float)(target->left * SUBPIXELS)), x);
    y = f8_sub(f8_all((float)(target->top * SUBPIXELS)), y);
    I8 a = i8_floor(across), b = i8_floor(down), right = i8_floor(x), below = i8_floor(y);
    // The top-left rule: a point on an edge is inside only if that is a left or a level top edge.
    I8 bias = i8_greater(i8_all(1), i8_sub(i8_add(a, a), i8_greater(b, none)));
    I8 part = i8_add(i8_mul(a, i8_and(right, fraction)), i8_mul(b, i8_and(below, fraction)));
    part = i8_add(part, bias);
    I8 whole = i8_add(i8_mul(a, whole_pixels(right)), i8_mul(b, whole_pixels(below)));
    F8 rough = f8_scale(f8_mad(across, x, f8_mul(down, y)), 1.0F / SUBPIXELS);
    whole =
        i8_select(f8_greater(f8_abs(rough), f8_all(0x1p30F)),
                  i8_floor(f8_clamp(rough, -0x1p30F, 0x1p30F)), i8_add(whole, whole_pixels(part)));
    return (Edge){a, b, whole, i8_and(part, fraction)};
}

// Finishes the eight triangles from n.
SIMD_INLINE void group_prepare(TriangleGroup *group, int n, const CoverTarget *target,
                               int samples) {
    const SamplePattern *pattern = target->pattern;
    Crossings *crossings = &group->crossings[n / LANES];
    EACH_EDGE {
        Edge edge = edge_of(group, n, k, target);
        I8 a = edge.a, b = edge.b;
        i8_store(group->a[k] + n, a);
        i8_store(group->b[k] + n, b);
        F8 best = f8_all(-FLT_MAX), worst = f8_all(FLT_MAX), none = f8_all(0);
        EACH_SAMPLE {
            I8 moved = i8_add(i8_mul(a, i8_all(pattern->x[s])), i8_mul(b, i8_all(pattern->y[s])));
            I8 c = i8_add(edge.whole, whole_pixels(i8_add(moved, edge.part)));
            i8_store(group->c[k][s] + n, c);
            best = f8_max(best, f8_from_i8(c));
            worst = f8_min(worst, f8_from_i8(c));
        }
        // Floats misplace a crossing in the tile by under 2^-14 of a pixel. The margin is 2^-10,
        // and within it the integers decide. A level of 2^-20 stands for an upright edge's 0.
        F8 across = f8_from_i8(a), down = f8_from_i8(b);
        F8 margin = f8_scale(f8_add(f8_abs(across), f8_abs(down)), 0x1p-10F);
        best = f8_add(f8_mad(f8_max(across, none), f8_all(LANES - 1), best), margin);
        worst = f8_sub(f8_mad(f8_min(across, none), f8_all(LANES - 1), worst), margin);
        down = f8_add(down, f8_all(0x1p-20F));
        F8 rows = f8_div(f8_all(-1), down);
        crossings->touch[k] = f8_mul(best, rows);
        crossings->fill[k] = f8_mul(worst, rows);
        crossings->step[k] = f8_mul(across, rows);
        crossings->side[k] = f8_select(f8_greater(down, none), f8_all(FLT_MAX), f8_all(-FLT_MAX));
    }
}

// Narrows the rows between `above` and `below` to the inner side of an edge.
SIMD_INLINE void narrow(F8 *above, F8 *below, F8 crossing, F8 side) {
    *above = f8_max(*above, f8_min(crossing, side));
    *below = f8_min(*below, f8_max(crossing, side));
}

SIMD_INLINE I8 row_after(F8 place) {
    return i8_floor(f8_clamp(f8_add(place, f8_all(1)), 0, TILE_SIDE));
}

// Returns a bit for each triangle that may touch the strip from column i.
SIMD_INLINE uint64_t spans_find(Spans *spans, const TriangleGroup *group, int i) {
    uint64_t touching = 0;
    F8 column = f8_all((float)i);
    for (int n = 0; n < group->count; n += LANES) {
        I8 aside = i8_or(f8_greater(f8_load(group->left + n), column),
                         f8_greater(column, f8_load(group->right + n)));
        if (mask_bits(aside) == ALL_LANES)
            continue;
        const Crossings *crossings = &group->crossings[n / LANES];
        F8 above = f8_sub(f8_load(group->top + n), f8_all(1)), below = f8_load(group->bottom + n);
        F8 above_full = above, below_full = below;
        EACH_EDGE {
            F8 moved = f8_mul(crossings->step[k], column);
            narrow(&above, &below, f8_add(crossings->touch[k], moved), crossings->side[k]);
            narrow(&above_full, &below_full, f8_add(crossings->fill[k], moved), crossings->side[k]);
        }
        I8 first = row_after(above), end = row_after(below);
        i8_store(spans->first + n, first);
        i8_store(spans->end + n, end);
        i8_store(spans->first_full + n, row_after(above_full));
        i8_store(spans->end_full + n, row_after(below_full));
        touching |= (uint64_t)mask_bits(i8_without(i8_greater(end, first), aside)) << n;
    }
    return group->count == GROUP_SIZE ? touching : touching & ((1ULL << group->count) - 1);
}
