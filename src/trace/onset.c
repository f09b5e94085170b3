#include "trace/onset.h"

// How far the signal has gone the measure's way between two frames; NaN if either is unseen.
static double change(const Measure *measure, Vec3 from, Vec3 to) {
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
    return measure->change != CHANGE_MOVES && change(measure, values[baseline], values[frame]) <= 0
               ? frame
               : baseline;
}

// The frame at which the change ends short of `until`, or -1 when it gets there. It ends by turning
// back, or by taking longer than `window` frames to gain the measure's amount again.
static int early_end(const Film *film, const Measure *measure, const Vec3 *values, Onset onset,
                     int window) {
    int last_gain = onset.frame;
    for (int frame = onset.frame; frame < film->frame_count; frame++) {
        double gone = change(measure, values[onset.baseline], values[frame]);
        if (gone >= measure->until)
            return -1;
        if (gone < measure->amount)
            return frame;
        if (change(measure, values[last_gain], values[frame]) >= measure->amount)
            last_gain = frame;
        else if (frame - last_gain >= window)
            return last_gain;
    }
    return film->frame_count;
}

Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start) {
    int window = measure->within > 0 ? film_frame(film, measure->within) : film->frame_count;
    window = window < 1 ? 1 : window;
    int baseline = first_rest(film, measure, values, start);
    for (int frame = baseline + 1; frame < film->frame_count; frame++) {
        if (baseline < frame - window) {
            baseline = frame - window;
            for (int later = baseline + 1; later < frame; later++)
                baseline = better_baseline(measure, values, baseline, later);
        }
        baseline = better_baseline(measure, values, baseline, frame);
        if (!(change(measure, values[baseline], values[frame]) >= measure->amount))
            continue;
        Onset onset = {frame, baseline};
        int end = early_end(film, measure, values, onset, window);
        if (end < 0)
            return onset;
        frame = baseline = end;
    }
    return (Onset){-1, -1};
}
