// Forward kinematics: from the values of an actor's axes to its joints' places in the world.
#pragma once

#include "film/model/actor.h"

// A joint's angles among `values`; the actor's own for joint -1.
Angles skeleton_angles(const double *values, int joint);
// T(x, y, z) × RY × RZ × RX × S(scale) × T(-pivot).
Transform skeleton_base(const Actor *actor, const double *values);
// What the x, y and z channels add to a joint's offset.
Vec3 skeleton_slide(const double *values, int joint);
// Fills a world transform for each of the actor's joints. `offsets`, unless it is NULL, has one for
// each joint, to use in place of the rig's.
void skeleton_place(const Actor *actor, const double *values, const Vec3 *offsets,
                    Transform *joints);
