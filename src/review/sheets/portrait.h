// A figure alone on a plain ground, in an even light, from so far away that lengths can be
// compared.
#pragma once

#include "author/probe/posed_rig.h"

typedef struct {
    Angles turn;  // of the figure, before a camera that looks along -Z
    Vec3 centre;  // the place in the figure's frame that is in the middle of the picture
    double scale; // pixels a metre
    double reach; // metres from the centre within which the figure lies
    int width, height;
} PortraitView;

// A film of one frame. It has the materials of `film`, and the actor's parts keep their patterns.
const Film *portrait_film(Arena *arena, const Film *film, const Actor *actor,
                          const PosedRig *posed_rig, PortraitView view);
