
#include "measure/timing/timing.h"

#include <string.h>

const char *wording_group(Arena *arena, const Film *film, const bool *pieces) {
    const Piece *first = NULL, *last = NULL;
    int count = 0;
    for (int i = 0; i < film->piece_count; i++)
        if (pieces[i]) {
            last = &film->pieces[i];
            first = count++ ? first : last;
        }
    if (!first)
        return "no part";
    const Actor *actor = first->actor < 0 ? NULL : &film->actors[first->actor];
    if (actor && last->actor == first->actor && count == actor->rig->part_count)
        return actor->name;
    if (count == 1)
        return first->name;
    return count == 2 ? arena_format(arena, "%s and %s", first->name, last->name)
                      : arena_format(arena, "%s and %d other parts", first->name, count - 1);
}

static const char *say_landmark(Arena *arena, const Film *film, const Landmark *landmark) {
    if (landmark->actor < 0)
        return arena_format(arena, "[%g, %g, %g]", landmark->at.x, landmark->at.y, landmark->at.z);
    const Actor *actor = &film->actors[landmark->actor];
    return arena_format(arena, "%s.%s", actor->name, actor->rig->points[landmark->point].name);
}

static const char *say_signal(Arena *arena, const Film *film, const Signal *signal) {
    const char *group = signal->pieces ? wording_group(arena, film, signal->pieces) : "";
    const char *points[3] = {"", "", ""};
    for (int i = 0; i < signal_landmark_count(signal); i++)
        points[i] = say_landmark(arena, film, &signal->landmarks[i]);
    switch (signal->kind) {
    case SIGNAL_PIXELS:
        return arena_format(arena, "the visible area of %s", group);
    case SIGNAL_CENTROID:
        return arena_format(arena, "the centroid of %s", group);
    case SIGNAL_TOP:
        return arena_format(arena, "the top of %s", group);
    case SIGNAL_POSITION:
        return arena_format(arena, "the position of %s", points[0]);
    case SIGNAL_DIRECTION:
        return arena_format(arena, "the direction from %s to %s", points[0], points[1]);
    case SIGNAL_ANGLE:
        return arena_format(arena, "the angle at %s between %s and %s", points[1], points[0],
                            points[2]);
    case SIGNAL_PLACE: // no measure has these
    case SIGNAL_CHANNEL:
        break;
    }
    return signal->name;
}

const char *wording_subject(Arena *arena, const Film *film, const Measure *measure) {
    const Signal *signal = &film->measures.signals[measure->signal];
    if (strcmp(signal->name, measure->name) != 0)
        return signal->name;
    const char *text = say_signal(arena, film, signal);
    return signal->axis < 0 ? text : arena_format(arena, "%s in %c", text, 'x' + signal->axis);
}

const char *wording_amount(Arena *arena, const Film *film, const Measure *measure, double amount) {
    return arena_format(arena, fabs(amount) < 1000 ? "%.3g %s" : "%.0f %s", amount,
                        signal_unit(&film->measures.signals[measure->signal]));
}

const char *wording_verb(const Measure *measure) {
    return change_name(measure->change == CHANGE_SETTLES ? CHANGE_MOVES : measure->change);
}

const char *wording_rule(Arena *arena, const Film *film, const Measure *measure) {
    const char *unit = signal_unit(&film->measures.signals[measure->signal]);
    const char *text = arena_format(arena, "%s %s by %g %s", wording_subject(arena, film, measure),
                                    wording_verb(measure), measure->amount, unit);
    if (measure->within > 0)
        text = arena_format(arena, "%s within %g s", text, measure->within);
    if (measure->until > 0)
        text = arena_format(arena, "%s, and goes on to %g %s", text, measure->until, unit);
    if (measure->change == CHANGE_SETTLES)
        text = arena_format(arena, "%s, and then keeps within that for %g s", text, measure->rest);
    else if (measure->rest > 0)
        text = arena_format(arena, "once still for %g s, %s", measure->rest, text);
    if (measure->after >= 0)
        text =
            arena_format(arena, "after %s, %s", film->measures.measures[measure->after].name, text);
    return text;
}

const char *wording_obscured(Arena *arena, const Film *film, const Signal *signal,
                             Obscured obscured) {
    bool *pieces = ARENA_NEW(arena, bool, film->piece_count);
    if (obscured.piece >= 0)
        pieces[obscured.piece] = true;
    else
        signal_mark_subject(film, signal, pieces);
    if (!memchr(pieces, true, (size_t)film->piece_count))
        return "its actor has no part to be seen by";
    const char *subject = wording_group(arena, film, pieces);
    const char *is = strstr(subject, " and ") ? "are" : "is";
    switch (obscured.why.kind) {
    case OBSCURITY_OUT_OF_FRAME:
        return arena_format(arena, "%s %s out of frame in the shot '%s'", subject, is,
                            film->shots[film_shot(film, obscured.frame)].name);
    case OBSCURITY_COVERED:
        return arena_format(arena, "%s %s hidden behind %s", subject, is,
                            film->pieces[obscured.why.cover].name);
    case OBSCURITY_TOO_SMALL:
        return arena_format(arena, "%s %s too small to make out", subject, is);
    case OBSCURITY_TOO_DARK:
        return arena_format(arena, "%s %s too dark to make out", subject, is);
    default:
        return arena_format(arena, "%s %s too like the background to make out", subject, is);
    }
}

enum { MOST_TIMES_LISTED = 6 };

const char *lead_place(Arena *arena, const Attribution *lead) {
    int first = lead->lines[0], last = lead->lines[lead->count - 1];
    return first == last ? arena_format(arena, "%s:%d", lead->file, first)
                         : arena_format(arena, "%s:%d-%d", lead->file, first, last);
}

const char *lead_times(Arena *arena, const Attribution *lead) {
    if (lead->count > MOST_TIMES_LISTED)
        return arena_format(arena, "all %d from %g to %g s", lead->count, lead->times[0],
                            lead->times[lead->count - 1]);
    const char *text = arena_format(arena, "at %g", lead->times[0]);
    for (int i = 1; i < lead->count; i++)
        text = arena_format(arena, "%s%s %g", text, i < lead->count - 1 ? "," : " and",
                            lead->times[i]);
    return arena_format(arena, "%s s", text);
}
