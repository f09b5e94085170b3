#include "measure/timing/internal.h"

#include <stdlib.h>

typedef struct {
    const char *found;
    bool ok;
} Outcome;

// A check with its frames settled.
typedef struct {
    Arena *arena;
    const Trace *trace;
    const Check *check;
    const Signal *signal;
    Vec3 *values, *other; // of its signal and of the one that it is held against, as they are seen
    int first, end;
} Test;

static Outcome check_beats(Arena *arena, const Timing *timing) {
    int on_time = 0, count = 0;
    for (const BeatVerdict *v = timing->beats; v < timing->beats + timing->beat_count; v++) {
        count += !v->waived;
        on_time += v->ok && !v->waived;
    }
    return (Outcome){arena_format(arena, "%d of %d beats on time", on_time, count),
                     count > 0 && on_time == count};
}

static const char *quantity(const Test *test, double value) {
    const char *unit = signal_unit(test->signal);
    return arena_format(test->arena, "%.5g%s%s", round(value * 1e4) / 1e4 + 0.0, *unit ? " " : "",
                        unit);
}

// "in 88 of 98 frames", with how many of them showed nothing.
static const char *say_frames(const Test *test, int held, int unseen) {
    int frames = test->end - test->first;
    const char *text =
        arena_format(test->arena, "in %d of %d frame%s", held, frames, frames == 1 ? "" : "s");
    return unseen ? arena_format(test->arena, "%s, and cannot be seen in %d", text, unseen) : text;
}

static Outcome check_bound(const Test *test) {
    bool is_floor = test->check->kind == CHECK_AT_LEAST;
    double bound = test->check->value, worst = NAN;
    int held = 0, unseen = 0;
    for (int frame = test->first; frame < test->end; frame++) {
        double value = test->values[frame].x;
        held += is_floor ? value >= bound : value <= bound;
        unseen += isnan(value) != 0;
        worst = is_floor ? fmin(worst, value) : fmax(worst, value);
    }
    const char *found = arena_format(test->arena, "%s is %s %s %s", test->signal->name,
                                     is_floor ? "at least" : "at most", quantity(test, bound),
                                     say_frames(test, held, unseen));
    if (!isnan(worst))
        found = arena_format(test->arena, "%s (%s %s)", found, is_floor ? "least" : "most",
                             quantity(test, worst));
    return (Outcome){found, held >= test->check->share * (test->end - test->first)};
}

static Outcome check_side(const Test *test) {
    const Check *check = test->check;
    const Vec3 *other = test->other;
    double least = NAN, sign = check->kind == CHECK_ABOVE ? 1 : -1;
    int held = 0, unseen = 0;
    for (int frame = test->first; frame < test->end; frame++) {
        double margin = sign * (test->values[frame].x - other[frame].x);
        held += margin > 0 ? margin >= check->value : check->value < 0 && margin >= check->value;
        unseen += isnan(margin) != 0;
        least = fmin(least, margin);
    }
    Arena *arena = test->arena;
    const char *found = arena_format(
        arena, "%s is %s %s%s %s", test->signal->name, sign > 0 ? "above" : "below",
        test->trace->film->measures.signals[check->other_signal].name,
        check->value != 0 ? arena_format(arena, " by %s or more", quantity(test, check->value))
                          : "",
        say_frames(test, held, unseen));
    if (!isnan(least))
        found = arena_format(arena, "%s (least %s)", found, quantity(test, least));
    return (Outcome){found, held >= check->share * (test->end - test->first)};
}

static Outcome unseen(const Test *test) {
    return (Outcome){
        arena_format(test->arena, "%s cannot be seen in every frame", test->signal->name), false};
}

static Outcome check_end(const Test *test) {
    double last = test->values[test->end - 1].x;
    if (isnan(last))
        return unseen(test);
    return (Outcome){
        arena_format(test->arena, "%s ends at %s", test->signal->name, quantity(test, last)),
        fabs(last - test->check->value) <= test->check->within};
}

