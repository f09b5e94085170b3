// What was heard, matched to the lines and touchdowns that should have caused it.
#pragma once

#include "film/pose/touchdown.h"
#include "measure/audio/hearing.h"

// All NaN for a line with no onset of its own: one that is missing, or starts while another sounds.
typedef struct {
    double onset, end; // seconds
    double level;      // dBFS RMS of the whole mix between them
} HeardLine;

typedef struct {
    const Touchdown *touchdown;
    const Click *knock; // the nearest, or NULL when none is within reach
} Landing;

typedef struct {
    const HeardLine *lines;  // as the film orders them
    const Landing *landings; // of the touchdowns within the film, in order of time
    int landing_count, silent_count;
    const double *strays; // the times of knocks with no touchdown within reach
    int stray_count;
} Sync;

Sync sync_match(Arena *arena, const Film *film, const Hearing *hearing, const Touchdown *touchdowns,
                int touchdown_count);

// Seconds by which the knock follows its touchdown; NaN without one.
static inline double landing_lag(const Landing *landing) {
    return landing->knock ? landing->knock->time - landing->touchdown->time : NAN;
}
