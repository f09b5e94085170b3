// A tile's light onto the plate that a frame is drawn on.
#pragma once

#include "shade/plate.h"
#include "shade/shade.h"

// Puts the light in `area`, or `adds` it to what is there. A pixel of `tile` has so many `samples`.
typedef void ExposeTile(const TileLight *light, const Visibility *tile, int samples, Rect area,
                        bool adds, const Plate *plate);

KERNEL_DECLARE(ExposeTile, expose_tile);
