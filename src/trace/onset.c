#include "trace/onset.h"

double onset_change(const Measure *measure, Vec3 from, Vec3 to) {
    switch (measure->change) {
    case CHANGE_RISES:
        return to.x - from.x;
    case CHANGE_FALLS:
        return from.x - to.x;
    default:
        return vec_distance(from, to);
    }
}

// The first frame from `start` after which the signal stays within half the measure's amount of
// where it is, for the length of the measure's rest. The frame count when there is none.
static int first_rest(const Film *film, const Measure *measure, const Vec3 *values, int start) {
    int length = film_frame(film, measure->rest);
    for (int first = start; first + length < film->frame_count; first++) {
        int frame = first;
        while (frame <= first + length &&
               vec_distance(values[first], values[frame]) < measure->amount / 2)
            frame++;
        if (frame > first + length)
            return first;
    }
    return film->frame_count;
}

// A rise is measured from the lowest value so far, a fall from the highest, and a move from the
// earliest.
static int better_baseline(const Measure *measure, const Vec3 *values, int baseline, int frame) {
    if (isnan(values[baseline].x))
        return frame;
    return measure->change != CHANGE_MOVES &&
                   onset_change(measure, values[baseline], values[frame]) <= 0
               ? frame
               : baseline;
}

static void keep_if_nearer(Onset *best, int baseline, int frame, double gone) {
    if (isnan(gone) || (best->nearest >= 0 && gone <= best->gone))
        return;
    best->baseline = baseline;
    best->nearest = frame;
    best->gone = gone;
}

// The frame at which the change from `baseline` that is seen at `first` ends short of `until`, or
// -1 when it gets there. It ends by turning back, or by taking longer than `window` frames to gain
// the measure's amount again.
static int early_end(const Film *film, const Measure *measure, const Vec3 *values, int baseline,
                     int first, int window, Onset *best) {
    int last_gain = first;
    for (int frame = first; frame < film->frame_count; frame++) {
        double gone = onset_change(measure, values[baseline], values[frame]);
        keep_if_nearer(best, baseline, frame, gone);
        if (gone >= measure->until)
            return -1;
        if (gone < measure->amount)
            return frame;
        if (onset_change(measure, values[last_gain], values[frame]) >= measure->amount)
            last_gain = frame;
        else if (frame - last_gain >= window)
            return last_gain;
    }
    return film->frame_count;
}

static OnsetOutcome why_unseen(const Film *film, const Measure *measure, const Vec3 *values,
                               Onset best) {
    if (best.nearest >= 0)
        return best.gone < measure->amount ? ONSET_TOO_SMALL : ONSET_CUT_SHORT;
    for (int frame = best.start; measure->rest > 0 && frame < film->frame_count; frame++)
        if (!isnan(values[frame].x))
            return ONSET_RESTLESS;
    return ONSET_HIDDEN;
}

Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start) {
    int window = measure->within > 0 ? film_frame(film, measure->within) : film->frame_count;
    window = window < 1 ? 1 : window;
    Onset best = {.frame = -1, .baseline = -1, .nearest = -1, .start = start};
    int baseline = first_rest(film, measure, values, start);
    for (int frame = baseline + 1; frame < film->frame_count; frame++) {
        if (baseline < frame - window) {
            baseline = frame - window;
            for (int later = baseline + 1; later < frame; later++)
                baseline = better_baseline(measure, values, baseline, later);
        }
        baseline = better_baseline(measure, values, baseline, frame);
        double gone = onset_change(measure, values[baseline], values[frame]);
        keep_if_nearer(&best, baseline, frame, gone);
        if (!(gone >= measure->amount))
            continue;
        int end = early_end(film, measure, values, baseline, frame, window, &best);
        if (end < 0)
            return (Onset){frame, baseline, frame, gone, start, ONSET_SEEN};
        frame = baseline = end;
    }
    best.outcome = why_unseen(film, measure, values, best);
    return best;
}

double onset_threshold(const Measure *measure, const Vec3 *values, Onset onset) {
    if (onset.baseline < 0)
        return NAN;
    double from = values[onset.baseline].x;
    bool down = measure->change == CHANGE_MOVES ? values[onset.nearest].x < from
                                                : measure->change == CHANGE_FALLS;
    return down ? from - measure->amount : from + measure->amount;
}
