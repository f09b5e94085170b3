// A rig at rest as a line drawing, with its joint graph over it.
#pragma once

#include "core/base/hash.h"
#include "film/model/rig.h"

#include <stdint.h>

// Each is a coverage for every pixel, in rows from the top. Release both with free().
typedef struct {
    uint8_t *body, *graph;
} FigureDrawing;

// The figure is as large as fits, and is centred.
FigureDrawing figure_draw(const Rig *rig, int width, int height);
// All that its drawing depends on.
void figure_digest(Digest *digest, const Rig *rig);
