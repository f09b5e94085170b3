// WAV files of 16-bit PCM, written as the samples come.
#pragma once

#include "core/base/outfile.h"
#include "output/codec/format.h"

#include <stdint.h>

// Opens `path` and writes the header for `count` samples of each channel. The caller then writes
// exactly those, and commits the file.
Outfile *wav_open(const char *path, SoundFormat format, int64_t count, Error *error);
// `count` is of all channels together. Values beyond ±1 are clipped.
void wav_write(Outfile *file, const float *samples, size_t count);
