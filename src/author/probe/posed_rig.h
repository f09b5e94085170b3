// A rig held in one pose, in its own frame: +X is its forward, +Y its up and +Z its right, wherever
// its actor stands and whichever way that faces.
#pragma once

#include "core/math/aabb.h"
#include "film/model/film.h"

typedef struct {
    const Rig *rig;
    double scale;
    Vec3 pivot;
    double *values;    // of the rig's channels
    Transform *joints; // in metres
} PosedRig;

// With every channel at 0.
PosedRig posed_rig_at_rest(Arena *arena, const Actor *actor);
PosedRig posed_rig_at(Arena *arena, const Film *film, const Actor *actor, double time);
// The same figure, with other values. It keeps the pointer.
PosedRig posed_rig_with(Arena *arena, const PosedRig *posed_rig, double *values);
// A copy to change.
double *posed_rig_values(Arena *arena, const PosedRig *posed_rig);
// The same figure, with a control or a pose at `weight`, whatever that was before.
PosedRig posed_rig_blended(Arena *arena, const PosedRig *posed_rig, const Blend *blend,
                           double weight);

// The box round its joints and its parts as they are drawn.
Aabb posed_rig_bounds(const PosedRig *posed_rig);
// +1 for a joint on the figure's right, -1 on its left and 0 in its middle: by where it is at rest.
int rig_joint_side(const Rig *rig, int joint);
