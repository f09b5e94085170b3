// WAV files of 16-bit PCM, through libavformat. In a pipe, the header gives no length.
#pragma once

#include "core/base/error.h"
#include "output/codec/format.h"

#include <stdint.h>

typedef struct Wav Wav;

// `count` is the samples of each channel that are to come. Too many are refused.
Wav *wav_create(const char *path, SoundFormat format, int64_t count, Error *error);
// `count` is the samples of each channel. Values beyond ±1 are clipped.
bool wav_write(Wav *wav, const float *samples, int count, Error *error);
// Both free `wav`. Unless it is finished, the target stays as it was.
bool wav_finish(Wav *wav, Error *error);
// Accepts NULL.
void wav_discard(Wav *wav);
