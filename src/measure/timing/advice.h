// What to change when a beat misses.
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"

// Neighbouring keys of one channel, or of one list of poses; or a foot's steps; or a spoken line.
typedef struct {
    const char *channel; // "dog.neck.pitch", "dog.poses", "dog.steps.fore_left"
    const char *file;
    const double *times; // seconds, as they are written
    const int *lines;    // one for each time
    int count;
    double share;     // of the measured movement, that these keys make; 0 to 1
    bool baked;       // the legs are baked to follow them
    const char *note; // what else to know in moving them; or NULL
} Attribution;

// Its text is plain, and may hold a user's names.
typedef struct {
    const char *says;      // how it missed: "0.417 s (10 frames) late, which is 0.167 s too much"
    const char *remedy;    // what to do: "move these keys 0.417 s earlier"
    double shift;          // seconds to add to the leads' times; 0 when that is not the remedy
    bool unseen;           // its action cannot be made out, whatever else was measured
    const char *waits_for; // the beat whose miss is the cause of this one; or NULL
    const char *rule;      // the measure in words; NULL when the beat has none
    Origin rule_origin;
    const Attribution *leads; // those that matter most come first
    int lead_count;
} Advice;

// "scene/acting.yaml:12-14"
const char *lead_place(Arena *arena, const Attribution *lead);
// "at 3.4, 3.9 and 4.25 s"
const char *lead_times(Arena *arena, const Attribution *lead);
