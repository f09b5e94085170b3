#include "measure/motion/motion.h"

#include "core/base/memory.h"
#include "film/model/anatomy.h"
#include "film/shape/collision.h"

#include <stdlib.h>

// Metres at a stature of 1, and degrees.
static const double MOST_REACH = 0.005, MOST_SHIFT = 0.001, MOST_MISS = 0.02, MOST_SHORT = 0.005;
static const double MOST_LOOK = 2;

typedef struct {
    const Film *film;
    const Colliders *colliders;
    const Actor *actor;
    Pose *pose;
    ActionError *errors;
    int count;
} Judge;

static ActionError *add_error(Judge *judge, ActionCheck check, const Action *action, double limit) {
    ActionError *error = &judge->errors[judge->count++];
    *error = (ActionError){check, action, .limit = limit};
    error->worst.frame = film_clamp_frame(judge->film, action->first_frame);
    return error;
}

// Poses only the action's actor and its target.
static void pose_action(Judge *judge, const Action *action, int frame) {
    double time = film_time(judge->film, frame);
    pose_evaluate_actor(judge->pose, action->actor, time, NULL);
    if (action->target.actor >= 0)
        pose_evaluate_actor(judge->pose, action->target.actor, time, NULL);
}

static const Transform *with_joint(const Judge *judge, const Action *action) {
    return &judge->pose->joints[judge->actor->first_joint + action->with.joint];
}

// From outside, or from within the part that it is deepest in.
static double distance_to_surface(const Judge *judge, const Actor *other, Vec3 point) {
    double least = INFINITY;
    for (int i = other->first_piece; i < other->first_piece + other->rig->part_count; i++) {
        const Mesh *mesh = judge->colliders->meshes[i];
        const Transform *place = &judge->pose->pieces[i];
        double radius = vec_length(mesh->reach) * other->scale;
        if (vec_distance(place->origin, point) - radius < least &&
            !rig_is_spare(other->rig, judge->film->pieces[i].part))
            least = fmin(least, mesh_nearest(mesh, place, point, INFINITY).distance);
    }
    return fabs(least);
}

static void measure_reach(Judge *judge, const Action *action) {
    const Film *film = judge->film;
    ActionError *error =
        add_error(judge, ACTION_CHECK_REACHES, action, MOST_REACH * actor_stature(judge->actor));
    for (int frame = film_clamp_frame(film, action->first_frame);
         frame <= film_clamp_frame(film, action->last_frame); frame++) {
        pose_action(judge, action, frame);
        Vec3 point = transform_point(with_joint(judge, action), action->with.at);
        worst_note(&error->worst,
                   action->target.whole
                       ? distance_to_surface(judge, &film->actors[action->target.actor], point)
                       : vec_distance(point, pose_target(judge->pose, &action->target)),
                   frame, 0);
    }
}

// The degrees by which the worst of its eyes, or else the joint that it looks with, is off.
static double gaze_error(const Rig *rig, const Transform *joints, const Point *with, Vec3 target) {
    double worst = -1;
    for (int i = 0; i < rig->eye_count; i++) {
        const Transform *eye = &joints[rig->eyes[i]];
        if (rig->eyes[i] != with->joint && rig_hangs_from(rig, rig->eyes[i], with->joint))
            worst = fmax(worst, vec_degrees_between(eye->x, vec_sub(target, eye->origin)));
    }
    const Transform *head = &joints[with->joint];
    return worst >= 0
               ? worst
               : vec_degrees_between(head->x, vec_sub(target, transform_point(head, with->at)));
}

static void measure_look(Judge *judge, const Action *look) {
    const Rig *rig = judge->actor->rig;
    Arena *arena = arena_create();
    Actor plain = actor_without_gestures(arena, judge->actor, look->with.joint);
    double *values = ARENA_NEW(arena, double, rig->channel_names.count);
    Transform *joints = ARENA_NEW(arena, Transform, rig->joint_count);
    ActionError *error = NULL;
    Demand *demands;
    int first, count = look_demands(judge->film, look, &first, &demands);
    for (int frame = first; frame < first + count; frame++) {
        if (demands[frame - first] != DEMAND_EXACT)
            continue;
        error = error ? error : add_error(judge, ACTION_CHECK_LOOKS, look, MOST_LOOK);
        pose_action(judge, look, frame);
        motion_evaluate(judge->film, &plain, judge->pose->time, values);
        skeleton_place(&plain, values, NULL, joints);
        worst_note(&error->worst,
                   gaze_error(rig, joints, &look->with, pose_target(judge->pose, &look->target)),
                   frame, 0);
    }
    free(demands);
    arena_destroy(arena);
}

