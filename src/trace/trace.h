// A film's signals in every frame of its render, and the onsets of its beats in them.
#pragma once

#include "base/progress.h"
#include "render/render.h"
#include "trace/onset.h"

// A value for each frame, with a NaN `x` where there was nothing to see.
typedef struct {
    Vec3 *seen;
    // The same without what the camera did: from each frame to the next it changes as it would have
    // if the camera had stayed where it was. Directions are unwrapped.
    Vec3 *steady;
} Series;

typedef struct {
    const Film *film;
    int width, height;
    Series *series; // by signal
    Onset *onsets;  // by measure
} Trace;

Trace *trace_create(const Film *film, Stage *stage, Progress progress);
void trace_destroy(Trace *trace);
