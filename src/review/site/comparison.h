// What differs between two reviews.
#pragma once

#include "core/base/json.h"
#include "review/site/manifest.h"

// One side is NULL for a beat that only the other review has.
typedef struct {
    const char *name;
    const BeatNote *before, *after;
} BeatMove;

typedef struct {
    const Manifest *before;
    const FrameRange *changed; // in the later one's frames; NULL when they cannot be compared
    int changed_count;
    int compared_frames, changed_frames;
    BeatMove *beats; // the later one's, then those that it has lost
    int beat_count;
    const char *notes[8]; // what could not be compared, and why
    int note_count;
} Comparison;

Comparison comparison_make(Arena *arena, const Manifest *before, const Manifest *after);
// Seconds later than before, to the millisecond and never -0. NaN unless it was seen in both.
double beat_move_seconds(const BeatMove *move);

// The fields that give a video's size, rate and length.
void comparison_write_shape(Json *json, const Manifest *manifest);
// The field `against`, which is null for a NULL `comparison`.
void comparison_write_json(Json *json, const Comparison *comparison);