static Outcome check_still(const Test *test) {
    for (int frame = test->first; frame < test->end; frame++)
        if (isnan(test->values[frame].x))
            return unseen(test);
    const Film *film = test->trace->film;
    double spread =
        signal_spread(test->trace->series[test->check->signal].own, test->first, test->end - 1);
    return (Outcome){arena_format(test->arena, "%s moves by %s from %.3f to %.3f s",
                                  test->signal->name, quantity(test, spread),
                                  film_time(film, test->first), film_time(film, test->end - 1)),
                     spread <= test->check->value};
}

static Outcome check_against_other(const Test *test) {
    const Check *check = test->check;
    const Vec3 *other = test->other;
    const char *other_name = test->trace->film->measures.signals[check->other_signal].name;
    double frames = test->end - test->first, mean = 0, other_mean = 0, furthest = 0;
    for (int frame = test->first; frame < test->end; frame++) {
        mean += test->values[frame].x / frames;
        other_mean += other[frame].x / frames;
        furthest = fmax(furthest, fabs(test->values[frame].x - other[frame].x));
    }
    if (isnan(mean + other_mean))
        return unseen(test);
    if (check->kind == CHECK_STAYS_NEAR)
        return (Outcome){arena_format(test->arena, "%s is at most %s from %s", test->signal->name,
                                      quantity(test, furthest), other_name),
                         furthest <= check->within};
    // Pearson's correlation coefficient.
    double together = 0, spread = 0, other_spread = 0;
    for (int frame = test->first; frame < test->end; frame++) {
        double a = test->values[frame].x - mean, b = other[frame].x - other_mean;
        together += a * b;
        spread += a * a;
        other_spread += b * b;
    }
    bool both_vary = spread > 1e-18 * frames && other_spread > 1e-18 * frames;
    double correlation = both_vary ? together / sqrt(spread * other_spread) : 0;
    return (Outcome){arena_format(test->arena, "%s follows %s with r = %.4f", test->signal->name,
                                  other_name, correlation),
                     correlation >= check->value};
}

// Why an event has no frame, or NULL when it has one.
static const char *why_missing(Arena *arena, const Trace *trace, Event event) {
    if (event.measure < 0 || trace->onsets[event.measure].frame >= 0)
        return NULL;
    const Film *film = trace->film;
    const Measure *measure = &film->measures.measures[event.measure];
    Obscured obscured = trace->obscured[event.measure];
    if (obscured.frame < 0)
        return arena_format(arena, "%s is not seen to happen", measure->name);
    return arena_format(
        arena, "%s is not seen, since at %.3f s %s", measure->name, film_time(film, obscured.frame),
        wording_obscured(arena, film, &film->measures.signals[measure->signal], obscured));
}

static int frame_of(const Trace *trace, Event event) {
    return (event.measure < 0 ? 0 : trace->onsets[event.measure].frame) + event.frame;
}

// Settles a span's frames. Returns why it has none, or NULL.
static const char *settle_span(Test *test, Span span) {
    const char *why = why_missing(test->arena, test->trace, span.from);
    why = why ? why : why_missing(test->arena, test->trace, span.to);
    test->first = (int)clamp(frame_of(test->trace, span.from), 0, test->trace->film->frame_count);
    test->end = (int)clamp(frame_of(test->trace, span.to), 0, test->trace->film->frame_count);
    if (!why && test->end > test->first)
        return NULL;
    return arena_format(test->arena, "it has no frames to test: %s",
                        why ? why : "its start is not before its end");
}

static Outcome check_reversal(Test *test) {
    const Series *series = &test->trace->series[test->check->signal];
    double changes[2];
    for (int k = 0; k < 2; k++) {
        const char *why = settle_span(test, k ? test->check->other_span : test->check->span);
        if (why)
            return (Outcome){why, false};
        if (isnan(test->values[test->first].x + test->values[test->end - 1].x))
            return unseen(test);
        changes[k] = series->own[test->end - 1].x - series->own[test->first].x;
    }
    return (Outcome){
        arena_format(test->arena, "%s goes %s, then %s, with the camera's part taken out",
                     test->signal->name, quantity(test, changes[0]), quantity(test, changes[1])),
        changes[0] * changes[1] < 0};
}

