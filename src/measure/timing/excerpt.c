#include "measure/timing/excerpt.h"

#include <string.h>

// Keys from `first` to `last`, both included.
typedef struct {
    int first, last;
} KeyRun;

static bool is_under_way(Excerpt excerpt, const Step *step, int foot) {
    return step->foot == foot && step->lift < excerpt.to && step->land > excerpt.from;
}

bool excerpt_has_step(Excerpt excerpt, const Mover *mover) {
    const Actor *actor = &excerpt.film->actors[mover->actor];
    for (int i = 0; i < actor->step_count; i++)
        if (is_under_way(excerpt, &actor->steps[i], mover->foot))
            return true;
    return false;
}

static Attribution lead_of_steps(Arena *arena, Excerpt excerpt, const Actor *actor, int foot) {
    double *times = ARENA_NEW(arena, double, 2 * actor->step_count);
    int *lines = ARENA_NEW(arena, int, 2 * actor->step_count);
    Attribution lead = {
        arena_format(arena, "%s.steps.%s", actor->name, actor->rig->feet[foot].name),
        .times = times, .lines = lines};
    for (const Step *step = actor->steps; step < actor->steps + actor->step_count; step++) {
        if (!is_under_way(excerpt, step, foot))
            continue;
        lead.file = step->origin.file;
        for (int landing = 0; landing <= 1; landing++) {
            times[lead.count] = landing ? step->land : step->lift;
            lines[lead.count++] = step->origin.line;
        }
        if (step->under != step->land)
            lead.note = "move `under` too";
    }
    return lead;
}

static Attribution lead_of_one(Arena *arena, const char *channel, Origin origin, double time) {
    return (Attribution){channel, origin.file, arena_copy(arena, &time, 1, sizeof time),
                         arena_copy(arena, &origin.line, 1, sizeof origin.line), .count = 1};
}

static Attribution lead_of_line(Arena *arena, const Film *film, const Track *track) {
    const Line *line = film->audio.lines;
    while (strcmp(line->name, track->writing.name) != 0)
        line++;
    return lead_of_one(arena, arena_format(arena, "lines.%s", line->name), track->origin,
                       line->time);
}

// Whether the curve goes up (1) or down (-1) from the key to the next, or neither.
static int heading(const Key *key) {
    return (key[1].value > key->value) - (key[1].value < key->value);
}

// How far the curve goes, there and back, in the part of a key's span that is in the excerpt.
static double change_in(Curve curve, const Key *key, Excerpt excerpt) {
    double from = fmax(key->time, excerpt.from), to = fmin(key[1].time, excerpt.to);
    double middle = curve_at(curve, (from + to) / 2);
    return to > from ? fabs(middle - curve_at(curve, from)) + fabs(curve_at(curve, to) - middle)
                     : 0;
}

// The span that changes most in the excerpt, and its curve; an empty run if none changes. The
// tracks of a list of poses all have a key for each entry.
static KeyRun busiest_span(Excerpt excerpt, const Mover *mover, Curve *busiest) {
    KeyRun run = {0, -1};
    double most = 0;
    for (int i = 0; i < mover->count; i++) {
        Curve curve = excerpt.film->actors[mover->actor].tracks.items[mover->tracks[i]].curve;
        for (int key = 0; key + 1 < curve.count; key++) {
            double change = change_in(curve, &curve.keys[key], excerpt);
            if (change > most) {
                most = change;
                run = (KeyRun){key, key + 1};
                *busiest = curve;
            }
        }
    }
    return run;
}

// A wave can move a figure after its keys have come to rest; those are then the last that changed.
static KeyRun last_change(Curve curve, double before) {
    for (int i = curve.count - 2; i >= 0; i--)
        if (curve.keys[i].time < before && heading(&curve.keys[i]))
            return (KeyRun){i, i + 1};
    return (KeyRun){0, 0};
}

static bool flows_through(const Key *key) {
    return heading(key) && heading(key - 1) == heading(key) && key[-1].ease != EASE_HOLD &&
           key->ease != EASE_HOLD;
}

// A movement keeps its shape only if it is shifted whole, from one rest or turn to the next.
static KeyRun whole_movement(Curve curve, KeyRun run) {
    if (run.first == run.last)
        return run;
    while (run.first > 0 && flows_through(&curve.keys[run.first]))
        run.first--;
    while (run.last + 1 < curve.count && flows_through(&curve.keys[run.last]))
        run.last++;
    run.first += curve.keys[run.first].ease == EASE_HOLD; // its time does not matter
    return run;
}

// Keys must stay in order, so those that the shifted ones would pass have to move or go.
static const char *note_obstacles(Arena *arena, Curve curve, KeyRun run, double shift) {
    int step = shift < 0 ? -1 : 1, edge = shift < 0 ? run.first : run.last, count = 0;
    for (int i = edge + step; i >= 0 && i < curve.count; i += step)
        count += fabs(curve.keys[i].time - curve.keys[edge].time) <= fabs(shift) + 1e-9;
    if (!count)
        return NULL;
    if (count == 1)
        return arena_format(arena, "the key at %g s is in the way", curve.keys[edge + step].time);
    return arena_format(arena, "the %d keys %s are in the way", count,
                        shift < 0 ? "before" : "after");
}

Attribution excerpt_lead(Arena *arena, Excerpt excerpt, const Mover *mover) {
    const Actor *actor = &excerpt.film->actors[mover->actor];
    const Track *track = &actor->tracks.items[mover->tracks[0]];
    if (excerpt_has_step(excerpt, mover))
        return lead_of_steps(arena, excerpt, actor, mover->foot);
    if (track->writing.as == WRITTEN_LINE)
        return lead_of_line(arena, excerpt.film, track);
    Curve curve = track->curve;
    KeyRun run = busiest_span(excerpt, mover, &curve);
    bool is_level = run.last < 0;
    run = whole_movement(curve, is_level ? last_change(curve, excerpt.to) : run);
    int count = run.last - run.first + 1;
    double *times = ARENA_NEW(arena, double, count);
    int *lines = ARENA_NEW(arena, int, count);
    for (int i = 0; i < count; i++) {
        const Key *key = &curve.keys[run.first + i];
        times[i] = key->time;
        lines[i] = key->line ? key->line : track->origin.line;
    }
    const char *note = mover->foot >= 0 ? "no step or key of the body leads to these"
                       : is_level && mover_swings(excerpt.film, mover)
                           ? "this wave is already swinging: change its weight or its phase"
                           : note_obstacles(arena, curve, run, excerpt.shift);
    return (Attribution){arena_format(arena, "%s.%s", actor->name, track->writing.name),
                         track->writing.file,
                         times,
                         lines,
                         count,
                         .note = note};
}
