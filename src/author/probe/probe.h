// What an axis or a move does to a figure, measured, and said in the figure's own terms.
#pragma once

#include "author/probe/displacement.h"

#define PROBE_DEGREES 10.0 // by which an axis is turned

typedef struct {
    const char *says; // "nose goes left and up"
    Displacements displacements;
} Probing;

// `axis` is yaw, pitch or roll.
Probing probe_axis(Arena *arena, const PosedRig *posed_rig, int joint, Axis axis);
// A control or a pose, from 0 to +1.
Probing probe_blend(Arena *arena, const PosedRig *posed_rig, const Blend *blend);
// At a weight of 1, between the two phases, half a cycle apart, that differ most.
Probing probe_gait(Arena *arena, const PosedRig *posed_rig, const Gait *gait);
// The same; or for one that follows a channel, while that rises by 1 in each delay.
Probing probe_wave(Arena *arena, const PosedRig *posed_rig, const Wave *wave);
