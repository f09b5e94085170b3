// The sound of a plan as AAC: read from the cache, or else mixed, encoded and kept there. It comes
// a chunk's worth at a time, so memory does not grow with its length.
#pragma once

#include "output/codec/format.h"
#include "output/sequence/chunk.h"
#include "output/sequence/plan.h"
#include "sound/mix/soundtrack.h"

// For one thread at a time.
typedef struct AudioEncode AudioEncode;

// `lent` is the film's soundtrack, for a caller that will read the mix again; or NULL.
AudioEncode *audio_encode_create(const Plan *plan, DiskCache *cache, Soundtrack *lent);
void audio_encode_destroy(AudioEncode *audio);

bool audio_encode_is_reused(const AudioEncode *audio);
// Fills zeroed `sound` with the packets that go with a chunk. Ask for each chunk in turn.
bool audio_encode_chunk(AudioEncode *audio, int chunk, Packets *sound, Error *error);

// The sound of a range of frames, a block at a time.

#define SOUNDTRACK_FORMAT ((SoundFormat){SAMPLE_RATE, CHANNEL_COUNT})

enum { SOUND_BLOCK_SAMPLES = 4096 };

typedef struct {
    Soundtrack *soundtrack;
    Stems stems;
    int64_t next, end; // the samples still to be read
    int count;         // of each channel, in `samples`
    float samples[SOUND_BLOCK_SAMPLES * CHANNEL_COUNT];
} SoundBlocks;

SoundBlocks sound_blocks(Soundtrack *soundtrack, const Film *film, Stems stems, FrameRange range);
// Fills `samples` and `count` with the next block. False when there is none.
bool sound_blocks_next(SoundBlocks *blocks);
