// Sound to AAC. One encoder takes it from end to end, since AAC cannot be cut without a seam.
#pragma once

#include "core/base/error.h"
#include "output/codec/format.h"
#include "output/codec/packets.h"

// For one thread at a time.
typedef struct AacEncoder AacEncoder;

AacEncoder *aac_create(SoundFormat format, Error *error);
// Accepts NULL.
void aac_destroy(AacEncoder *encoder);

// Both add to `sound` the packets that are ready. The first, which primes the decoder, comes before
// time 0. `count` is the samples of each channel.
bool aac_encode(AacEncoder *encoder, const float *samples, int count, Packets *sound, Error *error);
bool aac_finish(AacEncoder *encoder, Packets *sound, Error *error);

// Names the release of FFmpeg whose encoder this is.
const char *aac_version(void);
