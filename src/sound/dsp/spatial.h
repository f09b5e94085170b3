// Where a sound is heard from: constant-power panning, distance, and a room's reverberation.
#pragma once

#include "film/model/film.h"
#include "film/pose/pose.h"
#include "sound/dsp/dsp.h"

typedef struct {
    double side; // from -1 on the left to 1 on the right
    double gain; // 1 at the distance that the camera is focused on
} Placing;

#define PLACING_CENTRE ((Placing){0, 1})

Placing placing_of(const Pose *pose, Vec3 point);
// The two channels' mean power is the source's, on whichever side it is.
double placing_gain(Placing placing, int channel);

// The samples by which a sound's reflection outlasts it.
int reflection_tail(Acoustics acoustics);
// Adds the reflection of `dry` to `sound`, which starts with it and has room for the tail.
void reflection_add(Stereo sound, Clip dry, Acoustics acoustics, double gain);
