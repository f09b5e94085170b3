// Makes the chunks of a plan, several at once, and hands them over in order, so that memory does
// not grow with the film's length. The bytes do not depend on threads, kernels or the cache.
#pragma once

#include "core/base/progress.h"
#include "output/sequence/audio_encode.h"

typedef struct {
    const Plan *plan;
    Portion portion;
    DiskCache *cache;   // gives the chunks that the plan has claimed, and keeps the others
    AudioEncode *audio; // or NULL for no sound; only for the whole
    Progress progress;  // steps for each frame of the chunks that were not claimed
    // Called on one thread at a time.
    bool (*deliver)(void *user, const Chunk *chunk, const Packets *footage, const Packets *sound,
                    Error *error);
    void *user;
    uint64_t *hashes; // gets a hash of the pixels of each frame of the plan's range; or NULL
} VideoEncodeJob;

typedef struct {
    int chunks_drawn, chunks_reused;
    bool sound_reused;
} EncodeTally;

bool video_encode_chunks(const VideoEncodeJob *job, EncodeTally *tally, Error *error);
