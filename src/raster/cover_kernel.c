// A triangle is walked in blocks of 8 × 8 pixels. One test, with a lane for each row, finds the
// rows of a block that it may touch; those are then drawn with a lane for each pixel.
#include "raster/cover.h"

#include "math/lanes.h"

#include <float.h>
#include <stdlib.h>

_Static_assert(STRIP_WIDTH - LANES == 0 && CELL_SIDE == 2 * LANES, "rows are whole vectors");

#define EACH_EDGE _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)
#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

// A triangle in the terms of one tile, for pixels (i, j) counted from the tile's top left.
typedef struct {
    int left, top, right, bottom;
    // Sample s is inside edge k when a[k] i + b[k] j + c[k][s] >= 0.
    int32_t a[3], b[3], c[3][MOST_SAMPLES];
    int32_t best[3];              // c at the sample and lane that are furthest inside
    int32_t spread[3];            // from there to the furthest outside
    float nearness[MOST_SAMPLES]; // at (left, top)
    float slope_x, slope_y;
} Local;

// A whole pixel adds 256 a or 256 b to an edge's value, so only the value's floor over 256 decides
// its sign. Across a tile, a i + b j stays under 2 × 2^22 × 71 < 2^30 (a block may overhang by 7
// rows). A value clamped to ±2^30 therefore keeps its sign all over the tile, and no sum overflows.
LANES_INLINE int32_t edge_in_pixels(int64_t value) {
    const int64_t limit = 1 << 30, pixels = value >> SUBPIXEL_BITS;
    return (int32_t)(pixels < -limit ? -limit : pixels > limit ? limit : pixels);
}

LANES_INLINE int in_tile(int pixel) {
    return pixel < 0 ? 0 : pixel >= TILE_SIDE ? TILE_SIDE - 1 : pixel;
}

LANES_INLINE void localize(Local *local, const Triangle *triangle, const CoverTarget *target,
                           int samples) {
    const SamplePattern *pattern = target->pattern;
    local->left = in_tile(triangle->left - target->left) & -LANES;
    local->right = in_tile(triangle->right - target->left);
    local->top = in_tile(triangle->top - target->top);
    local->bottom = in_tile(triangle->bottom - target->top);
    int64_t x = (int64_t)target->left * SUBPIXELS, y = (int64_t)target->top * SUBPIXELS;
    EACH_EDGE {
        Edge edge = triangle_edge(triangle, k);
        int32_t best = INT32_MIN, worst = INT32_MAX;
        EACH_SAMPLE {
            int32_t c = edge_in_pixels(edge.a * (x + pattern->x[s]) + edge.b * (y + pattern->y[s]) +
                                       edge.c);
            local->c[k][s] = c;
            best = c > best ? c : best;
            worst = c < worst ? c : worst;
        }
        local->spread[k] = best - worst + abs(edge.a) * (LANES - 1);
        local->a[k] = edge.a;
        local->b[k] = edge.b;
        local->best[k] = best + (edge.a > 0 ? edge.a * (LANES - 1) : 0);
    }
    x += local->left * SUBPIXELS - triangle->x[0];
    y += local->top * SUBPIXELS - triangle->y[0];
    EACH_SAMPLE local->nearness[s] =
        (float)(triangle->nearness + triangle->slope_x * (double)(x + pattern->x[s]) +
                triangle->slope_y * (double)(y + pattern->y[s]));
    local->slope_x = (float)(triangle->slope_x * SUBPIXELS);
    local->slope_y = (float)(triangle->slope_y * SUBPIXELS);
}

// What changes from lane to lane and from sample to sample, which is the same in every block.
typedef struct {
    I8 down[3];                 // each edge, from a block's first row
    I8 across[3][MOST_SAMPLES]; // each edge, from the best place in a row
    F8 nearness[MOST_SAMPLES], nearest;
    I8 id;
} Steps;

// For each row of a block.
typedef struct {
    int32_t best[3][LANES]; // each edge at its best place in the row
    float rise[LANES];      // of nearness, from the triangle's top
} Rows;

// `edges` is NULL for a row that is wholly inside.
LANES_INLINE void draw_row(const CoverTarget *target, const Steps *steps, const I8 *edges, F8 rise,
                           int i, int j, int samples, bool with_ids) {
    EACH_SAMPLE {
        // A sliver's slopes are too steep for floats; the limit keeps it from poking through.
        F8 nearness = f8_min(f8_add(rise, steps->nearness[s]), steps->nearest);
        Sighting *sighting = with_ids ? &target->sightings[strip_row(i, j) * samples + s] : NULL;
        float *kept = with_ids ? sighting->nearness : target->nearness + j * target->stride + i;
        F8 before = f8_load(kept);
        I8 seen = f8_greater(nearness, before);
        if (edges) {
            I8 signs = i8_all(0);
            EACH_EDGE signs = i8_or(signs, i8_add(edges[k], steps->across[k][s]));
            seen = i8_without(seen, signs);
        }
        f8_store(kept, f8_select(seen, nearness, before));
        if (with_ids)
            i8_store(sighting->ids, i8_select(seen, steps->id, i8_load(sighting->ids)));
    }
}

