// Forward kinematics: from the values of an actor's axes to its joints' places in the world.
#pragma once

#include "film/actor.h"

// A joint's angles among `values`; the actor's own for joint -1.
Angles skeleton_angles(const double *values, int joint);
// T(x, y, z) × RY × RZ × RX × S(scale) × T(-pivot).
Transform skeleton_base(const Actor *actor, const double *values);
// T(offset + slide) × RY × RZ × RX: a joint in its parent's frame.
Transform skeleton_local(const Rig *rig, const double *values, int joint);
// Fills a world transform for each of the actor's joints.
void skeleton_place(const Actor *actor, const double *values, Transform *joints);
