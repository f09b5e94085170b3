// The inside of a stage. For use inside render/ only.
#pragma once

#include "render/cache.h"
#include "render/render.h"
#include "shade/surface.h"

struct Stage {
    const Film *film;
    RenderOptions options;
    int triangle_bits; // of an id; the bits above them are 1 + the index of the piece
    Cut *cuts;         // one for each piece
    Cache *plans;      // of takes
    Cache *moments;    // the film's one Moments, once it is needed
    Cache *cache;      // takes, and the set's shadows
    Cache *bounces;    // traced soft light, which outlasts a take
};

// The stage's picture, seen from `view`.
Camera stage_camera(const Stage *stage, const View *view);
