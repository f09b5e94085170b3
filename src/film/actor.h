// A rig in a film, and the keys that move it.
#pragma once

#include "film/rig.h"

typedef struct {
    const char *name;
    const Rig *rig;
    double scale;
    Vec3 pivot;
    int first_joint, first_piece; // where its own start among the whole film's
} Actor;
