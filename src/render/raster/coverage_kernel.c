// A tile is drawn a group of triangles at a time, and strip by strip, so that the samples in use
// stay in the nearest cache. spans.h finds the rows of a strip that each triangle may touch, and
// they are drawn here with a lane for each pixel.
#include "render/raster/hidden_spans.h"

#include <string.h>

_Static_assert(STRIP_WIDTH - LANES == 0 && CELL_SIDE == 2 * LANES, "rows are whole vectors");

// Fewer wholly covered rows than this are not worth a loop of their own.
enum { LEAST_FULL_STEPS = 4 };

// A triangle counts as flush with what is nearer by this share of its inverse depth, plus what its
// slope makes of so many pixels. Snapping moves each of two triangles by up to 1/512 of a pixel. A
// sliver's slope is without bound, so its allowance is held to a share of its own inverse depth.
static const float FLUSH_SHARE = 1e-5F, FLUSH_PIXELS = 1.0F / 200, MOST_FLUSH_SHARE = 1e-3F;

// What is drawn, as constants, so that each case is compiled for itself.
typedef struct {
    int samples;
    bool with_ids;
    int step; // rows are drawn so many at a time: a cheap row costs less than a misjudged branch
} CoverageMode;

// One triangle on its way down one strip.
typedef struct {
    I8 edges[3], down[3];      // at the first sample, and what a row adds
    I8 aside[3][MOST_SAMPLES]; // from the first sample to each
    // A sample's inverse depth is the first of these + rise + row × slope.
    F8 inverse_depth[MOST_SAMPLES], rise, row, slope;
    F8 nearest, flush;
    I8 id;
    VisibilitySample *samples;
    float *texels;
} CoverageState;

SIMD_INLINE void draw_row(CoverageState *state, bool full, CoverageMode mode) {
    const int samples = mode.samples;
    F8 rise = f8_mad(state->row, state->slope, state->rise);
    EACH_SAMPLE {
        // A sliver's slopes are too steep for floats; the limit keeps it from poking through.
        F8 inverse_depth = f8_min(f8_add(rise, state->inverse_depth[s]), state->nearest);
        float *kept = mode.with_ids ? state->samples[s].inverse_depth : state->texels;
        F8 before = f8_load(kept);
        I8 seen =
            f8_greater(mode.with_ids ? f8_mad(inverse_depth, f8_all(1 + FLUSH_SHARE), state->flush)
                                     : inverse_depth,
                       before);
        if (!full) {
            I8 signs = i8_all(0);
            EACH_EDGE signs =
                i8_or(signs, s ? i8_add(state->edges[k], state->aside[k][s]) : state->edges[k]);
            seen = i8_without(seen, signs);
        }
        f8_store(kept, full && !mode.with_ids ? f8_max(inverse_depth, before)
                                              : f8_select(seen, inverse_depth, before));
        if (mode.with_ids)
            i8_store(state->samples[s].ids,
                     i8_select(seen, state->id, i8_load(state->samples[s].ids)));
    }
    if (!full)
        EACH_EDGE state->edges[k] = i8_add(state->edges[k], state->down[k]);
    state->row = f8_add(state->row, f8_all(1));
    if (mode.with_ids)
        state->samples += samples;
    else
        state->texels += LANES;
}

SIMD_INLINE void draw_rows(CoverageState *state, int count, bool full, CoverageMode mode) {
    for (int j = 0; j < count; j += mode.step) {
#pragma GCC unroll 4
        for (int row = 0; row < mode.step; row++)
            draw_row(state, full, mode);
    }
}

