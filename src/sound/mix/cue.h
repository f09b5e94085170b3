// The sounds of a film: when each one happens and, on demand, what it is.
#pragma once

#include "film/pose/pose.h"
#include "film/pose/touchdown.h"
#include "sound/mix/soundtrack.h"

typedef enum { CUE_LINE, CUE_KNOCK, CUE_FOLEY_GRAIN, CUE_AMBIENCE_GRAIN } CueKind;

typedef struct {
    int64_t first; // sample
    int length;    // the most samples that it can take
    CueKind kind;
    int source; // a line or a touchdown
} Cue;

typedef struct {
    const Film *film;
    Touchdowns touchdowns;
    Pose *pose;
    Cue *cues; // in order of time
    size_t count, capacity;
    int64_t first, end; // the film's samples, with its cards
    int longest;        // of their lengths
} CueSheet;

// Returns NULL when a line cannot be spoken.
CueSheet *cue_sheet_create(const Film *film, Error *error);
void cue_sheet_destroy(CueSheet *sheet);

Stems cue_stem(const Cue *cue);
// The same every time. The caller releases the samples.
Stereo cue_render(CueSheet *sheet, const Cue *cue);
