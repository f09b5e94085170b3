// Keyframe reduction: a few Hermite keys, added to all else that turns a leg, that keep its
// foot to the plan.
#pragma once

#include "author/bake/footplan.h"

// Keys fall on frames, at least two apart, and there are none while a gait alone does the work.
// Appends up to LEG_ANGLES tracks, and returns how many. A step out of reach is reported.
int footwork_bake(Arena *arena, const FootPlan *plan, Track *tracks, Report *report);
