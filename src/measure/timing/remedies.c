#include "measure/timing/internal.h"

#include <string.h>

enum { MOST_BEATS_NAMED = 8 };

// Beats often share keys, such as a path's, so a shift for each would undo the others.
static bool miss_together(const Timing *timing) {
    return timing->mistimed_count > 1;
}

static bool share_a_key(const Attribution *a, const Attribution *b) {
    return !strcmp(a->channel, b->channel) && a->times[0] <= b->times[b->count - 1] &&
           b->times[0] <= a->times[a->count - 1];
}

static bool share_keys(const Advice *a, const Advice *b) {
    for (int i = 0; i < a->lead_count; i++)
        for (int k = 0; k < b->lead_count; k++)
            if (share_a_key(&a->leads[i], &b->leads[k]))
                return true;
    return false;
}

// Of two remedies for the same keys, the one of higher rank stands.
static int rank(const BeatVerdict *verdict) {
    return 2 * !verdict->waived + verdict->advice->mistimed;
}

// Whether the remedy of `verdict` would change keys that the one of `other` must move.
static bool must_yield(const BeatVerdict *verdict, const BeatVerdict *other) {
    if (other == verdict || !other->advice || !share_keys(verdict->advice, other->advice))
        return false;
    bool ranks_lower = rank(verdict) != rank(other) ? rank(verdict) < rank(other) : other < verdict;
    return ranks_lower && (verdict->advice->shift != 0 || other->advice->shift != 0);
}

static void yield_shared_keys(Arena *arena, const Timing *timing, const BeatVerdict *verdict) {
    Advice *advice = verdict->advice;
    for (const BeatVerdict *v = timing->beats; v < timing->beats + timing->beat_count; v++) {
        if (!must_yield(verdict, v))
            continue;
        advice->waits_for = v->beat->name;
        advice->by_hand =
            arena_format(arena, "mend %s first, since the same keys move both", v->beat->name);
        advice->shift = 0;
        advice->lead_count = 0;
        return;
    }
}

void remedies_find(Arena *arena, const Trace *trace, Timing *timing) {
    BeatVerdict *end = timing->beats + timing->beat_count;
    for (BeatVerdict *v = timing->beats; v < end; v++) {
        if (v->ok)
            continue;
        v->advice = miss_explain(arena, trace, timing, v);
        timing->mistimed_count += beat_is_mistimed(v);
        if (!timing->mend_first && !v->waived && !v->advice->mistimed && !v->advice->waits_for)
            timing->mend_first = v->beat->name;
    }
    for (BeatVerdict *v = timing->beats; v < end; v++) {
        if (!v->advice || v->advice->by_hand)
            continue;
        bool conforms = miss_together(timing) && beat_is_mistimed(v);
        miss_find_keys(arena, trace, v, !conforms);
        v->advice->waits_for = conforms ? timing->mend_first : NULL;
    }
    for (BeatVerdict *v = timing->beats; v < end; v++)
        if (v->advice && v->advice->lead_count)
            yield_shared_keys(arena, timing, v);
    remedies_word(arena, timing, "dowel conform");
}

static const char *say_conform(Arena *arena, const Timing *timing, const BeatVerdict *verdict) {
    double late = beat_lateness(verdict);
    int others = timing->mistimed_count - 1;
    return arena_format(
        arena, "%srun `%s`, which moves this beat %.3f s %s, and lands the %s with it",
        timing->mend_first ? arena_format(arena, "mend %s, and then ", timing->mend_first) : "",
        timing->conform, fabs(late), late > 0 ? "earlier" : "later",
        others == 1 ? "other that misses" : arena_format(arena, "%d others that miss", others));
}

static const char *say_choices(Arena *arena, const Timing *timing, const BeatVerdict *verdict) {
    const Advice *advice = verdict->advice;
    const char *text = advice->by_hand;
    if (advice->moment)
        text =
            arena_format(arena, "%s, or the moment %s (%s:%d), by which they are all given", text,
                         advice->moment, advice->moment_origin.file, advice->moment_origin.line);
    if (beat_is_mistimed(verdict) && timing->conform)
        text = arena_format(arena,
                            "%s; or run `%s`, which also moves the voice, cuts and other actors",
                            text, timing->conform);
    return text;
}

void remedies_word(Arena *arena, Timing *timing, const char *conform) {
    bool advised = miss_together(timing) || (timing->mistimed_count && !timing->mend_first);
    timing->conform = advised ? conform : NULL;
    for (const BeatVerdict *v = timing->beats; v < timing->beats + timing->beat_count; v++)
        if (v->advice)
            v->advice->remedy =
                v->advice->by_hand ? say_choices(arena, timing, v) : say_conform(arena, timing, v);
}

// "looks_back, comes and lies_down"
static const char *list_mistimed(Arena *arena, const Timing *timing) {
    const char *text = "";
    int count = timing->mistimed_count, named = 0;
    for (const BeatVerdict *v = timing->beats; named < count && named < MOST_BEATS_NAMED; v++) {
        if (!beat_is_mistimed(v))
            continue;
        const char *joint = !named ? "" : named == count - 1 ? " and " : ", ";
        text = arena_format(arena, "%s%s%s", text, joint, v->beat->name);
        named++;
    }
    return named < count ? arena_format(arena, "%s and %d more", text, count - named) : text;
}

const char *remedies_say_together(Arena *arena, const Timing *timing) {
    if (!miss_together(timing))
        return NULL;
    return arena_format(
        arena,
        "%s miss together. %s the whole film to land them all:", list_mistimed(arena, timing),
        timing->mend_first ? arena_format(arena, "Mend %s, and then retime", timing->mend_first)
                           : "Retime");
}
