#include "author/legs/internal.h"

#include "core/base/memory.h"

#include <stdlib.h>

static const double SHORTEST_SWING = 0.17; // s, for one cut short by the start or end of a walk
static const double CLOSING_SWING = 0.3;   // s
static const double NEAR_ENOUGH = 0.04; // of a stride: a foot so near its rest place need not step
static const double LEAST_TURN = 5;     // degrees, likewise
static const double LOWEST_STEP = 0.5;  // of a gait's height, for the shortest of its timed steps
// A foot rolls for so much of a swing's time, and of a stance's at most: on its heel, and its toe.
static const double HEEL_SWINGS = 0.3, HEEL_STANCES = 0.3, TOE_SWINGS = 0.65, TOE_STANCES = 0.6;
// A swing that is shorter than so many seconds keeps a more even speed.
static const double HURRIED = 0.36;
static const double LIFTING = 0.55; // legs of height, for each second of a swing, at most
// A leg in a fast gait is already swinging back as it lands, for up to this share of its step.
static const double BRAKING = 0.38;
// A step over an edge likes so many seconds, and takes up to this share of the stance before it.
static const double CLIMBING_SWING = 0.36, BORROWED = 0.4;
static const double SPREADING = 0.35; // of the way that the body goes sideways during a stance
// A biped's feet may close by this share of one's distance from the middle.
static const double NARROWING = 0.2;
enum { LOOKS_A_FRAME = 4, HALVINGS = 30 };

typedef struct {
    FootPlan plan;
    const Walker *walker;
    Tread tread;
    Swing *swings;
    size_t capacity;
    int foot;
    double end;  // of the film, in seconds
    double tick; // seconds between looks at a gait's phase
} FootPlanner;

// The foot's rest place under the body at `time`, moved forward, up and right by `shift`.
static IkTarget place_under(const FootPlanner *planner, double time, Vec3 shift, double turn) {
    const Walker *walker = planner->walker;
    const Actor *actor = &walker->actor;
    int frame = film_clamp_frame(walker->film, film_frame(walker->film, time));
    double height = actor_keyed(actor, AXIS_Y, time);
    if (height_follows_ground(walker))
        height = fmax(height, walker->floor[frame] + actor->pivot.y * actor->scale);
    IkTarget target =
        terrain_place(&planner->tread, walker_station(walker, time), height, shift, turn);
    target.at.y += shift.y;
    return target;
}

// The same, where baking is free to choose a better place nearby.
static IkTarget foothold_under(const FootPlanner *planner, double time, double ahead) {
    return terrain_foothold(&planner->tread, place_under(planner, time, (Vec3){ahead, 0, 0}, 0));
}

static double step_height(const FootPlan *plan, const Gait *gait) {
    return (gait->lift > 0 ? gait->lift : plan->leg->foot->lift) * plan->actor->scale;
}

static void add_swing(FootPlanner *planner, Swing swing) {
    planner->swings = memory_grow(planner->swings, &planner->capacity,
                                  (size_t)planner->plan.count + 1, sizeof swing);
    planner->swings[planner->plan.count++] = swing;
}

static IkTarget last_place(const FootPlanner *planner) {
    return planner->plan.count ? planner->swings[planner->plan.count - 1].to : planner->plan.start;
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
    return foothold_under(planner, time, to_middle * gait->stride * planner->plan.actor->scale);
}

// A foot lands where it will be at rest in mid-stance, or when the walk ends if that is sooner.
static IkTarget landing_place(const FootPlanner *planner, const Gait *gait, double land,
                              double stop) {
    double under = next_change(planner, gait, half_stance_at, land, stop);
    if (land < stop && under >= planner->end) // the film ends, but the walk does not
        return place_in_stance(planner, gait, under, half_cycle_at(planner, gait, land) / 2);
    return foothold_under(planner, under, 0);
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
                   .shape.height = step_height(plan, gait),
                   .gait = gait,
                   .lift_phase = foot_phase(plan, gait, lift),
                   .land_phase = foot_phase(plan, gait, land)};
    double share = fabs(swing.land_phase - swing.lift_phase) / (1 - gait->stance);
    swing.rock = copysign(gait->rock * share, swing.land_phase - swing.lift_phase);
    if (share > 0.999)
        swing.keeps_phase = true;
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
    Swing swing = {gait->origin,
                   lift,
                   lift + CLOSING_SWING,
                   foothold_under(planner, stop, 0),
                   .shape.height = step_height(plan, gait) / 2,
                   .gait = gait};
    IkTarget last = last_place(planner);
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

// Metres that the body goes to its left between two times.
static double sidestep(const Walker *walker, double start, double end) {
    Station from = walker_station(walker, start), to = walker_station(walker, end);
    from.yaw += 90;
    to.yaw += 90;
    return station_advance(from, to);
}

static double spread_of(const Walker *walker, const TimedStep *step) {
    return SPREADING * fabs(sidestep(walker, step->land, 2 * step->under - step->land));
}

