#include "measure/timing/miss.h"

#include "measure/timing/attribution.h"
#include "measure/timing/cause.h"
#include "measure/timing/wording.h"

#include <stdlib.h>

// Seconds round an onset, and round the scored time of a beat with none, in which keys are sought.
static const double BEFORE_ONSET = 0.25, AFTER_ONSET = 0.1, ROUND_SCORE = 0.5;

typedef struct {
    Arena *arena;
    const Trace *trace;
    const Film *film;
    const BeatVerdict *verdict;
    const Measure *measure;
    const Vec3 *values;
    Onset onset;
} Miss;

static int frame_inside(const Film *film, double time) {
    return film_clamp_frame(film, film_frame(film, time));
}

// The beat that this one is `after`, if this one would be on time when that one was.
static const BeatVerdict *find_cause(const Miss *miss, const Timing *timing) {
    for (const BeatVerdict *v = timing->beats; v < timing->beats + timing->beat_count; v++) {
        if (v->ok || v->measure < 0 || v->measure != miss->measure->after)
            continue;
        Onset onset = onset_find(miss->film, miss->measure, miss->values,
                                 frame_inside(miss->film, v->beat->time));
        if (onset.frame >= 0 &&
            beat_admits(miss->verdict->beat, film_time(miss->film, onset.frame)))
            return v;
    }
    return NULL;
}

static const char *say_how_far(const Miss *miss) {
    const Beat *beat = miss->verdict->beat;
    double late = beat_lateness(miss->verdict);
    int frames = abs(miss->verdict->frame - film_frame(miss->film, beat->time));
    return arena_format(miss->arena, "%.3f s (%d frame%s) %s, which is %.3f s past its tolerance",
                        fabs(late), frames, frames == 1 ? "" : "s", late > 0 ? "late" : "early",
                        fabs(late) - beat->tolerance);
}

static const char *say_how_near(const Miss *miss) {
    Arena *arena = miss->arena;
    const Film *film = miss->film;
    const Measure *measure = miss->measure;
    Onset onset = miss->onset;
    const char *signal = wording_subject(arena, film, measure);
    bool rested =
        measure->rest > 0 && measure->change != CHANGE_SETTLES && onset.outcome != ONSET_RESTLESS;
    const char *opening =
        arena_format(arena, "not seen: from %s%.3f s on, %s", rested ? "its first rest at " : "",
                     film_time(film, onset.start), signal);
    if (onset.outcome == ONSET_RESTLESS)
        return arena_format(arena, "%s is never still for %g s", opening, measure->rest);
    const char *verb = wording_verb(measure);
    if (onset.gone < 1e-9)
        return arena_format(arena, "%s never %s", opening, verb);
    bool cut_short = onset.outcome == ONSET_CUT_SHORT;
    double needed = cut_short ? measure->until : measure->amount;
    return arena_format(arena, "%s %s by at most %s, at %.3f s: %.0f%% of the %s %s", opening, verb,
                        wording_amount(arena, film, measure, onset.gone),
                        film_time(film, onset.nearest), floor(100 * onset.gone / needed),
                        wording_amount(arena, film, measure, needed),
                        cut_short ? "of `until`" : "needed");
}

static Inquiry round_onset(const Miss *miss) {
    const Film *film = miss->film;
    int frame = miss->onset.frame;
    int first = frame_inside(film, miss->verdict->measured - BEFORE_ONSET);
    int last = frame_inside(film, miss->verdict->measured + AFTER_ONSET);
    first = (int)clamp(first, miss->onset.baseline, frame - 1);
    // Not past the point where a quick movement turns back.
    int end = frame;
    while (end < last && onset_change(miss->measure, miss->values[first], miss->values[end + 1]) >
                             onset_change(miss->measure, miss->values[first], miss->values[end]))
        end++;
    return (Inquiry){miss->measure, first, end, frame, .shift = -beat_lateness(miss->verdict)};
}

