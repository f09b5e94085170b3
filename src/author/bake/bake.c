#include "author/bake/bake.h"

#include "author/bake/internal.h"

#include <stdlib.h>

typedef struct {
    const Film *film;
    Arena *arena;
    Report *report;
    BakedActor *actors;
    int count;
} Baker;

// A channel can be keyed in only one file, so the legs' must be left to the baked one.
static void check_unkeyed(Baker *baker, const Rig *rig, const Leg *leg, Tracks tracks) {
    for (int track = 0; track < tracks.count; track++)
        for (int i = 0; i < LEG_ANGLES; i++)
            if (tracks.items[track].channel == leg->channels[i])
                report_error(baker->report, tracks.items[track].origin,
                             "'%s' is baked for the foot '%s', so it cannot have keys here",
                             rig->channel_names.names[leg->channels[i]], leg->foot->name);
}

static const Leg *find_legs(Baker *baker, const Actor *actor) {
    const Rig *rig = actor->rig;
    Leg *legs = ARENA_NEW(baker->arena, Leg, rig->foot_count);
    for (int foot = 0; foot < rig->foot_count; foot++) {
        if (!leg_of_foot(&legs[foot], rig, foot, baker->report))
            continue;
        check_unkeyed(baker, rig, &legs[foot], actor->tracks);
        for (const Gait *gait = rig->gaits; gait < rig->gaits + rig->gait_count; gait++) {
            if (!gait->contacts)
                continue;
            check_unkeyed(baker, rig, &legs[foot], gait->upright);
            check_unkeyed(baker, rig, &legs[foot], gait->low);
        }
    }
    return legs;
}

// A rig's strides are baked for the first actor that uses it.
static void bake_strides(Baker *baker, BakedActor *baked, const Leg *legs) {
    const Rig *rig = baked->actor->rig;
    for (const BakedActor *earlier = baker->actors; earlier < baked; earlier++) {
        if (earlier->actor->rig == rig) {
            baked->strides = earlier->strides;
            return;
        }
    }
    BakedStride *strides = ARENA_NEW(baker->arena, BakedStride, rig->gait_count);
    for (int i = 0; i < rig->gait_count; i++) {
        const Gait *gait = &rig->gaits[i];
        if (!gait_needs_baking(baker->film, rig, gait))
            continue;
        strides[i].upright = stride_bake(baker->arena, baked->actor, legs, gait, 0, baker->report);
        if (gait->low_channel >= 0)
            strides[i].low = stride_bake(baker->arena, baked->actor, legs, gait, 1, baker->report);
    }
    baked->strides = strides;
    baked->owns_strides = true;
}

// Keys that the legs are then baked to, and that are written with them.
static void add_tracks(Baker *baker, Actor *actor, Tracks *written, Tracks added) {
    actor->tracks = tracks_join(baker->arena, actor->tracks, added);
    *written = tracks_join(baker->arena, *written, added);
}

static void bake_footwork(Baker *baker, BakedActor *baked, const Leg *legs) {
    Rig rig = *baked->actor->rig;
    Gait *gaits = arena_copy(baker->arena, rig.gaits, (size_t)rig.gait_count, sizeof *gaits);
    for (int i = 0; i < rig.gait_count; i++) {
        gaits[i].upright = tracks_join(baker->arena, gaits[i].upright, baked->strides[i].upright);
        gaits[i].low = tracks_join(baker->arena, gaits[i].low, baked->strides[i].low);
    }
    rig.gaits = gaits;
    Actor striding = *baked->actor;
    striding.rig = &rig;
    Tracks eased = {0};
    for (const Gait *gait = gaits; gait < gaits + rig.gait_count; gait++)
        if (gait->contacts && !actor_has_keys(&striding, gait->phase_channel))
            add_tracks(baker, &striding, &eased,
                       easing_phase(baker->arena, baker->film, &striding, gait));
    for (const Gait *gait = gaits; gait < gaits + rig.gait_count; gait++)
        if (gait->contacts && gait->dip_channel >= 0 && actor_has_keys(&striding, gait->channel) &&
            !actor_has_keys(&striding, gait->dip_channel))
            add_tracks(baker, &striding, &eased,
                       easing_dip(baker->arena, baker->film, &striding, legs, gait));
    Track *tracks = ARENA_NEW(baker->arena, Track, rig.foot_count * LEG_ANGLES);
    int count = 0;
    for (int foot = 0; foot < rig.foot_count; foot++) {
        FootPlan plan = footplan_make(baker->film, &striding, &legs[foot]);
        count += footwork_bake(baker->arena, &plan, &tracks[count], baker->report);
        free(plan.swings);
    }
    baked->keys = tracks_join(baker->arena, eased, (Tracks){tracks, count});
}

// One that cannot be baked is left out.
static void bake_actor(Baker *baker, const Actor *actor) {
    int errors = baker->report->error_count;
    const Leg *legs = find_legs(baker, actor);
    BakedActor *baked = &baker->actors[baker->count];
    *baked = (BakedActor){.actor = actor};
    if (baker->report->error_count == errors)
        bake_strides(baker, baked, legs);
    if (baker->report->error_count == errors)
        bake_footwork(baker, baked, legs);
    baker->count += baker->report->error_count == errors;
}

bool bake_film(const Film *film, Baking *baking, Report *report) {
    Baker baker = {film, arena_create(), .report = report};
    baker.actors = ARENA_NEW(baker.arena, BakedActor, film->actor_count);
    for (int i = 0; i < film->actor_count; i++)
        if (actor_needs_baking(&film->actors[i]))
            bake_actor(&baker, &film->actors[i]);
    *baking = keyfile_write(film, baker.actors, baker.count);
    arena_destroy(baker.arena);
    return !report->error_count;
}
