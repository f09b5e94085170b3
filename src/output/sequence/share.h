// A farm's unit of work: a file that holds a label, then the footage of a portion of a plan.
#pragma once

#include "output/sequence/video_encode.h"

// What a share says of itself.
typedef struct {
    Portion portion;
    int width, height;
    Quality quality;
    FrameRange range;
    bool cards;                 // the range was to take in whatever cards the film had
    unsigned layers;            // of the plan's overlay
    Fingerprint build, picture; // the plan's
} Label;

typedef struct {
    const Plan *plan;
    Portion portion;
    bool cards;
    const char *path;
    DiskCache *cache;
    Progress progress;
} ShareJob;

// A failure leaves an earlier file at `path` as it was.
bool share_render(const ShareJob *job, EncodeTally *tally, Error *error);

typedef enum { LABEL_READ, LABEL_ABSENT, LABEL_OTHER_VERSION, LABEL_DAMAGED } LabelReading;

// Leaves the stream at the first chunk. A label that is read is within Dowel's limits, though it
// may fit no film.
LabelReading share_read_label(FILE *stream, Label *label);
