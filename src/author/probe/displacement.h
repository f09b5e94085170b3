// What best shows the difference between two poses of a figure.
#pragma once

#include "author/probe/posed_rig.h"

typedef enum { WITNESS_POINT, WITNESS_PART, WITNESS_JOINT, WITNESS_TURN } WitnessKind;

// Vectors are in the figure's frame.
typedef struct {
    WitnessKind kind;
    const char *name; // of the point, of the part whose far end it is, or of the joint
    int joint;        // that carries it
    Vec3 shift;       // metres, from the one pose to the other
    Vec3 onset;       // the way that it sets off, as a unit vector
    Vec3 spin;        // the axis about which the limb starts to turn, as a unit vector
    double degrees;   // that the limb turns
} Witness;

typedef struct {
    Witness *items; // those that move furthest first
    int count;
} Witnesses;

// One for each limb that moves: a joint whose channels differ, with all that hangs from it. It is
// the named point that moves furthest; or else the far end of the furthest part; or, where those
// lie along the axis of a twist, the turn itself.
Witnesses witnesses_find(Arena *arena, const Specimen *before, const Specimen *after);
