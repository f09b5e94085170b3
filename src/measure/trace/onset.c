#include "measure/trace/trace.h"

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

// `limit` or more is not worked out in full.
static double spread_up_to(const Vec3 *values, int first, int last, double limit) {
    Vec3 low = values[first], high = low;
    for (int frame = first; frame <= last; frame++) {
        low = vec_min(low, values[frame]);
        high = vec_max(high, values[frame]);
        if (isnan(values[frame].x) || vec_distance(low, high) >= limit)
            return INFINITY;
    }
    return vec_distance(low, high);
}

double signal_spread(const Vec3 *values, int first, int last) {
    return spread_up_to(values, first, last, INFINITY);
}

int signal_first_still(const Film *film, const Vec3 *values, int start, double seconds,
                       double amount) {
    int length = film_frames_in(film, seconds);
    for (int first = start; first + length < film->frame_count; first++)
        if (spread_up_to(values, first, first + length, amount) < amount)
            return first;
    return -1;
}

static Vec3 mean_of(const Vec3 *values, int first, int last) {
    Vec3 mean = {0, 0, 0};
    for (int frame = first; frame <= last; frame++)
        mean = vec_add(mean, vec_scale(values[frame], 1.0 / (last - first + 1)));
    return mean;
}

// The frame whose value is nearest the mean: the level that a rest wavers about.
static int typical_frame(const Vec3 *values, int first, int last) {
    Vec3 mean = mean_of(values, first, last);
    int best = first;
    for (int frame = first + 1; frame <= last; frame++)
        if (vec_distance(values[frame], mean) <= vec_distance(values[best], mean))
            best = frame;
    return best;
}

// A rest keeps within half the measure's amount of its own mean. Were it held to its first value,
// a wavering such as a breath would be a rest or not by the phase at which the frames catch it.
static bool is_rest(const Measure *measure, const Vec3 *values, int first, int last) {
    if (isinf(spread_up_to(values, first, last, 2 * measure->amount)))
        return false;
    Vec3 mean = mean_of(values, first, last);
    for (int frame = first; frame <= last; frame++)
        if (vec_distance(values[frame], mean) >= measure->amount / 2)
            return false;
    return true;
}

// The first frame of the signal's first rest from `start`, or -1. The tail of the movement before
// is left out, by waiting until the signal is twice as still, or else until the rest is about to
// end.
static int first_rest(const Film *film, const Measure *measure, const Vec3 *values, int start) {
    int length = film_frames_in(film, measure->rest), found = -1;
    for (int first = start; first + length < film->frame_count; first++) {
        if (isfinite(spread_up_to(values, first, first + length, measure->amount / 2)))
            return first;
        if (is_rest(measure, values, first, first + length))
            found = first;
        else if (found >= 0)
            break;
    }
    return found;
}

