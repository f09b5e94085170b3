// Takes the light of a frame through the steps of render/post/post_kernels.h. For use inside
// render/ only.
#pragma once

#include "render/context/context.h"
#include "render/post/post_kernels.h"

// The nearness outside which it will blur each pixel into its neighbours.
NearnessRange darkroom_sharp_range(const Stage *stage, const Pose *pose);

Darkroom *darkroom_create(const Stage *stage);
void darkroom_destroy(Darkroom *room);

// Returns the picture of what is on the `drawn` plate, with the lens and exposure of `pose`.
const uint8_t *darkroom_develop(Darkroom *room, const Stage *stage, const Pose *pose);
