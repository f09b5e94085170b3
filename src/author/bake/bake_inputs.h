// What a film's baked keys are worked out from.
#pragma once

#include "film/model/film.h"

enum { BAKE_HASH_BYTES = 17 }; // 16 hexadecimal digits, terminated

bool actor_needs_baking(const Actor *actor);
// Whether any actor of the rig walks by a gait that can be baked.
bool gait_needs_baking(const Film *film, const Rig *rig, const Gait *gait);

// A hash of the legs, of all that moves the body above them, of the steps and of the ground, and of
// nothing else. Films keep it in baked.yaml, so it must stay the same from release to release.
// `film` must have been loaded without its baked keys.
void bake_inputs_hash(const Film *film, char hash[static BAKE_HASH_BYTES]);
