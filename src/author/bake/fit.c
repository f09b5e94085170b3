#include "author/bake/fit.h"

#include "author/bake/bake_inputs.h"
#include "author/bake/footplan.h"
#include "film/pose/motion.h"
#include "film/pose/skeleton.h"

#include <stdlib.h>

// A foot may be this far from its plan, which is a little more than any bake leaves it: metres,
// metres more at a stature of 1, and a share of its height off the ground.
static const double LEEWAY = 0.0007, LEEWAY_BY_STATURE = 0.0005, LEEWAY_BY_HEIGHT = 0.65;
// Degrees from the solver's angle, beyond which a knee is bent the other way. It is slow to find.
static const double KNEE_LEEWAY = 45;
enum { KNEE_ANGLE = 3, FRAMES_A_KNEE = 8 };

static bool has_baked_tracks(Tracks tracks) {
    for (int i = 0; i < tracks.count; i++)
        if (tracks.items[i].writing.as == WRITTEN_BAKED)
            return true;
    return false;
}

static bool foot_fits(const FootPlan *plan, int frame, const double *values,
                      const Transform *joints) {
    FootTarget target = footplan_at(plan, film_time(plan->film, frame));
    LegPose pose = leg_pose(plan->leg, plan->actor, values, joints), solved = pose;
    // A sole that is level on a slope is in its place all the same.
    double untilted = 3 * plan->leg->radius * plan->actor->scale * vec_length(target.ik.slope);
    if (leg_miss(plan->leg, &pose, target.ik) > LEEWAY +
                                                    LEEWAY_BY_STATURE * actor_stature(plan->actor) +
                                                    LEEWAY_BY_HEIGHT * target.raised + untilted)
        return false;
    if (frame % FRAMES_A_KNEE == 0 && target.raised == 0)
        two_bone_ik_solve(plan->leg, &solved, target.ik);
    return fabs(solved.angles[KNEE_ANGLE] - pose.angles[KNEE_ANGLE]) <= KNEE_LEEWAY;
}

static bool feet_fit(Arena *arena, const Film *film, const Actor *actor, const Leg *legs) {
    const Rig *rig = actor->rig;
    FootPlan *plans = ARENA_NEW(arena, FootPlan, rig->foot_count);
    double *values = ARENA_NEW(arena, double, rig->channel_names.count);
    Transform *joints = ARENA_NEW(arena, Transform, rig->joint_count);
    for (int foot = 0; foot < rig->foot_count; foot++)
        plans[foot] = footplan_make(film, actor, &legs[foot]);
    bool fits = true;
    for (int frame = 0; fits && frame < film->frame_count; frame++) {
        motion_evaluate(film, actor, film_time(film, frame), values);
        skeleton_place(actor, values, NULL, joints);
        for (int foot = 0; fits && foot < rig->foot_count; foot++)
            fits = foot_fits(&plans[foot], frame, values, joints);
    }
    for (int foot = 0; foot < rig->foot_count; foot++)
        free(plans[foot].swings);
    return fits;
}

static bool actor_fits(const Film *film, const Actor *actor) {
    const Rig *rig = actor->rig;
    for (const Gait *gait = rig->gaits; gait < rig->gaits + rig->gait_count; gait++)
        if (has_baked_tracks(gait->upright) != gait_needs_baking(film, rig, gait))
            return false;
    if (!actor_needs_baking(actor))
        return !has_baked_tracks(actor->tracks);
    Arena *arena = arena_create();
    Report faults = {0};
    Leg *legs = ARENA_NEW(arena, Leg, rig->foot_count);
    for (int foot = 0; foot < rig->foot_count; foot++)
        leg_of_foot(&legs[foot], rig, foot, &faults);
    bool fits = !faults.error_count && feet_fit(arena, film, actor, legs);
    report_release(&faults);
    arena_destroy(arena);
    return fits;
}

bool baked_keys_fit(const Film *film) {
    for (int i = 0; i < film->actor_count; i++)
        if (!actor_fits(film, &film->actors[i]))
            return false;
    return true;
}
