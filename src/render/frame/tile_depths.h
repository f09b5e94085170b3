// Where in the world the samples of a drawn tile lie. For use inside render/ only.
#pragma once

#include "render/context/outline.h"
#include "render/scene/scene.h"

enum { TILE_CELLS = TILE_SIDE / CELL_SIDE * (TILE_SIDE / CELL_SIDE) };

// Of the samples that show a piece. Where none does, the most is 0.
typedef struct {
    NearnessRange whole, cells[TILE_CELLS]; // the cells are in rows
} Depths;

// `area` is the tile's part of the picture.
Depths depths_of_tile(const Visibility *tile, int samples, Rect area);
// Of the slice of the scene's view that holds those pixels at those nearnesses.
Corners depths_corners(const Scene *scene, Rect pixels, NearnessRange range);
