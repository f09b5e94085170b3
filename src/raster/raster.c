#include "raster/raster.h"

#include "base/memory.h"
#include "raster/cover.h"
#include "raster/setup.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BATCHES = 16, TRIANGLES_WORTH_A_BATCH = 2000 };

const SamplePattern SAMPLE_CENTRE = {1, {SUBPIXELS / 2}, {SUBPIXELS / 2}};

typedef struct {
    uint32_t tile, triangle;
} Touch;

// A run of draws that one job sets up and sorts. Tiles visit batches in order, so how the draws are
// split among them never shows.
typedef struct {
    _Alignas(64) Setup setup; // a cache line of its own, as jobs write to their batches at once
    int first_draw, end_draw;
    Rect extent;
    Touch *touches;
    uint32_t *sorted; // triangles, tile by tile
    size_t *starts;   // where each tile's begin in `sorted`, and where the last one's end
    size_t touch_count, touch_capacity, sorted_capacity, start_capacity;
} Batch;

struct Raster {
    Batch batches[MOST_BATCHES];
    int batch_count;
    RasterOptions options;
    int columns, rows;
    const Draw *draws; // during raster_bin()
};

static const Rect NOWHERE = {INT32_MAX, INT32_MAX, 0, 0};

Raster *raster_create(void) {
    return memory_alloc(1, sizeof(Raster));
}

void raster_destroy(Raster *raster) {
    if (!raster)
        return;
    for (Batch *batch = raster->batches; batch < raster->batches + MOST_BATCHES; batch++) {
        free(batch->setup.vertices);
        free(batch->setup.triangles.items);
        free(batch->touches);
        free(batch->sorted);
        free(batch->starts);
    }
    free(raster);
}

