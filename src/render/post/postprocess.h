// Post-processing: takes a frame's linear light through the steps of post_kernels.h to pixels.
#pragma once

#include "render/context/context.h"
#include "render/post/post_kernels.h"

// The inverse depth outside which it will blur each pixel into its neighbours.
InverseDepthRange postprocess_sharp_range(const RenderContext *context, const Pose *pose);

PostProcess *postprocess_create(const RenderContext *context);
void postprocess_destroy(PostProcess *post);

// Returns the picture of what is on the `drawn` framebuffer, with the lens and exposure of `pose`.
const uint8_t *postprocess_run(PostProcess *post, const RenderContext *context, const Pose *pose);
