// The text of baked.yaml.
#pragma once

#include "author/bake.h"

typedef struct {
    Tracks upright, low;
} BakedStride;

typedef struct {
    const Actor *actor;
    const BakedStride *strides; // one for each of its rig's gaits
    bool owns_strides;          // false when an earlier actor has the same rig
    Tracks keys;
} BakedActor;

Baking keyfile_write(const Film *film, const BakedActor *actors, int count);
