// Occlusion culling, as in a hierarchical z-buffer (Greene et al. 1993). A triangle that covers a
// whole block of a strip hides what is behind it there, whether that is drawn before it or after. A
// lane is a triangle. For coverage_kernel.c.
#pragma once

#include "render/raster/spans.h"

enum { BLOCK_ROWS = 16, STRIP_BLOCKS = TILE_SIDE / BLOCK_ROWS };

// What is hidden must be further by this share of its inverse depth, which is more than is flush.
static const float HIDING_MARGIN = 0.004F;

// Of eight triangles' planes, over the first block of the strip from column i.
typedef struct {
    F8 least, most, step; // inverse depth, and what each block adds
} BlockDepths;

SIMD_INLINE BlockDepths block_depths(const TriangleGroup *group, int n, int i) {
    F8 across = f8_load(group->slope_x + n), down = f8_load(group->slope_y + n);
    F8 x = f8_sub(f8_all((float)i + (LANES - 1) / 2.0F), f8_load(group->left + n));
    F8 y = f8_sub(f8_all((BLOCK_ROWS - 1) / 2.0F), f8_load(group->top + n));
    F8 middle = f8_mad(across, x, f8_mad(down, y, f8_load(group->inverse_depth[0] + n)));
    // That is at the first sample, and the others are within a pixel of it.
    F8 half = f8_mad(f8_abs(across), f8_all((LANES + 1) / 2.0F),
                     f8_scale(f8_abs(down), (BLOCK_ROWS + 1) / 2.0F));
    return (BlockDepths){f8_sub(middle, half), f8_add(middle, half), f8_scale(down, BLOCK_ROWS)};
}

// `floors` holds, for each block, an inverse depth that all its samples will come to exceed.
SIMD_INLINE void raise_floors(float *floors, const Spans *spans, const TriangleGroup *group,
                              uint64_t touching, int i) {
    for (int n = 0; n < group->count; n += LANES) {
        I8 first = i8_load(spans->first_full + n), end = i8_load(spans->end_full + n);
        if (!(touching >> n & ALL_LANES) ||
            !mask_any(i8_greater(i8_sub(end, first), i8_all(BLOCK_ROWS - 1))))
            continue;
        BlockDepths depths = block_depths(group, n, i);
        F8 least = depths.least;
#pragma GCC unroll 4
        for (int block = 0; block < STRIP_BLOCKS; block++, least = f8_add(least, depths.step)) {
            I8 covers = i8_and(i8_greater(i8_all(block * BLOCK_ROWS + 1), first),
                               i8_greater(end, i8_all((block + 1) * BLOCK_ROWS - 1)));
            float floor = f8_most(f8_keep(covers, least)) * (1 - HIDING_MARGIN);
            floors[block] = floor > floors[block] ? floor : floors[block];
        }
    }
}

// Takes the hidden blocks off the ends of each span. Returns the spans that are left.
SIMD_INLINE uint64_t trim_spans(Spans *spans, const TriangleGroup *group, const float *floors,
                                uint64_t touching, int i) {
    uint64_t left = 0;
    for (int n = 0; n < group->count; n += LANES) {
        if (!(touching >> n & ALL_LANES))
            continue;
        BlockDepths depths = block_depths(group, n, i);
        F8 most = depths.most, nearest = f8_load(group->nearest + n);
        F8 from = f8_all(TILE_SIDE), to = f8_all(0);
#pragma GCC unroll 4
        for (int block = 0; block < STRIP_BLOCKS; block++, most = f8_add(most, depths.step)) {
            I8 hidden = f8_greater(f8_all(floors[block]), f8_min(most, nearest));
            from = f8_select(hidden, from, f8_min(from, f8_all((float)(block * BLOCK_ROWS))));
            to = f8_select(hidden, to, f8_all((float)((block + 1) * BLOCK_ROWS)));
        }
        I8 first = i8_floor(f8_max(f8_from_i8(i8_load(spans->first + n)), from));
        I8 end = i8_floor(f8_min(f8_from_i8(i8_load(spans->end + n)), to));
        i8_store(spans->first + n, first);
        i8_store(spans->end + n, end);
        i8_store(spans->first_full + n,
                 i8_floor(f8_max(f8_from_i8(i8_load(spans->first_full + n)), from)));
        i8_store(spans->end_full + n,
                 i8_floor(f8_min(f8_from_i8(i8_load(spans->end_full + n)), to)));
        left |= (uint64_t)mask_bits(i8_greater(end, first)) << n;
    }
    return touching & left;
}
