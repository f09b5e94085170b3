// What walls and a floor send back of a sound.
#pragma once

#include "film/model/effect.h"
#include "sound/dsp/clip.h"

// The samples by which a sound's reflection outlasts it.
int reflection_tail(Acoustics acoustics);
// Adds the reflection of `dry` to `sound`, which starts with it and has room for the tail.
void reflection_add(Stereo sound, Clip dry, Acoustics acoustics, double gain);
