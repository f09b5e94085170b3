// The sounds of a film: when each one happens and, on demand, what it is.
#pragma once

#include "pose/pose.h"
#include "pose/touchdown.h"
#include "sound/soundtrack.h"

typedef struct {
    int64_t first; // sample
    int length;    // the most samples that it can take
    Stems stem;
    int source; // a line or a touchdown, as the stem says
} Cue;

typedef struct {
    const Film *film;
    Touchdowns touchdowns;
    Pose *pose;
    Cue *cues; // in order of time
    int count;
    int longest; // of their lengths
} CueSheet;

// A cue's samples, and their gain in each channel.
typedef struct {
    Clip clip;
    double gains[CHANNEL_COUNT];
} Sound;

// Returns NULL when a line cannot be spoken.
CueSheet *cue_sheet_create(const Film *film, Error *error);
void cue_sheet_destroy(CueSheet *sheet);

// The same every time. The caller releases the clip.
Sound cue_render(CueSheet *sheet, const Cue *cue);
