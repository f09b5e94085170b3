// What each phoneme sounds like in its context, for a vocal tract of length 1.
#pragma once

#include "film/speech/speech.h"

enum { MOVING_FORMANTS = 3, NOISE_PEAKS = 4 };

// One shape of the vocal tract, or a glide between two. Frequencies are in Hz.
typedef struct {
    double from[MOVING_FORMANTS], to[MOVING_FORMANTS];
    double bandwidths[MOVING_FORMANTS];
    double voicing; // dB against a stressed vowel's, when it is voiced at all

    // Where two postures meet, the one of higher rank decides how. Each formant passes the border
    // `give` of the way from that one's `locus` to the other's own value.
    int rank;
    double locus[MOVING_FORMANTS], give[MOVING_FORMANTS];
    double inner, outer; // seconds that the passage takes, inside itself and inside the other
} Posture;

// The spectrum of the noise made at a constriction.
typedef struct {
    double level; // RMS, in dB against the vowels'
    struct {
        double frequency, bandwidth; // Hz; 0 for a peak that is not used
        double height;               // dB
    } peaks[NOISE_PEAKS];
} Turbulence;

// The phone at `index`, or a pause beyond either end.
const Phone *phonetics_phone(const Speech *speech, int index);
// True for a /t/ or /d/ that is only a tap of the tongue, as in "water".
bool phonetics_is_flap(const Speech *speech, int index);
// True for a stop that runs into the next sound without opening, as in "hot day".
bool phonetics_is_unreleased(const Speech *speech, int index);
Posture phonetics_posture(const Speech *speech, int index);
// The noise of a fricative or an affricate, or the burst of a stop.
Turbulence phonetics_turbulence(const Speech *speech, int index);
// Seconds from the release of a stop to the start of voicing.
double phonetics_voice_onset(const Speech *speech, int index);