SIMD_INLINE void draw_span(const CoverTarget *target, const TriangleGroup *group,
                           const Spans *spans, int n, int i, CoverageMode mode) {
    const int samples = mode.samples;
    // Whole steps, inside the tile. The edges keep the triangle off the rows that this adds.
    int count = (spans->end[n] - spans->first[n] + mode.step - 1) & -mode.step;
    int first = spans->first[n] < TILE_SIDE - count ? spans->first[n] : TILE_SIDE - count;
    I8 columns = i8_add(i8_ramp(), i8_all(i));
    CoverageState state;
    EACH_EDGE {
        state.down[k] = i8_all(group->b[k][n]);
        state.edges[k] = i8_add(i8_mul(columns, i8_all(group->a[k][n])),
                                i8_all(group->b[k][n] * first + group->c[k][0][n]));
        EACH_SAMPLE state.aside[k][s] =
            i8_sub(i8_all(group->c[k][s][n]), i8_all(group->c[k][0][n]));
    }
    EACH_SAMPLE state.inverse_depth[s] = f8_all(group->inverse_depth[s][n]);
    state.rise = f8_scale(f8_sub(f8_from_i8(columns), f8_all(group->left[n])), group->slope_x[n]);
    state.row = f8_sub(f8_from_i8(i8_all(first)), f8_all(group->top[n]));
    state.slope = f8_all(group->slope_y[n]);
    state.nearest = f8_all(group->nearest[n]);
    F8 slopes = f8_add(f8_abs(f8_all(group->slope_x[n])), f8_abs(state.slope));
    state.flush = f8_min(f8_scale(slopes, FLUSH_PIXELS), f8_scale(state.nearest, MOST_FLUSH_SHARE));
    state.id = i8_all(group->id[n]);
    state.samples = target->samples;
    state.texels = target->texels;
    if (mode.with_ids)
        state.samples += strip_row(i, first) * samples;
    else
        state.texels += strip_row(i, first) * LANES;
    if (spans->end_full[n] - spans->first_full[n] >= LEAST_FULL_STEPS * mode.step) {
        int before = (spans->first_full[n] - first + mode.step - 1) & -mode.step;
        int full = (spans->end_full[n] - first - before) & -mode.step;
        draw_rows(&state, before, false, mode);
        draw_rows(&state, full, true, mode);
        EACH_EDGE state.edges[k] = i8_add(state.edges[k], i8_mul(state.down[k], i8_all(full)));
        count -= before + full;
    }
    draw_rows(&state, count, false, mode);
}

// A map is seldom in any cache, so each strip also asks for its share of the tile's place there.
SIMD_INLINE void clear_strip(const CoverTarget *target, int i, CoverageMode mode) {
    int first = strip_row(i, 0) * mode.samples;
#pragma GCC unroll 4
    for (int n = first; n < first + TILE_SIDE * mode.samples; n++)
        if (mode.with_ids) {
            f8_store(target->samples[n].inverse_depth, f8_all(0));
            i8_store(target->samples[n].ids, i8_all(0));
        } else {
            f8_store(target->texels + n * LANES, f8_all(-FLT_MAX));
        }
    for (int j = i; !mode.with_ids && j < i + LANES; j++)
#pragma GCC unroll 4
        for (int x = 0; x < TILE_SIDE; x += 2 * LANES)
            __builtin_prefetch(target->map->inverse_depth + j * target->map->stride + x);
}

SIMD_INLINE void draw_group(const CoverTarget *target, TriangleGroup *group, bool is_first,
                            float (*floors)[STRIP_BLOCKS], CoverageMode mode) {
    for (int n = 0; n < group->count; n += LANES)
        group_prepare(group, n, target, mode.samples);
    for (int i = 0; i < TILE_SIDE; i += LANES) {
        Spans spans;
        uint64_t touching = spans_find(&spans, group, i);
        if (mode.with_ids) {
            raise_floors(floors[i / LANES], &spans, group, touching, i);
            touching = trim_spans(&spans, group, floors[i / LANES], touching, i);
        }
        if (is_first)
            clear_strip(target, i, mode);
        for (; touching; touching &= touching - 1)
            draw_span(target, group, &spans, __builtin_ctzll(touching), i, mode);
    }
}

SIMD_INLINE void draw_all(CoverTarget target, const CoverList *list, int list_count,
                          CoverageMode mode) {
    TriangleGroup group;
    const CoverList *end = list + list_count;
    size_t next = 0;
    float floors[TILE_SIDE / LANES][STRIP_BLOCKS] = {0};
    for (bool is_first = true; is_first || list < end; is_first = false) {
        int n = 0;
        const Triangle *triangle = NULL;
        while (list < end && n < GROUP_SIZE)
            if (next == list->count) {
                list++;
                next = 0;
            } else {
                __builtin_prefetch(
                    &list->triangles[list->chosen[next + 8 < list->count ? next + 8 : next]]);
                triangle = &list->triangles[list->chosen[next++]];
                group_add(&group, n++, triangle, &target, mode.samples);
            }
        for (group.count = n; n % LANES; n++) // spare lanes repeat the last
            group_add(&group, n, triangle, &target, mode.samples);
        draw_group(&target, &group, is_first, floors, mode);
    }
}

