// The values of an actor's channels at one moment: keys, controls, poses, gaits and waves, added
// together. `values` has a place for each of the rig's channels.
#pragma once

#include "film/model/film.h"

void motion_evaluate(const Film *film, const Actor *actor, double time, double *values);

// A gait's phase in cycles, unwrapped: it falls while the actor goes backwards.
double motion_gait_phase(const Film *film, const Actor *actor, const Gait *gait, double time);

// The stages of motion_evaluate(), each of which adds to the axes what the weights ask for.
void motion_add_blends(const Rig *rig, double *values);
void motion_add_gait(const Gait *gait, double phase, double *values);
void motion_add_swing(const Wave *wave, double phase, double *values);
