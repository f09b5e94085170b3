// The value of a signal in one frame.
#pragma once

#include "render/render.h"

// What one piece covers in an id pass.
typedef struct {
    int64_t pixels, sum_x, sum_y; // the sums are of whole columns and rows
    double top;                   // the height of its highest visible point, in metres
} Silhouette;

// One frame, as a camera sees it.
typedef struct {
    const Pose *pose;
    int width, height;
    Silhouette *silhouettes; // by piece
} Sight;

// Fills the silhouettes of the pieces that are `wanted`.
void sight_survey(Sight *sight, IdPass pass, const bool *wanted);

// Components beyond the signal's width are 0. `x` is NaN when there is nothing to see.
Vec3 signal_read(const Signal *signal, const Sight *sight);
