// A plan to an MP4 file: drawn here, or joined from shares, with the same bytes.
#pragma once

#include "output/sequence/captions.h"
#include "output/sequence/join.h"
#include "output/sequence/video_encode.h"

typedef struct {
    const Plan *plan;
    Captions captions; // of the plan's range
    const char *path;
    DiskCache *cache;
    Progress progress;
    Soundtrack *soundtrack; // to lend to the audio encoder, or NULL
    uint64_t *hashes;       // as in a VideoEncodeJob; not for joining
} SequenceJob;

// Whatever can be known to fail does so before the first frame is drawn. A failure leaves an
// earlier file at `path` as it was.
bool sequence_render(const SequenceJob *job, EncodeTally *tally, Error *error);
// The job's plan is the share set's. Progress steps for every frame.
bool sequence_join(const SequenceJob *job, ShareSet *shares, EncodeTally *tally, Error *error);
