#include "author/bake/internal.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "film/pose/contact.h"
#include "film/pose/pose.h"

#include <stdlib.h>

static const double SHORTEST_SWING = 0.17; // s, for one cut short by the start or end of a walk
static const double HIGHEST_CLIMB = 0.2;   // m above a sole's rest place at which ground is sought
static const double FLAT_SHARE = 0.6; // of a foot's half-extents: the part of its sole that is flat
static const double LEAST_SLOPE = 0.005, MOST_SLOPE = 1; // that a sole is tilted to
static const double UNEVENNESS = 0.1; // of the rise under a sole: ground that strays more is a step
static const double CLOSING_SWING = 0.3; // s
static const double NEAR_ENOUGH = 0.04; // of a stride: a foot so near its rest place does not close
enum { LOOKS_A_FRAME = 4, HALVINGS = 30 };

IkTarget swing_target(IkTarget from, IkTarget to, double share, double height, double curl) {
    double t = clamp(share, 0, 1), arch = exact_sincos_degrees(180 * t).sin;
    double along = t * t * t * (t * (6 * t - 15) + 10); // minimum jerk
    IkTarget target = {vec_lerp(from.at, to.at, along), lerp(from.yaw, to.yaw, smoothstep(t)),
                       -curl * arch * arch, vec_lerp(from.slope, to.slope, smoothstep(t))};
    target.at.y += height * arch;
    return target;
}

IkTarget swing_rock(IkTarget target, double share, double degrees, double half_length) {
    SinCos turn = exact_sincos_degrees(180 * clamp(share, 0, 1));
    double pitch = 2 * degrees * turn.sin * turn.cos;
    target.pitch -= pitch;
    target.at.y += half_length * fabs(pitch * turn.cos) * RADIANS_PER_DEGREE;
    return target;
}

typedef struct {
    FootPlan plan;
    size_t capacity;
    int foot;
    Ground *ground;
    double end;  // of the film, in seconds
    double tick; // seconds between looks at a gait's phase
} FootPlanner;

// Lets a sole down on the ground. It lies along an even slope. Otherwise it stays level, on the
// highest of what is under it, since it may bridge a gap between boards.
static IkTarget set_down(const FootPlanner *planner, IkTarget target) {
    const Actor *actor = planner->plan.actor;
    Vec3 size = vec_scale(shape_size(&actor->rig->parts[planner->plan.leg->foot->part].shape),
                          actor->scale * FLAT_SHARE);
    Transform sole = transform_make(target.at, (Angles){target.yaw, 0, 0});
    GroundLevel middle = ground_under(planner->ground, target.at, actor_stature(actor));
    GroundLevel highest = middle;
    Vec3 slope = {0, 0, 0};
    double mean = 0;
    bool on_one_part = middle.piece >= 0;
    for (int corner = 0; corner < 4; corner++) {
        Vec3 rim = {corner & 1 ? size.x : -size.x, 0, corner & 2 ? size.z : -size.z};
        GroundLevel level =
            ground_under(planner->ground, transform_point(&sole, rim), actor_stature(actor));
        if (level.piece >= 0 && (highest.piece < 0 || level.height > highest.height))
            highest = level;
        double rise = (level.height - middle.height) / 4;
        slope = vec_add(slope, (Vec3){rise / rim.x, 0, rise / rim.z});
        mean += rise;
        on_one_part = on_one_part && level.piece == middle.piece;
    }
    bool is_even = on_one_part && fabs(mean) <= UNEVENNESS * (highest.height - middle.height) &&
                   vec_length(slope) >= LEAST_SLOPE && vec_length(slope) <= MOST_SLOPE;
    target.at.y = is_even ? middle.height : highest.height;
    if (is_even)
        target.slope = transform_direction(&sole, slope);
    return target;
}

// The foot's rest place under the body at `time`, moved forward, up and right by `shift`.
static IkTarget place_under(const FootPlanner *planner, double time, Vec3 shift, double turn) {
    const Actor *actor = planner->plan.actor;
    Station station = actor_station(actor, time);
    Transform facing =
        transform_make((Vec3){station.x, actor_keyed(actor, AXIS_Y, time), station.z},
                       (Angles){station.yaw, 0, 0});
    Vec3 rest = vec_scale(vec_sub(planner->plan.leg->rest, actor->pivot), actor->scale);
    Vec3 at = transform_point(
        &facing, vec_add(rest, (Vec3){shift.x, HIGHEST_CLIMB * actor_stature(actor), shift.z}));
    IkTarget target = set_down(planner, (IkTarget){at, .yaw = station.yaw + turn});
    target.at.y += shift.y;
    return target;
}

