// Where a film is cut for encoding. The cuts are at fixed frames, counted from scene frame 0, so a
// chunk is the same whichever range, thread or process it is made for.
#pragma once

#include "film/film.h"

typedef struct {
    int first, end; // the end is exclusive
} FrameRange;

// How many chunks `range` touches. It must not be empty.
int chunk_count(FrameRate rate, FrameRange range);
// The frames of `range` that lie in the `index`th of those chunks.
FrameRange chunk_frames(FrameRate rate, FrameRange range, int index);
