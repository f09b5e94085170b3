// A rig held in one pose, in its own frame: +X is its forward, +Y its up and +Z its right, wherever
// its actor stands and whichever way that faces.
#pragma once

#include "film/model/film.h"

typedef struct {
    const Rig *rig;
    double scale;
    Vec3 pivot;
    double *values;    // of the rig's channels
    Transform *joints; // in metres
} Specimen;

typedef struct {
    Vec3 low, high;
} Span3;

// With every channel at 0.
Specimen specimen_at_rest(Arena *arena, const Actor *actor);
Specimen specimen_at(Arena *arena, const Film *film, const Actor *actor, double time);
// The same figure, with other values. It keeps the pointer.
Specimen specimen_with(Arena *arena, const Specimen *specimen, double *values);
// A copy to change.
double *specimen_values(Arena *arena, const Specimen *specimen);
// The same figure, with a control or a pose at `weight`, whatever that was before.
Specimen specimen_blended(Arena *arena, const Specimen *specimen, const Blend *blend,
                          double weight);

// The box round its joints and its parts as they are drawn.
Span3 specimen_span(const Specimen *specimen);
// +1 for a joint on the figure's right, -1 on its left and 0 in its middle: by where it is at rest.
int rig_joint_side(const Rig *rig, int joint);