static void add_swing(FootPlanner *planner, Swing swing) {
    FootPlan *plan = &planner->plan;
    plan->swings =
        memory_grow(plan->swings, &planner->capacity, (size_t)plan->count + 1, sizeof swing);
    plan->swings[plan->count++] = swing;
}

static bool is_walking(const FootPlanner *planner, const Gait *gait, double time) {
    return actor_keyed(planner->plan.actor, gait->channel, time) > 0;
}

// The foot's own phase: it meets the ground at each whole number.
static double foot_phase(const FootPlan *plan, const Gait *gait, double time) {
    int foot = (int)(plan->leg->foot - plan->actor->rig->feet);
    return motion_gait_phase(plan->film, plan->actor, gait, time) - gait->contacts[foot];
}

// Counts stances and swings in turn: stance n is 2n, and the swing after it 2n + 1.
static double half_cycle_at(const FootPlanner *planner, const Gait *gait, double time) {
    double phase = foot_phase(&planner->plan, gait, time);
    return 2 * floor(phase) + (phase - floor(phase) > gait->stance);
}

// Counts half stances in the same way.
static double half_stance_at(const FootPlanner *planner, const Gait *gait, double time) {
    double phase = foot_phase(&planner->plan, gait, time);
    return half_cycle_at(planner, gait, time) + (phase - floor(phase) > gait->stance / 2 ? 0.5 : 0);
}

static double walking_at(const FootPlanner *planner, const Gait *gait, double time) {
    return is_walking(planner, gait, time);
}

typedef double Stepped(const FootPlanner *planner, const Gait *gait, double time);

// The first moment after `from` at which `stepped` has another value, or else `limit`.
static double next_change(const FootPlanner *planner, const Gait *gait, Stepped *stepped,
                          double from, double limit) {
    double value = stepped(planner, gait, from), before = from, after = from;
    do {
        if (after >= limit)
            return limit;
        before = after;
        after = fmin(before + planner->tick, limit);
    } while (stepped(planner, gait, after) == value);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (before + after) / 2;
        if (stepped(planner, gait, middle) == value)
            before = middle;
        else
            after = middle;
    }
    return after;
}

// Where the gait itself has the foot in the stance that `phase` falls in, seen from `time`.
static IkTarget place_in_stance(const FootPlanner *planner, const Gait *gait, double time,
                                double cycle) {
    double to_middle = cycle + gait->stance / 2 - foot_phase(&planner->plan, gait, time);
    return place_under(planner, time,
                       (Vec3){to_middle * gait->stride * planner->plan.actor->scale, 0, 0}, 0);
}

// A foot lands where it will be at rest in mid-stance, or when the walk ends if that is sooner.
static IkTarget landing_place(const FootPlanner *planner, const Gait *gait, double land,
                              double stop) {
    double under = next_change(planner, gait, half_stance_at, land, stop);
    if (land < stop && under >= planner->end) // the film ends, but the walk does not
        return place_in_stance(planner, gait, under, half_cycle_at(planner, gait, land) / 2);
    return place_under(planner, under, (Vec3){0, 0, 0}, 0);
}

static bool meets_written_step(const FootPlanner *planner, const Swing *swing) {
    const Actor *actor = planner->plan.actor;
    for (int i = 0; i < actor->step_count; i++) {
        const Step *step = &actor->steps[i];
        if (step->foot == planner->foot && step->lift < swing->land && swing->lift < step->land)
            return true;
    }
    return false;
}

static void plan_swing(FootPlanner *planner, const Gait *gait, double lift, double land,
                       double start, double stop) {
    const FootPlan *plan = &planner->plan;
    Swing swing = {gait->origin,
                   lift,
                   land,
                   landing_place(planner, gait, land, stop),
                   .height = plan->leg->foot->lift * plan->actor->scale,
                   .lift_phase = foot_phase(plan, gait, lift),
                   .land_phase = foot_phase(plan, gait, land)};
    double share = fabs(swing.land_phase - swing.lift_phase) / (1 - gait->stance);
    swing.rock = copysign(gait->rock * share, swing.land_phase - swing.lift_phase);
    if (share > 0.999)
        swing.gait = gait;
    else if (lift == start)
        swing.lift = fmax(0, fmin(lift, land - SHORTEST_SWING));
    else
        swing.land = fmax(land, lift + SHORTEST_SWING);
    if (!meets_written_step(planner, &swing))
        add_swing(planner, swing);
}

