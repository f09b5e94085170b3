
#include "core/base/memory.h"
#include "film/pose/contact.h"

#include <stdlib.h>

// A foot within the planted band has touched once it meets the ground, or slows to this share of
// its fastest fall: keys may leave it a hair above the ground.
static const double RESTING_SHARE = 0.02;
static const double INSTANT = 1e-6; // s, over which a speed is measured
static const double GRAVITY = 9.81; // m/s²
enum { SUBSTEPS = 8, LOOKAHEAD_FRAMES = 6, HALVINGS = 16 };

// One foot or other part, followed through the film.
typedef struct {
    int piece, foot;
    const bool *against; // what it strikes, by piece; NULL for the ground
    double margin;       // m: it is taken to reach this much lower than it is drawn
    double band;         // m: this near, it has landed
    double clearance;    // in the last frame
    double fastest;      // fall since it was last planted, in m/s
} TouchWatch;

typedef struct {
    const Film *film;
    Footing *footing;
    Pose *probe; // for moments between frames
} Finder;

static Contact contact_in(const Finder *finder, const TouchWatch *watch, const Pose *pose) {
    Contact contact = watch->against ? footing_contact_against(finder->footing, pose, watch->piece,
                                                               watch->against)
                                     : footing_piece_contact(finder->footing, pose, watch->piece);
    contact.clearance -= watch->margin;
    return contact;
}

static Contact contact_at(const Finder *finder, const TouchWatch *watch, double time) {
    pose_evaluate_only(finder->probe, finder->film->pieces[watch->piece].actor, time);
    if (watch->against)
        pose_place_owners(finder->probe, watch->against);
    return contact_in(finder, watch, finder->probe);
}

static bool has_touched(const Finder *finder, TouchWatch *watch, double time) {
    double clearance = contact_at(finder, watch, time).clearance;
    if (clearance <= 0)
        return true;
    if (clearance > watch->band)
        return false;
    double fall = (clearance - contact_at(finder, watch, time + INSTANT).clearance) / INSTANT;
    return fall < watch->fastest * RESTING_SHARE;
}

// The foot was in the air in the frame before `frame`, and is planted in it.
static Touchdown time_touchdown(const Finder *finder, TouchWatch *watch, int frame) {
    double before = film_time(finder->film, frame - 1), after = before;
    for (int step = 1; step <= SUBSTEPS * LOOKAHEAD_FRAMES; step++) {
        before = after;
        after = film_time(finder->film, frame - 1 + (double)step / SUBSTEPS);
        if (has_touched(finder, watch, after))
            break;
    }
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (before + after) / 2;
        if (has_touched(finder, watch, middle))
            after = middle;
        else
            before = middle;
    }
    Contact contact = contact_at(finder, watch, after);
    return (Touchdown){.time = after,
                       .actor = finder->film->pieces[watch->piece].actor,
                       .foot = watch->foot,
                       .piece = watch->piece,
                       .ground = contact.ground,
                       .at = contact.at,
                       .speed = watch->fastest};
}

// Whether one of a prop's impacts already stands for a touchdown that was noticed in `frame`. A
// watch with a margin notices it early, by as long as the prop may take to fall so far.
static bool is_impact(const Film *film, Touchdowns impacts, const TouchWatch *watch, int frame,
                      const Touchdown *down) {
    double from = film_time(film, frame - 1);
    double to = down->time + film_time(film, 1) + sqrt(2 * watch->margin / GRAVITY);
    for (int i = 0; i < impacts.count && down->ground < film->set_count; i++)
        if (impacts.items[i].actor == down->actor && impacts.items[i].time >= from &&
            impacts.items[i].time <= to)
            return true;
    return false;
}

static int compare_touchdowns(const void *first, const void *second) {
    const Touchdown *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->piece != b->piece)
        return a->piece - b->piece;
    return a->foot != b->foot ? a->foot - b->foot : a->ground - b->ground;
}

// The first of its actor's feet that `piece` is, or -1.
static int foot_of(const Film *film, int piece) {
    const Actor *actor = &film->actors[film->pieces[piece].actor];
    for (int foot = 0; foot < actor->rig->foot_count; foot++)
        if (actor->first_piece + actor->rig->feet[foot].part == piece)
            return foot;
    return -1;
}

// A small figure's foot is still heard when it stops just short of the ground, unless its steps are
// so low that it would then never be seen to leave.
static double band_of(const Actor *actor, int foot) {
    double step = actor->rig->feet[foot].lift * actor->scale;
    return fmax(planted_clearance(actor), fmin(CONTACT_CLEARANCE, step / 4));
}

