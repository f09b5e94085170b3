// A line, spoken.
#pragma once

#include "film/audio.h"
#include "sound/clip.h"
#include "speech/speech.h"

#include <stdint.h>

// No sample of a line is larger.
#define VOICE_CEILING 0.62

// The line's words, timed and tuned for its manner. NULL when they cannot be spoken.
Speech *voice_prepare(const Line *line, Error *error);
// The most samples that `speech` can take.
int voice_length(const Speech *speech);
// Starts at the speech's onset, and has the RMS level of the manner. `seed` chooses the noise.
Clip voice_render(const Speech *speech, Voice voice, Manner manner, uint64_t seed);
