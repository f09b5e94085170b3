#include "measure/motion/motion.h"

#include "core/base/memory.h"

#include <stdlib.h>

// Lengths are for a stature of 1.
static const double LEAST_MOVE = 1e-5;   // m a frame: slower than this is standing
static const double LEAST_TURN = 1e-3;   // degrees a frame, likewise
static const double LEAST_TRAVEL = 0.02; // m in a stance, for its sweep to have a direction
static const double LEAST_PASSING = 0.1; // of that travel, over the foot itself, likewise
static const double LEAST_BEND = 1;      // degrees, for a knee to point anywhere
static const double LEAST_STANCE = 0.15; // s at y = 0, for a foot to be standing there, not passing
static const double LEAST_RESTAGING = 0.1;     // m, on a cut
static const double LEAST_RESTAGING_TURN = 20; // degrees, likewise

static double distance_between(Station a, Station b) {
    return vec_length((Vec3){a.x - b.x, 0, a.z - b.z});
}

static bool is_planted(const Footfalls *footfalls, const FootFrame *foot) {
    return foot->clearance <= CONTACT_CLEARANCE * footfalls->stature;
}

static double knee_bend(const Actor *actor, const Transform *joints, const Foot *foot) {
    const Joint *rig_joints = actor->rig->joints;
    int ankle = actor->rig->parts[foot->part].joint, knee = rig_joints[ankle].parent;
    int hip = knee < 0 ? -1 : rig_joints[knee].parent;
    if (hip < 0 || foot->is_column)
        return NAN;
    Vec3 pin = vec_unit(joints[knee].z);
    Vec3 thigh = vec_cross(pin, vec_sub(joints[knee].origin, joints[hip].origin));
    Vec3 shin = vec_cross(pin, vec_sub(joints[ankle].origin, joints[knee].origin));
    return exact_atan2_degrees(vec_dot(vec_cross(shin, thigh), pin), vec_dot(shin, thigh));
}

static int passage_of(const ActorLimits *actor_limits, double stature, int frame, Station from,
                      Station to) {
    for (int i = FOUND_PASSAGES; i < actor_limits->passage_count; i++)
        if (frame >= actor_limits->passages[i].first_frame &&
            frame < actor_limits->passages[i].end_frame)
            return i;
    if (distance_between(from, to) > LEAST_MOVE * stature)
        return PASSAGE_WALKING;
    return fabs(to.yaw - from.yaw) > LEAST_TURN ? PASSAGE_TURNING : PASSAGE_STANDING;
}

static FootFrame *foot_frame(Footfalls *footfalls, int frame, int foot) {
    return &footfalls->feet[(size_t)frame * (size_t)footfalls->foot_count + (size_t)foot];
}

static void record_feet(Footfalls *footfalls, const Footing *footing, const Pose *pose, int frame) {
    const Actor *actor = &pose->film->actors[footfalls->actor];
    double band = planted_clearance(actor);
    for (int i = 0; i < footfalls->foot_count; i++) {
        const Foot *foot = &actor->rig->feet[i];
        FootFrame *now = foot_frame(footfalls, frame, i);
        now->drawn = footing_drawn_contact(footing, pose, footfalls->actor, i);
        now->clearance = now->drawn.clearance;
        now->sole = pose_point(pose, footfalls->actor, foot->point);
        now->contact = now->clearance < -band
                           ? footing_contact(footing, pose, footfalls->actor, i).at
                           : now->drawn.at;
        now->place = pose->pieces[actor->first_piece + foot->part];
        GroundLevel under = footing_drawn_level(footing, now->sole, band - fmin(now->clearance, 0));
        now->is_on_sole = now->sole.y - under.height <= band;
        now->bend = knee_bend(actor, &pose->joints[actor->first_joint], foot);
    }
}

// Over ground that is lower, a foot at y = 0 may only be lifted, if another foot is down.
static void note_bare_feet(Footfalls *footfalls, const Footing *footing, const Pose *pose,
                           int frame) {
    bool any_down = false;
    for (int i = 0; i < footfalls->foot_count; i++)
        any_down = any_down || is_planted(footfalls, footfalls_at(footfalls, frame, i));
    for (int i = 0; i < footfalls->foot_count; i++) {
        FootFrame *now = foot_frame(footfalls, frame, i);
        if (is_planted(footfalls, now))
            continue;
        Contact marked = footing_contact(footing, pose, footfalls->actor, i);
        now->is_on_nothing = fabs(marked.at.y) <= CONTACT_CLEARANCE * footfalls->stature &&
                             (marked.ground < 0 || !any_down);
    }
}

