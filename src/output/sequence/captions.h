// The subtitles and chapters of a range of a film.
#pragma once

#include "core/base/arena.h"
#include "output/codec/captions.h"
#include "output/sequence/chunk.h"

// `beats` are in order, and in seconds of the scene. What is made lives in `arena` and points into
// the film and the beats' names. False when a line cannot be spoken.
bool captions_make(Captions *captions, Arena *arena, const Film *film, FrameRange range,
                   const Chapter *beats, int beat_count, Error *error);
