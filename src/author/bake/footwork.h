// The keys that keep one foot to its plan: what must be added to everything else that turns its
// leg.
#pragma once

#include "author/bake/footplan.h"

// Keys fall on frames, at least two apart, and there are none while a gait alone does the work.
// Appends up to LEG_ANGLES tracks, and returns how many. A step out of reach is reported.
int footwork_bake(Arena *arena, const FootPlan *plan, Track *tracks, Report *report);
