// Synthesis by rule: the parameter tracks of a line, with coarticulation by formant loci.
#pragma once

#include "sound/voice/phonetics.h"

enum { GESTURE_RATE = 1000 }; // steps a second

#define GESTURE_NASAL_MUFFLING 0.45

// One step. Amplitudes are 1 in a stressed vowel, and frequencies are for a tract of length 1.
typedef struct {
    double formants[MOVING_FORMANTS], bandwidths[MOVING_FORMANTS];
    double nasality; // 0 to 1
    double voicing, aspiration;
    double muffling; // 0 to 1: how far a closed mouth dulls the voicing
    double pitch;    // semitones above the speaker's own
    bool vowel;
} Gesture;

// A stretch of frication, or a burst. Times are in seconds.
typedef struct {
    double start, duration;
    double rise, fall;
    Turbulence turbulence;
} Hiss;

typedef struct {
    Gesture *steps;
    int step_count;
    Hiss *hisses;
    int hiss_count;
} Gestures;

// The steps that `speech` takes, with the release of its last sound.
int gestures_count(const Speech *speech);
Gestures gestures_create(const Speech *speech);
void gestures_release(Gestures *gestures);
