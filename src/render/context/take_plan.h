// What a take settles, found by posing its frames and without meshing anything. A take is a shot,
// or 1024 frames of a longer one. For use inside render/ only.
#pragma once

#include "render/context/context.h"

typedef struct {
    int first_frame, end_frame;
    double *tolerances; // of each piece's mesh
    Vec3 focus;         // the middle of what the camera aims at
    double pixel_size;  // metres, at the camera's target, on average
} TakePlan;

// The plan of the take that has `frame`. Release it from the render context's `plans`.
const TakePlan *take_plan_hold(RenderContext *context, int frame);
