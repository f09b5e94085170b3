// What best shows the difference between two poses of a figure.
#pragma once

#include "author/probe/posed_rig.h"

typedef enum {
    DISPLACEMENT_POINT,
    DISPLACEMENT_PART,
    DISPLACEMENT_JOINT,
    DISPLACEMENT_TURN
} DisplacementKind;

// Vectors are in the figure's frame.
typedef struct {
    DisplacementKind kind;
    const char *name; // of the point, of the part whose far end it is, or of the joint
    int joint;        // that carries it
    Vec3 shift;       // metres, from the one pose to the other
    Vec3 onset;       // the way that it sets off, as a unit vector
    Vec3 spin;        // the axis about which the limb starts to turn, as a unit vector
    double degrees;   // that the limb turns
} Displacement;

typedef struct {
    Displacement *items; // those that move furthest first
    int count;
} Displacements;

// One for each limb that moves: a joint whose channels differ, with all that hangs from it. It is
// the named point that moves furthest; or else the far end of the furthest part; or, where those
// lie along the axis of a twist, the turn itself.
Displacements displacements_find(Arena *arena, const PosedRig *before, const PosedRig *after);
