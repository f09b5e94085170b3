// Formant synthesis after Klatt (1980): the glottal source through a cascade of resonators, and
// frication noise through parallel ones.
#pragma once

#include "film/model/audio.h"
#include "sound/dsp/clip.h"
#include "sound/voice/gesture.h"

#include <stdint.h>

// How the vocal folds are held.
typedef struct {
    double open;   // the share of each period for which they are apart
    double corner; // Hz: above this the pulse loses a further 6 dB an octave
    double breath; // the noise that leaks through them, against that of an /h/
} Phonation;

// A clip as long as the gestures, scaled so that its vowels have an RMS of 1.
Clip cascade_render(const Gestures *gestures, Voice voice, Phonation phonation, uint64_t seed);

// Adds `hiss` to a clip whose vowels have an RMS of 1. `tract` is the vocal tract's length.
void frication_add(Clip *clip, const Hiss *hiss, double tract, uint64_t seed);
