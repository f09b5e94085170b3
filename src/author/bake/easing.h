// Keys that ease an actor into and out of a gait, so that its first and last steps are in reach.
// Each is a track or none, and is already as coarse as it will be when written.
#pragma once

#include "author/bake/two_bone_ik.h"
#include "film/model/film.h"

// For the gait's phase: at each start from standing, the feet that stay down are near mid-stance.
Tracks easing_phase(Arena *arena, const Film *film, const Actor *actor, const Gait *gait);
// For the gait's `dip`: enough of that pose, up to all of it, wherever a foot is out of reach.
Tracks easing_dip(Arena *arena, const Film *film, const Actor *actor, const Leg *legs,
                  const Gait *gait);
