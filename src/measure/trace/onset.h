// Onset detection: when a change begins, by a threshold over a baseline, from a signal alone.
#pragma once

#include "film/model/film.h"

typedef enum {
    ONSET_SEEN,
    ONSET_OBSCURED,  // it happened, where a viewer could not make it out
    ONSET_RESTLESS,  // the signal was never still for the measure's `rest`
    ONSET_TOO_SMALL, // no change reached the measure's amount
    ONSET_CUT_SHORT, // some did, and none went on to `until`
} OnsetOutcome;

typedef struct {
    int frame; // -1 when it was not seen
    // The frame that the change is measured from, and the one that it is measured to: the onset, or
    // else the end of the largest change. Both are -1 when there was none to measure.
    int baseline, nearest;
    double gone; // the change between those two
    int start;   // the frame after which it was looked for: with `rest`, the end of that
    OnsetOutcome outcome;
} Onset;

// `values` has one for each frame, with a NaN `x` where nothing was seen. The onset comes after
// frame `start`.
Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start);

// How far a signal has gone the measure's way between two values; NaN if either is unseen. The rule
// holds this, from the baseline's value, against the measure's amount.
double onset_change(const Measure *measure, Vec3 from, Vec3 to);
// The value that a signal of one number had to reach, on the side to which it went. NaN when the
// onset has no baseline.
double onset_threshold(const Measure *measure, const Vec3 *values, Onset onset);

// How far apart its values from frame `first` to `last` lie: the diagonal of the box round them.
double signal_spread(const Vec3 *values, int first, int last);
// The first frame from `start` after which it spreads by less than `amount` for so long, or -1.
int signal_first_still(const Film *film, const Vec3 *values, int start, double seconds,
                       double amount);
