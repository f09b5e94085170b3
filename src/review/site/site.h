// The review folder: its page, its data, and comparison with an earlier one.
#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "measure/proof/proof.h"
#include "measure/timing/timing.h"
#include "output/sequence/plan.h"
#include "render/frame/renderer.h"

#include <stdbool.h>
#include <stddef.h>

// manifest.c: What one review leaves for the next: enough to compare with it, and to know its
// files.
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

// comparison.c: What differs between two reviews.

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

// film_data.c: The scripts that hold the page's data. data/film.js has all that its timeline and
// panels show.
typedef struct {
    const Trace *trace;
    const Proof *proof;
    const Manifest *manifest;
    const Comparison *comparison; // or NULL
} Findings;

// False when a line cannot be spoken.
bool film_data_write(FILE *stream, Arena *arena, const Findings *findings, Error *error);

// The scripts that hold what the page's overlays need, for a chunk's frames each.
int block_data_count(const Film *film);
// Writes block `i` to `paths[i]`, several at once and a frame at a time.
bool block_data_write(const Film *film, RenderContext *context, const char *const *paths,
                      Progress progress, Error *error);

// Starts a script that hands the page one JSON object, and opens the object.
static inline Json script_begin(FILE *stream, const char *kind) {
    fprintf(stream, "dowelReceive(\"%s\", ", kind);
    Json json = json_writer(stream, 2);
    json.in_script = true;
    json_object(&json, NULL);
    return json;
}

static inline void script_end(Json *json) {
    json_end(json);
    fputs(");\n", json->stream);
}

// site.c: The review folder: which files it holds, and how a new review takes the place of an old
// one.
typedef struct {
    const char *folder;
    const Manifest *earlier; // the review to compare with, or NULL
    // Where these are to be written, before site_commit().
    const char *video_path;
    const char *const *block_paths;
    // For site.c alone:
    Arena *arena;
    bool is_locked;
    int lock;                 // the folder, held open
    const Manifest *replaced; // or NULL
    const char **names;
    int name_count;
    uint64_t index_hash;
} Site;

// Finds out whether `folder` may be written, and writes what needs no measuring. `against` is the
// folder of an earlier review, which may be `folder` itself; or NULL.
bool site_open(Site *site, Arena *arena, const Film *film, const char *folder, const char *against,
               Error *error);
// Writes the findings. Nothing in the folder has changed until then.
bool site_commit(Site *site, const Findings *findings, Error *error);
// Accepts a site that is zeroed, or failed to open.
void site_close(Site *site);