// How far out a biped must set a foot for it to stay clear of the other one. An animal on more legs
// crosses them as it turns.
static double spread_needed(const Walker *walker, const Cadence *cadence, const TimedStep *step,
                            double side) {
    if (walker->actor.rig->foot_count != 2)
        return 0;
    const TimedStep *last = NULL;
    for (const TimedStep *other = cadence->steps; other < cadence->steps + cadence->count; other++)
        last = other->foot != step->foot && other->land <= step->land ? other : last;
    double leftward = sidestep(walker, last ? last->under : cadence->start, step->under);
    return copysign(1, side) * leftward - NARROWING * fabs(side) -
           (last ? spread_of(walker, last) : 0);
}

// A body that goes sideways sets its feet wider apart, so that they do not cross.
static IkTarget timed_foothold(const FootPlanner *planner, const Cadence *cadence,
                               const TimedStep *step) {
    const Walker *walker = planner->walker;
    double side = planner->plan.leg->rest.z * planner->plan.actor->scale;
    double outward = fmax(spread_of(walker, step), spread_needed(walker, cadence, step, side));
    Vec3 shift = {0, 0, outward < NEAR_ENOUGH * fabs(side) ? 0 : copysign(outward, side)};
    return terrain_foothold(&planner->tread, place_under(planner, step->under, shift, 0));
}

// Steps that would go nowhere are left out, so a walk ends when every foot is in its place.
static void plan_timed(FootPlanner *planner, const Cadence *cadence) {
    const FootPlan *plan = &planner->plan;
    for (int i = 0; i < cadence->count; i++) {
        const TimedStep *step = &cadence->steps[i];
        if (step->foot != planner->foot)
            continue;
        const Gait *gait = step->gait;
        IkTarget from = last_place(planner), to = timed_foothold(planner, cadence, step);
        double length = vec_distance(from.at, to.at), turn = fabs(to.yaw - from.yaw);
        double share = fmin(length / (gait->stride * plan->actor->scale), 1);
        Swing swing = {gait->origin, step->lift, step->land, to, .gait = gait};
        swing.shape.height = lerp(
            LOWEST_STEP * fmin(step_height(plan, gait), plan->leg->foot->lift * plan->actor->scale),
            step_height(plan, gait), share);
        swing.shape.height =
            fmin(swing.shape.height,
                 LIFTING * plan->leg->span.most * plan->actor->scale * (step->land - step->lift));
        swing.shape.braking = BRAKING * share * (1 - 2 * gait->stance);
        swing.shape.scuffing = SCUFFING * actor_stature(plan->actor);
        swing.shape.evenness =
            fmax(share * clamp((0.6 - gait->stance) * 4, 0, 1),
                 clamp((HURRIED - (step->land - step->lift)) / SHORTEST_SWING, 0, 1));
        Transform sole = ik_target_frame(from);
        swing.rock = gait->rock * clamp(vec_dot(vec_sub(to.at, from.at), sole.x) /
                                            (gait->stride * plan->actor->scale),
                                        -1, 1);
        bool goes =
            length > NEAR_ENOUGH * plan->leg->span.most * plan->actor->scale || turn > LEAST_TURN;
        if (goes && !meets_written_step(planner, &swing))
            add_swing(planner, swing);
    }
}

// A foot rolls as much as its step is long, and only where there is ground to roll on.
static void plan_roll(const FootPlanner *planner, Swing *swing, IkTarget from, double planted,
                      double next_lift) {
    const Gait *gait = swing->gait;
    Transform sole = ik_target_frame(from);
    double ahead = vec_dot(vec_sub(swing->to.at, from.at), sole.x);
    double share = clamp(ahead / (gait->stride * planner->plan.actor->scale), 0, 1);
    double time = swing->land - swing->lift;
    bool is_level = !swing->shape.rises_first && !swing->shape.falls_last;
    swing->rock = 0;
    swing->toe = terrain_bears(&planner->tread, from, true) ? gait->toe * share : 0;
    swing->heel =
        is_level && terrain_bears(&planner->tread, swing->to, false) ? gait->heel * share : 0;
    swing->toe_from = swing->lift - fmin(TOE_SWINGS * time, TOE_STANCES * (swing->lift - planted));
    swing->heel_until =
        swing->land + fmin(HEEL_SWINGS * time, HEEL_STANCES * (next_lift - swing->land));
    if (swing->toe_from >= swing->lift)
        swing->toe = 0;
    if (swing->heel_until <= swing->land)
        swing->heel = 0;
}

static bool rolls(const FootPlan *plan, const Swing *swing) {
    return swing->gait && plan->leg->rolled && !plan->leg->foot->is_column &&
           swing->gait->heel + swing->gait->toe > 0;
}