// Counts a foot that stays at y = 0 as planted there, and one that only passes that level as not.
static void settle_bare_stances(Footfalls *footfalls, const Film *film, int foot) {
    for (int frame = 0; frame < film->frame_count; frame++) {
        int first = frame;
        while (frame < film->frame_count && footfalls_at(footfalls, frame, foot)->is_on_nothing)
            frame++;
        bool stands = film_time(film, frame - first - 1) >= LEAST_STANCE ||
                      frame - first == film->frame_count;
        for (int i = first; i < frame; i++) {
            FootFrame *now = foot_frame(footfalls, i, foot);
            now->is_on_nothing = stands;
            now->clearance = stands ? 0 : now->clearance;
        }
    }
}

// Metres that a point is in front of the actor's place.
static double ahead_of(const Film *film, const Actor *actor, int frame, Vec3 point) {
    Station station = actor_station(actor, film_time(film, frame));
    return station_advance(station, (Station){point.x, point.z, station.yaw});
}

static void record_slip(Footfalls *footfalls, const Film *film, int foot) {
    const Actor *actor = &film->actors[footfalls->actor];
    for (int frame = 0; frame < film->frame_count; frame++) {
        FootFrame *now = foot_frame(footfalls, frame, foot);
        const FootFrame *before = frame && !footfalls->body[frame].restaged
                                      ? footfalls_at(footfalls, frame - 1, foot)
                                      : NULL;
        now->slip = NAN;
        footfalls->body[frame].feet_down += is_planted(footfalls, now);
        if (!before || !is_planted(footfalls, before) || !is_planted(footfalls, now))
            continue;
        now->slid = slip_between(before, now);
        now->slip = vec_length(now->slid);
        now->sweep = ahead_of(film, actor, frame, vec_add(before->sole, now->slid)) -
                     ahead_of(film, actor, frame - 1, before->sole);
        now->passed = ahead_of(film, actor, frame - 1, before->sole) -
                      ahead_of(film, actor, frame, before->sole);
    }
}

// On a cut, it leaps much further than it went in the frame before.
static bool is_restaged(const Film *film, const Actor *actor, int frame) {
    if (!frame || film_shot(film, frame) == film_shot(film, frame - 1))
        return false;
    Station at[3];
    for (int i = 0; i < 3; i++)
        at[i] = actor_station(actor, film_time(film, frame - 2 + i));
    return distance_between(at[1], at[2]) >
               LEAST_RESTAGING * actor_stature(actor) + 2 * distance_between(at[0], at[1]) ||
           fabs(at[2].yaw - at[1].yaw) > LEAST_RESTAGING_TURN + 2 * fabs(at[1].yaw - at[0].yaw);
}

static void record_frames(Footfalls *footfalls, Pose *pose, const Footing *footing) {
    const Film *film = pose->film;
    const Actor *actor = &film->actors[footfalls->actor];
    Transform *turns = memory_alloc((size_t)actor->rig->joint_count, sizeof *turns);
    Station from = actor_station(actor, 0);
    for (int frame = 0; frame < film->frame_count; frame++) {
        pose_evaluate_only(pose, footfalls->actor, film_time(film, frame));
        Station to = actor_station(actor, pose->time);
        BodyFrame *body = &footfalls->body[frame];
        body->restaged = is_restaged(film, actor, frame);
        from = body->restaged ? to : from;
        body->passage = passage_of(&film->proof.standards[footfalls->actor], footfalls->stature,
                                   frame, from, to);
        body->advance = station_advance(from, to);
        from = to;
        for (int i = 0; i < actor->rig->joint_count; i++) {
            Transform turn = transform_make((Vec3){0, 0, 0}, pose->angles[actor->first_joint + i]);
            if (frame)
                worst_note(&body->turn, transform_degrees_between(&turns[i], &turn), frame, i);
            turns[i] = turn;
        }
        record_feet(footfalls, footing, pose, frame);
        note_bare_feet(footfalls, footing, pose, frame);
    }
    free(turns);
}

static Stance measure_stance(const Footfalls *footfalls, int frame_count, int foot, int first) {
    Stance stance = {.foot = foot, .first_frame = first, .end_frame = first + 1};
    Vec3 slid = {0, 0, 0};
    for (; stance.end_frame < frame_count; stance.end_frame++) {
        const FootFrame *now = footfalls_at(footfalls, stance.end_frame, foot);
        if (isnan(now->slip))
            break;
        slid = vec_add(slid, now->slid);
        worst_note(&stance.drift, vec_length(slid), stance.end_frame, foot);
        stance.travel += footfalls->body[stance.end_frame].advance;
        stance.sweep += now->sweep;
        stance.passed += now->passed;
    }
    return stance;
}

static void find_stances(Footfalls *footfalls, Arena *arena, int frame_count) {
    Stance *stances = NULL;
    size_t capacity = 0, count = 0;
    for (int foot = 0; foot < footfalls->foot_count; foot++) {
        for (int frame = 0; frame < frame_count; frame++) {
            if (!is_planted(footfalls, footfalls_at(footfalls, frame, foot)))
                continue;
            stances = memory_grow(stances, &capacity, count + 1, sizeof *stances);
            stances[count] = measure_stance(footfalls, frame_count, foot, frame);
            frame = stances[count++].end_frame - 1;
        }
    }
    footfalls->stances = arena_copy(arena, stances, count, sizeof *stances);
    footfalls->stance_count = (int)count;
    free(stances);
}

