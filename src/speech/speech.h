// English text as timed phonemes, with stress and a tune.
#pragma once

#include "base/error.h"
#include "math/curve.h"
#include "speech/phoneme.h"

typedef enum { TUNE_PLAIN, TUNE_CALLING, TUNE_SOOTHING } Tune;

// One phoneme as it is spoken.
typedef struct {
    Phoneme phoneme;
    double start, duration; // seconds; each starts where the last ended, and the first at 0
    bool stressed;          // its syllable is
    bool accented;          // its syllable also carries a movement of pitch
    bool coda;              // it follows the vowel of its syllable
    bool starts_word;
    bool asking; // its phrase is a question that yes or no would answer
} Phone;

typedef struct {
    Phone *phones; // a pause stands between phrases, and never at either end
    int phone_count;
    double duration; // seconds
    Curve pitch;     // semitones above the speaker's own pitch
} Speech;

// The same on every machine, in every locale and on any thread. Returns NULL, with an error that
// quotes the text, when it cannot be spoken.
Speech *speech_create(const char *text, Tune tune, Error *error);
void speech_destroy(Speech *speech);
