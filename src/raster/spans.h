// Triangles in the terms of one tile, and the rows that each may cover in an upright strip of it.
// A lane is a triangle here. Only cover_kernel.c may include this.
#pragma once

#include "math/lanes.h"
#include "raster/cover.h"

#include <float.h>

#define EACH_EDGE _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)
#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

enum { HAND = 64 }; // triangles that are drawn together: a bit each in a word

// Where eight triangles' edges cross the strip that starts at column i: at row `touch` + i × `step`
// for its sample that is furthest inside, and `fill` + i × `step` for that furthest outside.
typedef struct {
    F8 touch[3], fill[3], step[3];
    F8 side[3]; // FLT_MAX where the inside is below the crossing, and otherwise -FLT_MAX
} Crossings;

// Pixels (i, j) count from the tile's top left.
typedef struct {
    // Sample s is inside edge k when a[k] i + b[k] j + c[k][s] >= 0.
    _Alignas(64) int32_t a[3][HAND];
    int32_t b[3][HAND], c[3][MOST_SAMPLES][HAND];
    int32_t whole[3][HAND], part[3][HAND]; // an edge at the tile's corner is 256 whole + part
    float left[HAND], top[HAND], right[HAND], bottom[HAND]; // `left` starts a strip
    float nearness[MOST_SAMPLES][HAND];                     // at (left, top)
    float slope_x[HAND], slope_y[HAND], nearest[HAND];
    int32_t id[HAND];
    Crossings crossings[HAND / LANES];
    int count;
} Hand;

// Rows from `first` to before `end` may be touched. Among them, those from `first_full` to before
// `end_full` are wholly covered.
typedef struct {
    _Alignas(64) int32_t first[HAND];
    int32_t end[HAND], first_full[HAND], end_full[HAND];
} Spans;

// A whole pixel adds 256 a or 256 b to an edge's value, so only the value's floor over 256 decides
// its sign. Across a tile, a i + b j stays under 2 × 2^22 × 64 = 2^29. A value clamped to ±2^30
// therefore keeps its sign all over the tile, and no sum overflows.
LANES_INLINE int32_t edge_in_pixels(int64_t value) {
    const int64_t limit = 1 << 30, pixels = value >> SUBPIXEL_BITS;
    return (int32_t)(pixels < -limit ? -limit : pixels > limit ? limit : pixels);
}

LANES_INLINE void hand_take(Hand *hand, int n, const Triangle *triangle, const CoverTarget *target,
                            int samples) {
    int left = triangle->left - target->left, top = triangle->top - target->top;
    left = (left < 0 ? 0 : left) & -LANES;
    top = top < 0 ? 0 : top;
    hand->left[n] = (float)left;
    hand->top[n] = (float)top;
    hand->right[n] = (float)(triangle->right - target->left);
    hand->bottom[n] = (float)(triangle->bottom - target->top);
    int x = target->left * SUBPIXELS, y = target->top * SUBPIXELS;
    EACH_EDGE {
        Edge edge = triangle_edge(triangle, k, x, y);
        hand->a[k][n] = edge.a;
        hand->b[k][n] = edge.b;
        hand->whole[k][n] = edge_in_pixels(edge.c);
        hand->part[k][n] = (int32_t)(edge.c & (SUBPIXELS - 1));
    }
    x += left * SUBPIXELS - triangle->x[0];
    y += top * SUBPIXELS - triangle->y[0];
    EACH_SAMPLE hand->nearness[s][n] =
        (float)(triangle->nearness + triangle->slope_x * (x + target->pattern->x[s]) +
                triangle->slope_y * (y + target->pattern->y[s]));
    hand->slope_x[n] = (float)(triangle->slope_x * SUBPIXELS);
    hand->slope_y[n] = (float)(triangle->slope_y * SUBPIXELS);
    hand->nearest[n] = triangle->nearest;
    hand->id[n] = (int32_t)triangle->id;
}

// Rounds down, for any sign.
LANES_INLINE I8 whole_pixels(I8 subpixels) {
    return i8_sub(i8_shift_right(i8_xor(subpixels, i8_all(INT32_MIN)), SUBPIXEL_BITS),
                  i8_all(1 << (31 - SUBPIXEL_BITS)));
}

// Finishes the eight triangles from n. A sample adds under 2 × 2^22 × 255 to `part`, which fits.
LANES_INLINE void hand_prepare(Hand *hand, int n, const SamplePattern *pattern, int samples) {
    Crossings *crossings = &hand->crossings[n / LANES];
    EACH_EDGE {
        I8 a = i8_load(hand->a[k] + n), b = i8_load(hand->b[k] + n);
        F8 best = f8_all(-FLT_MAX), worst = f8_all(FLT_MAX), none = f8_all(0);
        EACH_SAMPLE {
            I8 moved = i8_add(i8_mul(a, i8_all(pattern->x[s])), i8_mul(b, i8_all(pattern->y[s])));
            I8 c = i8_add(i8_load(hand->whole[k] + n),
                          whole_pixels(i8_add(moved, i8_load(hand->part[k] + n))));
            i8_store(hand->c[k][s] + n, c);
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
LANES_INLINE void narrow(F8 *above, F8 *below, F8 crossing, F8 side) {
    *above = f8_max(*above, f8_min(crossing, side));
    *below = f8_min(*below, f8_max(crossing, side));
}

LANES_INLINE I8 row_after(F8 place) {
    return i8_floor(f8_clamp(f8_add(place, f8_all(1)), 0, TILE_SIDE));
}

// Returns a bit for each triangle that may touch the strip from column i.
LANES_INLINE uint64_t spans_find(Spans *spans, const Hand *hand, int i) {
    uint64_t touching = 0;
    F8 column = f8_all((float)i);
    for (int n = 0; n < hand->count; n += LANES) {
        I8 aside = i8_or(f8_greater(f8_load(hand->left + n), column),
                         f8_greater(column, f8_load(hand->right + n)));
        if (mask_bits(aside) == ALL_LANES)
            continue;
        const Crossings *crossings = &hand->crossings[n / LANES];
        F8 above = f8_sub(f8_load(hand->top + n), f8_all(1)), below = f8_load(hand->bottom + n);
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
    return hand->count == HAND ? touching : touching & ((1ULL << hand->count) - 1);
}