// Copies a tile to its map, and finds the range of each cell. With no `texels`, the tile is empty.
SIMD_INLINE void fill_map(InverseDepthTile map, const float *texels) {
    for (int y = 0; y < TILE_SIDE; y += CELL_SIDE)
        for (int x = 0; x < TILE_SIDE; x += CELL_SIDE) {
            F8 least = f8_all(FLT_MAX), most = f8_all(-FLT_MAX);
            for (int j = y; j < y + CELL_SIDE; j++) {
                F8 left = texels ? f8_load(texels + strip_row(x, j) * LANES) : f8_all(-FLT_MAX);
                F8 right = texels ? f8_load(texels + strip_row(x + LANES, j) * LANES) : left;
                f8_store(map.inverse_depth + j * map.stride + x, left);
                f8_store(map.inverse_depth + j * map.stride + x + LANES, right);
                least = f8_min(least, f8_min(left, right));
                most = f8_max(most, f8_max(left, right));
            }
            map.cells[y / CELL_SIDE * map.cell_stride + x / CELL_SIDE] =
                (InverseDepthRange){f8_least(least), f8_most(most)};
        }
}

void KERNEL(cover_draw)(const CoverTarget *target, const CoverList *lists, int list_count) {
    if (target->map && !list_count) {
        fill_map(*target->map, NULL);
    } else if (target->map) {
        draw_all(*target, lists, list_count, (CoverageMode){1, false, 4});
        fill_map(*target->map, target->texels);
    } else if (target->pattern->count == 1) {
        draw_all(*target, lists, list_count, (CoverageMode){1, true, 4});
    } else {
        draw_all(*target, lists, list_count, (CoverageMode){MOST_SAMPLES, true, 1});
    }
}

// Two ids share a lane, the first in its low half, which little-endian memory puts first.
SIMD_INLINE void copy_row(const VisibilitySample *samples, int shift, uint16_t *ids,
                          float *inverse_depth) {
    static const int32_t HALVES[LANES] = {1, 1 << 16, 1, 1 << 16, 1, 1 << 16, 1, 1 << 16};
#pragma GCC unroll 4
    for (int i = 0; i < TILE_SIDE; i += 2 * LANES) {
        I8 left = i8_shift_right(i8_load(samples[strip_row(i, 0)].ids), shift);
        I8 right = i8_shift_right(i8_load(samples[strip_row(i + LANES, 0)].ids), shift);
        i8_store_words((uint8_t *)(ids + i),
                       i8_add_pairs(i8_mul(left, i8_load(HALVES)), i8_mul(right, i8_load(HALVES))));
    }
    for (int i = 0; inverse_depth && i < TILE_SIDE; i += LANES)
        f8_store(inverse_depth + i, f8_load(samples[strip_row(i, 0)].inverse_depth));
}

void KERNEL(cover_copy_ids)(const VisibilitySample *samples, const IdTile *tile) {
    for (int j = 0; j < tile->height; j++) {
        uint16_t *ids = tile->ids + j * tile->stride;
        float *inverse_depth = tile->inverse_depth ? tile->inverse_depth + j * tile->stride : NULL;
        if (tile->width == TILE_SIDE) {
            copy_row(samples + j, tile->shift, ids, inverse_depth);
            continue;
        }
        uint16_t all_ids[TILE_SIDE];
        float all_inverse_depth[TILE_SIDE];
        copy_row(samples + j, tile->shift, all_ids, all_inverse_depth);
        memcpy(ids, all_ids, (size_t)tile->width * sizeof *ids);
        if (inverse_depth)
            memcpy(inverse_depth, all_inverse_depth, (size_t)tile->width * sizeof *inverse_depth);
    }
}
