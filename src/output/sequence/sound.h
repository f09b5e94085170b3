// The sound of a range of frames, a block at a time.
#pragma once

#include "media/format.h"
#include "reel/chunk.h"
#include "sound/soundtrack.h"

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
