// A plan to an MP4 file: drawn here, or joined from shares, with the same bytes.
#pragma once

#include "output/sequence/captions.h"
#include "output/sequence/join.h"
#include "output/sequence/video_encode.h"

typedef struct {
    const Plan *plan;
    Captions captions; // of the plan's range
    const char *path;
    Store *store;
    Progress progress;
    Soundtrack *soundtrack; // to lend to the dub, or NULL
    uint64_t *hashes;       // as in a ShootOrder; not for joining
} ReelOrder;

// Whatever can be known to fail does so before the first frame is drawn. A failure leaves an
// earlier file at `path` as it was.
bool reel_render(const ReelOrder *order, Tally *tally, Error *error);
// The order's plan is the gathering's. Progress steps for every frame.
bool reel_join(const ReelOrder *order, Gathering *gathering, Tally *tally, Error *error);
