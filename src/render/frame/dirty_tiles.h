// Dirty tiles: those of a picture that boxes in the world can touch, and so must be drawn again.
#pragma once

#include "render/context/outline.h"
#include "render/scene/scene.h"

enum { TILE_CELLS = TILE_SIDE / CELL_SIDE * (TILE_SIDE / CELL_SIDE) };

// Of the samples that show a piece. Where none does, the most is 0.
typedef struct {
    InverseDepthRange whole, cells[TILE_CELLS]; // the cells are in rows
} TileDepths;

// `area` is the tile's part of the picture.
TileDepths tile_depths_find(const VisibilityTile *tile, int samples, Rect area);
// Of the slice of the scene's view that holds those pixels at those inverse depths.
Corners tile_depths_corners(const Scene *scene, Rect pixels, InverseDepthRange range);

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
