// English text as timed phonemes, with stress and a tune.
#pragma once

#include "film/model/audio.h"
#include "film/speech/phoneme.h"

// The share of an affricate, or of a line's first voiceless stop, for which the mouth is closed.
#define SPEECH_CLOSURE 0.5

// One phoneme as it is spoken.
typedef struct {
    Phoneme phoneme;
    double start, duration; // seconds; each starts where the last ended, and the first at 0
    bool stressed;          // its syllable is
    bool accented;          // its syllable also carries a movement of pitch
    bool emphatic;          // that accent is one that the line asked for
    bool coda;              // it follows the vowel of its syllable
    bool starts_word;
    bool asking; // its phrase is a question that yes or no would answer
} Phone;

typedef struct {
    Phone *phones; // a pause stands between phrases, and never at either end
    int phone_count;
    double duration; // seconds
    double onset;    // seconds to the first sound: the closure of a voiceless stop is silent
    Curve pitch;     // the tune, in semitones above the speaker's own pitch
    Curve bend;      // the line's own `pitch`, whose keys it borrows
} Speech;

// The same on every machine, in every locale and on any thread. Returns NULL, with an error that
// quotes the text, when it cannot be spoken.
Speech *speech_create(const Line *line, Error *error);
void speech_destroy(Speech *speech);
// The tune and the bend together.
double speech_pitch_at(const Speech *speech, double time);
