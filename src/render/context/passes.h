// Accumulation (Haeberli and Akeley 1990): a picture is the mean of passes, each at one moment and
// one point of the lens, which gives `master` its motion blur and depth of field.
#pragma once

#include "render/context/context.h"
#include "render/raster/raster.h"

typedef struct {
    int index, count;
    double time;
    double lens_x, lens_y; // right and up, in a circle of radius 1
    SamplePattern pattern;
    int sample_reach; // see RasterOptions
} Pass;

int pass_count(const RenderContext *context);
Pass pass_make(const RenderContext *context, int frame, int index);
// Sets `pose` to the pass's moment, with its eye at the pass's point of the lens, and returns the
// camera to draw with.
Camera pass_pose(const Pass *pass, const RenderContext *context, Pose *pose);

// How many pixels of a line of the picture's are drawn: a draft is drawn at half the size.
int pass_pixels(const RenderContext *context, int pixels);
