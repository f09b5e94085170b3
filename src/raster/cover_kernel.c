// A triangle is walked in blocks of 8 × 8 pixels. One test, with a lane for each row, finds the rows
// of a block that it may touch; those are then drawn with a lane for each pixel.
#include "raster/cover.h"

#include "math/lanes.h"

#include <float.h>

_Static_assert(STRIP_WIDTH - LANES == 0 && CELL_SIDE == 2 * LANES, "rows are whole vectors");

#define EACH_EDGE _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)
#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

// A triangle in the terms of one tile, for pixels (i, j) counted from the tile's top left.
typedef struct {
    int left, top, right, bottom;
    // Sample s is inside edge k when a[k] i + b[k] j + c[k][s] >= 0.
    int32_t a[3], b[3], c[3][MOST_SAMPLES];
    int32_t best[3]; // c at the sample and lane that are furthest inside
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
        int32_t best = INT32_MIN;
        EACH_SAMPLE {
            int32_t c =
                edge_in_pixels(edge.a * (x + pattern->x[s]) + edge.b * (y + pattern->y[s]) + edge.c);
            local->c[k][s] = c;
            best = c > best ? c : best;
        }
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

// A bit for each of the eight rows from (i, j) that no edge rules out.
LANES_INLINE unsigned rows_to_draw(const Local *local, const I8 down[3], int i, int j) {
    I8 signs = i8_all(0);
    EACH_EDGE signs =
        i8_or(signs, i8_add(down[k], i8_all(local->best[k] + local->a[k] * i + local->b[k] * j)));
    int rows = local->bottom - j + 1;
    return ~mask_bits(signs) & (rows < LANES ? (1U << rows) - 1 : ALL_LANES);
}

LANES_INLINE void draw_row(const CoverTarget *target, const Triangle *triangle, const Local *local,
                           const I8 across[3], F8 rise, int i, int j, int samples, bool with_ids) {
    I8 edges[3];
    EACH_EDGE edges[k] = i8_add(across[k], i8_all(local->a[k] * i + local->b[k] * j));
    rise = f8_add(rise, f8_all(local->slope_y * (float)(j - local->top)));
    EACH_SAMPLE {
        I8 signs = i8_all(0);
        EACH_EDGE signs = i8_or(signs, i8_add(edges[k], i8_all(local->c[k][s])));
        // A sliver's slopes are too steep for floats; the limit keeps it from poking through.
        F8 nearness = f8_min(f8_add(rise, f8_all(local->nearness[s])), f8_all(triangle->nearest));
        Sighting *sighting = with_ids ? &target->sightings[strip_row(i, j) * samples + s] : NULL;
        float *kept = with_ids ? sighting->nearness : target->nearness + j * target->stride + i;
        F8 before = f8_load(kept);
        I8 seen = i8_and(i8_greater(signs, i8_all(-1)), f8_greater(nearness, before));
        f8_store(kept, f8_select(seen, nearness, before));
        if (with_ids)
            i8_store(sighting->ids,
                     i8_select(seen, i8_all((int32_t)triangle->id), i8_load(sighting->ids)));
    }
}

LANES_INLINE void draw_triangle(const CoverTarget *target, const Triangle *triangle, int samples,
                                bool with_ids) {
    Local local;
    localize(&local, triangle, target, samples);
    I8 across[3], down[3];
    EACH_EDGE {
        across[k] = i8_mul(i8_ramp(), i8_all(local.a[k]));
        down[k] = i8_mul(i8_ramp(), i8_all(local.b[k]));
    }
    for (int j = local.top; j <= local.bottom; j += LANES)
        for (int i = local.left; i <= local.right; i += LANES) {
            unsigned rows = rows_to_draw(&local, down, i, j);
            if (!rows)
                continue;
            F8 rise = f8_scale(f8_from_i8(i8_add(i8_ramp(), i8_all(i - local.left))), local.slope_x);
            for (; rows; rows &= rows - 1)
                draw_row(target, triangle, &local, across, rise, i, j + lanes_first(rows), samples,
                         with_ids);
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