LANES_INLINE void draw_block(const CoverTarget *target, const Local *local, const Steps *steps,
                             Rows *rows, int i, int j, int samples, bool with_ids) {
    I8 best[3], outside = i8_all(0), partly = outside;
    EACH_EDGE {
        best[k] =
            i8_add(steps->down[k], i8_all(local->best[k] + local->a[k] * i + local->b[k] * j));
        outside = i8_or(outside, best[k]);
    }
    int height = local->bottom - j + 1;
    unsigned touched = ~mask_bits(outside) & (height < LANES ? (1U << height) - 1 : ALL_LANES);
    if (!touched)
        return;
    EACH_EDGE {
        i8_store(rows->best[k], best[k]);
        partly = i8_or(partly, i8_sub(best[k], i8_all(local->spread[k])));
    }
    F8 rise = f8_scale(f8_from_i8(i8_add(i8_ramp(), i8_all(i - local->left))), local->slope_x);
    if (touched == ALL_LANES && !mask_any(partly)) {
        for (int row = 0; row < LANES; row++)
            draw_row(target, steps, NULL, f8_add(rise, f8_all(rows->rise[row])), i, j + row,
                     samples, with_ids);
        return;
    }
    for (; touched; touched &= touched - 1) {
        int row = lanes_first(touched);
        I8 edges[3];
        EACH_EDGE edges[k] = i8_all(rows->best[k][row]);
        draw_row(target, steps, edges, f8_add(rise, f8_all(rows->rise[row])), i, j + row, samples,
                 with_ids);
    }
}

LANES_INLINE void draw_triangle(const CoverTarget *target, const Triangle *triangle, int samples,
                                bool with_ids) {
    Local local;
    localize(&local, triangle, target, samples);
    Steps steps;
    steps.nearest = f8_all(triangle->nearest);
    steps.id = i8_all((int32_t)triangle->id);
    EACH_SAMPLE steps.nearness[s] = f8_all(local.nearness[s]);
    EACH_EDGE {
        I8 across = i8_mul(i8_ramp(), i8_all(local.a[k]));
        EACH_SAMPLE steps.across[k][s] = i8_add(across, i8_all(local.c[k][s] - local.best[k]));
        steps.down[k] = i8_mul(i8_ramp(), i8_all(local.b[k]));
    }
    for (int j = local.top; j <= local.bottom; j += LANES) {
        Rows rows;
        f8_store(rows.rise,
                 f8_scale(f8_from_i8(i8_add(i8_ramp(), i8_all(j - local.top))), local.slope_y));
        for (int i = local.left; i <= local.right; i += LANES)
            draw_block(target, &local, &steps, &rows, i, j, samples, with_ids);
    }
}

LANES_INLINE void draw_all(CoverTarget target, const Triangle *triangles, const uint32_t *chosen,
                           size_t count, int samples, bool with_ids) {
    for (size_t n = 0; n < count; n++) {
        Triangle triangle = triangles[chosen[n]]; // a copy, which stores to the tile cannot alias
        draw_triangle(&target, &triangle, samples, with_ids);
    }
}

// Each call has constant arguments, so that each is compiled for its own case.
void KERNEL(cover_draw)(const CoverTarget *target, const Triangle *triangles,
                        const uint32_t *chosen, size_t count) {
    if (!target->sightings)
        draw_all(*target, triangles, chosen, count, 1, false);
    else if (target->pattern->count == 1)
        draw_all(*target, triangles, chosen, count, 1, true);
    else
        draw_all(*target, triangles, chosen, count, MOST_SAMPLES, true);
}

void KERNEL(cover_clear)(const CoverTarget *target) {
    if (target->sightings) {
        Sighting *end = target->sightings + TILE_PIXELS / LANES * target->pattern->count;
        for (Sighting *sighting = target->sightings; sighting < end; sighting++) {
            f8_store(sighting->nearness, f8_all(0));
            i8_store(sighting->ids, i8_all(0));
        }
        return;
    }
    for (int j = 0; j < TILE_SIDE; j++) {
        float *row = target->nearness + j * target->stride;
        for (int i = 0; i < TILE_SIDE; i += LANES)
            f8_store(row + i, f8_all(-FLT_MAX));
    }
}

void KERNEL(cover_summarize)(const NearnessTile *tile) {
    for (int y = 0; y < TILE_SIDE; y += CELL_SIDE)
        for (int x = 0; x < TILE_SIDE; x += CELL_SIDE) {
            F8 least = f8_all(FLT_MAX), most = f8_all(-FLT_MAX);
            for (int j = y; j < y + CELL_SIDE; j++) {
                const float *row = tile->nearness + j * tile->stride + x;
                F8 left = f8_load(row), right = f8_load(row + LANES);
                least = f8_min(least, f8_min(left, right));
                most = f8_max(most, f8_max(left, right));
            }
            tile->cells[y / CELL_SIDE * tile->cell_stride + x / CELL_SIDE] =
                (NearnessRange){f8_least(least), f8_most(most)};
        }
}
