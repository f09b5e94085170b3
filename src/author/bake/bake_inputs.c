#include "author/bake/bake.h"

#include "film/format/digest.h"

#include <inttypes.h>
#include <stdio.h>

bool actor_needs_baking(const Actor *actor) {
    if (actor->left_unbaked)
        return false;
    for (int i = 0; i < actor->rig->gait_count; i++)
        if (actor->rig->gaits[i].contacts)
            return true;
    return actor->step_count > 0;
}

bool gait_needs_baking(const Film *film, const Rig *rig, const Gait *gait) {
    for (int i = 0; gait->contacts && i < film->actor_count; i++)
        if (film->actors[i].rig == rig && !film->actors[i].left_unbaked &&
            actor_has_keys(&film->actors[i], gait->channel))
            return true;
    return false;
}

// Channels go in by name, since their numbers change when a rig gains a joint or a pose.
typedef struct {
    Digest *digest;
    const Actor *actor;
    const Rig *rig;
    bool *matters; // by channel: it can move a leg
} Inputs;

static void add_channel(Inputs *inputs, int channel) {
    digest_text(inputs->digest, channel < 0 ? NULL : inputs->rig->channel_names.names[channel]);
    if (channel >= 0)
        inputs->matters[channel] = true;
}

static void add_term(Inputs *inputs, Term term) {
    add_channel(inputs, term.channel);
    digest_double(inputs->digest, term.amount);
}

static void add_tracks(Inputs *inputs, Tracks tracks) {
    for (const Track *track = tracks.items; track < tracks.items + tracks.count; track++)
        if (inputs->matters[track->channel]) {
            add_term(inputs, (Term){track->channel, track->sign});
            digest_curve(inputs->digest, track->curve);
        }
    add_channel(inputs, -1);
}

static void add_leg(Inputs *inputs, const Foot *foot) {
    const Rig *rig = inputs->rig;
    const Part *part = &rig->parts[foot->part];
    digest_text(inputs->digest, foot->name);
    digest_int(inputs->digest, foot->knee);
    digest_fields(inputs->digest, &FOOT_FIELDS, foot, USE_BAKED, NAN);
    digest_vec(inputs->digest, shape_size(&part->shape));
    digest_text(inputs->digest, rig->joints[rig->points[foot->point].joint].name);
    digest_vec(inputs->digest, rig->points[foot->point].at);
    for (int joint = part->joint; joint >= 0; joint = rig->joints[joint].parent) {
        digest_text(inputs->digest, rig->joints[joint].name);
        digest_vec(inputs->digest, rig->joints[joint].offset);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            inputs->matters[axis_channel(joint, axis)] = true;
    }
}

static bool moves_legs(const Inputs *inputs, Tracks tracks) {
    for (int i = 0; i < tracks.count; i++)
        if (inputs->matters[tracks.items[i].channel])
            return true;
    return false;
}

static void add_gait(Inputs *inputs, const Gait *gait) {
    if (!gait->contacts && !moves_legs(inputs, gait->upright) && !moves_legs(inputs, gait->low))
        return;
    const int channels[] = {gait->channel, gait->phase_channel, gait->low_channel,
                            gait->dip_channel};
    for (int i = 0; i < 4; i++)
        add_channel(inputs, channels[i]);
    digest_fields(inputs->digest, &GAIT_FIELDS, gait, USE_BAKED, NAN);
    for (int foot = 0; gait->contacts && foot < inputs->rig->foot_count; foot++)
        digest_double(inputs->digest, gait->contacts[foot]);
    add_tracks(inputs, gait->upright);
    add_tracks(inputs, gait->low);
}

static void add_wave(Inputs *inputs, const Wave *wave) {
    bool matters = false;
    for (const WaveLink *link = wave->links; link < wave->links + wave->link_count; link++)
        if (inputs->matters[link->term.channel]) {
            matters = true;
            add_term(inputs, link->term);
            digest_int(inputs->digest, link->place);
        }
    if (!matters)
        return;
    const Gait *gait = wave->gait < 0 ? NULL : &inputs->rig->gaits[wave->gait];
    const int channels[] = {wave->channel, wave->phase_channel, wave->follows,
                            gait ? gait->phase_channel : -1};
    for (int i = 0; i < 4; i++)
        add_channel(inputs, channels[i]);
    const double values[] = {wave->rate, wave->lag, gait ? gait->stride : 0};
    digest_bytes(inputs->digest, values, sizeof values);
}

// One that nothing sets adds nothing, so a figure may gain poses freely.
static void add_blend(Inputs *inputs, const Blend *blend) {
    bool matters = false;
    if (!inputs->matters[blend->channel] && !actor_has_keys(inputs->actor, blend->channel))
        return;
    for (const Term *term = blend->terms; term < blend->terms + blend->term_count; term++)
        if (inputs->matters[term->channel]) {
            matters = true;
            add_term(inputs, *term);
        }
    if (matters)
        add_term(inputs, (Term){blend->channel, blend->clamped});
}

static void add_step(Inputs *inputs, const Step *step) {
    const double values[] = {step->foot, step->lift, step->land};
    digest_bytes(inputs->digest, values, sizeof values);
    digest_fields(inputs->digest, &STEP_FIELDS, step, USE_BAKED, NAN);
}

static void add_actor(Digest *digest, const Actor *actor) {
    const Rig *rig = actor->rig;
    Arena *arena = arena_create();
    Inputs inputs = {digest, actor, rig, ARENA_NEW(arena, bool, rig->channel_names.count)};
    const double values[] = {actor_stature(actor), actor->step_count};
    digest_text(digest, actor->name);
    digest_text(digest, rig->name);
    digest_bytes(digest, values, sizeof values);
    digest_fields(digest, &ACTOR_FIELDS, actor, USE_BAKED, NAN);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        inputs.matters[axis_channel(-1, axis)] = true;
    for (int i = 0; i < rig->foot_count; i++)
        add_leg(&inputs, &rig->feet[i]);
    for (int i = 0; i < rig->gait_count; i++)
        add_gait(&inputs, &rig->gaits[i]);
    for (int i = 0; i < rig->wave_count; i++)
        add_wave(&inputs, &rig->waves[i]);
    for (int i = 0; i < rig->blend_count; i++)
        add_blend(&inputs, &rig->blends[i]);
    add_tracks(&inputs, actor->tracks);
    for (int i = 0; i < actor->step_count; i++)
        add_step(&inputs, &actor->steps[i]);
    arena_destroy(arena);
}

void bake_inputs_hash(const Film *film, char hash[static BAKE_HASH_BYTES]) {
    Digest digest = {0};
    const int64_t clock[] = {film->rate.frames, film->rate.seconds, film->frame_count};
    digest_bytes(&digest, clock, sizeof clock);
    for (int i = 0; i < film->set_count; i++) {
        const Part *part = film->pieces[i].part;
        if (!part->ground)
            continue;
        shape_digest(&part->shape, &digest);
        digest_transforms(&digest, &part->placement, 1);
    }
    for (int i = 0; i < film->actor_count; i++)
        if (actor_needs_baking(&film->actors[i]))
            add_actor(&digest, &film->actors[i]);
    snprintf(hash, BAKE_HASH_BYTES, "%016" PRIx64, digest_finish(&digest).low);
}
