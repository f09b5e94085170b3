// When a change begins, found from a signal alone.
#pragma once

#include "film/film.h"

typedef struct {
    int frame;    // -1 when it was not seen
    int baseline; // the frame that the change is measured from
} Onset;

// `values` has one for each frame, with a NaN `x` where nothing was seen. The onset comes after
// frame `start`.
Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start);