static Rect rect_union(Rect a, Rect b) {
    return (Rect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                  a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

// False when the whole tile is outside one edge.
static bool may_touch(const Edge edges[3], int column, int row) {
    const int64_t side = (int64_t)TILE_SIDE * SUBPIXELS;
    for (const Edge *edge = edges; edge < edges + 3; edge++)
        if (edge->a * side * (column + (edge->a > 0)) + edge->b * side * (row + (edge->b > 0)) +
                edge->c <
            0)
            return false;
    return true;
}

static void add_touch(Batch *batch, int tile, uint32_t triangle) {
    if (batch->touch_count == batch->touch_capacity)
        batch->touches = memory_grow(batch->touches, &batch->touch_capacity, batch->touch_count + 1,
                                     sizeof *batch->touches);
    batch->touches[batch->touch_count++] = (Touch){(uint32_t)tile, triangle};
}

static void find_touches(Batch *batch, uint32_t index, int columns) {
    const Triangle *t = &batch->setup.triangles.items[index];
    batch->extent = rect_union(batch->extent, (Rect){t->left, t->top, t->right + 1, t->bottom + 1});
    Rect tiles = {t->left / TILE_SIDE, t->top / TILE_SIDE, t->right / TILE_SIDE + 1,
                  t->bottom / TILE_SIDE + 1};
    if (tiles.right - tiles.left == 1 && tiles.bottom - tiles.top == 1) {
        add_touch(batch, tiles.top * columns + tiles.left, index);
        return;
    }
    Edge edges[3] = {triangle_edge(t, 0, 0, 0), triangle_edge(t, 1, 0, 0),
                     triangle_edge(t, 2, 0, 0)};
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            if (may_touch(edges, column, row))
                add_touch(batch, row * columns + column, index);
}

// A counting sort, which keeps each tile's triangles in the order drawn.
static void sort_touches(Batch *batch, size_t tile_count) {
    batch->starts =
        memory_grow(batch->starts, &batch->start_capacity, tile_count + 1, sizeof *batch->starts);
    batch->sorted = memory_grow(batch->sorted, &batch->sorted_capacity, batch->touch_count,
                                sizeof *batch->sorted);
    memset(batch->starts, 0, (tile_count + 1) * sizeof *batch->starts);
    for (size_t i = 0; i < batch->touch_count; i++)
        batch->starts[batch->touches[i].tile]++;
    for (size_t tile = 0; tile < tile_count; tile++)
        batch->starts[tile + 1] += batch->starts[tile];
    for (size_t i = batch->touch_count; i-- > 0;)
        batch->sorted[--batch->starts[batch->touches[i].tile]] = batch->touches[i].triangle;
}

static void bin_batch(void *context, int index, int worker) {
    (void)worker;
    Raster *raster = context;
    Batch *batch = &raster->batches[index];
    batch->setup.triangles.count = batch->touch_count = 0;
    batch->extent = NOWHERE;
    uint32_t binned = 0;
    for (int i = batch->first_draw; i < batch->end_draw; i++) {
        setup_draw(&batch->setup, &raster->draws[i], &raster->options);
        for (; binned < batch->setup.triangles.count; binned++)
            find_touches(batch, binned, raster->columns);
    }
    sort_touches(batch, (size_t)raster->columns * (size_t)raster->rows);
}

// Splits the draws into runs with about as many triangles each.
static void split_draws(Raster *raster, int draw_count) {
    int64_t total = 0, taken = 0;
    for (int i = 0; i < draw_count; i++)
        total += raster->draws[i].triangle_count;
    int threads = pool_size(raster->options.pool), count = threads == 1 ? 1 : 4 * threads;
    count = count < MOST_BATCHES ? count : MOST_BATCHES;
    if (total / TRIANGLES_WORTH_A_BATCH < count)
        count = (int)(total / TRIANGLES_WORTH_A_BATCH) + 1;
    raster->batch_count = count;
    for (int k = 0, draw = 0; k < count; k++) {
        raster->batches[k].first_draw = draw;
        while (draw < draw_count && taken * count < total * (k + 1))
            taken += raster->draws[draw++].triangle_count;
        raster->batches[k].end_draw = draw;
    }
}

void raster_bin(Raster *raster, const Draw *draws, int draw_count, RasterOptions options) {
    raster->options = options;
    raster->columns = raster_tiles(options.width);
    raster->rows = raster_tiles(options.height);
    raster->draws = draws;
    split_draws(raster, draw_count);
    pool_run(raster->batch_count > 1 ? options.pool : NULL, raster->batch_count, bin_batch, raster);
    raster->draws = NULL;
}

Rect raster_extent(const Raster *raster) {
    Rect extent = NOWHERE;
    for (int k = 0; k < raster->batch_count; k++)
        extent = rect_union(extent, raster->batches[k].extent);
    return extent.right ? extent : (Rect){0};
}

// Returns whether any triangle may touch the tile.
static bool draw_tile(const Raster *raster, int column, int row, CoverTarget target) {
    int tile = row * raster->columns + column, count = 0;
    target.left = column * TILE_SIDE;
    target.top = row * TILE_SIDE;
    CoverList lists[MOST_BATCHES];
    for (int k = 0; k < raster->batch_count; k++) {
        const Batch *batch = &raster->batches[k];
        size_t start = batch->starts[tile], end = batch->starts[tile + 1];
        if (start < end)
            lists[count++] =
                (CoverList){batch->setup.triangles.items, batch->sorted + start, end - start};
    }
    KERNEL_CHOOSE(cover_draw, raster->options.scalar)(&target, lists, count);
    return count > 0;
}

void raster_draw_visibility(const Raster *raster, int column, int row, const SamplePattern *pattern,
                            Visibility *tile) {
    CoverTarget target = {.pattern = pattern, .sightings = tile->sightings};
    draw_tile(raster, column, row, target);
}

void raster_draw_nearness(const Raster *raster, int column, int row, const NearnessTile *tile) {
    CoverTarget target = {
        .pattern = &SAMPLE_CENTRE, .nearness = tile->nearness, .stride = tile->stride};
    if (draw_tile(raster, column, row, target)) {
        KERNEL_CHOOSE(cover_summarize, raster->options.scalar)(tile);
        return;
    }
    for (int y = 0; y < TILE_SIDE / CELL_SIDE; y++)
        for (int x = 0; x < TILE_SIDE / CELL_SIDE; x++)
            tile->cells[y * tile->cell_stride + x] = (NearnessRange){-FLT_MAX, -FLT_MAX};
}
