// Measured onsets judged against a score, and a film's invariants against its signals.
#pragma once

#include "film/score/score.h"
#include "measure/timing/advice.h"
#include "measure/trace/trace.h"

typedef struct {
    const Beat *beat;
    int measure;     // -1 when the film has none for this beat
    int frame;       // of the onset; -1 when it was not seen
    double measured; // seconds; NaN when it was not seen
    bool ok, waived;
    const Advice *advice; // NULL for a beat that is on time
} BeatVerdict;

typedef struct {
    const Invariant *invariant;
    const char *found; // the figures, in words
    bool ok, waived;
} InvariantVerdict;

typedef struct {
    BeatVerdict *beats;
    int beat_count;
    InvariantVerdict *invariants;
    int invariant_count;
    bool ok; // all that is not waived is
} Timing;

Timing timing_judge(Arena *arena, const Trace *trace, const Score *score);
// Whether an onset at `time` would be on time.
bool beat_admits(const Beat *beat, double time);

// Seconds after its scored time, to the millisecond and never -0.
static inline double beat_lateness(const BeatVerdict *verdict) {
    return round((verdict->measured - verdict->beat->time) * 1000) / 1000 + 0.0;
}
