// What a user wrote for a mover over a stretch of time: its keys, rows, steps or line.
#pragma once

#include "measure/timing/advice.h"
#include "measure/timing/trial.h"

typedef struct {
    const Film *film;
    double from, to; // seconds
    double shift;    // by which the keys are to be moved, or 0
} Excerpt;

// Whether the foot of a baked leg is in one of its written steps.
bool excerpt_has_step(Excerpt excerpt, const Mover *mover);
// Leaves `share` and `baked` unset.
Attribution excerpt_lead(Arena *arena, Excerpt excerpt, const Mover *mover);
