// Where in the world the samples of a drawn tile lie. For use inside render/ only.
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
