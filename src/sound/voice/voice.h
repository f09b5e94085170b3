// A line, spoken: formant synthesis, set to its manner's level and peak-limited.
#pragma once

#include "film/model/audio.h"
#include "film/speech/speech.h"
#include "sound/dsp/dsp.h"

#include <stdint.h>

// No sample of a line is larger.
#define VOICE_CEILING 0.62

// The most samples that `speech` can take.
int voice_length(const Speech *speech);
// The same of a line. False, with an error at the line, when it cannot be spoken.
bool voice_line_length(const Line *line, int *samples, Error *error);
// Starts at the speech's onset, and has the RMS level of the manner. `seed` chooses the noise.
Clip voice_render(const Speech *speech, Voice voice, Manner manner, uint64_t seed);
