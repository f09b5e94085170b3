#include "author/legs/internal.h"

#include <stdlib.h>
#include <string.h>

// Contact, three in stance, lift-off, and three in swing.
enum { STANCE_SPANS = 4, SWING_SPANS = 4, STRIDE_KEYS = STANCE_SPANS + SWING_SPANS };
static const double NUDGE = 1e-5;        // of phase, over which a slope is measured
static const double LEAST_ANGLE = 0.005; // degrees: a cycle that stays within this is left out

// The rig on a treadmill, in its own units.
typedef struct {
    Actor actor;
    const Gait *gait;
    double lowness;
    double *values;
    Transform *joints;
    double shortfall; // the worst so far
} StrideBaker;

static IkTarget target_at(const Gait *gait, const Leg *leg, double phase) {
    phase -= floor(phase);
    IkTarget from = {.at = leg->rest}, to = from;
    from.at.x += gait->stride * (gait->stance / 2 - phase);
    to.at.x = from.at.x + gait->stride;
    double share = (phase - gait->stance) / (1 - gait->stance);
    SwingShape shape = {gait->lift > 0 ? gait->lift : leg->foot->lift, .curl = leg->foot->curl};
    return swing_rock(swing_target(from, to, share, shape), share, gait->rock, leg->radius);
}

// What must be added to a leg's angles at a phase of its own cycle.
static void angles_at(StrideBaker *baker, const Leg *leg, double contact, double phase,
                      double added[LEG_ANGLES]) {
    const Rig *rig = baker->actor.rig;
    double *values = baker->values;
    memset(values, 0, (size_t)rig->channel_names.count * sizeof *values);
    values[AXIS_X] = baker->actor.pivot.x;
    values[AXIS_Y] = baker->actor.pivot.y;
    values[AXIS_Z] = baker->actor.pivot.z;
    values[baker->gait->channel] = 1;
    if (baker->gait->low_channel >= 0)
        values[baker->gait->low_channel] = baker->lowness;
    motion_add_blends(rig, values);
    motion_add_gait(baker->gait, contact + phase, values);
    skeleton_place(&baker->actor, values, NULL, baker->joints);
    LegPose before = leg_pose(leg, &baker->actor, values, baker->joints), solved = before;
    IkTarget target = target_at(baker->gait, leg, phase);
    two_bone_ik_solve(leg, &solved, target);
    baker->shortfall = fmax(baker->shortfall, leg_shortfall(leg, &solved, target));
    for (int i = 0; i < LEG_ANGLES; i++)
        added[i] = solved.angles[i] - before.angles[i];
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

// A leg at full stretch has no finite slope. The chord stands in for one that would swing it by
// more than a half turn before the next key.
static void bound_slopes(Key *keys) {
    for (int k = 0; k < STRIDE_KEYS; k++) {
        Key *from = &keys[k], *to = &keys[(k + 1) % STRIDE_KEYS];
        double span = to->time - from->time + (k + 1 == STRIDE_KEYS);
        if (fabs(from->slope_out) * span > 180)
            from->slope_out = (to->value - from->value) / span;
        if (fabs(to->slope_in) * span > 180)
            to->slope_in = (to->value - from->value) / span;
    }
}

// Fills STRIDE_KEYS keys for each of the leg's angles.
static void bake_leg(StrideBaker *baker, const Leg *leg, double contact, Key (*keys)[STRIDE_KEYS]) {
    double stance = baker->gait->stance;
    for (int k = 0; k < STRIDE_KEYS; k++) {
        double phase = k <= STANCE_SPANS ? stance * k / STANCE_SPANS
                                         : stance + (1 - stance) * (k - STANCE_SPANS) / SWING_SPANS;
        double before[LEG_ANGLES], at[LEG_ANGLES], after[LEG_ANGLES];
        angles_at(baker, leg, contact, phase - NUDGE, before);
        angles_at(baker, leg, contact, phase, at);
        angles_at(baker, leg, contact, phase + NUDGE, after);
        double time = fmod(round((contact + phase) * 1e6), 1e6) / 1e6;
        for (int i = 0; i < LEG_ANGLES; i++)
            keys[i][k] = (Key){time, at[i], (at[i] - before[i]) / NUDGE, (after[i] - at[i]) / NUDGE,
                               .ease = EASE_SLOPES};
    }
    for (int i = 0; i < LEG_ANGLES; i++) {
        qsort(keys[i], STRIDE_KEYS, sizeof(Key), compare_keys);
        bound_slopes(keys[i]);
    }
}

Tracks stride_bake(Arena *arena, const Actor *actor, const Leg *legs, const Gait *gait,
                   double lowness, Report *report) {
    const Rig *rig = actor->rig;
    StrideBaker baker = {{.rig = rig, .scale = 1, .pivot = actor->pivot},
                         gait,
                         lowness,
                         ARENA_NEW(arena, double, rig->channel_names.count),
                         .joints = ARENA_NEW(arena, Transform, rig->joint_count)};
    Track *tracks = ARENA_NEW(arena, Track, rig->foot_count * LEG_ANGLES);
    int count = 0;
    for (int foot = 0; foot < rig->foot_count; foot++) {
        Key(*keys)[STRIDE_KEYS] = arena_alloc(arena, LEG_ANGLES, sizeof *keys);
        baker.shortfall = 0;
        bake_leg(&baker, &legs[foot], gait->contacts[foot], keys);
        if (baker.shortfall > 0 && gait->cadence == 0) // or else the body sinks as it must
            report_error(report, gait->origin,
                         "the %s stride of '%s' is out of reach of '%s' by %.1f mm: shorten it, or "
                         "lower the body with `y` in the gait's %s",
                         lowness ? "low" : "upright", gait->name, rig->feet[foot].name,
                         baker.shortfall * actor->scale * 1000, lowness ? "low_keys" : "keys");
        for (int i = 0; i < LEG_ANGLES; i++) {
            double largest = 0;
            for (int k = 0; k < STRIDE_KEYS; k++)
                largest = fmax(largest, fabs(keys[i][k].value));
            leg_scale_keys(&legs[foot], i, keys[i], STRIDE_KEYS);
            if (largest > LEAST_ANGLE)
                tracks[count++] = (Track){legs[foot].channels[i],
                                          1,
                                          {keys[i], STRIDE_KEYS},
                                          gait->origin,
                                          {.as = WRITTEN_BAKED}};
        }
    }
    return (Tracks){tracks, count};
}
