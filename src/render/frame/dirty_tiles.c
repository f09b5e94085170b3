#include "render/frame/dirty_tiles.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// Pixels round a box, for rounding.
static const double PIXEL_LEEWAY = 1;

Sieve sieve_create(int width, int height, int most_outlines) {
    size_t tiles = (size_t)raster_tiles(width) * (size_t)raster_tiles(height);
    return (Sieve){raster_tiles(width), raster_tiles(height), memory_alloc(tiles, sizeof(bool)),
                   .depths = memory_alloc(tiles, sizeof(Depths)),
                   .near = memory_alloc((size_t)most_outlines, sizeof(int))};
}

void sieve_release(const Sieve *sieve) {
    free(sieve->kept);
    free(sieve->depths);
    free(sieve->near);
}

void sieve_begin(Sieve *sieve, const Camera *camera, bool keeps_all) {
    int tiles = sieve->columns * sieve->rows;
    memset(sieve->kept, keeps_all, (size_t)tiles * sizeof *sieve->kept);
    sieve->kept_count = keeps_all ? tiles : 0;
    sieve->camera = *camera;
    scene_vector(sieve->vantage.to_view[0], camera->right);
    scene_vector(sieve->vantage.to_view[1], vec_scale(camera->up, -1));
    scene_vector(sieve->vantage.to_view[2], camera->forward);
}

static void drop_tile(Sieve *sieve, int tile) {
    sieve->kept_count -= sieve->kept[tile];
    sieve->kept[tile] = false;
}

static int tiles_before(double pixel, int count) {
    return (int)clamp(floor(pixel / TILE_SIDE), 0, count);
}

static Rect tiles_under(const Sieve *sieve, const Corners *corners) {
    const Camera *camera = &sieve->camera;
    Outline outline = outline_of(corners, &sieve->vantage);
    Vec3 least = vec_scale(outline.least, camera->scale),
         most = vec_scale(outline.most, camera->scale);
    return (Rect){
        tiles_before(camera->centre_x + least.x - PIXEL_LEEWAY, sieve->columns),
        tiles_before(camera->centre_y + least.y - PIXEL_LEEWAY, sieve->rows),
        tiles_before(camera->centre_x + most.x + PIXEL_LEEWAY + TILE_SIDE, sieve->columns),
        tiles_before(camera->centre_y + most.y + PIXEL_LEEWAY + TILE_SIDE, sieve->rows)};
}

void sieve_drop_under(Sieve *sieve, const Corners *corners) {
    Rect tiles = tiles_under(sieve, corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            drop_tile(sieve, row * sieve->columns + column);
}

bool sieve_keeps_all_under(const Sieve *sieve, const Corners *corners) {
    Rect tiles = tiles_under(sieve, corners);
    for (int row = tiles.top; row < tiles.bottom; row++)
        for (int column = tiles.left; column < tiles.right; column++)
            if (!sieve->kept[row * sieve->columns + column])
                return false;
    return true;
}

typedef struct {
    const Scene *scene;
    const Vantage *vantage;
    const Outline *outlines;
    int count;
    double reach;
} Search;

static Outline square_outline(const Search *search, int left, int top, int side,
                              NearnessRange range) {
    Corners corners =
        depths_corners(search->scene, (Rect){left, top, left + side, top + side}, range);
    return outline_of(&corners, search->vantage);
}

// A tile across an edge spans much that is empty, so its cells have the last word.
static bool is_near(Sieve *sieve, int tile, const Search *search) {
    const Depths *depths = &sieve->depths[tile];
    if (depths->whole.most == 0)
        return false;
    int left = tile % sieve->columns * TILE_SIDE, top = tile / sieve->columns * TILE_SIDE;
    Outline whole = square_outline(search, left, top, TILE_SIDE, depths->whole);
    int count = 0;
    for (int i = 0; i < search->count; i++)
        if (outlines_meet(&whole, &search->outlines[i], search->reach))
            sieve->near[count++] = i;
    for (int cell = 0; count && cell < TILE_CELLS; cell++) {
        if (depths->cells[cell].most == 0)
            continue;
        int x = cell * CELL_SIDE % TILE_SIDE, y = cell * CELL_SIDE / TILE_SIDE * CELL_SIDE;
        Outline part = square_outline(search, left + x, top + y, CELL_SIDE, depths->cells[cell]);
        for (int k = 0; k < count; k++)
            if (outlines_meet(&part, &search->outlines[sieve->near[k]], search->reach))
                return true;
    }
    return false;
}

void sieve_drop_near(Sieve *sieve, const Scene *scene, const Vantage *vantage,
                     const Outline *outlines, int count, double reach) {
    Search search = {scene, vantage, outlines, count, reach};
    for (int tile = 0; count && tile < sieve->columns * sieve->rows; tile++)
        if (sieve->kept[tile] && is_near(sieve, tile, &search))
            drop_tile(sieve, tile);
}