// It ends where the signal is furthest from where it began, or as late as it can.
static Inquiry round_score(const Miss *miss) {
    const Beat *beat = miss->verdict->beat;
    double reach = fmax(beat->tolerance, ROUND_SCORE);
    int first = frame_inside(miss->film, beat->time - reach);
    int last = frame_inside(miss->film, beat->time + reach);
    double furthest = 1e-9;
    for (int frame = last; frame > first; frame--) {
        double distance = vec_distance(miss->values[first], miss->values[frame]);
        if (distance >= furthest) {
            furthest = distance;
            last = frame;
        }
    }
    return (Inquiry){miss->measure, first, last, frame_inside(miss->film, beat->time),
                     .either_way = true};
}

static const char *say_remedy(const Miss *miss, const Advice *advice) {
    bool seen = miss->onset.frame >= 0;
    if (!advice->lead_count)
        return seen ? "no one channel makes the change: check the measure, and the score"
                    : "no key moves what is measured round the scored time: add some, or change "
                      "the measure";
    if (!seen)
        return "change the measure, or these keys round the scored time";
    return arena_format(miss->arena, "move these keys %.3f s %s", fabs(advice->shift),
                        advice->shift < 0 ? "earlier" : "later");
}

// With what else is wrong, for a beat that has no onset.
static const char *say_miss(const Miss *miss) {
    if (miss->verdict->frame >= 0)
        return say_how_far(miss);
    const char *says = say_how_near(miss);
    const char *also = cause_of_false_change(miss->arena, miss->trace, miss->verdict);
    return also ? arena_format(miss->arena, "%s; %s", says, also) : says;
}

// A subject that comes to rest on time, with too little of the film left to show that it stays so.
static bool explain_early_end(const Miss *miss, Advice *advice) {
    const Film *film = miss->film;
    const Measure *measure = miss->measure;
    if (measure->change != CHANGE_SETTLES || miss->onset.outcome != ONSET_RESTLESS)
        return false;
    int last = film->frame_count - 1, first = last;
    while (first > miss->onset.start &&
           signal_spread(miss->values, first - 1, last) < measure->amount)
        first--;
    const Beat *beat = miss->verdict->beat;
    if (first == last || fabs(film_time(film, first) - beat->time) > beat->tolerance)
        return false;
    advice->says = arena_format(
        miss->arena,
        "not seen: %s comes to rest at %.3f s, but the film ends before it has been still for %g s",
        wording_subject(miss->arena, film, measure), film_time(film, first), measure->rest);
    advice->remedy =
        "leave its keys alone, and lengthen `duration` or shorten the measure's `rest`";
    return true;
}

const Advice *miss_explain(Arena *arena, const Trace *trace, const Timing *timing,
                           const BeatVerdict *verdict) {
    const Film *film = trace->film;
    Advice *advice = ARENA_NEW(arena, Advice, 1);
    if (verdict->measure < 0) {
        advice->says = "not measured: it has no rule under `measures`";
        advice->remedy = arena_format(arena, "add one, or remove the beat at %s:%d",
                                      verdict->beat->origin.file, verdict->beat->origin.line);
        return advice;
    }
    const Measure *measure = &film->measures.measures[verdict->measure];
    Miss miss = {arena,
                 trace,
                 film,
                 verdict,
                 measure,
                 trace->series[measure->signal].own,
                 trace->onsets[verdict->measure]};
    advice->rule = wording_rule(arena, film, measure);
    advice->rule_origin = measure->origin;
    if (cause_explain_unseen(arena, trace, verdict, advice))
        return advice;
    advice->says = say_miss(&miss);
    const BeatVerdict *cause = find_cause(&miss, timing);
    if (cause) {
        advice->waits_for = cause->beat->name;
        advice->remedy = arena_format(
            arena, "mend %s: this beat misses only because it is looked for after that one",
            advice->waits_for);
        return advice;
    }
    if (explain_early_end(&miss, advice) || cause_explain_rule(arena, trace, verdict, advice) ||
        cause_explain_scored_time(arena, trace, verdict, advice))
        return advice;
    Inquiry inquiry = verdict->frame >= 0 ? round_onset(&miss) : round_score(&miss);
    advice->lead_count = attribution_find(arena, trace, inquiry, &advice->leads);
    advice->shift = advice->lead_count ? inquiry.shift : 0;
    advice->remedy = say_remedy(&miss, advice);
    return advice;
}