static void plan_walk(FootPlanner *planner, const Gait *gait, double start, double stop) {
    for (double time = start; time < stop;) {
        double next = next_change(planner, gait, half_cycle_at, time, stop);
        double half_cycle = half_cycle_at(planner, gait, time);
        if (fmod(half_cycle, 2) != 0)
            plan_swing(planner, gait, time, next, start, stop);
        else if (time == 0)
            planner->plan.start = place_in_stance(planner, gait, 0, half_cycle / 2);
        time = next;
    }
}

// It waits until any foot that was in the air at `stop` has landed.
static void plan_closing(FootPlanner *planner, const Gait *gait, double stop) {
    const FootPlan *plan = &planner->plan;
    const Actor *actor = plan->actor;
    double lift = stop + SHORTEST_SWING;
    Swing swing = {gait->origin, lift, lift + CLOSING_SWING,
                   place_under(planner, stop, (Vec3){0, 0, 0}, 0),
                   .height = plan->leg->foot->lift * actor->scale / 2};
    IkTarget last = plan->count ? plan->swings[plan->count - 1].to : plan->start;
    double still_until = next_change(planner, gait, walking_at, stop, planner->end);
    if (swing.land < still_until &&
        vec_distance(last.at, swing.to.at) > NEAR_ENOUGH * gait->stride * actor->scale &&
        !meets_written_step(planner, &swing))
        add_swing(planner, swing);
}

static void plan_gait(FootPlanner *planner, const Gait *gait) {
    for (double time = 0; time < planner->end;) {
        double next = next_change(planner, gait, walking_at, time, planner->end);
        if (is_walking(planner, gait, time)) {
            plan_walk(planner, gait, time, next);
            if (gait->closes)
                plan_closing(planner, gait, next);
        }
        time = next;
    }
}

static int compare_swings(const void *first, const void *second) {
    const Swing *a = first, *b = second;
    return a->lift != b->lift ? (a->lift < b->lift ? -1 : 1)
                              : (a->land > b->land) - (a->land < b->land);
}

FootPlan footplan_make(const Film *film, const Actor *actor, const Leg *leg) {
    FootPlanner planner = {.plan = {.film = film, .actor = actor, .leg = leg},
                           .foot = (int)(leg->foot - actor->rig->feet),
                           .ground = ground_create(film),
                           .end = film_time(film, film->frame_count),
                           .tick = film_time(film, 1.0 / LOOKS_A_FRAME)};
    FootPlan *plan = &planner.plan;
    plan->start = place_under(&planner, 0, (Vec3){0, 0, 0}, 0);
    for (int i = 0; i < actor->rig->gait_count; i++)
        if (actor->rig->gaits[i].contacts)
            plan_gait(&planner, &actor->rig->gaits[i]);
    for (const Step *step = actor->steps; step < actor->steps + actor->step_count; step++) {
        if (step->foot != planner.foot)
            continue;
        IkTarget to = place_under(&planner, step->under, step->shift, step->turn);
        if (step->land == 0)
            plan->start = to;
        else
            add_swing(&planner,
                      (Swing){step->origin, step->lift, step->land, to, .height = step->height});
    }
    if (plan->count)
        qsort(plan->swings, (size_t)plan->count, sizeof *plan->swings, compare_swings);
    ground_destroy(planner.ground);
    return *plan;
}

FootTarget footplan_at(const FootPlan *plan, double time) {
    int begun = 0, high = plan->count;
    while (begun < high) {
        int middle = (begun + high) / 2;
        if (plan->swings[middle].lift < time)
            begun = middle + 1;
        else
            high = middle;
    }
    if (!begun)
        return (FootTarget){plan->start, 0, plan->actor->origin};
    const Swing *swing = &plan->swings[begun - 1];
    if (time >= swing->land)
        return (FootTarget){swing->to, 0, swing->origin};
    double share = swing->gait ? (foot_phase(plan, swing->gait, time) - swing->lift_phase) /
                                     (swing->land_phase - swing->lift_phase)
                               : (time - swing->lift) / (swing->land - swing->lift);
    IkTarget from = begun > 1 ? swing[-1].to : plan->start;
    const Foot *foot = plan->leg->foot;
    double curl = foot->curl * swing->height / (foot->lift * plan->actor->scale);
    IkTarget target = swing_target(from, swing->to, share, swing->height, curl);
    return (FootTarget){
        swing_rock(target, share, swing->rock, plan->leg->radius * plan->actor->scale),
        target.at.y - swing_target(from, swing->to, share, 0, 0).at.y, swing->origin};
}
