#include "measure/timing/cause.h"

#include "core/base/memory.h"
#include "measure/timing/wording.h"
#include "measure/trace/action.h"
#include "measure/trace/reading.h"

#include <stdlib.h>
#include <string.h>

static const double PAUSE = 0.2; // s of stillness before a movement that is one of its own
static const double MOSTLY = 0.5;

static const Measure *measure_of(const Trace *trace, const BeatVerdict *verdict) {
    return &trace->film->measures.measures[verdict->measure];
}

static bool is_on_time(const Film *film, const BeatVerdict *verdict, int frame) {
    return frame >= 0 && beat_admits(verdict->beat, film_time(film, frame));
}

// An onset of `values` that would be on time: the measure's own, or that of a movement which starts
// from a pause there, after frame `earliest`. Its frame is -1 when there is none.
static Onset find_on_time(const Trace *trace, const BeatVerdict *verdict, const Vec3 *values,
                          int earliest) {
    const Film *film = trace->film;
    Measure measure = *measure_of(trace, verdict);
    Onset onset = onset_find(film, &measure, values, trace_search_start(trace, &measure));
    if (is_on_time(film, verdict, onset.frame))
        return onset;
    int from = film_frame(film, verdict->beat->time - verdict->beat->tolerance - 2 * PAUSE);
    from = film_clamp_frame(film, from > earliest ? from : earliest);
    if (measure.change != CHANGE_SETTLES) {
        from = signal_first_still(film, values, from, PAUSE, measure.amount / 2);
        measure.rest = 0;
    }
    if (from >= 0)
        onset = onset_find(film, &measure, values, from);
    // A slow movement can pass for a pause, so one that began early must truly have ended.
    bool goes_on = verdict->frame >= 0 && verdict->frame < onset.frame;
    if (goes_on) {
        int pause = signal_first_still(film, values, verdict->frame, PAUSE, measure.amount / 8);
        goes_on = pause < 0 || pause + film_frames_in(film, PAUSE) > onset.frame;
    }
    if (from < 0 || goes_on || !is_on_time(film, verdict, onset.frame))
        onset.frame = -1;
    return onset;
}

// The subject shows, but the parts of it that make the change do not.
static Obscured find_hidden_movers(const Trace *trace, const Signal *signal, Onset onset) {
    const Film *film = trace->film;
    Pose *from = pose_create(film), *to = pose_create(film);
    double camera_time = film_time(film, onset.frame), furthest = 0;
    pose_evaluate_from(from, film_time(film, onset.baseline), camera_time);
    pose_evaluate(to, camera_time);
    Obscured found = {onset.frame, .piece = -1};
    for (int i = 0; i < film->piece_count; i++) {
        double travel = signal->pieces[i] ? pose_piece_travel(from, to, i) : 0;
        found.piece = travel > furthest ? i : found.piece;
        furthest = fmax(furthest, travel);
    }
    bool *movers = memory_alloc((size_t)film->piece_count, sizeof *movers);
    for (int i = 0; i < film->piece_count; i++)
        movers[i] = signal->pieces[i] && pose_piece_travel(from, to, i) > MOSTLY * furthest;
    found.why = viewer_find_cover(trace->viewer, movers, onset.frame);
    if (found.piece < 0 || found.why.share < MOSTLY)
        found.frame = -1;
    free(movers);
    pose_destroy(from);
    pose_destroy(to);
    return found;
}

// The action that is on time and cannot be made out. Its frame is -1 when there is none.
static Obscured find_unseen_on_time(const Trace *trace, const BeatVerdict *verdict) {
    const Film *film = trace->film;
    int index = measure_of(trace, verdict)->signal;
    const Signal *signal = &film->measures.signals[index];
    Obscured found = trace->obscured[verdict->measure];
    if (is_on_time(film, verdict, found.frame))
        return found;
    Onset onset = find_on_time(trace, verdict, trace->series[index].own, 0);
    if (onset.frame >= 0)
        return trace_judge_onset(trace, index, onset);
    found.frame = -1;
    if (!signal->pieces || signal->kind == SIGNAL_PIXELS)
        return found;
    Vec3 *whole = series_whole_action(film, trace->context, trace->series, index);
    onset = find_on_time(trace, verdict, whole, 0);
    free(whole);
    if (onset.frame < 0)
        return found;
    found = trace_judge_onset(trace, index, onset);
    return found.frame >= 0 ? found : find_hidden_movers(trace, signal, onset);
}

static const char *say_remedy(const Signal *signal, Obscurity why) {
    switch (why.kind) {
    case OBSCURITY_OUT_OF_FRAME:
        return signal->kind == SIGNAL_PIXELS
                   ? "frame it then, by changing the camera or the cut"
                   : "frame it then, by changing the camera or the cut; to time an entrance, "
                     "measure `pixels`";
    case OBSCURITY_COVERED:
        return "clear the camera's view of it";
    case OBSCURITY_TOO_SMALL:
        return "bring the camera nearer, or narrow its `fov`";
    case OBSCURITY_TOO_DARK:
        return "light it, or raise the camera's `exposure`";
    default:
        return "set it off from its background, or lower the camera's `exposure`";
    }
}