static const char *say_event(Arena *arena, const Trace *trace, Event event) {
    return arena_format(arena, "%s at %.3f s", event.name,
                        film_time(trace->film, frame_of(trace, event)));
}

// The first of a step's events, or with a `side` of 1 the last.
static Event extreme_event(const Trace *trace, OrderStep step, int side) {
    Event best = step.events[0];
    for (int i = 1; i < step.count; i++)
        if (side * frame_of(trace, step.events[i]) > side * frame_of(trace, best))
            best = step.events[i];
    return best;
}

// What is wrong between one step of an order and the next, or NULL.
static const char *find_disorder(Arena *arena, const Trace *trace, const OrderStep *step,
                                 double within) {
    Event before = extreme_event(trace, step[-1], 1), first = extreme_event(trace, *step, -1);
    if (frame_of(trace, first) <= frame_of(trace, before))
        return arena_format(arena, "%s is not after %s", say_event(arena, trace, first),
                            say_event(arena, trace, before));
    Event last = extreme_event(trace, *step, 1);
    if (film_time(trace->film, frame_of(trace, last) - frame_of(trace, before)) > within)
        return arena_format(arena, "%s is more than %g s after %s", say_event(arena, trace, last),
                            within, say_event(arena, trace, before));
    return NULL;
}

static Outcome check_order(Arena *arena, const Trace *trace, const Check *check) {
    const char *found = "", *fault = NULL;
    const OrderStep *end = check->steps + check->step_count;
    for (const OrderStep *step = check->steps; step < end; step++)
        for (int i = 0; i < step->count; i++) {
            const char *why = why_missing(arena, trace, step->events[i]);
            if (why)
                fault = fault ? arena_format(arena, "%s; %s", fault, why) : why;
            found = arena_format(arena, "%s%s%s", found,
                                 i        ? ", "
                                 : *found ? ", then "
                                          : "",
                                 say_event(arena, trace, step->events[i]));
        }
    for (const OrderStep *step = check->steps + 1; step < end && !fault; step++)
        fault = find_disorder(arena, trace, step, check->within);
    return (Outcome){fault ? fault : found, !fault};
}

static Outcome run_test(Test *test) {
    const char *why = settle_span(test, test->check->span);
    if (why)
        return (Outcome){why, false};
    switch (test->check->kind) {
    case CHECK_ENDS:
        return check_end(test);
    case CHECK_FOLLOWS:
    case CHECK_STAYS_NEAR:
        return check_against_other(test);
    case CHECK_REVERSES:
        return check_reversal(test);
    case CHECK_ABOVE:
    case CHECK_BELOW:
        return check_side(test);
    case CHECK_STILL:
        return check_still(test);
    default:
        return check_bound(test);
    }
}

static Outcome check_signal(Arena *arena, const Trace *trace, const Check *check) {
    const Film *film = trace->film;
    Test test = {arena,
                 trace,
                 check,
                 &film->measures.signals[check->signal],
                 series_bridged(film, &trace->series[check->signal]),
                 .other = series_bridged(film, &trace->series[check->other_signal])};
    Outcome outcome = run_test(&test);
    free(test.values);
    free(test.other);
    return outcome;
}

InvariantVerdict invariant_judge(Arena *arena, const Trace *trace, const Timing *timing,
                                 const Invariant *invariant) {
    InvariantVerdict verdict = {invariant, "", true,
                                proof_limits_waive(&trace->film->proof, invariant->name)};
    for (int i = 0; i < invariant->check_count; i++) {
        const Check *check = &invariant->checks[i];
        Outcome outcome = check->kind == CHECK_BEATS   ? check_beats(arena, timing)
                          : check->kind == CHECK_ORDER ? check_order(arena, trace, check)
                                                       : check_signal(arena, trace, check);
        verdict.found = arena_format(arena, "%s%s%s", verdict.found, i ? "; " : "", outcome.found);
        verdict.ok = verdict.ok && outcome.ok;
    }
    return verdict;
}