static void shape_swings(FootPlanner *planner) {
    const FootPlan *plan = &planner->plan;
    const Foot *foot = plan->leg->foot;
    for (int i = 0; i < plan->count; i++) {
        Swing *swing = &planner->swings[i];
        IkTarget from = i ? swing[-1].to : plan->start;
        swing->shape.curl = foot->curl * swing->shape.height / (foot->lift * plan->actor->scale);
        terrain_clear(&planner->tread, from, swing->to, &swing->shape);
        if (swing->shape.rises_first || swing->shape.falls_last)
            swing->rock = 0;
        if ((swing->shape.rises_first || swing->shape.falls_last) && plan->yields && swing->gait &&
            i)
            swing->lift = clamp(swing->land - CLIMBING_SWING,
                                lerp(swing->lift, swing[-1].land, BORROWED), swing->lift);
    }
    for (int i = 0; i < plan->count; i++) {
        Swing *swing = &planner->swings[i];
        IkTarget from = i ? swing[-1].to : plan->start;
        if (rolls(plan, swing))
            plan_roll(planner, swing, from, i ? swing[-1].land : -INFINITY,
                      i + 1 < plan->count ? swing[1].lift : INFINITY);
    }
}

FootPlan footplan_make(const Walker *walker, const Leg *leg, const Cadence *cadence) {
    const Film *film = walker->film;
    const Actor *actor = &walker->actor;
    FootPlanner planner = {{film, actor, leg, .yields = walker->is_timed},
                           walker,
                           {walker->ground, actor, leg},
                           .foot = (int)(leg->foot - actor->rig->feet),
                           .end = film_time(film, film->frame_count),
                           .tick = film_time(film, 1.0 / LOOKS_A_FRAME)};
    FootPlan *plan = &planner.plan;
    plan->start = foothold_under(&planner, cadence ? cadence->start : 0, 0);
    if (cadence)
        plan_timed(&planner, cadence);
    for (int i = 0; !cadence && i < actor->rig->gait_count; i++)
        if (actor->rig->gaits[i].contacts)
            plan_gait(&planner, &actor->rig->gaits[i]);
    for (const Step *step = actor->steps; step < actor->steps + actor->step_count; step++) {
        if (step->foot != planner.foot)
            continue;
        IkTarget to = place_under(&planner, step->under, step->shift, step->turn);
        if (step->land == 0)
            plan->start = to;
        else
            add_swing(&planner, (Swing){step->origin, step->lift, step->land, to,
                                        .shape.height = step->height});
    }
    if (plan->count)
        qsort(planner.swings, (size_t)plan->count, sizeof(Swing), compare_swings);
    shape_swings(&planner);
    plan->swings = arena_copy(walker->arena, planner.swings, (size_t)plan->count, sizeof(Swing));
    free(planner.swings);
    return *plan;
}

// `last` is the swing that it has landed from, and `next` the one that it will take; or NULL.
static FootTarget planted_at(const FootPlan *plan, const Swing *last, const Swing *next,
                             double time) {
    IkTarget flat = last ? last->to : plan->start;
    double pitch = 0;
    if (last && last->heel > 0 && time < last->heel_until) {
        double left = (last->heel_until - time) / (last->heel_until - last->land);
        pitch = last->heel * left * left;
    } else if (next && next->toe > 0 && time > next->toe_from) {
        double done = (time - next->toe_from) / (next->lift - next->toe_from);
        pitch = -next->toe * done * done;
    }
    return (FootTarget){sole_roll(plan->leg, plan->actor->scale, flat, pitch), 0, flat.at.y,
                        last ? last->origin : plan->actor->origin, false};
}

// In the air the toe goes on down a little, and then comes up for the heel to land.
static double pitch_in_swing(const Swing *swing, double share) {
    Key from = {0, -swing->toe, .slope_out = -1.5 * swing->toe, .ease = EASE_SLOPES};
    Key to = {1, swing->heel, .ease = EASE_SLOPES};
    return curve_span_at(&from, &to, clamp(share, 0, 1));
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
    const Swing *swing = begun ? &plan->swings[begun - 1] : NULL;
    if (!swing || time >= swing->land)
        return planted_at(plan, swing, begun < plan->count ? &plan->swings[begun] : NULL, time);
    double share = swing->keeps_phase ? (foot_phase(plan, swing->gait, time) - swing->lift_phase) /
                                            (swing->land_phase - swing->lift_phase)
                                      : (time - swing->lift) / (swing->land - swing->lift);
    IkTarget from = begun > 1 ? swing[-1].to : plan->start;
    IkTarget target = swing_target(from, swing->to, share, swing->shape);
    FootTarget found = {.raised = swing->shape.height *
                                  exact_sincos_degrees(180 * clamp(share, 0, 1)).sin,
                        lerp(from.at.y, swing->to.at.y, smoothstep(share)),
                        swing->origin,
                        swing->shape.rises_first || swing->shape.falls_last};
    double scale = plan->actor->scale, curl = target.pitch;
    if (!rolls(plan, swing)) {
        found.ik = swing_rock(target, share, swing->rock, plan->leg->radius * scale);
        return found;
    }
    target.pitch = 0;
    found.ik = sole_roll(plan->leg, scale, target, pitch_in_swing(swing, share) + curl / 2);
    return found;
}
