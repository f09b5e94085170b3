// A take is a shot, or 1024 frames of a longer one. It settles each piece's level of detail and
// where shadows must be finest, so that nothing pops within it.
#pragma once

#include "film/shape/shape.h"
#include "render/context/context.h"
#include "render/raster/raster.h"

typedef struct {
    int first_frame, end_frame;
    double *tolerances; // of each piece's mesh
    Vec3 focus;         // the middle of what the camera aims at
    double pixel_size;  // metres, at the camera's target, on average
} TakePlan;

// The plan of the take that has `frame`. Release it from the render context's `plans`.
const TakePlan *take_plan_hold(RenderContext *context, int frame);

typedef struct {
    int first_frame, end_frame;
    const Mesh **meshes; // one for each piece; equal solids at like distances share one
    Mesh **owned;
    int owned_count;
    Vec3 focus; // these two as in TakePlan
    double pixel_size;
} Take;

// The take that has `frame`. Release it with cache_release().
const Take *take_hold(RenderContext *context, int frame);

// Trades `*take`, which may be NULL, for the one that has `frame`.
void take_seek(const Take **take, RenderContext *context, int frame);
// Fills `draw` for one piece, unless it is out of sight.
bool take_draw(const Take *take, const Pose *pose, int piece, const Projection *projection,
               Draw *draw);
