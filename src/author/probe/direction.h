// Whether a control goes the way that its name says.
#pragma once

#include "film/model/rig.h"

typedef enum {
    DIRECTION_UNNAMED, // its name claims none, or only says which side's limb it moves
    DIRECTION_KEPT,
    DIRECTION_BROKEN,
} DirectionVerdict;

typedef struct {
    DirectionVerdict verdict;
    const char *word; // of the name: "left"; NULL when unnamed
    const char *says; // what +1 does from rest: "nose goes right (12 cm)"
} Direction;

// The claim is the last word of the name: left, right, up, down, forward or back. A last `left` or
// `right` that names the side of the joints that move is passed over, as in `arm_up_right`.
Direction direction_measure(Arena *arena, const Rig *rig, const Blend *control);
