// What the files of sound/voice share.
#pragma once

#include "film/model/audio.h"
#include "film/speech/speech.h"
#include "sound/dsp/dsp.h"

#include <stdint.h>

// phonetics.c: What each phoneme sounds like in its context, for a vocal tract of length 1.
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

// gesture.c: Synthesis by rule: the parameter tracks of a line, with coarticulation by formant
// loci.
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

// klatt.c: Formant synthesis after Klatt (1980): the glottal source through a cascade of
// resonators, and frication noise through parallel ones.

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
