#include "measure/trace/trace.h"

#include "core/base/memory.h"

#include <stdlib.h>

static const double PAUSE = 0.25; // s of stillness that part one movement from the next
static const double REVEAL = 0.5; // s after an onset of `pixels`, for its subject to come into view
enum { MOST_PICTURES = 8 };       // that are judged for one measure

// Of a subject that the id pass does not show: its group, or the point that is most hidden.
static Obscured find_cover(const Trace *trace, const Signal *signal, int frame) {
    if (signal->pieces)
        return (Obscured){frame, viewer_find_cover(trace->viewer, signal->pieces, frame), -1};
    Obscured worst = {frame, {.cover = -1}, -1};
    bool *alone = memory_alloc((size_t)trace->film->piece_count, sizeof *alone);
    for (int i = 0; i < signal_landmark_count(signal); i++) {
        int piece = signal->landmarks[i].piece;
        if (piece < 0)
            continue;
        alone[piece] = true;
        Obscurity why = viewer_find_cover(trace->viewer, alone, frame);
        alone[piece] = false;
        if (why.share > worst.why.share)
            worst = (Obscured){frame, why, piece};
    }
    free(alone);
    return worst;
}

// What comes into view or leaves it is judged where most of it shows.
static int fullest_frame(const Trace *trace, const Series *series, Onset onset) {
    int best = onset.frame;
    int last = film_clamp_frame(trace->film, onset.frame + film_frame(trace->film, REVEAL));
    int first = film_clamp_frame(trace->film, onset.frame - film_frames_in(trace->film, REVEAL));
    for (int frame = first; frame <= last; frame++)
        best = series->seen[frame].x > series->seen[best].x ? frame : best;
    return best;
}

Obscured trace_judge_onset(const Trace *trace, int index, Onset onset) {
    const Film *film = trace->film;
    const Signal *signal = &film->measures.signals[index];
    const Series *series = &trace->series[index];
    int frame = series_next_visible(film, series, onset.frame);
    if (frame == film->frame_count || frame > onset.frame + film_frame(film, SERIES_GRACE)) {
        Obscured hidden = find_cover(trace, signal, onset.frame);
        if (hidden.why.kind == OBSCURITY_NONE) // it slips between the pixels of the id pass
            hidden.why.kind = OBSCURITY_TOO_SMALL;
        return hidden;
    }
    if (signal->kind == SIGNAL_PIXELS)
        frame = fullest_frame(trace, series, onset);
    bool *subject = memory_alloc((size_t)film->piece_count, sizeof *subject);
    signal_mark_subject(film, signal, subject);
    Obscurity why = viewer_make_out(trace->viewer, subject, frame);
    free(subject);
    return (Obscured){why.kind == OBSCURITY_NONE ? -1 : onset.frame, why, -1};
}

// Where the search goes on after an onset that could not be made out, or -1 when it ends there. A
// movement that is over before its subject is seen again counts for nothing. One that is then still
// under way is the beat, and the rest of it must not be taken for a late one.
static int resume_after(const Trace *trace, const Measure *measure, Onset onset, int start) {
    const Film *film = trace->film;
    const Series *series = &trace->series[measure->signal];
    int back = series_next_visible(film, series, onset.frame);
    if (back == film->frame_count)
        return -1;
    if (back <=
        onset.frame + film_frame(film, SERIES_GRACE)) // it is in the picture, but dark or small
        return signal_first_still(film, series->own, onset.frame, PAUSE, measure->amount / 2);
    int before = film_clamp_frame(film, back - film_frames_in(film, PAUSE));
    bool under_way =
        signal_spread(series->own, before, back) >= measure->amount / 2 &&
        onset_change(measure, series->own[onset.baseline], series->own[back]) >= measure->amount;
    // A measure that waits for a rest does not mean the movement that its subject enters with.
    bool is_entrance = measure->rest > 0 && series_next_visible(film, series, start) == back;
    if (under_way && !is_entrance)
        return -1;
    int rested = back - film_frame(film, measure->rest);
    return rested > onset.frame ? rested : onset.frame;
}

static void find_onset(Trace *trace, int index) {
    const Film *film = trace->film;
    const Measure *measure = &film->measures.measures[index];
    const Series *series = &trace->series[measure->signal];
    int start = trace_search_start(trace, measure);
    Onset *onset = &trace->onsets[index], first = onset_find(film, measure, series->own, start);
    Obscured *obscured = &trace->obscured[index];
    obscured->frame = -1;
    *onset = first;
    for (int pictures = 0; onset->frame >= 0 && pictures < MOST_PICTURES;) {
        Obscured found = trace_judge_onset(trace, measure->signal, *onset);
        if (found.frame < 0) {
            onset->frame = onset->nearest = series_next_visible(film, series, onset->frame);
            return;
        }
        *obscured = obscured->frame < 0 ? found : *obscured;
        pictures += series->visible[onset->frame];
        int from = resume_after(trace, measure, *onset, start);
        if (from < 0)
            break;
        *onset = onset_find(film, measure, series->own, from);
    }
    if (obscured->frame >= 0)
        *onset =
            (Onset){-1, first.baseline, first.nearest, first.gone, first.start, ONSET_OBSCURED};
}

int trace_search_start(const Trace *trace, const Measure *measure) {
    const Measure *measures = trace->film->measures.measures;
    for (int before = measure->after; before >= 0; before = measures[before].after) {
        if (trace->onsets[before].frame >= 0)
            return trace->onsets[before].frame;
        if (trace->obscured[before].frame >= 0)
            return trace->obscured[before].frame;
    }
    return 0;
}

Trace *trace_create(const Film *film, RenderContext *context, Progress progress) {
    size_t count = (size_t)film->measures.measure_count;
    Trace *trace = memory_alloc(1, sizeof *trace);
    *trace = (Trace){film,
                     context,
                     viewer_create(film, context_options(context)),
                     series_create(film, context, progress),
                     memory_alloc(count, sizeof(Onset)),
                     memory_alloc(count, sizeof(Obscured))};
    for (int i = 0; i < film->measures.measure_count; i++)
        find_onset(trace, i);
    return trace;
}

void trace_destroy(Trace *trace) {
    series_destroy(trace->series, trace->film->measures.signal_count);
    viewer_destroy(trace->viewer);
    free(trace->onsets);
    free(trace->obscured);
    free(trace);
}
