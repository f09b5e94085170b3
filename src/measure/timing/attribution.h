// The keys that move a measure's signal between two frames, found by holding each channel in turn.
#pragma once

#include "measure/timing/advice.h"
#include "measure/trace/trace.h"

typedef struct {
    const Measure *measure;
    int first, last, camera_frame;
    bool either_way; // keys that move the signal against the measure's way count too
    double shift;    // seconds by which they are to be moved, or 0
} Inquiry;

// The few that matter, the greatest first, then any that baking needs moved with them. Returns how
// many.
int attribution_find(Arena *arena, const Trace *trace, Inquiry inquiry, const Attribution **leads);