static Transform prop_base(const Judge *judge, int prop) {
    return skeleton_base(&judge->film->actors[prop], judge->pose->channels[prop]);
}

static void measure_hold(Judge *judge, const Action *take) {
    const Film *film = judge->film;
    int prop = take->target.actor, first = film_clamp_frame(film, take->first_frame);
    int last = film_clamp_frame(film, action_held_until(film, take));
    if (last <= first)
        return;
    ActionError *error =
        add_error(judge, ACTION_CHECK_HELD, take, MOST_SHIFT * actor_stature(judge->actor));
    Aabb box = rig_rest_box(film->actors[prop].rig);
    pose_action(judge, take, first);
    Transform to_holder = transform_inverse(with_joint(judge, take)), base = prop_base(judge, prop);
    Transform grip = transform_compose(&to_holder, &base);
    for (int frame = first + 1; frame <= last; frame++) {
        pose_action(judge, take, frame);
        Transform rigid = transform_compose(with_joint(judge, take), &grip);
        base = prop_base(judge, prop);
        for (int k = 0; k < 8; k++) {
            Vec3 corner = {k & 1 ? box.high.x : box.low.x, k & 2 ? box.high.y : box.low.y,
                           k & 4 ? box.high.z : box.low.z};
            worst_note(
                &error->worst,
                vec_distance(transform_point(&rigid, corner), transform_point(&base, corner)),
                frame, 0);
        }
    }
}

static void measure_throw(Judge *judge, const Action *throw) {
    Alighting met = landing_find(judge->film, judge->colliders, throw);
    if (met.is_caught)
        return;
    const Actor *prop = &judge->film->actors[throw->target.actor];
    ActionError *error =
        add_error(judge, ACTION_CHECK_LANDS, throw,
                  MOST_MISS * actor_stature(judge->actor) + (met.is_round ? 0 : prop->size / 2));
    error->is_unmeasured = isnan(met.time);
    if (!error->is_unmeasured)
        error->worst =
            (Worst){vec_length((Vec3){met.at.x - throw->lands.x, 0, met.at.z - throw->lands.z}),
                    film_frame(judge->film, met.time), met.piece};
}

// Whether the actor's own keys for x or z change between two frames.
static bool is_moved_by_keys(const Judge *judge, int first, int last) {
    const Tracks *tracks = &judge->actor->tracks;
    for (int i = 0; i < tracks->count; i++) {
        const Track *track = &tracks->items[i];
        if ((track->channel != AXIS_X && track->channel != AXIS_Z) ||
            track->writing.as == WRITTEN_ACTION)
            continue;
        double start = curve_at(track->curve, film_time(judge->film, first));
        for (int frame = first + 1; frame <= last; frame++)
            if (curve_at(track->curve, film_time(judge->film, frame)) != start)
                return true;
    }
    return false;
}

static void measure_arrival(Judge *judge, const Action *go) {
    const Film *film = judge->film;
    if (go->approaches || !go->place_count || go->last_frame >= film->frame_count ||
        is_moved_by_keys(judge, film_clamp_frame(film, go->first_frame), go->last_frame))
        return;
    Station station = actor_station(judge->actor, go->to);
    add_error(judge, ACTION_CHECK_ARRIVES, go, MOST_SHORT * actor_stature(judge->actor))->worst =
        (Worst){vec_distance((Vec3){station.x, 0, station.z}, go->places[go->place_count - 1]),
                go->last_frame, 0};
}

ActionErrors actions_measure(Arena *arena, Pose *pose, const Colliders *colliders, int actor) {
    const Film *film = pose->film;
    if (!film->actors[actor].acts)
        return (ActionErrors){0};
    // A take has two figures, and any other action one at most.
    Judge judge = {film, colliders, &film->actors[actor], pose,
                   .errors = memory_alloc(2 * (size_t)film->actions.count, sizeof(ActionError))};
    for (const Action *action = film->actions.items;
         action < film->actions.items + film->actions.count; action++) {
        if (action->actor != actor || action->first_frame >= film->frame_count)
            continue;
        bool is_shown = action->last_frame >= 0;
        if (action->kind == ACTION_GO && is_shown)
            measure_arrival(&judge, action);
        if (action->kind == ACTION_LOOK)
            measure_look(&judge, action);
        if ((action->kind == ACTION_REACH || action->kind == ACTION_TAKE) && is_shown)
            measure_reach(&judge, action);
        if (action->kind == ACTION_TAKE)
            measure_hold(&judge, action);
        if ((action->kind == ACTION_THROW || action->sets_down) && is_shown)
            measure_throw(&judge, action);
    }
    ActionErrors errors = {
        arena_copy(arena, judge.errors, (size_t)judge.count, sizeof(ActionError)), judge.count};
    free(judge.errors);
    return errors;
}
