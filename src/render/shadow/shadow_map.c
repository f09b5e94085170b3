#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include "render/shadow/shadows.h"

#include "core/base/memory.h"
#include "render/shadow/pyramid.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

// Padding keeps the rows of a map from falling on the same lines of the processor's cache.
enum { ROW_PADDING = 16 };
enum { HUGE_PAGE = 2 << 20 }; // bytes

bool shadow_casts(const Frame *frame, int piece) {
    return !frame->pose->hidden[piece] &&
           !MATERIAL_TRAITS[frame->context->instances[piece].kind].emissive;
}

Bounds shadow_bounds(const Frame *frame, Casters casters, const Camera *camera) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = casters.first; i < casters.end; i++) {
        if (!shadow_casts(frame, i))
            continue;
        const Transform *placement = &frame->pose->pieces[i];
        Vec3 middle = vec_sub(placement->origin, camera->eye),
             reach = frame->take->meshes[i]->reach;
        double x = vec_dot(middle, camera->right), y = -vec_dot(middle, camera->up);
        double wide = transform_reach_along(placement, reach, camera->right);
        double tall = transform_reach_along(placement, reach, camera->up);
        bounds = bounds_join(bounds, (Bounds){x - wide, y - tall, x + wide, y + tall});
    }
    return bounds;
}

static int tile_floor(int texel) {
    return texel < 0 ? 0 : texel / TILE_SIDE * TILE_SIDE;
}

static int tile_ceiling(int texel, int size) {
    return raster_tiles(texel < size ? texel : size) * TILE_SIDE;
}

Rect shadow_map_bin(const Frame *frame, Casters casters, const Camera *camera, int margin) {
    Projection projection = camera_projection(camera);
    int count = 0;
    for (int i = casters.first; i < casters.end; i++)
        count += shadow_casts(frame, i) &&
                 take_draw(frame->take, frame->pose, i, &projection, &frame->draws[count]);
    const RenderOptions *options = &frame->context->options;
    raster_bin(frame->raster, frame->draws, count,
               (RasterOptions){camera->width, camera->height, 0, options->scalar, options->pool});
    Rect extent = raster_extent(frame->raster);
    if (!extent.right)
        return extent;
    return (Rect){tile_floor(extent.left - margin), tile_floor(extent.top - margin),
                  tile_ceiling(extent.right + margin, camera->width),
                  tile_ceiling(extent.bottom + margin, camera->height)};
}

typedef struct {
    const Raster *raster;
    const ShadowStore *store;
    Rect window;
} Drawing;

static void draw_row_of_tiles(void *user, int index, int worker) {
    (void)worker;
    const Drawing *drawing = user;
    const ShadowMap *map = &drawing->store->map;
    int cell_stride = map->width / CELL_SIDE;
    size_t y = (size_t)index * TILE_SIDE;
    for (int x = 0; x < map->width; x += TILE_SIDE) {
        InverseDepthTile tile = {drawing->store->texels + y * map->stride + x,
                                 drawing->store->cells + y / CELL_SIDE * cell_stride +
                                     x / CELL_SIDE,
                                 map->stride, cell_stride};
        raster_draw_inverse_depth(drawing->raster, (drawing->window.left + x) / TILE_SIDE,
                                  drawing->window.top / TILE_SIDE + index, &tile);
    }
}

static void release_texels(const ShadowStore *store) {
    if (store->texels)
        munmap(store->texels, store->texel_capacity * sizeof *store->texels);
}

// Texels come straight from the system and go back to it. In the heap, large maps of ever different
// sizes leave holes, and the process grows with every shot.
static void reserve_texels(ShadowStore *store, size_t count) {
    if (count <= store->texel_capacity)
        return;
    release_texels(store);
    size_t bytes = count * sizeof *store->texels;
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) // NOLINT(performance-no-int-to-ptr): the system's own constant
        memory_exhausted();
#ifdef MADV_HUGEPAGE
    // Only a hint: lookups stray over many pages. The last part of one would be mostly waste.
    madvise(block, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    store->texels = block;
    store->texel_capacity = count;
}

void shadow_map_draw(ShadowStore *store, const Frame *frame, const Camera *camera, Rect window,
                     bool soft) {
    int width = window.right - window.left, height = window.bottom - window.top;
    assert(width % TILE_SIDE == 0 && height % TILE_SIDE == 0);
    store->map = (ShadowMap){.width = width,
                             .height = height,
                             .stride = width + ROW_PADDING,
                             .scale = (float)camera->scale,
                             .centre_x = (float)(camera->centre_x - window.left),
                             .centre_y = (float)(camera->centre_y - window.top)};
    if (!width)
        return;
    size_t texels = (size_t)store->map.stride * (size_t)height;
    size_t cells = (size_t)(width / CELL_SIDE) * (size_t)(height / CELL_SIDE);
    if (soft && !store->levels)
        store->levels = memory_alloc(SHADOW_LEVELS, sizeof *store->levels);
    reserve_texels(store, texels + (soft ? pyramid_lay_out(store->levels, &store->map) : 0));
    store->cells = memory_grow(store->cells, &store->cell_capacity, cells, sizeof *store->cells);
    store->map.inverse_depth = store->texels;
    store->map.cells = store->cells;
    Drawing drawing = {frame->raster, store, window};
    pool_run(frame->context->options.pool, height / TILE_SIDE, draw_row_of_tiles, &drawing);
    if (soft)
        pyramid_build(store->levels, &store->map, store->texels + texels, &frame->context->options);
}

void shadow_store_release(const ShadowStore *store) {
    release_texels(store);
    free(store->cells);
    free(store->levels);
}