static void sum_stance(Footfalls *footfalls, const Stance *stance) {
    Worst drift = stance->drift;
    worst_note(&footfalls->drift, drift.value, drift.frame, drift.item);
    worst_note(&footfalls->passages[footfalls->body[drift.frame].passage].drift, drift.value,
               drift.frame, drift.item);
    LegFigures *leg = &footfalls->legs[stance->foot];
    // On the inside of a tight turn, the body goes the other way over a foot.
    if (fabs(stance->travel) < LEAST_TRAVEL * footfalls->stature ||
        stance->passed / stance->travel < LEAST_PASSING)
        return;
    if (stance->sweep * stance->travel >= 0) {
        if (!leg->wrong++)
            leg->first_wrong_frame = stance->first_frame;
    } else if (stance->sweep < 0) {
        leg->tailward++;
    } else {
        leg->headward++;
    }
}

static void sum_foot(Footfalls *footfalls, const Foot *declared, int frame, int foot) {
    const FootFrame *now = footfalls_at(footfalls, frame, foot);
    PassageFigures *passage = &footfalls->passages[footfalls->body[frame].passage];
    worst_note(&passage->depth, -now->clearance, frame, foot);
    worst_note(&footfalls->depth, -now->clearance, frame, foot);
    if (!isnan(now->slip)) {
        passage->planted_steps++;
        passage->total_slip += now->slip;
        worst_note(&passage->slip, now->slip, frame, foot);
    }
    LegFigures *leg = &footfalls->legs[foot];
    if (isnan(now->bend))
        return;
    if (fabs(now->bend) > fmax(leg->flexion.value, LEAST_BEND))
        leg->fold = now->bend > 0 ? 1 : -1;
    worst_note(&leg->flexion, fabs(now->bend), frame, foot);
    worst_note(&leg->backward_bend, -now->bend * declared->knee, frame, foot);
}

static void sum_speeds(Footfalls *footfalls, const Film *film) {
    double travelled = 0, swept = 0, seconds = 0;
    for (int frame = 1; frame < film->frame_count; frame++) {
        double advance = footfalls->body[frame].advance;
        for (int foot = 0;
             fabs(advance) > LEAST_MOVE * footfalls->stature && foot < footfalls->foot_count;
             foot++) {
            const FootFrame *now = footfalls_at(footfalls, frame, foot);
            if (isnan(now->slip))
                continue;
            travelled += fabs(advance);
            // Only slip parts the two speeds: a turn of the body also moves a foot in its frame.
            double stride = advance - (now->sweep + now->passed);
            swept += advance > 0 ? stride : -stride;
            seconds += film_time(film, 1);
        }
    }
    footfalls->walked = travelled;
    footfalls->speed = seconds > 0 ? travelled / seconds : 0;
    footfalls->implied_speed = seconds > 0 ? swept / seconds : 0;
}

Footfalls footfalls_measure(Arena *arena, Pose *pose, const Footing *footing, int actor) {
    const Film *film = pose->film;
    const Rig *rig = film->actors[actor].rig;
    Footfalls footfalls = {
        .actor = actor,
        .foot_count = rig->foot_count,
        .stature = actor_stature(&film->actors[actor]),
        .feet = ARENA_NEW(arena, FootFrame, (size_t)film->frame_count * (size_t)rig->foot_count),
        .body = ARENA_NEW(arena, BodyFrame, film->frame_count),
        .passages = ARENA_NEW(arena, PassageFigures, film->proof.standards[actor].passage_count),
        .legs = ARENA_NEW(arena, LegFigures, rig->foot_count)};
    record_frames(&footfalls, pose, footing);
    for (int foot = 0; foot < rig->foot_count; foot++) {
        settle_bare_stances(&footfalls, film, foot);
        record_slip(&footfalls, film, foot);
    }
    find_stances(&footfalls, arena, film->frame_count);
    for (int i = 0; i < footfalls.stance_count; i++)
        sum_stance(&footfalls, &footfalls.stances[i]);
    for (int frame = 0; frame < film->frame_count; frame++) {
        const BodyFrame *body = &footfalls.body[frame];
        footfalls.passages[body->passage].frames++;
        worst_note(&footfalls.passages[body->passage].turn, body->turn.value, frame,
                   body->turn.item);
        worst_note(&footfalls.turn, body->turn.value, frame, body->turn.item);
        worst_note(&footfalls.feet_up, rig->foot_count - body->feet_down, frame, 0);
        for (int foot = 0; foot < rig->foot_count; foot++)
            sum_foot(&footfalls, &rig->feet[foot], frame, foot);
    }
    sum_speeds(&footfalls, film);
    return footfalls;
}