bool cause_explain_unseen(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                          Advice *advice) {
    const Film *film = trace->film;
    const Signal *signal = &film->measures.signals[measure_of(trace, verdict)->signal];
    Obscured obscured = find_unseen_on_time(trace, verdict);
    bool on_time = obscured.frame >= 0;
    if (!on_time && verdict->frame < 0)
        obscured = trace->obscured[verdict->measure];
    if (obscured.frame < 0)
        return false;
    advice->says = arena_format(arena, "not seen: it happens %sat %.3f s, but %s",
                                on_time ? "on time, " : "", film_time(film, obscured.frame),
                                wording_obscured(arena, film, signal, obscured));
    if (verdict->frame >= 0)
        advice->says =
            arena_format(arena, "%s; the change that is measured at %.3f s is not its onset",
                         advice->says, verdict->measured);
    advice->remedy = arena_format(arena, "%s%s", on_time ? "leave its keys alone, and " : "",
                                  say_remedy(signal, obscured.why));
    advice->unseen = true;
    return true;
}

bool cause_explain_rule(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                        Advice *advice) {
    const Film *film = trace->film;
    const Measure *measure = measure_of(trace, verdict);
    Onset onset = find_on_time(trace, verdict, trace->series[measure->signal].own,
                               trace_search_start(trace, measure));
    bool is_early = verdict->frame >= 0 && verdict->frame < onset.frame;
    if (onset.frame < 0 || (!is_early && measure->rest <= 0))
        return false;
    double time = film_time(film, onset.frame);
    const char *signal = wording_subject(arena, film, measure);
    if (is_early) {
        advice->says = arena_format(arena,
                                    "%s: %s %s on time, at %.3f s, but an earlier movement meets "
                                    "the rule first",
                                    advice->says, signal, change_name(measure->change), time);
        advice->remedy = "leave its keys alone, and either take out the earlier movement or pass "
                         "over it with `after`, `until` or `within`";
    } else {
        advice->says = arena_format(
            arena, "%s: %s %s on time, at %.3f s, but is not still for %g s before that",
            verdict->frame < 0 ? "not seen" : advice->says, signal, change_name(measure->change),
            time, measure->rest);
        advice->remedy = "leave its keys alone, and either end the movement before it sooner or "
                         "shorten `rest`";
    }
    return true;
}

bool cause_explain_scored_time(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                               Advice *advice) {
    const Film *film = trace->film;
    int index = measure_of(trace, verdict)->signal;
    const Signal *signal = &film->measures.signals[index];
    int due = film_clamp_frame(film, film_frame(film, verdict->beat->time));
    bool *subject = ARENA_NEW(arena, bool, film->piece_count);
    signal_mark_subject(film, signal, subject);
    if (verdict->frame >= 0 || !memchr(subject, true, (size_t)film->piece_count))
        return false;
    Obscured obscured = trace_judge_onset(trace, index, (Onset){.frame = due});
    // What `pixels` waits for may rightly be behind an actor until keys bring it out.
    if (obscured.frame < 0 ||
        (signal->kind == SIGNAL_PIXELS && obscured.why.kind == OBSCURITY_COVERED &&
         film->pieces[obscured.why.cover].actor >= 0))
        return false;
    advice->says = arena_format(arena, "%s; at the scored time there is nothing to see, since %s",
                                advice->says, wording_obscured(arena, film, signal, obscured));
    advice->remedy = say_remedy(signal, obscured.why);
    advice->unseen = true;
    return true;
}

const char *cause_of_false_change(Arena *arena, const Trace *trace, const BeatVerdict *verdict) {
    const Film *film = trace->film;
    const Measure *measure = measure_of(trace, verdict);
    const Signal *signal = &film->measures.signals[measure->signal];
    Onset onset = find_on_time(trace, verdict, trace->series[measure->signal].seen, 0);
    if (onset.frame < 0)
        onset = onset_find(film, measure, trace->series[measure->signal].seen,
                           trace_search_start(trace, measure));
    if (onset.frame < 0)
        return NULL;
    const char *opening = arena_format(arena, "the change in the picture at %.3f s comes from",
                                       film_time(film, onset.frame));
    if (!view_equal(view_of_frame(film, onset.frame - 1), view_of_frame(film, onset.frame)))
        return arena_format(arena, "%s the camera", opening);
    if (!signal->pieces)
        return NULL;
    Obscurity now = viewer_find_cover(trace->viewer, signal->pieces, onset.frame);
    Obscurity before = viewer_find_cover(trace->viewer, signal->pieces, onset.baseline);
    int cover = now.share >= before.share ? now.cover : before.cover;
    if (cover >= 0 && now.share != before.share)
        return arena_format(arena, "%s %s passing in front", opening, film->pieces[cover].name);
    return arena_format(arena, "%s the frame's edge", opening);
}
