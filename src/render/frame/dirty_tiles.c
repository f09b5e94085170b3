#include "render/frame/dirty_tiles.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// Pixels round a box, for rounding.
static const double PIXEL_LEEWAY = 1;

DirtyTiles dirty_tiles_create(int width, int height, int most_outlines) {
    size_t tiles = (size_t)raster_tiles(width) * (size_t)raster_tiles(height);
    return (DirtyTiles){raster_tiles(width), raster_tiles(height),
                        memory_alloc(tiles, sizeof(bool)),
                        .depths = memory_alloc(tiles, sizeof(TileDepths)),
                        .near = memory_alloc((size_t)most_outlines, sizeof(int))};
}

void dirty_tiles_release(const DirtyTiles *dirty) {
    free(dirty->kept);
    free(dirty->depths);
    free(dirty->near);
}

void dirty_tiles_begin(DirtyTiles *dirty, const Camera *camera, bool keeps_all) {
    int tiles = dirty->columns * dirty->rows;
    memset(dirty->kept, keeps_all, (size_t)tiles * sizeof *dirty->kept);
    dirty->kept_count = keeps_all ? tiles : 0;
    dirty->camera = *camera;
    dirty->vantage = vantage_of(camera);
}

static void drop_tile(DirtyTiles *dirty, int tile) {
    dirty->kept_count -= dirty->kept[tile];
    dirty->kept[tile] = false;
}

static int tiles_before(double pixel, int count) {
    return (int)clamp(floor(pixel / TILE_SIDE), 0, count);
}

static Rect tiles_under(const DirtyTiles *dirty, const Corners *corners) {
    const Camera *camera = &dirty->camera;
    Aabb outline = outline_of(corners, &dirty->vantage);
    Vec3 least = vec_scale(outline.low, camera->scale),
         most = vec_scale(outline.high, camera->scale);
    return (Rect){
        tiles_before(camera->centre_x + least.x - PIXEL_LEEWAY, dirty->columns),
        tiles_before(camera->centre_y + least.y - PIXEL_LEEWAY, dirty->rows),
        tiles_before(camera->centre_x + most.x + PIXEL_LEEWAY + TILE_SIDE, dirty->columns),
        tiles_before(camera->centre_y + most.y + PIXEL_LEEWAY + TILE_SIDE, dirty->rows)};
}

void dirty_tiles_mark_under(DirtyTiles *dirty, const Corners *corners) {
    Rect tiles = tiles_under(dirty, corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            drop_tile(dirty, row * dirty->columns + column);
}

bool dirty_tiles_none_under(const DirtyTiles *dirty, const Corners *corners) {
    Rect tiles = tiles_under(dirty, corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            if (!dirty->kept[row * dirty->columns + column])
                return false;
    return true;
}

typedef struct {
    const Scene *scene;
    const Vantage *vantage;
    const Aabb *outlines;
    int count;
    double reach;
} TileSearch;

static Aabb square_outline(const TileSearch *search, int left, int top, int side,
                           InverseDepthRange range) {
    Corners corners =
        tile_depths_corners(search->scene, (Rect){left, top, left + side, top + side}, range);
    return outline_of(&corners, search->vantage);
}

// A tile across an edge spans much that is empty, so its cells have the last word.
static bool is_near(DirtyTiles *dirty, int tile, const TileSearch *search) {
    const TileDepths *depths = &dirty->depths[tile];
    if (depths->whole.most == 0)
        return false;
    int left = tile % dirty->columns * TILE_SIDE, top = tile / dirty->columns * TILE_SIDE;
    Aabb whole = square_outline(search, left, top, TILE_SIDE, depths->whole);
    int count = 0;
    for (int i = 0; i < search->count; i++)
        if (outlines_meet(&whole, &search->outlines[i], search->reach))
            dirty->near[count++] = i;
    for (int cell = 0; count && cell < TILE_CELLS; cell++) {
        if (depths->cells[cell].most == 0)
            continue;
        int x = cell * CELL_SIDE % TILE_SIDE, y = cell * CELL_SIDE / TILE_SIDE * CELL_SIDE;
        Aabb part = square_outline(search, left + x, top + y, CELL_SIDE, depths->cells[cell]);
        for (int k = 0; k < count; k++)
            if (outlines_meet(&part, &search->outlines[dirty->near[k]], search->reach))
                return true;
    }
    return false;
}

void dirty_tiles_mark_near(DirtyTiles *dirty, const Scene *scene, const Vantage *vantage,
                           const Aabb *outlines, int count, double reach) {
    TileSearch search = {scene, vantage, outlines, count, reach};
    for (int tile = 0; count && tile < dirty->columns * dirty->rows; tile++)
        if (dirty->kept[tile] && is_near(dirty, tile, &search))
            drop_tile(dirty, tile);
}
