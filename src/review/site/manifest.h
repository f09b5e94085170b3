// What one review leaves for the next: enough to compare with it, and to know its files.
#pragma once

#include "measure/timing/timing.h"
#include "output/sequence/plan.h"

typedef struct {
    const char *name;
    double score, measured; // seconds; `measured` is NaN when it was not seen
    int frame;              // or -1
    bool ok;
} BeatNote;

typedef struct {
    FrameRate rate;
    int width, height;
    Quality quality;
    int title_frames, frame_count, end_frames;
    const uint64_t *hashes; // of the pixels of each frame of the video
    const BeatNote *beats;
    int beat_count;
    const char *const *files; // within the folder
    int file_count;
    uint64_t index_hash; // of index.html
} Manifest;

static inline int manifest_video_frames(const Manifest *manifest) {
    return manifest->title_frames + manifest->frame_count + manifest->end_frames;
}

// Leaves the files for the caller to fill in.
Manifest manifest_make(Arena *arena, const Plan *plan, const uint64_t *hashes,
                       const Timing *timing);
void manifest_write(FILE *stream, const Manifest *manifest);
// Trusts nothing. False when the text is not a whole manifest. It is cut up, and pointed into.
bool manifest_parse(Manifest *manifest, Arena *arena, char *text);
