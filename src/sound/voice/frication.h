// The noise of air at a constriction, through resonances side by side.
#pragma once

#include "sound/dsp/clip.h"
#include "sound/voice/gesture.h"

#include <stdint.h>

// Adds `hiss` to a clip whose vowels have an RMS of 1. `tract` is the vocal tract's length.
void frication_add(Clip *clip, const Hiss *hiss, double tract, uint64_t seed);
