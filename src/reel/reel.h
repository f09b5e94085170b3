// A range of a film to an MP4 file. Several chunks are drawn and encoded at once, and written in
// order as they finish, so memory does not grow with the film's length. The bytes do not depend on
// the threads or the kernels.
#pragma once

#include "base/progress.h"
#include "reel/captions.h"
#include "reel/chunk.h"
#include "render/render.h"

typedef struct {
    const Film *film;
    Stage *stage;      // of that film; its pool does the work
    FrameRange range;  // may reach into the cards
    Captions captions; // of that range
    const char *path;
    bool scalar; // for the encoders, which have vector code for CPUs that the stage has none for
    Progress progress;
} ReelOrder;

// Whatever can be known to fail does so before the first frame is drawn. A failure leaves an
// earlier file at `path` as it was.
bool reel_render(const ReelOrder *order, Error *error);
