#include "proof/invariant.h"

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
    const Vec3 *values;
    int first, end;
} Test;

static Outcome check_beats(Arena *arena, const Timing *timing) {
    int on_time = 0;
    for (int i = 0; i < timing->beat_count; i++)
        on_time += timing->beats[i].ok;
    return (Outcome){arena_format(arena, "%d of %d beats on time", on_time, timing->beat_count),
                     timing->beat_count > 0 && on_time == timing->beat_count};
}

static const char *quantity(const Test *test, double value) {
    const char *unit = signal_unit(test->signal);
    return arena_format(test->arena, "%.5g%s%s", round(value * 1e4) / 1e4 + 0.0, *unit ? " " : "",
                        unit);
}

static Outcome check_bound(const Test *test) {
    bool is_floor = test->check->kind == CHECK_AT_LEAST;
    double bound = test->check->value, worst = NAN;
    int held = 0, frames = test->end - test->first;
    for (int frame = test->first; frame < test->end; frame++) {
        double value = test->values[frame].x;
        held += is_floor ? value >= bound : value <= bound;
        worst = is_floor ? fmin(worst, value) : fmax(worst, value);
    }
    const char *found =
        arena_format(test->arena, "%s is %s %s in %d of %d frames", test->signal->name,
                     is_floor ? "at least" : "at most", quantity(test, bound), held, frames);
    if (!isnan(worst))
        found = arena_format(test->arena, "%s (%s %s)", found, is_floor ? "least" : "most",
                             quantity(test, worst));
    return (Outcome){found, held >= test->check->share * frames};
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

static Outcome check_against_other(const Test *test) {
    const Check *check = test->check;
    const Vec3 *other = test->trace->series[check->other_signal].seen;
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

// Settles a span's frames. False when it has none, as when a beat that bounds it was not seen.
static bool settle_span(Test *test, Span span) {
    const Onset *onsets = test->trace->onsets;
    test->first = span.from.measure < 0 ? span.from.frame : onsets[span.from.measure].frame;
    test->end = span.to.measure < 0 ? span.to.frame : onsets[span.to.measure].frame;
    return test->first >= 0 && test->end > test->first;
}

static const Outcome NO_FRAMES = {"it has no frames to test: a beat was not seen, or out of order",
                                  false};

static Outcome check_reversal(Test *test) {
    const Vec3 *steady = test->trace->series[test->check->signal].own;
    double there = steady[test->end - 1].x - steady[test->first].x;
    if (!settle_span(test, test->check->other_span))
        return NO_FRAMES;
    double back = steady[test->end - 1].x - steady[test->first].x;
    if (isnan(there + back))
        return unseen(test);
    return (Outcome){arena_format(test->arena, "%s goes %s, then %s", test->signal->name,
                                  quantity(test, there), quantity(test, back)),
                     there * back < 0};
}

static Outcome check_signal(Arena *arena, const Trace *trace, const Check *check) {
    Test test = {arena, trace, check, &trace->film->measures.signals[check->signal],
                 .values = trace->series[check->signal].seen};
    if (!settle_span(&test, check->span))
        return NO_FRAMES;
    switch (check->kind) {
    case CHECK_ENDS:
        return check_end(&test);
    case CHECK_FOLLOWS:
    case CHECK_STAYS_NEAR:
        return check_against_other(&test);
    case CHECK_REVERSES:
        return check_reversal(&test);
    default:
        return check_bound(&test);
    }
}

InvariantVerdict invariant_judge(Arena *arena, const Trace *trace, const Timing *timing,
                                 const Invariant *invariant) {
    InvariantVerdict verdict = {invariant, "", true};
    for (int i = 0; i < invariant->check_count; i++) {
        const Check *check = &invariant->checks[i];
        Outcome outcome = check->kind == CHECK_BEATS ? check_beats(arena, timing)
                                                     : check_signal(arena, trace, check);
        verdict.found = arena_format(arena, "%s%s%s", verdict.found, i ? "; " : "", outcome.found);
        verdict.ok = verdict.ok && outcome.ok;
    }
    return verdict;
}
