// A picture's tiles, from which are dropped those that boxes in the world can touch. For use inside
// render/ only.
#pragma once

#include "render/frame/tile_depths.h"

typedef struct {
    int columns, rows;
    bool *kept; // by tile
    int kept_count;
    TileDepths *depths; // by tile, as it was last drawn; the owner fills them in
    Camera camera;
    Vantage vantage; // of that camera
    int *near;       // room for the indices of the outlines that are near one tile
} DirtyTiles;

DirtyTiles dirty_tiles_create(int width, int height, int most_outlines);
void dirty_tiles_release(const DirtyTiles *dirty);

// Starts with every tile, or with none.
void dirty_tiles_begin(DirtyTiles *dirty, const Camera *camera, bool keeps_all);
// Drops the tiles in which a box may be seen.
void dirty_tiles_mark_under(DirtyTiles *dirty, const Corners *corners);
bool dirty_tiles_none_under(const DirtyTiles *dirty, const Corners *corners);
// Drops the tiles with a sample that is within `reach` of one of the outlines, from their vantage.
void dirty_tiles_mark_near(DirtyTiles *dirty, const Scene *scene, const Vantage *vantage,
                           const Aabb *outlines, int count, double reach);