static TouchWatch watch_in(const Effect *clatter, int piece) {
    return (TouchWatch){.piece = piece,
                        .foot = -1,
                        .against = clatter->against,
                        .margin = clatter->within,
                        .band = CONTACT_CLEARANCE};
}

// A part is watched once for the ground, and once for each clatter against something else.
static TouchWatch *watch_parts(const Film *film, int *count) {
    TouchWatch *watches = NULL;
    size_t capacity = 0;
    const Effects *effects = &film->effects;
    for (int piece = film->set_count; piece < film->piece_count; piece++) {
        watches = memory_grow(watches, &capacity, (size_t)*count + (size_t)effects->count + 1,
                              sizeof *watches);
        const Effect *clatter = effects_clatter_of(effects, piece);
        int foot = foot_of(film, piece);
        if (foot >= 0)
            watches[(*count)++] =
                (TouchWatch){.piece = piece,
                             .foot = foot,
                             .band = band_of(&film->actors[film->pieces[piece].actor], foot)};
        else if (clatter)
            watches[(*count)++] = watch_in(clatter, piece);
        for (int i = 0; i < effects->count; i++)
            if (effects->items[i].against && effects->items[i].pieces[piece])
                watches[(*count)++] = watch_in(&effects->items[i], piece);
    }
    return watches;
}

Touchdowns touchdowns_find(const Film *film) {
    Touchdowns found = impacts_find(film);
    size_t capacity = (size_t)found.count;
    int watch_count = 0, impact_count = found.count;
    TouchWatch *watches = watch_parts(film, &watch_count);
    Finder finder = {film, footing_create(film), pose_create(film)};
    Pose *pose = pose_create(film);
    for (int frame = 0; watch_count && frame < film->frame_count; frame++) {
        pose_evaluate(pose, film_time(film, frame));
        for (TouchWatch *watch = watches; watch < watches + watch_count; watch++) {
            double clearance = contact_in(&finder, watch, pose).clearance;
            bool was_in_air = watch->clearance > watch->band;
            double fall = (watch->clearance - clearance) / film_time(film, 1);
            watch->fastest = was_in_air ? fmax(watch->fastest, fall) : 0;
            watch->clearance = clearance;
            if (!was_in_air || clearance > watch->band)
                continue;
            Touchdown down = time_touchdown(&finder, watch, frame);
            if (pose->hidden[down.piece] || (down.ground >= 0 && pose->hidden[down.ground]) ||
                is_impact(film, (Touchdowns){found.items, impact_count}, watch, frame, &down))
                continue;
            found.items =
                memory_grow(found.items, &capacity, (size_t)found.count + 1, sizeof *found.items);
            found.items[found.count++] = down;
        }
    }
    if (found.count)
        qsort(found.items, (size_t)found.count, sizeof *found.items, compare_touchdowns);
    pose_destroy(pose);
    pose_destroy(finder.probe);
    footing_destroy(finder.footing);
    free(watches);
    return found;
}

static void check_clatter(const Finder *finder, const Effect *clatter, Report *report) {
    const Film *film = finder->film;
    double least = INFINITY, when = 0;
    int nearest = -1;
    for (int frame = 0; frame < film->frame_count && least > CONTACT_CLEARANCE; frame++) {
        pose_evaluate(finder->probe, film_time(film, frame));
        for (int piece = film->set_count; piece < film->piece_count; piece++) {
            if (!clatter->pieces[piece])
                continue;
            TouchWatch watch = watch_in(clatter, piece);
            double clearance = contact_in(finder, &watch, finder->probe).clearance;
            if (clearance < least) {
                least = clearance;
                nearest = piece;
                when = film_time(film, frame);
            }
        }
    }
    if (nearest >= 0 && least > CONTACT_CLEARANCE)
        report_warning(report, clatter->origin,
                       "'%s' never sounds: %s comes nearest, at %.2f s, and is %.1f mm short",
                       clatter->name, film->pieces[nearest].name, when, least * 1000);
}

void touchdowns_check(const Film *film, Report *report) {
    Finder finder = {film, footing_create(film), pose_create(film)};
    for (int i = 0; i < film->effects.count; i++)
        if (film->effects.items[i].kind == EFFECT_CLATTER)
            check_clatter(&finder, &film->effects.items[i], report);
    pose_destroy(finder.probe);
    footing_destroy(finder.footing);
}