// A rise is measured from the lowest value so far, a fall from the highest, and a move from the
// earliest.
static int better_baseline(const Measure *measure, const Vec3 *values, int baseline, int frame) {
    if (isnan(values[baseline].x))
        return frame;
    return change_has_direction(measure->change) &&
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

// Follows the change from `baseline` that is seen at `first` until it reaches `until`, turns back,
// or takes longer than `window` frames to gain the measure's amount again. Returns that frame.
static int follow_change(const Film *film, const Measure *measure, const Vec3 *values, int baseline,
                         int first, int window, Onset *best, bool *arrives) {
    int last_gain = first;
    for (int frame = first; frame < film->frame_count; frame++) {
        double gone = onset_change(measure, values[baseline], values[frame]);
        keep_if_nearer(best, baseline, frame, gone);
        *arrives = gone >= measure->until;
        if (*arrives || gone < measure->amount)
            return frame;
        if (onset_change(measure, values[last_gain], values[frame]) >= measure->amount)
            last_gain = frame;
        else if (frame - last_gain >= window)
            return last_gain;
    }
    return film->frame_count;
}

// A signal that drifted just past the amount, and was still at rest there, began its movement when
// it left that rest. `arrival` is the frame in which it reaches `until`.
static Onset from_last_rest(const Film *film, const Measure *measure, const Vec3 *values,
                            Onset onset, int arrival) {
    int length = film_frames_in(film, measure->rest), last = arrival - 1;
    while (last >= onset.frame && !is_rest(measure, values, last - length, last))
        last--;
    if (last < onset.frame)
        return onset;
    int baseline = typical_frame(values, last - length, last);
    if (vec_distance(values[onset.baseline], values[baseline]) >= 2 * measure->amount)
        return onset;
    for (int frame = last + 1; frame <= arrival; frame++) {
        double gone = onset_change(measure, values[baseline], values[frame]);
        if (gone >= measure->amount)
            return (Onset){frame, baseline, frame, gone, onset.start, ONSET_SEEN};
    }
    return onset;
}

// A signal that wavers at rest, as with a breath, may be anywhere in that wavering when a movement
// begins. So that movement is measured from where it first goes clearly faster. The rest is the one
// that ends at the onset's `start`. The frame is -1 where this does not apply.
static Onset from_departure(const Film *film, const Measure *measure, const Vec3 *values,
                            Onset onset, int arrival) {
    int first = onset.start - film_frames_in(film, measure->rest), baseline = arrival;
    double fastest = 0;
    for (int frame = first; frame < onset.start; frame++)
        fastest = fmax(fastest, vec_distance(values[frame], values[frame + 1]));
    while (baseline > onset.start &&
           vec_distance(values[baseline - 1], values[baseline]) > 2 * fastest)
        baseline--;
    bool applies = measure->until > 0 &&
                   signal_spread(values, first, onset.start) >= measure->amount / 8 &&
                   vec_distance(values[onset.baseline], values[baseline]) < 2 * measure->amount;
    for (int frame = baseline + 1; applies && frame <= arrival; frame++) {
        double gone = onset_change(measure, values[baseline], values[frame]);
        if (gone >= measure->amount)
            return (Onset){frame, baseline, frame, gone, onset.start, ONSET_SEEN};
    }
    return (Onset){.frame = -1};
}

static Onset after_rest(const Film *film, const Measure *measure, const Vec3 *values, Onset onset,
                        int arrival) {
    Onset departed = from_departure(film, measure, values, onset, arrival);
    return departed.frame >= 0 ? departed : from_last_rest(film, measure, values, onset, arrival);
}

// The first change that comes after frame `ready`, measured from `baseline` or a better one.
static Onset find_change(const Film *film, const Measure *measure, const Vec3 *values, int baseline,
                         int ready) {
    int window = measure->within > 0 ? film_frames_in(film, measure->within) : film->frame_count;
    Onset best = {.frame = -1, .baseline = -1, .nearest = -1, .start = ready};
    for (int frame = ready + 1; frame < film->frame_count; frame++) {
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
        bool arrives = false;
        int end = follow_change(film, measure, values, baseline, frame, window, &best, &arrives);
        Onset onset = {frame, baseline, frame, gone, ready, ONSET_SEEN};
        if (arrives)
            return measure->rest > 0 ? after_rest(film, measure, values, onset, end) : onset;
        frame = baseline = end;
    }
    best.outcome =
        best.nearest < 0 || best.gone < measure->amount ? ONSET_TOO_SMALL : ONSET_CUT_SHORT;
    return best;
}

static Onset restless(int start) {
    return (Onset){-1, -1, -1, 0, start, ONSET_RESTLESS};
}

static Onset find_settling(const Film *film, const Measure *measure, const Vec3 *values,
                           int start) {
    Measure moving = *measure;
    moving.rest = 0;
    Onset onset = find_change(film, &moving, values, start, start);
    if (onset.frame < 0)
        return onset;
    int frame = signal_first_still(film, values, onset.frame, measure->rest, measure->amount);
    if (frame < 0)
        return restless(onset.frame);
    onset.frame = onset.nearest = frame;
    onset.gone = vec_distance(values[onset.baseline], values[frame]);
    return onset;
}

Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start) {
    if (measure->change == CHANGE_SETTLES)
        return find_settling(film, measure, values, start);
    if (measure->rest <= 0)
        return find_change(film, measure, values, start, start);
    int first = first_rest(film, measure, values, start);
    if (first < 0)
        return restless(start);
    int last = first + film_frames_in(film, measure->rest);
    int baseline = typical_frame(values, first, last);
    for (int frame = first; frame <= last; frame++)
        baseline = better_baseline(measure, values, baseline, frame);
    return find_change(film, measure, values, baseline, last);
}

double onset_threshold(const Measure *measure, const Vec3 *values, Onset onset) {
    if (onset.baseline < 0)
        return NAN;
    double from = values[onset.baseline].x;
    bool down = change_has_direction(measure->change) ? measure->change == CHANGE_FALLS
                                                      : values[onset.nearest].x < from;
    return down ? from - measure->amount : from + measure->amount;
}
