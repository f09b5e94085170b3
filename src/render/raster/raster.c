#include "render/raster/raster.h"

#include "core/base/memory.h"
#include "render/raster/raster_kernels.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BATCHES = 16, TRIANGLES_WORTH_A_BATCH = 2000 };

const SamplePattern SAMPLE_CENTRE = {1, {SUBPIXELS / 2}, {SUBPIXELS / 2}};

typedef struct {
    uint32_t tile, triangle;
} BinEntry;

// A run of draws that one job sets up and sorts. Tiles visit batches in order, so how the draws are
// split among them never shows.
typedef struct {
    _Alignas(64) Setup setup; // a cache line of its own, as jobs write to their batches at once
    int first_draw, end_draw;
    Rect extent;
    BinEntry *entries;
    uint32_t *sorted; // triangles, tile by tile
    size_t *starts;   // where each tile's begin in `sorted`, and where the last one's end
    size_t entry_count, entry_capacity, sorted_capacity, start_capacity;
} BinBatch;

struct Raster {
    BinBatch batches[MOST_BATCHES];
    int batch_count;
    RasterOptions options;
    int columns, rows;
    const Draw *draws; // during raster_bin()
};

// More tiles than an edge can move aside in the height of a picture, 2^22 × 2^8.
static const double FAR_ASIDE = 0x1p31;
static const Rect NOWHERE = {INT32_MAX, INT32_MAX, 0, 0};

Raster *raster_create(void) {
    return memory_alloc(1, sizeof(Raster));
}

void raster_destroy(Raster *raster) {
    if (!raster)
        return;
    for (BinBatch *batch = raster->batches; batch < raster->batches + MOST_BATCHES; batch++) {
        free(batch->setup.vertices);
        free(batch->setup.triangles.items);
        free(batch->entries);
        free(batch->sorted);
        free(batch->starts);
    }
    free(raster);
}

