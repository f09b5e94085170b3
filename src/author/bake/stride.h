// A gait's leg angles: 8 keys a stride, with exact slopes.
#pragma once

#include "author/bake/two_bone_ik.h"

// Cycles for the angles of every leg, to be added to what `gait` already has. `lowness` is 0 for
// its upright keys and 1 for its low ones. A stride out of reach is reported.
Tracks stride_bake(Arena *arena, const Actor *actor, const Leg *legs, const Gait *gait,
                   double lowness, Report *report);