static Rect rect_union(Rect a, Rect b) {
    return (Rect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                  a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static int tile_of(int pixel) {
    return (int)((unsigned)pixel / TILE_SIDE);
}

// Bins the triangle into, in each row of `tiles`, the columns that are not wholly outside an edge.
// Rounding is far less than the subpixel that is allowed for it.
static BinEntry *bin_slanted(BinEntry *entry, const Triangle *t, uint32_t index, Rect tiles,
                             int columns) {
    const double side = TILE_SIDE * SUBPIXELS;
    // In tiles: where each edge is furthest out in the row, as a left limit and as a right one.
    double lefts[3], rights[3], steps[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        double down = t->y[(k + 1) % 3] - t->y[k], across = t->x[(k + 1) % 3] - t->x[k];
        steps[k] = across / (down + (down == 0));
        double x = (t->x[k] + ((tiles.top + (across < 0)) * side - t->y[k]) * steps[k]) / side;
        lefts[k] = x - (down <= 0) * FAR_ASIDE - 1 / side;
        rights[k] = x + (down >= 0) * FAR_ASIDE + 1 / side;
    }
    for (int row = tiles.top; row < tiles.bottom; row++) {
        double first = tiles.left, last = tiles.right - 1;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            first = lefts[k] > first ? lefts[k] : first;
            last = rights[k] < last ? rights[k] : last;
            lefts[k] += steps[k];
            rights[k] += steps[k];
        }
        for (int column = (int)first; column <= last; column++)
            *entry++ = (BinEntry){(uint32_t)(row * columns + column), index};
    }
    return entry;
}

// Of the triangles from `first` on.
static void bin_triangles(BinBatch *batch, uint32_t first, int columns, int rows) {
    Rect extent = batch->extent;
    size_t count = batch->entry_count, tile_count = (size_t)columns * (size_t)rows;
    for (uint32_t index = first; index < batch->setup.triangles.count; index++) {
        const Triangle *t = &batch->setup.triangles.items[index];
        extent = rect_union(extent, (Rect){t->left, t->top, t->right + 1, t->bottom + 1});
        if (count + tile_count + 1 > batch->entry_capacity)
            batch->entries = memory_grow(batch->entries, &batch->entry_capacity,
                                         count + tile_count + 1, sizeof(BinEntry));
        BinEntry *entry = batch->entries + count;
        Rect tiles = {tile_of(t->left), tile_of(t->top), tile_of(t->right) + 1,
                      tile_of(t->bottom) + 1};
        int beyond = tiles.right - tiles.left + tiles.bottom - tiles.top - 2; // the first tile
        if (beyond > 1) {
            count += (size_t)(bin_slanted(entry, t, index, tiles, columns) - entry);
            continue;
        }
        entry[0] = (BinEntry){(uint32_t)(tiles.top * columns + tiles.left), index};
        entry[1] = (BinEntry){(uint32_t)((tiles.bottom - 1) * columns + tiles.right - 1), index};
        count += (size_t)beyond + 1;
    }
    batch->extent = extent;
    batch->entry_count = count;
}

// A counting sort, which keeps each tile's triangles in the order drawn.
static void sort_entries(BinBatch *batch, size_t tile_count) {
    batch->starts =
        memory_grow(batch->starts, &batch->start_capacity, tile_count + 1, sizeof *batch->starts);
    batch->sorted = memory_grow(batch->sorted, &batch->sorted_capacity, batch->entry_count,
                                sizeof *batch->sorted);
    memset(batch->starts, 0, (tile_count + 1) * sizeof *batch->starts);
    for (size_t i = 0; i < batch->entry_count; i++)
        batch->starts[batch->entries[i].tile]++;
    for (size_t tile = 0; tile < tile_count; tile++)
        batch->starts[tile + 1] += batch->starts[tile];
    for (size_t i = batch->entry_count; i-- > 0;)
        batch->sorted[--batch->starts[batch->entries[i].tile]] = batch->entries[i].triangle;
}

static void bin_batch(void *user, int index, int worker) {
    (void)worker;
    Raster *raster = user;
    BinBatch *batch = &raster->batches[index];
    batch->setup.triangles.count = batch->entry_count = 0;
    batch->extent = NOWHERE;
    SetupDraw *set_up = KERNEL_CHOOSE(setup_draw, raster->options.scalar);
    for (int i = batch->first_draw; i < batch->end_draw; i++) {
        uint32_t first = (uint32_t)batch->setup.triangles.count;
        set_up(&batch->setup, &raster->draws[i], &raster->options);
        bin_triangles(batch, first, raster->columns, raster->rows);
    }
    sort_entries(batch, (size_t)raster->columns * (size_t)raster->rows);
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

static void draw_tile(const Raster *raster, int column, int row, CoverTarget target) {
    assert(column >= 0 && column < raster->columns && row >= 0 && row < raster->rows);
    int tile = row * raster->columns + column, count = 0;
    target.left = column * TILE_SIDE;
    target.top = row * TILE_SIDE;
    CoverList lists[MOST_BATCHES];
    for (int k = 0; k < raster->batch_count; k++) {
        const BinBatch *batch = &raster->batches[k];
        size_t start = batch->starts[tile], end = batch->starts[tile + 1];
        if (start < end)
            lists[count++] =
                (CoverList){batch->setup.triangles.items, batch->sorted + start, end - start};
    }
    KERNEL_CHOOSE(cover_draw, raster->options.scalar)(&target, lists, count);
}

void raster_draw_visibility(const Raster *raster, int column, int row, const SamplePattern *pattern,
                            VisibilityTile *tile) {
    assert(pattern->count == 1 || pattern->count == MOST_SAMPLES);
    CoverTarget target = {.pattern = pattern, .samples = tile->samples};
    draw_tile(raster, column, row, target);
}

void raster_draw_ids(const Raster *raster, int column, int row, const IdTile *tile) {
    VisibilitySample samples[TILE_PIXELS / STRIP_WIDTH];
    draw_tile(raster, column, row, (CoverTarget){.pattern = &SAMPLE_CENTRE, .samples = samples});
    KERNEL_CHOOSE(cover_copy_ids, raster->options.scalar)(samples, tile);
}

void raster_draw_inverse_depth(const Raster *raster, int column, int row,
                               const InverseDepthTile *tile) {
    _Alignas(64) float texels[TILE_PIXELS];
    draw_tile(raster, column, row,
              (CoverTarget){.pattern = &SAMPLE_CENTRE, .texels = texels, .map = tile});
}
